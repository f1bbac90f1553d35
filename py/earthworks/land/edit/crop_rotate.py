"""Crops, extends, flips and rotates a Land, without resampling its cells."""

from dataclasses import replace
from typing import Any

import numpy as np

from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.edit import moving_content
from earthworks.land.model import CELLS_AT_ONCE, Land, check_size

Anchor = tuple[int, int]
"""The part of the map that stays put, across and down: 0 is the start, 1 the middle and 2 the end."""

_SHALLOW = 0.03  # of the climate's span


def canvas_rect(land: Land, size: Size, anchor: Anchor) -> Rect:
    """Place a map of a new size over the old one, and return its bounds in the old one's cells."""
    # Rounding towards zero lets a map that grows and shrinks again end where it began.
    left, top = (int((old - new) * side / 2) for old, new, side in zip(land.size, size, anchor, strict=True))
    return Rect(left, top, left + size[0], top + size[1])


def flip(land: Land, axis: int) -> Land:
    """Mirror a Land from top to bottom (axis 0) or from left to right (axis 1)."""
    layers: dict[str, Any] = {name: np.flip(layer, axis).copy() for name, layer in land.layers.items()}
    return replace(land, **layers, content=moving_content.flipped(land, axis))


def rotate(land: Land) -> Land:
    """Rotate a Land a quarter turn clockwise."""
    layers: dict[str, Any] = {name: np.rot90(layer, -1).copy() for name, layer in land.layers.items()}
    return replace(land, **layers, cell_size=land.cell_size[::-1], content=moving_content.rotated(land))


def resize_canvas(land: Land, size: Size, anchor: Anchor) -> Work[Land]:
    """Crop or extend a Land to `size`, keeping the `anchor` in place."""
    return crop(land, canvas_rect(land, size, anchor))


def crop(land: Land, frame: Rect) -> Work[Land]:
    """Crop or extend a Land to a rectangle. New cells are sea, as deep as most of the old border is."""
    size, climate = (frame.width, frame.height), land.climate
    check_size(size)
    border = np.sort(np.concatenate([*land.height[[0, -1]], *land.height[:, [0, -1]].T]))
    bed = min(float(border[len(border) // 2]), climate.sea_level - climate.span * _SHALLOW)
    layers: dict[str, Any] = {}
    for name, old in land.layers.items():
        new = layers[name] = np.full(size[::-1], {"height": bed, "moisture": 100}.get(name, 0), old.dtype)
        for strip in (frame & land.bounds).strips(8 * CELLS_AT_ONCE):
            new[strip.within(frame)] = old[strip.slices]
            yield (len(layers) - 1 + strip.bottom / land.bounds.height) / len(land.layers)
    corner = land.style.corner[0] + frame.left, land.style.corner[1] + frame.top
    content = moving_content.cropped(land, frame)
    return replace(land, **layers, style=replace(land.style, corner=corner), content=content)
