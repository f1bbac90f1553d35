"""A background as layers of curves and drawings, which become pixels or SVG alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask, Pixels, floats
from earthworks.core.colour import OPAQUE, Colour, lay_over
from earthworks.core.noise import smoothstep
from earthworks.core.raster import Drawing, Sprite, draw, extent, placed, sprite
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.levels.tracing import Rings
from earthworks.ground.render import Painter
from earthworks.ground.render.backdrop import Gradient

SLOWEST = 0.4
"""The speed of the top band, where 1 is that of the camera."""
_BENT = 1 / 8
"""The share of the width, at each side, that is bent to meet the other."""
_LARGEST_SPRITE = 200 * 200

Glow = Callable[[Pixels, Rect, float], None]
"""Adds light to pixels that cover a rectangle, at a scale."""


def band_speed(index: int, last_exposed: int, last: int) -> float:
    """Return a band's speed. Those down to `last_exposed` move as one, or a mountain would slide apart."""
    rank = max(index - last_exposed, 0) / max(last - last_exposed, 1)
    return round(SLOWEST + (1 - SLOWEST) * rank, 3)


class CurveFill(NamedTuple):
    """A gradient that fills everything below a curve."""

    top: Floats
    """The curve's row at each edge of each column, so there is one more than the width."""
    gradient: Gradient

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        """Paint the fill, with a smooth edge, on `pixels` that cover `area`."""
        step = round(1 / scale)
        edges = self.top[area.left * step : area.right * step + 1 : step] * scale - area.top
        if len(edges) <= area.width:
            edges = np.append(edges, self.top[-1] * scale - area.top)
        first, last = (min(max(int(row), 0), area.height) for row in (edges.min() - 1, edges.max() + 2))
        if first == area.height:
            return
        y = floats(first, area.height) + 0.5
        colours = self.gradient.at((y + area.top) / scale)
        pixels[last:] = colours[last - first :]
        if first < last:
            middles, climbs = (edges[1:] + edges[:-1]) / 2, np.maximum(np.abs(np.diff(edges)), 1)
            alpha = ((y[: last - first, None] - middles) * (255 / climbs) + 128).clip(0, 255)
            lay_over(pixels[first:last], alpha.astype(np.uint32) << 24 | colours[: last - first] & ~OPAQUE)


class Symbol:
    """A drawing that may stand in many places."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing, self.bounds = drawing, extent(drawing)
        self._sprites: dict[float, Sprite] = {}

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        """Paint the drawing, from a cached sprite unless it is large."""
        if self.bounds.area * scale * scale > _LARGEST_SPRITE:
            draw(placed(self.drawing, scale=scale), pixels, area)
            return
        if scale not in self._sprites:
            self._sprites[scale] = sprite(placed(self.drawing, scale=scale))
        self._sprites[scale].lay_on(pixels, area)


class SymbolUse(NamedTuple):
    """A symbol at one place, as SVG's `use` element has it."""

    symbol: Symbol
    x: int = 0
    y: int = 0


class Cutout(NamedTuple):
    """A part of the earth's own picture, at 1:1."""

    paint: Callable[[Rect], Pixels]
    flat: Callable[[Rect], tuple[Pixels, Mask]]
    """Gives its colours with hard edges, and the pixels that the layers in front of it cover."""
    is_picture: bool
    """Whether it came from an opened picture, whose pixels would be lost by tracing."""


class Patch(NamedTuple):
    """The outlines of everything in a layer that has one colour."""

    colour: Colour
    rings: Rings


class PatchGroup(NamedTuple):
    """Opaque patches that overlap, and so can be translucent only as a group."""

    opacity: float
    patches: list[Patch]


class MaterialShapes(NamedTuple):
    """A liquid, a gas or a powder, as its body and then its rim."""

    name: str
    parts: list[PatchGroup]


