"""A large picture on the page, as canvas tiles that the browser moves and scales for us.

Tiles come in levels of detail. A coarse one always covers the whole world, and the one that suits the zoom is
painted over it, where the window is, a little each frame. Each tile stacks one canvas for each layer,
of which the first is opaque.
"""

import math
import time
from collections.abc import Callable, Sequence

from earthworks.browser.bridge import Js
from earthworks.browser.canvas_tile import PIXELS_AT_ONCE, Layer, LiveLayer, Tile, put_across
from earthworks.browser.dom import el
from earthworks.core.rect import NOWHERE, Rect, bounding
from earthworks.core.work import Work
from earthworks.editor.live_edits import LiveEdits, add_joined

_TILE = 512
_LIVE_PIXELS_AT_ONCE, _DRAFT_PIXELS = 600_000, 80_000
_SPARE_TILES = 24
_SECONDS_WHILE_BUSY, _SECONDS_WHILE_WAITING = 0.006, 0.02
_SECONDS_UNDER_LIVE, _SECONDS_FOR_LIVE = 0.009, 0.0115
"""How far into a frame the layers under the live ones may be repainted, and how far those may."""
_SETUP_PIXELS = 20_000
"""Starting on a live edit takes about as long as painting this many pixels."""


class Level:
    """The picture at one scale, as tiles that are made when they come into view."""

    def __init__(
        self,
        world: Rect,
        scale: float,
        layers: Sequence[Layer],
        live: Sequence[LiveLayer] = (),
        catch_up: Callable[[], object] = lambda: None,
    ) -> None:
        self.scale, self._layers, self._live = scale, [*layers, *(each.paint for each in live)], live
        self.detail = scale
        """The scale by which its canvas knows it."""
        self.pixels_at_once: int | None = None
        self.busy = False
        """Whether something moves, so that speed matters more than sharpness."""
        self.behind = False
        """Whether the last `paint` left a live layer overdue where it shows."""
        self._step = max(1, round(1 / scale))
        self._side = int(_TILE / scale)
        self._world = self._aligned(world)
        self._tiles: dict[Rect, Tile] = {}
        self._edits: list[list[Rect]] = [[] for _ in layers]
        periods = {layer: each.period for layer, each in enumerate(live, len(layers))}
        self._live_edits = LiveEdits(periods, self._repaint_live, catch_up)
        self._visible = NOWHERE
        self._drafts: dict[int, Rect] = {}
        """The part of each layer that may show at half of the resolution."""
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
            add_joined(self._edits[layer], rect)
        elif rect:
            self._live_edits.add(layer, rect, math.inf if self._hidden else _SETUP_PIXELS / self.scale**2)

    def covers(self, area: Rect) -> bool:
        """Return whether every tile over an area has been painted at least once."""
        if area != self._covered and all(tile.shown for tile in self._tiles_over(area)):
            self._covered = area
        return area == self._covered

    def paint(self, area: Rect, deadline: float, frame_start: float) -> bool:
        """Repaint the stale tiles over an area until the deadline, and return whether any were stale.

        Live layers then have what is left of the frame.
        """
        edited, self._visible = any(self._edits) or bool(self._live_edits), area
        for layer, rects in enumerate(self._edits):
            while rects:
                in_time = time.perf_counter() < deadline
                part, tiles = self._take_edit(layer, rects.pop(), PIXELS_AT_ONCE * in_time)
                if tiles:
                    put_across(tiles, layer, part, self._layers[layer](part, self.scale))
        waited = self._paint_stale(area, deadline)
        if self._live:
            while self._drafts and not self.busy:
                self.invalidate(*self._drafts.popitem())
            self._live_edits.paint(frame_start + _SECONDS_FOR_LIVE)
            all_done = self._paint_stale_live(area, frame_start + _SECONDS_FOR_LIVE)
            self.behind = self._live_edits.overdue or not all_done
            edited |= bool(self._live_edits or self._drafts) or not all_done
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

    def _repaint_live(self, layer: int, rects: list[Rect]) -> Work[None]:
        """Paint a live layer's edits in slices, and show them all at once, so that it never tears."""
        live, painted, spare = self._live[layer - len(self._edits)], [], _LIVE_PIXELS_AT_ONCE
        draft = live.soft and self.busy and sum(rect.area for rect in rects) * self.scale**2 > _DRAFT_PIXELS
        for rect in rects:
            part, tiles = self._take_edit(layer, rect, spare)
            if tiles:
                spare -= part.scaled(self.scale).area
                painted.append(
                    (tiles, part, (yield from live.paint_in_slices(part, self.scale / (1 + draft))))
                )
                yield 1
        for tiles, part, pixels in painted:
            put_across(tiles, layer, part, pixels, draft=draft)
            if draft:
                self._drafts[layer] = self._drafts.get(layer, NOWHERE) | part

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

    def _take_edit(self, layer: int, rect: Rect, most_pixels: int) -> tuple[Rect, list[Tile]]:
        """Return the visible part of an edit and its tiles, if it is small. Mark it as stale in the rest."""
        squares = rect.grown(2 * self._step).chunks(self._side)
        tiles = [tile for square in squares if (tile := self._tiles.get(square)) and rect & tile.rect]
        seen = [tile for tile in tiles if tile.rect & self._visible]
        part = rect & bounding(tile.rect for tile in seen)
        if part.area * self.scale**2 > most_pixels:
            seen = []
        for tile in tiles:
            if tile not in seen:
                self._fresh = None
                add_joined(tile.stale[layer], rect & tile.rect)
        return part, seen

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
        self._catch_up: Callable[[], object] = lambda: None
        self._levels: list[Level] = []
        """The base, then perhaps the detail from before a zoom, then the detail that is wanted."""
        self._outgoing: list[Level] = []
        self.pixels_at_once: int | None = None
        """How many to paint between looks at the clock, if not the usual number."""
        self.all_at_once = False
        """Whether the next `paint` is to finish its edits, even in a busy frame."""
        self.drawn = False
        """Whether the latest picture is on the page, if only coarsely."""

    @property
    def behind(self) -> bool:
        """Whether the live layers change faster than they can be painted."""
        return self.drawn and self._levels[-1].behind

    def show(
        self,
        world: Rect,
        layers: Sequence[Layer],
        live: Sequence[LiveLayer] = (),
        catch_up: Callable[[], object] = lambda: None,
    ) -> None:
        """Begin a new picture. The last one stays on the page until this one's base level is ready.

        The numbers of the `live` layers follow those of the others. `catch_up` is called whenever one of
        them can be repainted, to `invalidate` what has changed in them.
        """
        for level in [] if self.drawn else self._levels:
            level.element.remove()
        if self.drawn:
            self._outgoing = self._levels
        self._world, self._layers, self._live, self._levels, self.drawn = world, layers, live, [], False
        self._catch_up = catch_up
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
        sparing = busy and self.drawn and not self.all_at_once
        seconds = max(_SECONDS_WHILE_BUSY - spent, 0.002) if sparing else _SECONDS_WHILE_WAITING
        now, base = time.perf_counter(), self._levels[0]
        deadline, start = now + seconds, now - spent
        if not self.drawn:
            base.paint(self._world, deadline, start)
            if base.covers(self._world):
                self._show_base()
            return True
        wanted = self._level_for(device_zoom)
        wanted.pixels_at_once = base.pixels_at_once = self.pixels_at_once
        wanted.busy = base.busy = busy
        covered = wanted.covers(visible)
        if wanted is not base:
            base.hide(covered)
            wanted.forget_outside(visible)
        if covered and len(self._levels) > 2:
            self._levels.pop(1).element.remove()
        if not covered:
            unfinished = base.paint(visible, deadline, start)
            return wanted.paint(visible, deadline, start) or unfinished
        if self._live:
            deadline = max(deadline, start + _SECONDS_UNDER_LIVE)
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
        return Level(self._world, scale, self._layers, self._live, self._catch_up)
