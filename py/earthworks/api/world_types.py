"""What Grounds and Lands both offer, so that the command and the library can treat them alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.generator import Generator
from earthworks.core.params import Param
from earthworks.core.work import finish
from earthworks.core.world import World
from earthworks.formats.world.kinds import GENERATORS
from earthworks.ground import styling as ground_styling
from earthworks.ground.model import Ground
from earthworks.land import styling as land_styling
from earthworks.land.edit.reshaping import DETAIL, resample_land
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.model import Land


@dataclass(frozen=True)
class WorldType:
    """How one kind of world is generated, resized and restyled."""

    generators: Mapping[str, Generator[World]]
    style_help: str
    style: tuple[Param, ...]
    restyle: Callable[[Any, Mapping[str, object]], World]
    resize: Callable[..., World]
    """Takes a world, a size, and `resize_params` as keywords."""
    resize_params: tuple[Param, ...] = ()


def _restyle_land(land: Land, changes: Mapping[str, object]) -> Land:
    """Change a Land's style. Live rivers follow a new sea level."""
    new = land_styling.styled(land, changes)
    return new if new.climate.sea_level == land.climate.sea_level else finish(with_live_water(new))


WORLD_TYPES = {
    Ground.kind: WorldType(
        GENERATORS[Ground.kind],
        "Colours and water, for any Ground.",
        ground_styling.STYLE,
        ground_styling.styled,
        Ground.resized,
    ),
    Land.kind: WorldType(
        GENERATORS[Land.kind],
        "Climate, colours and decorations, for any Land.",
        land_styling.STYLE,
        _restyle_land,
        lambda land, size, **settings: finish(resample_land(land, size, **settings)),
        (DETAIL,),
    ),
}
ALL_GENERATORS = {
    each.name: (kind, each) for kind in WORLD_TYPES for each in WORLD_TYPES[kind].generators.values()
}
"""Every generator by name, with the kind of world that it makes."""


def type_of(world: World) -> WorldType:
    """Return a world's `WorldType`, or raise `UserError` for a game, which has none."""
    require(world, "be resized or restyled", Ground, Land)
    return WORLD_TYPES[world.kind]


def require(world: object, action: str, *kinds: type[World]) -> None:
    """Raise `UserError` unless a world is of one of these kinds. `action` goes on from "can"."""
    if not isinstance(world, kinds):
        wanted = " or a ".join(kind.__name__ for kind in kinds)
        raise UserError(f"Only a {wanted} can {action}, not this {type(world).__name__}.")
