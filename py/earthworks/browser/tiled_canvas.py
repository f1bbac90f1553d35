"""A large picture on the page, as canvas tiles that the browser moves and scales for us.

Tiles come in levels of detail. A coarse one always covers the whole world, and the one that suits the zoom is
painted over it, where the window is, a little each frame. Each tile stacks one canvas for each layer,
of which the first is opaque.
"""

import time
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from earthworks.browser.bridge import Js, image_data, options
from earthworks.browser.dom import el
from earthworks.core.arrays import Pixels
from earthworks.core.rect import NOWHERE, Rect

Layer = Callable[[Rect, float], Pixels]
"""Paints part of the world at a scale."""

_TILE = 512
_PIXELS_AT_ONCE, _LIVE_PIXELS_AT_ONCE = 90_000, 350_000
_SPARE_TILES = 24
_SECONDS_WHILE_BUSY, _SECONDS_WHILE_WAITING = 0.006, 0.02
_SECONDS_FOR_LIVE, _MOST_SECONDS_FOR_LIVE = 0.011, 0.0135
"""How far into a frame its live edits may run, and how far the most urgent one may."""
_URGENT, _OVERDUE = 2, 4
"""After so many of its layer's periods a live edit is painted even if it does not fit, and the flow waits."""
_SETUP_PIXELS = 20_000
"""Starting on a live edit takes about as long as painting this many pixels."""


