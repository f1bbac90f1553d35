"""Draws the installed app's PNG icons from static/favicon.svg.

It reads only the SVG that the favicon needs, and refuses the rest: a rounded clip, and rectangles and paths
with a fill and a stroke with round ends. A browser test compares its picture with Chromium's.
"""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import numpy as np
import png

from earthworks.core.colour import channels, rgb
from earthworks.core.errors import UserError
from earthworks.core.raster import ShapeFill, draw, placed
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Polygon, box, path
from earthworks.site_builder.cache import cached_bytes
from earthworks.site_builder.files import Files, digest, unzipped, zipped
from earthworks.site_builder.sources import build_digest

# Each icon's side, and whether it is clipped. Android and iOS cut their own outline from a full square.
_ICONS = {"192": (192, True), "512": (512, True), "maskable": (512, False), "apple": (180, False)}
_ATTRIBUTES = {"d", "width", "height", "fill", "stroke", "stroke-width", "stroke-linecap"}
_CURVE_STEPS = 24


def app_icons(svg: bytes) -> Files:
    """Return the icons, by their names in index.html and the manifest."""

    def draw_all() -> bytes:
        return zipped({f"static/icon-{name}.png": _draw_icon(svg, *how) for name, how in _ICONS.items()})

    return unzipped(cached_bytes("icons", f"{digest({'svg': svg})}-{build_digest()}", draw_all))


def _draw_icon(svg: bytes, side: int, is_clipped: bool) -> bytes:
    [clip], group = root = ElementTree.fromstring(svg)
    scale, rect = side / float(root.attrib["viewBox"].split()[2]), Rect(0, 0, side, side)
    pixels, mask = np.zeros((2, side, side), np.uint32)
    draw(placed([fill for element in group for fill in _fills(element)], scale=scale), pixels, rect)
    if is_clipped:
        corner = float(clip.attrib["rx"]) * scale
        draw([ShapeFill(rgb("#000000"), [box(0, 0, side, side, corner)])], mask, rect)
        channels(pixels)[..., 3] = channels(mask)[..., 3]
    file = io.BytesIO()
    png.Writer(side, side, greyscale=False, alpha=True).write_packed(file, map(bytes, pixels))
    return file.getvalue()


def _fills(element: ElementTree.Element) -> Iterator[ShapeFill]:
    """Yield the fill of a rectangle or path, and then its stroke."""
    style = element.attrib
    if unknown := style.keys() - _ATTRIBUTES:
        raise UserError(f"Cannot draw the attribute {min(unknown)} of favicon.svg.")
    points = _flatten_path(style.get("d") or f"M0 0H{style['width']}V{style['height']}H0Z")
    if style["fill"] != "none":
        yield ShapeFill(rgb(style["fill"]), [Polygon(points)])
    if "stroke" in style:
        yield ShapeFill(rgb(style["stroke"]), path(points, float(style["stroke-width"]) / 2))


def _flatten_path(data: str) -> list[Point]:
    """Turn SVG path data into a polyline. Q and T are quadratic Bézier curves."""
    points: list[Point] = []
    control = (0.0, 0.0)
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", data):
        here = points[-1] if points else control
        match command, *map(float, re.findall(r"-?[\d.]+", arguments)):
            case "M" | "L", x, y:
                points.append((x, y))
            case "H", x:
                points.append((x, here[1]))
            case "V", y:
                points.append((here[0], y))
            case ("Z",):
                points.append(points[0])
            case "Q" | "T", *given, x, y if len(given) == (2 if command == "Q" else 0):
                mirrored = 2 * here[0] - control[0], 2 * here[1] - control[1]
                control = (given[0], given[1]) if given else mirrored
                t = np.linspace(0, 1, _CURVE_STEPS + 1)[1:, None]
                points += map(
                    tuple, ((1 - t) ** 2 * here + 2 * (1 - t) * t * control + t**2 * (x, y)).tolist()
                )
            case _:
                raise UserError(f"Cannot draw the path command {command}{arguments} of favicon.svg.")
    return points
