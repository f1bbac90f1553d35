"""Draws a small view of a block of land from above and to one side.

Each column of the picture is a line across the land, from the front to the back. A place on it shows if it
stands higher in the picture than all before it, which is the floating horizon algorithm.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels, floats, indices
from earthworks.core.colour import OPAQUE, pack
from earthworks.core.rect import Rect
from earthworks.formats.meshes.preview_grid import sample_bilinear
from earthworks.formats.meshes.vertex_grid import normals

SIDE = 256
"""The most points a side that a view can make use of."""
_WIDTH, _HEIGHT, _STEPS = 600, 420, 360
_TURN, _TILT = math.radians(28), math.radians(34)
_SUN = np.array([-0.62, 0.72, 0.31], np.float32)
_SOUTH_LIGHT, _EAST_LIGHT = 0.95, 0.7

Colouring = Callable[[Floats, Floats], Floats]


class Block(NamedTuple):
    """A block of land to draw: its heights, and the colours of its top and walls."""

    heights: Floats
    extent: tuple[float, float]
    """The block's width and depth, in the units of the heights."""
    floor: float
    top: Colouring
    """Gives red, green and blue at places east and south, each from 0 to 1."""
    wall: Callable[[Floats, Floats, Floats], Floats] | None
    """Gives the colours of the walls at such places and at some height. Without it, there are no walls."""


def draw_block(block: Block) -> Pixels:
    """Draw a block, lit and with smooth edges, on a transparent background."""
    width, depth = block.extent
    cos, sin = math.cos(_TURN), math.sin(_TURN)
    half, ground, lift = (width * cos + depth * sin) / 2, math.sin(_TILT), math.cos(_TILT)

    # Each line runs from where it enters the block to where it leaves.
    tall = (width * sin + depth * cos) * ground + (float(block.heights.max()) - block.floor) * lift
    zoom = min(_WIDTH / (2 * half), 1.25 * _HEIGHT / tall)
    count = max(int(2 * half * zoom), 1)
    across = ((floats(0, count) + 0.5) / count * 2 - 1) * np.float32(half)
    south, east = (-depth / 2 - across * sin) / cos, (across * cos - width / 2) / sin
    near, far = np.maximum(south, east), np.minimum(south + depth / cos, east + width / sin)
    away = near[:, None] + (far - near)[:, None] * (floats(0, _STEPS) / (_STEPS - 1))
    u = (across[:, None] * cos - away * sin) / width + 0.5
    v = 0.5 - (across[:, None] * sin + away * cos) / depth
    above_floor = sample_bilinear(block.heights[..., None], u, v)[..., 0] - block.floor
    rise = (away * ground + above_floor * lift) * zoom
    foot = near * (ground * zoom) if block.wall else rise[:, 0]
    rise, foot = rise - foot.min(), foot - foot.min()
    crest = np.maximum.accumulate(rise, axis=1)

    # For each pixel, the first step that reaches it is the count of those that fall short.
    rows = int(crest.max()) + 2
    reached = (crest + 0.5).clip(0).astype(np.intp) + indices(0, count)[:, None] * (rows + 1)
    steps = np.bincount(reached.ravel(), minlength=count * (rows + 1)).reshape(count, -1)[:, :rows]
    steps = steps.cumsum(axis=1, dtype=np.intp)
    y = floats(0, rows) + 0.5
    cover = (np.minimum(crest[:, -1:] - y, y - foot[:, None]) + 0.5).clip(0, 1)
    lines, heights = (cover > 0).nonzero()
    steps = steps[lines, heights]
    on_wall = (steps == 0) & (block.wall is not None)
    after = steps.clip(1, _STEPS - 1) + lines * _STEPS
    low, high = rise.take(after - 1), rise.take(after)
    share = ((y[heights] - low) / np.maximum(high - low, 1e-6)).clip(0, 1)
    u, v = (way.take(after - 1) * (1 - share) + way.take(after) * share for way in (u, v))

    colours = block.top(u, v) * sample_bilinear(_light(block)[..., None], u, v)
    if block.wall:
        wall = lines[on_wall]
        level = block.floor + (y[heights[on_wall]] - foot[wall]) / (lift * zoom)
        light = np.where(south > east, _SOUTH_LIGHT, _EAST_LIGHT)[wall, None]
        colours[on_wall] = block.wall(u[on_wall], v[on_wall], level) * light
    pixels = np.zeros((rows, count), np.uint32)
    alpha = (cover[lines, heights] * 255 + 0.5).astype(np.uint32)
    pixels[rows - 1 - heights, lines] = pack(colours) & ~OPAQUE | alpha << 24
    return pixels


def _light(block: Block) -> Floats:
    """Return the brightness of each point of the top, by Lambert's law."""
    rows, columns = block.heights.shape
    spacing = block.extent[0] / (columns - 1), block.extent[1] / (rows - 1)
    facing = (normals(block.heights, Rect(0, 0, columns, rows), spacing, 1) * _SUN).sum(axis=2)
    light: Floats = 0.56 + 0.6 * facing.clip(-0.1)
    return light
