"""Writes paint, so that history, autosave and the picture hear only of the cells that differ."""

from earthworks.core.arrays import Bytes
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.model import Land

_BLOCKS, _SMALLEST_BLOCK = 6, 8


def write_paint(edit: Edit[Land], rect: Rect, paint: Bytes) -> None:
    """Replace the paint in a rectangle, and record the cells that changed.

    It records a few blocks, so that a diagonal or a frame does not count as all of its bounding box.
    """
    place = edit.world.paint[rect.slices]
    differs = place != paint
    for block in Rect.of(differs).chunks(max(_SMALLEST_BLOCK, max(differs.shape) // _BLOCKS)):
        if changed := Rect.of(differs[block.slices]):
            edit.touch(changed.moved(rect.left + block.left, rect.top + block.top), "paint")
    place[...] = paint
