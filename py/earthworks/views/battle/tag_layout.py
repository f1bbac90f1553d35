"""Keeps the tanks' name tags from covering each other."""

from collections.abc import Sequence
from typing import NamedTuple

_GAP = 2


class TagBox(NamedTuple):
    """The room that a tag takes, in screen pixels."""

    middle: float
    bottom: float
    width: float
    height: float


def lifts(boxes: Sequence[TagBox]) -> list[float]:
    """Return how far to raise each box, so that it is clear of those that come before it."""
    placed: list[TagBox] = []
    for box in boxes:
        bottom = box.bottom
        beside = (each for each in placed if abs(each.middle - box.middle) < (each.width + box.width) / 2)
        for other in sorted(beside, key=lambda each: -each.bottom):
            top = other.bottom - other.height - _GAP
            if top < bottom < other.bottom + box.height + _GAP:
                bottom = top
        placed.append(box._replace(bottom=bottom))
    return [box.bottom - at.bottom for box, at in zip(boxes, placed, strict=True)]
