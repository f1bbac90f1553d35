"""A background as SVG, with a group for each layer."""

import base64
import contextlib
import html
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.colour import css
from earthworks.core.errors import UserError
from earthworks.core.params import Settings
from earthworks.core.raster import ShapeFill
from earthworks.core.rect import Rect
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Placed, Polygon, Shape
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.images.png_writer import write_png
from earthworks.formats.levels import background
from earthworks.formats.levels.layers import BackgroundLayer, CurveFill, Cutout, Patch, Symbol, SymbolUse
from earthworks.formats.levels.patches import patches_of
from earthworks.formats.levels.simplifying import simplify_line
from earthworks.formats.text import NOT_IN_XML
from earthworks.ground.model import Ground
from earthworks.ground.render.backdrop import Gradient

_TOLERANCE = 0.06
_GLOW_STEP = 2
_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


class _SvgWriter:
    """Turns layers into SVG groups, and collects the definitions that they share."""

    def __init__(self, bounds: Rect) -> None:
        self._bounds = bounds
        self._ids: dict[tuple[str, str, str], str] = {}
        self._symbols: dict[Symbol, str] = {}

    @property
    def definitions(self) -> str:
        return "\n".join(
            f'<{tag} id="{id}"{more}>{inner}</{tag}>' for (tag, more, inner), id in self._ids.items()
        )

    def define(self, tag: str, inner: str, attributes: str = "") -> str:
        """Return the id of a definition, adding it if it is new."""
        return self._ids.setdefault((tag, attributes, inner), f"d{len(self._ids)}")

    def layer(self, layer: BackgroundLayer) -> Work[str]:
        elements = yield from self._uses(layer.behind)
        for fill in layer.fills:
            elements.append((yield from self._fill(fill)))
        if layer.cutout:
            elements += yield from self._cutout(layer.cutout)
        if layer.materials:
            elements += yield from self._materials(layer)
        elif layer.glow or layer.painter:
            elements.append((yield from self._glow(layer)))
        elements += yield from self._uses(layer.uses)
        named = f'id="{layer.name}" inkscape:label="{layer.name}" inkscape:groupmode="layer"'
        return "\n".join([f'<g {named} data-speed="{layer.speed:g}">', *elements, "</g>"])

    def _fill(self, fill: CurveFill) -> Work[str]:
        points = np.stack((np.arange(len(fill.top), dtype=np.float64), fill.top), axis=1)
        line = yield from simplify_line(points, _TOLERANCE)
        bottom = max(self._bounds.height, int(fill.top.max()) + 1)
        return f'<path fill="{self._paint(fill.gradient)}" d="M{_pairs(line)}V{bottom}H0z"/>'

    def _cutout(self, cutout: Cutout) -> Work[list[str]]:
        """Return a path for each colour, or one picture for what cannot be traced."""
        if not cutout.is_picture:
            with contextlib.suppress(UserError):
                return (yield from _paths((yield from patches_of(cutout, self._bounds))))
        data = yield from write_png(self._bounds, cutout.paint, opaque=False)
        return [self._image(data)]

    def _materials(self, layer: BackgroundLayer) -> Work[list[str]]:
        """Return a group of paths for each material, or one picture if there is too much to trace."""
        with contextlib.suppress(UserError):
            groups = []
            for trace in layer.materials:
                name, parts = yield from trace()
                groups.append(f'<g id="material-{name}" inkscape:label="{name}">')
                for opacity, patches in parts:
                    faded = f' opacity="{opacity:.2f}"' * (opacity < 0.995)
                    groups += [f"<g{faded}>", *(yield from _paths(patches)), "</g>"]
                groups.append("</g>")
            return groups
        data = yield from write_png(self._bounds, layer.paint, opaque=False)
        return [self._image(data)]

    def _paint(self, gradient: Gradient) -> str:
        """Return the value of a `fill` attribute: a colour, or a reference to a gradient."""
        if len(gradient.colours) == 1:
            return css(gradient.colours[0])
        top, bottom = gradient.rows[0], gradient.rows[-1]
        stops = "".join(
            f'<stop offset="{(row - top) / (bottom - top):.4g}" stop-color="{css(colour)}"/>'
            for colour, row in zip(*gradient, strict=True)
        )
        path = f' gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="{top:g}" y2="{bottom:g}"'
        return f"url(#{self.define('linearGradient', stops, path)})"

    def _glow(self, layer: BackgroundLayer) -> Work[str]:
        """Embed a layer's glow as a small picture, because light has no outline."""
        bare, area = replace(layer, uses=(), behind=()), self._bounds.divided(_GLOW_STEP)
        data = yield from write_png(
            area, lambda piece: bare.paint(piece, 1 / _GLOW_STEP), opaque=bool(layer.fills)
        )
        return self._image(data)

    def _image(self, data: bytes) -> str:
        size = f'width="{self._bounds.width}" height="{self._bounds.height}" preserveAspectRatio="none"'
        return f'<image {size} xlink:href="data:image/png;base64,{base64.b64encode(data).decode()}"/>'

    def _uses(self, uses: Sequence[SymbolUse]) -> Work[list[str]]:
        elements = []
        for symbol, x, y in uses:
            if symbol not in self._symbols:
                self._symbols[symbol] = self.define("g", "".join(map(self._shape_fill, symbol.drawing)))
                yield 0
            elements.append(f'<use xlink:href="#{self._symbols[symbol]}" x="{x}" y="{y}"/>')
        return elements

    def _shape_fill(self, fill: ShapeFill) -> str:
        opacity = f' opacity="{fill.opacity:.2g}"' * (fill.opacity < 1)
        return f'<g fill="{css(fill.colour)}"{opacity}>{"".join(map(self._shape, fill.shapes))}</g>'

    def _shape(self, shape: Shape) -> str:
        match shape:
            case Placed(inner) if _clips(inner):
                return f'<g transform="{_transform(shape)}">{self._shape(inner)}</g>'
            case Clipped(inner, window):
                clip = self.define("clipPath", _element(window))
                return f'<g clip-path="url(#{clip})">{self._shape(inner)}</g>'
        return _element(shape)


