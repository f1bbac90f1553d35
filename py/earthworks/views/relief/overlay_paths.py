"""Rings and lines that lie on the surface, as SVG paths in the window."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Point
from earthworks.land.edit.sculpting.dabs import BrushTip
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.relief.tools import RAMP

_ROUND = np.linspace(0, math.tau, 57)
_COSINES, _SINES = np.cos(_ROUND), np.sin(_ROUND)


class OverlayPaths(NamedTuple):
    """The arguments of `LineOverlay.draw`."""

    plain: str
    faint: str
    bold: str
    pins: list[Point]


def overlay_paths(editor: ReliefEditor, camera: OrbitCamera) -> OverlayPaths:
    """Trace the brush's rings, the line of a ramp or a cut, and the keyboard's cursor."""
    plain, faint, bold, pins = "", "", "", []
    if editor.pointer and editor.tool.size:
        falloff = editor.settings["falloff"]
        plain, inner = _rings(camera, editor.pointer, editor.radius, 1 - falloff / 100)
        faint = inner if 0 < falloff < 100 else ""
    ramp = editor.held_stroke if editor.tool is RAMP else None
    if ends := (ramp.start, editor.pointer) if ramp and editor.pointer else editor.cut:
        x, z = np.linspace(*ends, 120).T
        (bold,), pins = _paths(camera, x[None], z[None]), [screen_point(camera, end) for end in ends]
    if editor.cursor:
        point = editor.cursor[0] + 0.5, editor.cursor[1] + 0.5
        plain += _cross(camera, point)
        pins.append(screen_point(camera, point))
    return OverlayPaths(plain, faint, bold, pins)


def screen_point(camera: OrbitCamera, place: Point) -> Point:
    """Project a place on the land's surface into the window."""
    x, y = camera.locate(*np.array(place))
    return float(x), float(y)


def _rings(camera: OrbitCamera, middle: Point, radius: float, share: float) -> list[str]:
    """Trace a brush's ring, and one that is a share of its size."""
    shares = np.array([[1], [share]])
    across, down = BrushTip(radius, 0).radii(camera.land)
    return _paths(camera, middle[0] + _COSINES * across * shares, middle[1] + _SINES * down * shares)


def _cross(camera: OrbitCamera, point: Point) -> str:
    """Trace the two grid lines through a point, for a short way."""
    (x, z), reach = point, max(1, round(24 / camera.zoom))
    offsets = np.linspace(-reach, reach, 17)
    lines = np.array([offsets, offsets * 0])
    return "".join(_paths(camera, x + lines, z + lines[::-1]))


def _paths(camera: OrbitCamera, x: Floats, z: Floats) -> list[str]:
    """Project polylines on the surface, one a row, into SVG paths, leaving out what is off the map."""
    width, depth = camera.land.size
    inside = ((x >= 0) & (z >= 0) & (x <= width) & (z <= depth)).tolist()
    xs, ys = camera.locate(x, z)
    return list(map(_path, xs.tolist(), ys.tolist(), inside))


def _path(xs: list[float], ys: list[float], inside: list[bool]) -> str:
    return "".join(
        [
            f"{'L' if joined else 'M'}{x:.1f} {y:.1f}"
            for x, y, shown, joined in zip(xs, ys, inside, [False, *inside], strict=False)
            if shown
        ]
    )
