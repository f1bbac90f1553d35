"""Resizes, turns and tints the user's pictures."""

import math
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Pixels, floats, indices, nearest_indices
from earthworks.core.colour import channels
from earthworks.core.rect import Point, Rect, Size
from earthworks.land.stack.layers import argb_of

Tint = tuple[float, float, float, float]
"""What red, green, blue and alpha are multiplied by."""
UNTINTED: Tint = 1, 1, 1, 1
Box = tuple[float, float, float, float]
"""A left, top, width and height, in pixels from an origin."""


@lru_cache(maxsize=64)
def tint_of(colour: str, opacity: float) -> Tint:
    """Combine a layer's tint, as `#aarrggbb`, `#rrggbb` or nothing, with its opacity."""
    alpha, red, green, blue = argb_of(colour) or (255, 255, 255, 255)
    steps = int(min(max(opacity, 0), 1) * 256) * 255 >> 8  # as Tiled rounds it
    return red / 255, green / 255, blue / 255, alpha * steps / 255**2


def tinted(pixels: Pixels, tint: Tint) -> Pixels:
    if tint == UNTINTED:
        return pixels
    parts = channels(pixels).astype(np.float32)
    if tint[:3] != UNTINTED[:3]:  # Tiled tints a translucent pixel as if it lay on white
        parts[..., :3] += (255 - parts[..., :3]) * (1 - parts[..., 3:] / 255)
    return _packed(parts * np.array(tint, np.float32))


def resized(pixels: Pixels, size: Size) -> Pixels:
    """Scale a picture by its nearest pixels, which keeps its colours, or average it down to half or less."""
    (height, width), (across, down) = pixels.shape, size
    if (width, height) == size:
        return pixels
    if 2 * across > width or 2 * down > height:
        return pixels.take(nearest_indices(height, down), axis=0).take(nearest_indices(width, across), axis=1)
    rows, columns = (indices(0, new + 1) * old // new for old, new in ((height, down), (width, across)))
    sums = np.empty((down, across, 4), np.float32)
    for row, (top, bottom) in enumerate(zip(rows.tolist(), rows[1:].tolist(), strict=False)):
        # Weighted by alpha, or the colour of clear pixels would darken the edges.
        band = channels(pixels[top:bottom]).astype(np.float32)
        band[..., :3] *= band[..., 3:]
        sums[row] = np.add.reduceat(band.sum(axis=0), columns[:-1], axis=0)
    sums[..., :3] /= np.maximum(sums[..., 3:], 1)
    sums[..., 3] /= (rows[1:] - rows[:-1])[:, None] * (columns[1:] - columns[:-1])
    return _packed(sums)


def mean_colour(pixels: Pixels) -> int:
    """Average a picture into one pixel."""
    parts = channels(pixels).reshape(-1, 4).astype(np.float32)
    alpha = parts[:, 3:]
    mean = (parts * alpha).sum(axis=0) / max(alpha.sum(), 1)
    mean[3] = alpha.mean()
    return int(_packed(mean[None])[0])


def turned_bounds(box: Box, origin: Point, degrees: float) -> Rect:
    """Return the pixels that `projected` can cover."""
    (left, top, width, height), (cos, sin) = box, _direction(degrees)
    corners = [(x, y) for x in (left, left + width) for y in (top, top + height)]
    xs = [origin[0] + x * cos - y * sin for x, y in corners]
    ys = [origin[1] + x * sin + y * cos for x, y in corners]
    return Rect.covering(min(xs), min(ys), max(xs), max(ys))


def projected(pixels: Pixels, box: Box, origin: Point, degrees: float, rect: Rect) -> Pixels:
    """Sample a picture that is stretched over a box and turned clockwise about an origin, in a rectangle."""
    (left, top, width, height), (cos, sin), (rows, columns) = box, _direction(degrees), pixels.shape
    x = floats(rect.left, rect.right).astype(np.float64) + (0.5 - origin[0])
    y = floats(rect.top, rect.bottom).astype(np.float64)[:, None] + (0.5 - origin[1])
    u, v = (x * cos + y * sin, y * cos - x * sin) if degrees else (x, y)
    # As in Tiled, a pixel whose middle is on a boundary takes the earlier one.
    column = np.ceil((u - left) * (columns / width) - 1).clip(-1, columns).astype(np.intp)
    row = np.ceil((v - top) * (rows / height) - 1).clip(-1, rows).astype(np.intp)
    inside = (column.view(np.uintp) < columns) & (row.view(np.uintp) < rows)
    sampled: Pixels = pixels[row.clip(0, rows - 1), column.clip(0, columns - 1)] * inside
    return sampled


def _direction(degrees: float) -> Point:
    """Return the cosine and sine, which are exact for quarter turns."""
    angle = math.radians(degrees)
    return round(math.cos(angle), 12), round(math.sin(angle), 12)


def _packed(parts: Array) -> Pixels:
    packed: Pixels = (parts + 0.5).astype(np.uint8).view(np.uint32)[..., 0]
    return packed