@dataclass(frozen=True)
class BackgroundLayer:
    """One layer of a background, which scrolls as a whole."""

    name: str
    speed: float
    """The suggested share of the camera's movement by which it scrolls."""
    fills: Sequence[CurveFill]
    uses: Sequence[SymbolUse] = ()
    """The symbols in front of the fills."""
    behind: Sequence[SymbolUse] = ()
    """The symbols that the fills cover, such as plants with their roots in the turf."""
    glow: Glow | None = None
    cutout: Cutout | None = None
    """Pixels of the earth that make up the whole layer, in place of fills and symbols."""
    painter: Painter | None = None
    """Paints the whole layer, in place of fills and symbols."""
    materials: Sequence[Callable[[], Work[MaterialShapes]]] = ()
    """Each traces one thing that the `painter` paints, from the back. With none it paints only light."""

    def paint(self, area: Rect, scale: float = 1) -> Pixels:
        """Paint an area of the layer on a transparent background. `scale` is one over a whole number."""
        if self.cutout:
            return self.cutout.paint(area)
        if self.painter:
            return self.painter(area.scaled(1 / scale), scale)
        # Clear pixels have the colour of the edge, or a filtered texture would get a dark fringe.
        pixels = np.full((area.height, area.width), self._edge, np.uint32)
        self.paint_on(pixels, area, scale)
        return pixels

    def paint_on(self, pixels: Pixels, area: Rect, scale: float) -> None:
        """Paint the symbols, fills and glow over `pixels`, which cover `area`."""
        if self.painter:
            lay_over(pixels, self.paint(area, scale))
        behind, uses = self._boxes
        _paint_uses(self.behind, behind, pixels, area, scale)
        for fill in self.fills:
            fill.paint(pixels, area, scale)
        if self.glow:
            self.glow(pixels, area, scale)
        _paint_uses(self.uses, uses, pixels, area, scale)

    @cached_property
    def _edge(self) -> int:
        return int.from_bytes(bytes(self.fills[0].gradient.colours[0]), "little") if self.fills else 0

    @cached_property
    def _boxes(self) -> list[Floats]:
        """The bounds of the symbols in `behind` and in `uses`, as rows of left, top, right and bottom."""
        return [
            np.array([symbol.bounds.moved(x, y) for symbol, x, y in uses], np.float32).reshape(-1, 4).T
            for uses in (self.behind, self.uses)
        ]


def _paint_uses(uses: Sequence[SymbolUse], boxes: Floats, pixels: Pixels, area: Rect, scale: float) -> None:
    """Paint the symbols whose boxes touch `area`."""
    if uses:
        left, top, right, bottom = boxes * scale
        near = (left < area.right) & (right > area.left) & (top < area.bottom) & (bottom > area.top)
        for index in near.nonzero()[0].tolist():
            symbol, x, y = uses[index]
            symbol.paint(pixels, area.moved(-round(x * scale), -round(y * scale)), scale)


@dataclass(frozen=True)
class Span:
    """The width of a background. If it wraps, every curve made through this meets itself at the sides."""

    width: int
    wraps: bool

    @cached_property
    def x(self) -> Floats:
        return floats(0, self.width + 1)

    @property
    def reach(self) -> float:
        """How far from each side things may differ for the sake of the seam."""
        return self.width * _BENT * self.wraps

    def share_of_beyond(self, x: Floats) -> Floats:
        """Return how far a line has faded, at `x`, into what lies beyond the other side.

        The two have equal shares at the seam.
        """
        return smoothstep((self.reach - np.minimum(x, self.width - x)) / (2 * self.reach))

    def curve(self, line: Callable[[Floats], Floats]) -> Floats:
        """Evaluate `line` at each column's edge, bent to meet itself.

        It may be asked about x beyond the sides.
        """
        own = line(self.x)
        if self.wraps:
            beyond = line(np.where(self.x < self.width / 2, self.x + self.width, self.x - self.width))
            own = own + (beyond - own) * self.share_of_beyond(self.x)
            own[..., -1] = own[..., 0]
        return own.astype(np.float32)

    def through(self, columns: Floats) -> Floats:
        """Return the curve through a value in the middle of each column.

        Beyond an end it keeps its slope, and then turns back.
        """
        margin = int(self.reach) + 2
        middles = floats(-margin, self.width + margin) + 0.5
        onward = np.pad(columns, margin, "reflect", reflect_type="odd")
        back = np.pad(columns, margin, "reflect")
        longer = onward + (back - onward) * smoothstep(
            np.maximum(-middles, middles - self.width) / (margin / 2)
        )
        return self.curve(lambda x: np.interp(x, middles, longer))

    def slope(self, curve: Floats) -> Floats:
        """Return a curve's slope at each point, by central differences."""
        rises = np.pad(np.diff(curve), 1, "wrap" if self.wraps else "edge")
        slope: Floats = (rises[1:] + rises[:-1]) / 2
        return slope

    def around(self, uses: Iterable[SymbolUse]) -> list[SymbolUse]:
        """Repeat the symbols that leave by one side, so that they come in at the other."""
        if not self.wraps:
            return list(uses)
        return [
            SymbolUse(symbol, x - lap * self.width, y)
            for symbol, x, y in uses
            for lap in range(
                (x + symbol.bounds.left) // self.width, -(-(x + symbol.bounds.right) // self.width)
            )
        ]
