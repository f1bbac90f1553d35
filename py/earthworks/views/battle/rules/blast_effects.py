"""What a blast does to the living earth besides its crater: it lights fuel, and breaks the roof off."""

import numpy as np

from earthworks.core.arrays import Bytes, indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import REACTIONS
from earthworks.ground.edit.blasting import BURNS_TO
from earthworks.ground.edit.carving import CarveResult, blast
from earthworks.ground.edit.pouring import put_codes, squares_in
from earthworks.ground.flow.pieces.marks import FREED, SHIFT
from earthworks.ground.model import Ground, skyline
from earthworks.ground.squares import (
    CODES,
    FIRST_SOLID,
    IS_LIQUID,
    SIDE,
    pixels_of,
    solid_codes,
)

_LIQUID_FUELS = {fuel: lit for fuel, lit in BURNS_TO.items() if IS_LIQUID[fuel]}
_EXPLOSIVES = {CODES[each.material]: CODES[each.becomes] for each in REACTIONS if each.blast}
_SPARK_SPACING = 4
_LEAST_GAP, _THICKEST_ROOF = 7, 260
_SMALLEST_ROOF = 300
"""A roof of fewer pixels only crumbles."""


def blast_and_ignite(edit: Edit[Ground], disc: Disc) -> CarveResult:
    """Carve a crater, and light the liquid fuel and the explosives in and around it."""
    ground = edit.world
    squares, inside = squares_in(ground, disc._replace(radius=disc.radius + 2 * SIDE))
    codes: Bytes = ground.squares(squares) * inside if squares else np.zeros(0, np.uint8)
    carved = blast(edit, (disc.x, disc.y), disc.radius)
    present = codes.tobytes()
    for fuel, lit in _LIQUID_FUELS.items():
        if fuel in present:
            put_codes(edit, squares, codes == fuel, np.full_like(codes, lit))
    for explosive, spark in _EXPLOSIVES.items():
        if explosive in present:
            # It is put back among sparks, or a blast that took all of it would leave none to go off.
            cells = ground.cells[pixels_of(squares).slices]
            chosen = (codes == explosive) & (solid_codes(cells, ground.cell_codes) < FIRST_SOLID)
            rows, columns = chosen.nonzero()
            codes[rows[:: _SPARK_SPACING**2], columns[:: _SPARK_SPACING**2]] = spark
            put_codes(edit, squares, chosen, codes)
    return carved


def break_roof(edit: Edit[Ground], disc: Disc) -> None:
    """Set free, as a piece, the earth that overhangs a crater. A thick roof holds, and so does rock."""
    ground, middle = edit.world, int(disc.y)
    area = disc.bounds._replace(top=disc.bounds.top - _THICKEST_ROOF, bottom=middle + 1) & ground.bounds
    if not area:
        return
    # Rows count upwards from the middle of the crater.
    cells = ground.cells[area.slices][::-1]
    bottoms = skyline(cells[: int(disc.radius) + 2], ground.cell_codes >= FIRST_SOLID)
    # Where the gap is low the roof stays, or the piece would rest on that end at once.
    least = max(_LEAST_GAP, disc.radius * 0.45)
    if not len(
        columns := ((bottoms >= least) & (bottoms <= min(disc.radius + 1, len(cells) - 1))).nonzero()[0]
    ):
        return
    codes, bottoms = looked_up(ground.cell_codes, cells[:, columns]), bottoms[columns]
    rows = indices(0, area.height)[:, None]
    tops = ((codes < FIRST_SOLID) & (rows > bottoms)).argmax(axis=0)
    hanging = (rows >= bottoms) & (rows < tops)
    hanging &= ~(hanging & (codes == CODES["rock"])).any(axis=0)
    if np.count_nonzero(hanging) >= _SMALLEST_ROOF:
        roof = np.zeros(cells.shape, np.bool_)
        roof[::-1, columns] = hanging
        edit.touch(Rect.of(roof).moved(area.left, area.top), "flow")
        ground.flow[area.slices][roof] = FREED << SHIFT
