"""What Dig's palette offers, and what the picker finds in a world."""

from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.editor.drawing import DrawingState
from earthworks.ground.catalogue import MATERIALS, Material
from earthworks.ground.edit.building import strata
from earthworks.ground.materials import FILL, FILL_RIM, FIRST_BAND, PICTURED
from earthworks.ground.model import Ground
from earthworks.ground.topsoil import turfed


class Entry(NamedTuple):
    """One choice of the palette. Those that are not in the catalogue have no `material`."""

    name: str
    help: str
    material: Material | None = None

    @property
    def label(self) -> str:
        return self.name.replace("-", " ").capitalize()

    @property
    def poured(self) -> Material | None:
        """Its material, if that is a liquid, a powder or a gas."""
        return self.material if self.material and self.material.state != "solid" else None


_OFFERED = {
    name: Entry(name, material.help, material) for name, material in MATERIALS.items() if material.help
}


def _in_state(state: str) -> list[Entry]:
    names = sorted(_OFFERED, key=lambda name: MATERIALS[name].number)
    return [_OFFERED[name] for name in names if MATERIALS[name].state == state]


EARTH, ROCK = _OFFERED["earth"], _OFFERED["rock"]
STRATUM = Entry("stratum", "Lays any one of this world's strata.")
TURF = Entry("turf", "Covers the top of bare earth.")
ERASER = Entry("eraser", "Removes anything, even rock.")
PALETTE = (
    *_in_state("liquid"),
    *_in_state("powder"),
    *_in_state("gas"),
    EARTH,
    STRATUM,
    TURF,
    *(entry for entry in _in_state("solid") if entry is not EARTH),
    ERASER,
)


@dataclass
class GroundToolState(DrawingState):
    """The options that last from one of Dig's strokes to the next."""

    entry: Entry = EARTH
    stratum: int = 3
    """A place in the world's `strata`, which may be beyond their end."""
    turf_on_top: bool = False
    digs: bool = True
    """Whether lines and rectangles dig. Otherwise they build."""

    def stratum_in(self, ground: Ground) -> int:
        """Return the number that the chosen stratum has in a Ground."""
        numbers = strata(ground)
        return numbers[min(self.stratum, len(numbers) - 1)]

    def pick(self, ground: Ground, point: Point) -> None:
        """Choose what lies at a point, if the palette has it. A buried object gives the stratum behind it."""
        if (material := ground.material_at(*point)) is None:
            return
        place = int(point[1]), int(point[0])
        number = int(ground.cells[place])
        if material is not EARTH.material:
            self.entry = _OFFERED.get(material.name, self.entry)
        elif turfed(ground)[number]:
            self.entry = TURF
        elif number in (FILL, FILL_RIM) and not ground.has_flag(PICTURED)[number]:
            self.entry = EARTH
        else:
            numbers, band = strata(ground), (number if number >= FIRST_BAND else int(ground.wall[place])) & ~3
            found = [numbers.index(each) for each in (number, band) if each in numbers]
            self.entry, self.stratum = (STRATUM, found[0]) if found else (EARTH, self.stratum)
