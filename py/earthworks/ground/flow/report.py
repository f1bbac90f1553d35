"""What a flow has done, for the picture, the particles and the sounds."""

from collections import Counter
from dataclasses import dataclass, field

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import Material, Reaction
from earthworks.ground.edit.carving import CarveResult
from earthworks.ground.flow.pieces.falling import Landing


@dataclass
class Report:
    """The changes to a Ground since its flow's last report."""

    moved: list[Rect] = field(default_factory=list)
    """The pixels where a gas, a liquid or a powder came or went."""
    reshaped: list[Rect] = field(default_factory=list)
    """The pixels where a solid changed."""
    recoloured: list[Rect] = field(default_factory=list)
    """The pixels where only the colour of a solid changed."""
    amounts: Counter[Material] = field(default_factory=Counter)
    """How many squares each material has entered."""
    reactions: Counter[Reaction] = field(default_factory=Counter)
    """In how many squares each reaction has happened."""
    blasts: list[tuple[Disc, CarveResult]] = field(default_factory=list)
    landings: list[Landing] = field(default_factory=list)
    """The pieces that hit the ground or a liquid."""
