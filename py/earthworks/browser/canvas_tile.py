"""One square of a tiled canvas, and the layers that are painted on it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from js import CanvasRenderingContext2D

from earthworks.browser.bridge import Js, image_data, methods, options, put_pixels
from earthworks.browser.dom import el
from earthworks.core.arrays import Pixels
from earthworks.core.rect import Rect
from earthworks.core.work import Work, finish
from earthworks.editor.live_edits import add_joined

Layer = Callable[[Rect, float], Pixels]
"""Paints part of the world at a scale."""
PIXELS_AT_ONCE = 90_000
_put_image, _draw_image = methods(CanvasRenderingContext2D, "putImageData", "drawImage")


class LiveLayer(NamedTuple):
    """A translucent layer that lies over the others, and keeps changing wherever it shows."""

    paint_in_slices: Callable[[Rect, float], Work[Pixels]]
    may_show: Callable[[Rect], bool]
    period: int
    """When time is short, it is painted this many times less often than a layer whose period is 1."""
    soft: bool
    """Whether a large change may be shown at half of the resolution, for as long as it moves."""

    def paint(self, rect: Rect, scale: float) -> Pixels:
        return finish(self.paint_in_slices(rect, scale))


class Tile:
    """One square of a level: a canvas for each layer, and the rectangles that need painting again."""

    def __init__(self, rect: Rect, scale: float, layers: int, live: Sequence[LiveLayer]) -> None:
        self.rect, self._scale = rect, scale
        self.stale = [[rect] for _ in range(layers)] + [[rect] * each.may_show(rect) for each in live]
        self.shown = False
        self.last_turn = 0.0
        self._scaled = rect.scaled(scale)
        self._canvases: list[Js] = [None] * len(self.stale)
        self._contexts: list[Js] = [None] * len(self.stale)
        self._unflattened: list[Rect] = []
        box = dict(zip(("left", "top", "width", "height"), (*rect[:2], rect.width, rect.height), strict=True))
        self.element = el(
            "div", "tile", style={side: f"{pixels}px" for side, pixels in box.items()}, hidden=True
        )
        self._flattened: Js = None
        """With live layers, the context of the one canvas that shows in place of all the others."""
        if live:
            self._flattened = self._add_canvas(0, opaque=True)[1]

    def paint_some(self, layers: Sequence[Layer], first: int = 0, pixels: int | None = None) -> None:
        """Paint a band of about so many pixels of one stale rectangle, and show the tile once none is left.

        It is of the lowest stale layer from `first` up.
        """
        layer = next(index for index in range(first, len(layers)) if self.stale[index])
        rect, scale = self.stale[layer].pop(), self._scale
        band = max(
            round(16 / max(scale / 8, 1)), round(1 / scale)
        )  # whole pixels of both the world and the tile
        rows = max(1, int((pixels or PIXELS_AT_ONCE) / (rect.width * scale * scale)) // band) * band
        if rect.height > rows * 1.2:
            self.stale[layer].append(rect._replace(top=rect.top + rows))
            rect = rect._replace(bottom=rect.top + rows)
        self.put(layer, rect, layers[layer](rect, scale))
        if not (self.shown or any(self.stale)):
            self.shown, self.element.hidden = True, False

    def put(self, layer: int, rect: Rect, pixels: Pixels, image: Js = None) -> Js:
        """Copy pixels into a layer.

        Return their `ImageData`, if it was needed, so that the next tile can use the same.
        """
        whole, painted = self._scaled, rect.scaled(self._scale)
        part = whole & painted
        if not self._has_canvas(layer, pixels[part.within(painted)]):
            return image
        if image is None:
            image = image_data(pixels)
        _put_image(self._contexts[layer], image, painted.left - whole.left, painted.top - whole.top)
        if self._flattened is not None:
            add_joined(self._unflattened, part.moved(-whole.left, -whole.top))
        return image

    def put_draft(self, layer: int, rect: Rect, pixels: Pixels, draft: Js) -> None:
        """Stretch a canvas, which holds these pixels, over part of a live layer."""
        whole, painted = self._scaled, rect.scaled(self._scale)
        part = whole & painted
        if self._has_canvas(layer, pixels[part.divided(2).within(painted.divided(2))]):
            box = painted.left - whole.left, painted.top - whole.top, painted.width, painted.height
            self._contexts[layer].clearRect(*box)
            self._contexts[layer].drawImage(draft, *box)
            add_joined(self._unflattened, part.moved(-whole.left, -whole.top))

    def flatten(self) -> None:
        """Draw the changed parts of all layers onto the one canvas that shows, if there is one.

        A translucent layer would show twice where tiles overlap, and the browser would scale each anew.
        """
        while self._unflattened and self.shown:
            rect = self._unflattened.pop()
            box = rect.left, rect.top, rect.width, rect.height
            for canvas in self._canvases:
                if canvas is not None:
                    _draw_image(self._flattened, canvas, *box, *box)

    def _has_canvas(self, layer: int, pixels: Pixels) -> bool:
        """Return whether a layer has a canvas, after making one if there is something to see in `pixels`."""
        if self._contexts[layer] is None and pixels.size and pixels.max():
            self._canvases[layer], self._contexts[layer] = self._add_canvas(layer, opaque=layer == 0)
        return self._contexts[layer] is not None

    def _add_canvas(self, layer: int, *, opaque: bool) -> tuple[Js, Js]:
        canvas = el("canvas", width=self._scaled.width, height=self._scaled.height, style={"z-index": layer})
        # One that is only copied from stays in plain memory, which the browser need not copy at each change.
        canvas.hidden = unseen = self._flattened is not None
        self.element.append(canvas)
        return canvas, canvas.getContext("2d", options(alpha=not opaque, willReadFrequently=unseen))


@cache
def _draft_canvas() -> tuple[Js, Js]:
    canvas = el("canvas")
    return canvas, canvas.getContext("2d", options(willReadFrequently=True))


def put_across(tiles: Sequence[Tile], layer: int, rect: Rect, pixels: Pixels, *, draft: bool = False) -> None:
    """Copy pixels into a layer of the tiles that they lie on. A `draft` has half of their resolution."""
    image = None
    if draft:
        image, context = _draft_canvas()
        image.height, image.width = pixels.shape
        put_pixels(context, pixels)
    for tile in tiles:
        if draft:
            tile.put_draft(layer, rect, pixels, image)
        else:
            image = tile.put(layer, rect, pixels, image)
