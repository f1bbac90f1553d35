"""The installed app's icons: static/favicon.svg, drawn again as PNGs. A browser test compares the two."""

import io
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import png

from earthworks.core.arrays import Floats
from earthworks.core.colour import channels, rgb
from earthworks.core.raster import ShapeFill, draw, placed
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import box, path
from earthworks.site_builder.files import Files

SIDE = 32
CORNER = 7
STEPS = 24


class Below(NamedTuple):
    """What lies under a gentle curve that runs from left to right."""

    curve: Sequence[Point]

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, SIDE, SIDE)

    def distance(self, x: Floats, y: Floats) -> Floats:
        depth: Floats = np.interp(x, *np.transpose(self.curve)).astype(np.float32) - y
        return depth


def _curve(start: Point, control: Point, *ends: Point) -> list[Point]:
    """As SVG's `M start Q control end T end`."""
    points = [start]
    for end in ends:
        for step in range(1, STEPS + 1):
            t, u = step / STEPS, 1 - step / STEPS
            x, y = (
                u * u * a + 2 * u * t * b + t * t * c for a, b, c in zip(start, control, end, strict=True)
            )
            points.append((x, y))
        start, control = end, (2 * end[0] - control[0], 2 * end[1] - control[1])
    return points


def _icon(side: int, *, rounded: bool) -> bytes:
    surface = _curve((-2, 13), (8, 4), (17, 10), (34, 9))
    drawing = [
        ShapeFill(rgb("#62b0e8"), [Below([(0, -1), (SIDE, -1)])]),
        ShapeFill(rgb("#db9552"), [Below(surface)]),
        ShapeFill(rgb("#6fbf45"), path(surface, 2)),
        ShapeFill(rgb("#ad6a3b"), [Below(_curve((0, 20), (8, 16), (16, 19), (32, 18)))]),
        ShapeFill(rgb("#7b432b"), [Below(_curve((0, 27), (8, 23), (16, 26), (32, 25)))]),
        ShapeFill(rgb("#3d2219"), path(_curve((9, 18), (13, 26), (23, 22)), 3)),
    ]
    rect = Rect(0, 0, side, side)
    pixels, tile = np.zeros((2, side, side), np.uint32)
    draw(placed(drawing, scale=side / SIDE), pixels, rect)
    if rounded:
        draw([ShapeFill(rgb("#000000"), [box(0, 0, side, side, CORNER * side / SIDE)])], tile, rect)
        channels(pixels)[..., 3] = channels(tile)[..., 3]
    file = io.BytesIO()
    png.Writer(side, side, greyscale=False, alpha=True).write_packed(file, map(bytes, pixels))
    return file.getvalue()


@cache
def app_icons() -> Files:
    """Android and iOS cut their own outline from a full square."""
    return {
        "static/icon-192.png": _icon(192, rounded=True),
        "static/icon-512.png": _icon(512, rounded=True),
        "static/icon-maskable.png": _icon(512, rounded=False),
        "static/icon-apple.png": _icon(180, rounded=False),
    }
