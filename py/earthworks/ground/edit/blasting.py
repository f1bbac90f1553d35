"""What Dig's blast does to the things that move: it lights what burns, and throws up liquids."""

import numpy as np

from earthworks.core.arrays import floats, looked_up
from earthworks.core.edit import Edit
from earthworks.core.masks import box_counts
from earthworks.core.noise import value_noise
from earthworks.core.rect import Point, Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import MATERIALS, REACTIONS, Material
from earthworks.ground.edit.carving import CarveResult, blast
from earthworks.ground.edit.pouring import pour_squares, put_codes, squares_in
from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, FIRST_SOLID, IS_LIQUID, MATERIAL_OF, SIDE, whole_squares

_FLAME = MATERIALS["fire"]
BURNS_TO = {
    CODES[reaction.material]: CODES[reaction.becomes]
    for reaction in REACTIONS
    if _FLAME.name in reaction.touching and reaction.becomes in MATERIALS and MATERIALS[reaction.becomes].glow
}
"""For the code of each material that burns, the code that it turns into."""
_LIT = np.array([BURNS_TO.get(code, 0) for code in range(256)], np.uint8)
_SPARKS = 0.15
"""The share of a liquid or a powder that a blast lights at once."""


def detonate(edit: Edit[Ground], disc: Disc) -> CarveResult:
    """Blast a crater, light what burns in and around it, and return what was removed."""
    ground, rng = edit.world, Rng(int(disc.x), "blast")
    squares, inside = squares_in(ground, disc._replace(radius=disc.radius + 2 * SIDE))
    if not squares:
        return blast(edit, disc[:2], disc.radius)
    before = ground.squares(squares)
    carved = blast(edit, disc[:2], disc.radius)
    if (fuel := inside & (looked_up(_LIT, before) != 0) & (before < FIRST_SOLID)).any():
        sparks = rng.array(fuel.size).reshape(fuel.shape) < _SPARKS
        put_codes(edit, squares, fuel, np.where(sparks, looked_up(_LIT, before), before))
    if (fuel := inside & (looked_up(_LIT, ground.squares(squares)) != 0)).any():
        pour_squares(edit, squares, box_counts(np.pad(fuel, 3), 3) > 0, _FLAME)
    return carved


def throw_up(edit: Edit[Ground], disc: Disc) -> tuple[Material, Point] | None:
    """Move the liquid in a disc into the air above its surface, in jets, as far as there is room.

    Return one of the liquids that rose, and a place where it left the surface.
    """
    ground, rng, splashes = edit.world, Rng(int(disc.x), "jets"), list[tuple[Material, Point]]()
    squares, inside = squares_in(ground, disc)
    if not (squares and (inside & looked_up(IS_LIQUID, ground.squares(squares))).any()):
        return None
    columns = Rect(squares.left, 0, squares.right, squares.bottom) & whole_squares(ground.bounds)
    before = ground.squares(columns)
    after, x = before.copy(), floats(columns.left, columns.right)
    away = (x + 0.5 - disc.x / SIDE) / (disc.radius / SIDE)
    heights = (1.1 - away * away) * (3 + 1.6 * value_noise(rng.word(), x / 2.5)) * (disc.radius / SIDE)
    for across, height in enumerate(heights.astype(np.intp).tolist()):
        column = after[:, across]
        wet = (inside[:, across] & looked_up(IS_LIQUID, column[squares.top :])).nonzero()[0] + squares.top
        if len(wet):
            surface = len(looked_up(IS_LIQUID, column[: wet[0]]).tobytes().rstrip(b"\1"))
            room = min(surface - len(column[:surface].tobytes().rstrip(b"\0")), height)
            thrown = wet[: max(room, 0) // 2]
            if len(thrown):
                splashes.append(
                    (MATERIAL_OF[column[thrown[0]]], ((columns.left + across) * SIDE, surface * SIDE))
                )
            # They lie farther and farther apart towards the top, so that a jet ends in drops.
            order = np.arange(len(thrown), dtype=np.intp)
            gaps = (room - len(thrown)) * (len(thrown) - order) ** 2 // max(len(thrown), 1) ** 2
            column[surface - len(thrown) + order - gaps] = column[thrown]
            column[thrown] = 0
    put_codes(edit, columns, after != before, after)
    return splashes[len(splashes) // 2] if splashes else None