class LiveLayer(NamedTuple):
    """A translucent layer that lies over the others, and keeps changing wherever it shows."""

    paint: Layer
    may_show: Callable[[Rect], bool]
    period: int
    """When time is short, it is painted this many times less often than a layer whose period is 1."""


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
        rows = max(1, int((pixels or _PIXELS_AT_ONCE) / (rect.width * scale * scale)) // band) * band
        if rect.height > rows * 1.2:
            self.stale[layer].append(rect._replace(top=rect.top + rows))
            rect = rect._replace(bottom=rect.top + rows)
        self.put(layer, rect, layers[layer](rect, scale))
        if not (self.shown or any(self.stale)):
            self.shown, self.element.hidden = True, False

    def put(self, layer: int, rect: Rect, pixels: Pixels, image: Js = None) -> Js:
        """Copy pixels into a layer, whose canvas is made only when there is something to see on it.

        Return their `ImageData`, if it was needed, so that the next tile can use the same.
        """
        whole, painted = self._scaled, rect.scaled(self._scale)
        part = whole & painted
        if self._contexts[layer] is None:
            if not pixels[part.within(painted)].any():
                return image
            self._canvases[layer], self._contexts[layer] = self._add_canvas(layer, opaque=layer == 0)
        if image is None:
            image = image_data(self._contexts[layer], pixels)
        self._contexts[layer].putImageData(image, painted.left - whole.left, painted.top - whole.top)
        if self._flattened is not None:
            _merge(self._unflattened, part.moved(-whole.left, -whole.top))
        return image

    def flatten(self) -> None:
        """Draw the changed parts of all layers onto the one canvas that shows, if there is one.

        A translucent layer would show twice where tiles overlap, and the browser would scale each anew.
        """
        while self._unflattened and self.shown:
            rect = self._unflattened.pop()
            box = rect.left, rect.top, rect.width, rect.height
            for canvas in self._canvases:
                if canvas is not None:
                    self._flattened.drawImage(canvas, *box, *box)

    def _add_canvas(self, layer: int, *, opaque: bool) -> tuple[Js, Js]:
        canvas = el("canvas", width=self._scaled.width, height=self._scaled.height, style={"z-index": layer})
        canvas.hidden = self._flattened is not None
        self.element.append(canvas)
        return canvas, canvas.getContext("2d", options(alpha=not opaque))


class _LiveEdit(NamedTuple):
    frame: int
    """When it began to wait."""
    layer: int
    rect: Rect


class Level:
    """The picture at one scale, as tiles that are made when they come into view."""

    def __init__(self, world: Rect, scale: float, layers: Sequence[Layer], live: Sequence[LiveLayer]) -> None:
        self.scale, self._layers, self._live = scale, [*layers, *(each.paint for each in live)], live
        self.detail = scale
        """The scale by which its canvas knows it."""
        self.pixels_at_once: int | None = None
        self.behind = False
        """Whether the last `paint` left a live layer overdue where it shows."""
        self._step = max(1, round(1 / scale))
        self._side = int(_TILE / scale)
        self._world = self._aligned(world)
        self._tiles: dict[Rect, Tile] = {}
        self._edits: list[list[Rect]] = [[] for _ in layers]
        self._live_edits: list[_LiveEdit] = []
        self._frame = 0
        self._live_cost = 5e-8
        """A running mean of the seconds that a pixel of a live edit takes."""
        self._covered: Rect | None = None
        self._fresh: Rect | None = None
        """The area last found to be up to date."""
        self._hidden = False
        self.element = el("div", "level")

    def hide(self, hidden: bool) -> None:
        if hidden != self._hidden:
            self._hidden = self.element.hidden = hidden

    def invalidate(self, layer: int, rect: Rect) -> None:
        rect = self._aligned(rect) & self._world
        if layer < len(self._edits):
            _merge(self._edits[layer], rect)
        elif rect:
            frame = self._frame
            for other in [edit for edit in self._live_edits if edit.layer == layer]:
                if self._hidden or _worth_joining(rect, other.rect, 1, _SETUP_PIXELS / self.scale**2):
                    rect, frame = rect | other.rect, min(frame, other.frame)
                    self._live_edits.remove(other)
            self._live_edits.append(_LiveEdit(frame, layer, rect))

    def covers(self, area: Rect) -> bool:
        """Return whether every tile over an area has been painted at least once."""
        if area != self._covered and all(tile.shown for tile in self._tiles_over(area)):
            self._covered = area
        return area == self._covered

    def paint(self, area: Rect, deadline: float, frame_start: float) -> bool:
        """Repaint the stale tiles over an area until the deadline, and return whether any were stale.

        Live layers then have what is left of the frame.
        """
        edited = any(self._edits) or bool(self._live_edits)
        for layer, rects in enumerate(self._edits):
            while rects:
                in_time = time.perf_counter() < deadline
                self._apply_edit(layer, rects.pop(), area, _PIXELS_AT_ONCE * in_time)
        waited = self._paint_stale(area, deadline)
        if self._live:
            edits_done = self._paint_live_edits(area, frame_start)
            self.behind = not (self._paint_stale_live(area, frame_start + _SECONDS_FOR_LIVE) and edits_done)
        for tile in self._tiles.values():
            tile.flatten()
        return edited or waited

    def _paint_stale(self, area: Rect, deadline: float) -> bool:
        """Paint new tiles and the stale parts of layers that are not live. Return whether any was stale."""
        if area == self._fresh:
            return False
        waiting = [tile for tile in self._tiles_over(area) if any(tile.stale)]
        if not waiting:
            self._fresh = area
        # Tiles that have had a turn go last, so that none starves while another keeps changing.
        for tile in sorted(waiting, key=lambda tile: (not tile.shown, tile.last_turn * tile.shown)):
            while any(tile.stale[: len(self._edits) if tile.shown else None]):
                tile.last_turn = deadline
                tile.paint_some(self._layers, pixels=self.pixels_at_once)
                if time.perf_counter() > deadline:
                    return True
        return bool(waiting)

    def _paint_live_edits(self, area: Rect, frame_start: float) -> bool:
        """Paint the live edits that fit in the frame, most urgent first. Return whether none is overdue.

        Each is painted whole, across its tiles. So when much moves, its parts take turns and none tears.
        """
        now, first = time.perf_counter(), True
        self._frame += 1
        for edit in sorted(self._live_edits, key=self._urgency, reverse=True):
            pixels = (edit.rect & area).area * self.scale**2
            work = pixels + _SETUP_PIXELS if 0 < pixels <= _LIVE_PIXELS_AT_ONCE else 0
            limit = frame_start + (_MOST_SECONDS_FOR_LIVE if first else _SECONDS_FOR_LIVE)
            forced = first and (self.behind or (now < limit and self._urgency(edit) >= _URGENT))
            if not work or forced or now + work * self._live_cost < limit:
                self._live_edits.remove(edit)
                self._apply_edit(edit.layer, edit.rect, area, _LIVE_PIXELS_AT_ONCE * bool(work))
                before, now = now, time.perf_counter()
                if work:
                    # A tiny one does not use up the turn of a large one.
                    first &= pixels < _SETUP_PIXELS / 2 and now < limit
                    # One that the system interrupted must not hold back the next.
                    self._live_cost += min((now - before) / work - self._live_cost, self._live_cost) / 8
        return all(self._urgency(edit) < _OVERDUE for edit in self._live_edits)

    def _urgency(self, edit: _LiveEdit) -> float:
        return (self._frame - edit.frame) / self._live[edit.layer - len(self._edits)].period

    def _paint_stale_live(self, area: Rect, deadline: float) -> bool:
        """Paint what was too large for a live edit, or out of view, and return whether all is done."""
        if area != self._fresh:
            lowest, must = len(self._edits), self.behind
            for tile in sorted(self._tiles_over(area), key=lambda tile: tile.last_turn):
                while tile.shown and any(tile.stale[lowest:]):
                    if time.perf_counter() > deadline and not must:
                        return False
                    tile.last_turn, must = deadline, False
                    tile.paint_some(self._layers, lowest)
        return True

    def _apply_edit(self, layer: int, rect: Rect, area: Rect, most_pixels: int) -> None:
        """Paint an edit at once for its tiles over an area, if it is small. Mark it as stale in the rest."""
        squares = rect.grown(2 * self._step).chunks(self._side)
        tiles = [tile for square in squares if (tile := self._tiles.get(square)) and rect & tile.rect]
        seen = [tile for tile in tiles if tile.rect & area]
        part = rect & reduce(or_, (tile.rect for tile in seen), NOWHERE)
        if part and part.area * self.scale**2 <= most_pixels:
            pixels, image = self._layers[layer](part, self.scale), None
            for tile in seen:
                image = tile.put(layer, part, pixels, image)
                tiles.remove(tile)
        for tile in tiles:
            self._fresh = None
            _merge(tile.stale[layer], rect & tile.rect)

    def forget_outside(self, area: Rect) -> None:
        """Drop the tiles outside an area, except for the newest few."""
        if len(self._tiles) > _SPARE_TILES:
            outside = [square for square in self._tiles if not square & area]
            for square in outside[:-_SPARE_TILES]:
                self._tiles.pop(square).element.remove()
                self._covered = self._fresh = None

    def _tiles_over(self, area: Rect) -> list[Tile]:
        return [
            self._tiles.get(square) or self._add(square) for square in (area & self._world).chunks(self._side)
        ]

    def _add(self, square: Rect) -> Tile:
        # Tiles overlap, or the browser's scaling would show seams between them.
        overlap = 2 * self._step
        rect = square._replace(right=square.right + overlap, bottom=square.bottom + overlap) & self._world
        tile = self._tiles[square] = Tile(rect, self.scale, len(self._edits), self._live)
        self.element.append(tile.element)
        return tile

    def _aligned(self, rect: Rect) -> Rect:
        return rect if self._step == 1 else rect.scaled(self.scale).scaled(self._step)


class TiledCanvas:
    """Keeps the levels of a picture, and chooses which to paint and to show for the zoom."""

    def __init__(self, scales: Sequence[float], base_pixels: int) -> None:
        """`scales` are rising powers of two. The level that covers the world has at most `base_pixels`."""
        self._scales, self._base_pixels = scales, base_pixels
        self.element = el("div", "tiled-canvas", on_contextrestored=self._repaint)
        self._world = Rect(0, 0, 1, 1)
        self._layers: Sequence[Layer] = ()
        self._live: Sequence[LiveLayer] = ()
        self._levels: list[Level] = []
        """The base, then perhaps the detail from before a zoom, then the detail that is wanted."""
        self._outgoing: list[Level] = []
        self.pixels_at_once: int | None = None
        """How many to paint between looks at the clock, if not the usual number."""
        self.drawn = False
        """Whether the latest picture is on the page, if only coarsely."""

    @property
    def behind(self) -> bool:
        """Whether the live layers change faster than they can be painted."""
        return self.drawn and self._levels[-1].behind

    def show(self, world: Rect, layers: Sequence[Layer], live: Sequence[LiveLayer] = ()) -> None:
        """Begin a new picture. The last one stays on the page until this one's base level is ready.

        The numbers of the `live` layers follow those of the others.
        """
        for level in [] if self.drawn else self._levels:
            level.element.remove()
        if self.drawn:
            self._outgoing = self._levels
        self._world, self._layers, self._live, self._levels, self.drawn = world, layers, live, [], False
        coarse = max(s for s in self._scales if s <= 1 and world.area * s * s <= self._base_pixels)
        self._add(coarse).hide(True)

    def invalidate(
        self, layer: int, rect: Rect, affected: Callable[[Rect, float], Rect] | None = None
    ) -> None:
        """Mark part of a layer for repainting. `affected` widens that part for a level's scale."""
        if len(self._levels) > 2:
            self._levels.pop(1).element.remove()
        for level in self._levels:
            level.invalidate(layer, affected(rect, level.scale) if affected else rect)

    def paint(self, visible: Rect, device_zoom: float, *, busy: bool, spent: float = 0) -> bool:
        """Paint for part of a frame, and return whether there may be more to do.

        It takes less of the frame while something moves, and less again for the seconds already `spent`.
        """
        seconds = max(_SECONDS_WHILE_BUSY - spent, 0.002) if busy and self.drawn else _SECONDS_WHILE_WAITING
        now, base = time.perf_counter(), self._levels[0]
        deadline, start = now + seconds, now - spent
        if not self.drawn:
            base.paint(self._world, deadline, start)
            if base.covers(self._world):
                self._show_base()
            return True
        wanted = self._level_for(device_zoom)
        wanted.pixels_at_once = base.pixels_at_once = self.pixels_at_once
        covered = wanted.covers(visible)
        if wanted is not base:
            base.hide(covered)
            wanted.forget_outside(visible)
        if covered and len(self._levels) > 2:
            self._levels.pop(1).element.remove()
        if not covered:
            unfinished = base.paint(visible, deadline, start)
            return wanted.paint(visible, deadline, start) or unfinished
        # While it is hidden, the base catches up in frames that have nothing else to do.
        return wanted.paint(visible, deadline, start) or (
            not busy and base.paint(self._world, deadline, start)
        )

    def _repaint(self, _event: Js) -> None:
        """Mark every tile as stale, because the browser gives a lost canvas back empty."""
        for layer in range(len(self._layers) + len(self._live)):
            self.invalidate(layer, self._world)

    def _show_base(self) -> None:
        for level in self._outgoing:
            level.element.remove()
        self._outgoing, self.drawn = [], True
        self._levels[0].hide(False)
        self.element.style.width, self.element.style.height = (
            f"{self._world.width}px",
            f"{self._world.height}px",
        )

    def _level_for(self, device_zoom: float) -> Level:
        """Return the level that is sharp at this zoom, adding it and dropping others as needed."""
        base = self._levels[0]
        sharp = next((scale for scale in self._scales if scale >= device_zoom * 0.9), self._scales[-1])
        scale = max(base.detail, sharp)
        if scale != self._levels[-1].detail:
            while len(self._levels) > (1 if scale == base.detail else 2):
                self._levels.pop().element.remove()
            base.hide(False)
            if scale != self._levels[-1].detail:
                self._add(scale)
        return self._levels[-1]

    def _add(self, scale: float) -> Level:
        self._levels.append(self._new_level(scale))
        self.element.append(self._levels[-1].element)
        return self._levels[-1]

    def _new_level(self, scale: float) -> Level:
        return Level(self._world, scale, self._layers, self._live)


def _worth_joining(one: Rect, other: Rect, waste: float, spare: float = 2000) -> bool:
    return (one | other).area < waste * (one.area + other.area) + spare


def _merge(rects: list[Rect], rect: Rect) -> None:
    """Add a rectangle, joined with any that it costs little to paint along with it."""
    for other in rects[:]:
        if _worth_joining(rect, other, 1.25):
            rect |= other
            rects.remove(other)
    if rect:
        rects.append(rect)