def _paths(patches: Sequence[Patch]) -> Work[list[str]]:
    paths = []
    for colour, (points, starts, _) in patches:
        rings = "".join(f"M{_pairs(points[a:b])}z" for a, b in pairwise(starts.tolist()))
        paths.append(f'<path fill="{css(colour)}" d="{rings}"/>')
        yield 1
    return paths


def _clips(shape: Shape) -> bool:
    return _clips(shape.shape) if isinstance(shape, Placed) else isinstance(shape, Clipped)


def _element(shape: Shape, transform: str = "") -> str:
    """Write a shape as one element with no stroke, which is all that a clip path may hold."""
    moved = f' transform="{transform.strip()}"' * bool(transform.strip())
    match shape:
        case Placed(inner):
            return _element(inner, f"{transform} {_transform(shape)}".strip())
        case Disc(x, y, radius):
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}"{moved}/>'
        case Oval(x, y, across, down, 0):
            return f'<ellipse cx="{x:.2f}" cy="{y:.2f}" rx="{across:.2f}" ry="{down:.2f}"{moved}/>'
        case Oval(x, y, across, down, tilt):
            return _element(Placed(Oval(0, 0, across, down), x, y, tilt=tilt), transform)
        case Line(start, end, radius, end_radius):
            radii = radius, radius if end_radius is None else end_radius
            return f'<path d="{_grown(np.array([start, end], np.float64), radii)}"{moved}/>'
        case Polygon(points, 0):
            return f'<path d="M{_pairs(np.array(points, np.float64))}z"{moved}/>'
        case Polygon(points, rounding):
            return f'<path d="{_grown(np.array(points, np.float64), [rounding] * len(points))}"{moved}/>'
    raise TypeError(f"SVG has no element for {shape}.")


def _transform(placed: Placed) -> str:
    across = -placed.scale if placed.mirrored else placed.scale
    steps = (
        f"translate({placed.x:.2f} {placed.y:.2f})" * bool(placed.x or placed.y),
        f"rotate({placed.tilt})" * bool(placed.tilt),
        f"scale({across:.4g} {placed.scale:.4g})" * (across != 1),
    )
    return " ".join(filter(None, steps))


def _grown(corners: Floats, radii: Sequence[float]) -> str:
    """Return the path round a polygon whose corners are discs. It loops, unseen, at an inward corner."""
    x, y = corners.T
    if (x * np.roll(y, -1) - np.roll(x, -1) * y).sum() < 0:
        corners, radii = corners[::-1], radii[::-1]
    sides = np.roll(corners, -1, axis=0) - corners
    sides[~sides.any(axis=1)] = 1e-3, 0
    if len(corners) == 2:
        sides[1] = -sides[0]
    outward = sides[:, ::-1] * (1, -1) / np.hypot(*sides.T)[:, None]
    steps = []
    for corner, radius, before, after in zip(
        corners, radii, np.roll(outward, 1, axis=0), outward, strict=True
    ):
        inward = before[0] * after[1] - before[1] * after[0] < -1e-9
        turn = f" {_pairs(corner)} " if inward else f"A{radius:.2f} {radius:.2f} 0 0 1 "
        steps.append(_pairs(corner + before * radius) + turn + _pairs(corner + after * radius))
    return f"M{'L'.join(steps)}z"


def _pairs(points: Floats) -> str:
    return ("%g " * points.size % tuple(points.round(2).ravel().tolist())).rstrip()


def write(ground: Ground, settings: Settings) -> Work[bytes]:
    layers = yield from background.layers_of(ground, settings)
    writer, groups = _SvgWriter(ground.bounds), []
    for layer in layers:
        groups.append((yield from writer.layer(layer)))
    width, height = ground.size
    lines = (
        f'<svg {_NAMESPACES} width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        f"<title>{html.escape(NOT_IN_XML.sub('', ground.name))}</title>",
        f"<defs>\n{writer.definitions}\n</defs>",
        *groups,
        "</svg>\n",
    )
    return "\n".join(lines).encode()


FORMAT = Format(
    "svg",
    "SVG background",
    "The world as a drawing, with a layer for each band and each part of the scenery.",
    ".svg",
    "image/svg+xml",
    kinds=("ground",),
    write=write,
    params=background.PARAMS,
    preview=background.preview,
    summary=background.summary,
)
