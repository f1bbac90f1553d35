"""What becomes of the back wall behind a piece. In a cave it stays, and none is left standing in the sky."""

import numpy as np

from earthworks.core.arrays import Mask
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import Grid
from earthworks.ground.flow.pieces.bodies import Bodies
from earthworks.ground.flow.pieces.marks import FREED
from earthworks.ground.flow.pieces.patch import Change, Patch, words
from earthworks.ground.model import Ground

_WALLED_WIDTH = 100
_WIDEST_CUT = 120


def walled_pieces(bodies: Bodies) -> Mask:
    """Mask the pieces that take their back wall along. A narrow one would draw a stripe of sky into a pit."""
    wide = bodies.widths >= _WALLED_WIDTH
    return bodies.outdoors & wide if wide.any() else wide


def clear_wall(edit: Edit[Ground], grid: Grid, freed: Rect) -> None:
    """Take down the back wall that some pieces, which are only just free, would leave in the sky.

    That is the wall behind the narrow ones, and that of the cut where it has sky both above and below.
    """
    patch = Patch(edit.world, grid, freed.grown(_WIDEST_CUT))
    bodies = Bodies(patch)
    outdoors, walled = bodies.outdoors & (bodies.gears == FREED), walled_pieces(bodies)
    if not outdoors.any():
        return
    held = np.bitwise_or.reduce(words(bodies.fixed), axis=0).view(np.bool_)
    unheld = ~held & (patch.wall[0] == 0) & (patch.wall[-1] == 0)
    narrow, wide = (words(bodies.hulls(some)[0].paint(patch.shape)) for some in (outdoors & ~walled, walled))
    wall = words(patch.wall)
    cleared = wall & (narrow | words(unheld * np.uint8(255))) & ~wide
    wall ^= cleared
    Change(Rect.of(cleared.view(np.uint8) != 0).moved(*patch.area[:2]), ["wall"], patch).write(edit)
