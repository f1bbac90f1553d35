"""Packs the pictures of a collection into one sheet."""

import math
from collections.abc import Mapping

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.land.tilesets import LARGEST_SHEET


def packed(pictures: Mapping[int, Pixels]) -> tuple[Pixels, dict[int, Rect]]:
    """Pack pictures into one sheet, in rows from the tallest down, and say where each lies."""
    area = sum(each.size for each in pictures.values())
    width = max(
        [min(math.isqrt(area * 5 // 4), LARGEST_SHEET), 1, *(each.shape[1] for each in pictures.values())]
    )
    rects, left, top, bottom = {}, 0, 0, 1
    for id, picture in sorted(pictures.items(), key=lambda item: -len(item[1])):
        if left + picture.shape[1] > width:
            left, top = 0, bottom
        rects[id] = Rect(0, 0, *picture.shape[::-1]).moved(left, top)
        left, bottom = rects[id].right, max(bottom, rects[id].bottom)
    if bottom > LARGEST_SHEET:
        raise UserError(f"one of its collections of pictures does not fit {LARGEST_SHEET} pixels a side.")
    sheet = np.zeros((bottom, width), np.uint32)
    for id, rect in rects.items():
        sheet[rect.slices] = pictures[id]
    return sheet, rects
