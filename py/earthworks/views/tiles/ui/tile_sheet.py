"""A tileset's sheet in the palette, from which the pointer or the arrow keys take a block of tiles."""

from collections.abc import Iterable

from earthworks.browser.bridge import Js, options
from earthworks.browser.dom import Child, canvas, el, rebuilt, refresh, watch
from earthworks.browser.keys import ARROWS
from earthworks.core.rect import NOWHERE, Rect, bounding
from earthworks.land.tilesets import Tileset
from earthworks.views.shared.ui.svg_paths import box_path
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.stamps import tile_near
from earthworks.views.tiles.ui.drags import Drags

_ZOOMS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8)
_WIDTH = 244
_SMALLEST_TILE, _SMALLEST_UNDER_A_FINGER, _LARGEST_TILE = 16, 32, 48


class TileSheet:
    """Shows the stamp's tileset at a whole zoom, with marks on the chosen tiles and on the solid ones."""

    def __init__(self, editor: TileEditor, drags: Drags, *, touch: bool) -> None:
        self._editor, self._stamp, self._drags = editor, editor.stamp, drags
        self._smallest = _SMALLEST_UNDER_A_FINGER if touch else _SMALLEST_TILE
        self._zooms: dict[str, float] = {}
        self._corners = 0, 0
        """The tile where the choice of a block began, and the one where it ended."""

    @property
    def zoom(self) -> float:
        """The zoom that the user set, or else the largest that fits the panel and leaves tiles to hit."""
        if not (tileset := self._stamp.tileset):
            return 1
        if tileset.name not in self._zooms:
            side, width = min(tileset.tile_size), tileset.sheet.shape[1]
            fits = [zoom for zoom in _ZOOMS if zoom * width <= _WIDTH and zoom * side <= _LARGEST_TILE]
            large = [zoom for zoom in _ZOOMS if zoom * side >= self._smallest]
            self._zooms[tileset.name] = max(fits[-1:] + (large[:1] or [_ZOOMS[-1]]))
        return self._zooms[tileset.name]

    def can_zoom(self, steps: int) -> bool:
        return 0 <= _ZOOMS.index(self.zoom) + steps < len(_ZOOMS)

    def zoom_by(self, steps: int) -> None:
        if (tileset := self._stamp.tileset) and self.can_zoom(steps):
            self._zooms[tileset.name] = _ZOOMS[_ZOOMS.index(self.zoom) + steps]

    def build(self, tileset: Tileset) -> Js:
        height, width = tileset.sheet.shape
        marks = el("svg", viewBox=f"0 0 {width} {height}", aria_hidden=True)
        rebuilt(marks, lambda: (self._stamp.tileset, self._stamp.tiles), self._marks)
        handle = el("div", "handle")
        watch(handle, lambda: (self._stamp.tiles, self.zoom), lambda _: self._place_handle(handle))
        sheet = el(
            "div",
            "tile-sheet",
            canvas(tileset.sheet),
            marks,
            handle,
            style=lambda: {"width": f"{width * self.zoom}px", "height": f"{height * self.zoom}px"},
            data_shrunk=lambda: self.zoom < 1,
            on_pointerdown=self._press,
        )
        return el(
            "div",
            "tile-sheet-window",
            sheet,
            tabindex=0,
            role="application",
            aria_label=f"Tiles of {tileset.name}. The arrow keys choose one, and with Shift a block.",
            on_keydown=self._key,
        )

    def _marks(self) -> Child:
        """Draw a corner on each solid tile, and a frame round the chosen ones."""
        if not (tileset := self._stamp.tileset):
            return None
        corners = []
        for rect in _rects(tileset, (id for id, tile in tileset.tiles.items() if tile.solid)):
            side = min(rect.width, rect.height) / 2
            corners.append(f"M{rect.right} {rect.bottom}v{-side}l{-side} {side}z")
        frames = "".join(box_path(*rect) for rect in self._chosen())
        return (
            el("path", "solid", d="".join(corners)),
            el("path", "halo", d=frames),
            el("path", "chosen", d=frames),
        )

    def _place_handle(self, handle: Js) -> None:
        """Place the part of the sheet where a finger drags out a block, and does not scroll."""
        rect = next(iter(self._chosen()), NOWHERE)
        sides = {"left": rect.left, "top": rect.top, "width": rect.width, "height": rect.height}
        handle.style.cssText = "".join(f"{name}:{length * self.zoom}px;" for name, length in sides.items())

    def _chosen(self) -> list[Rect]:
        """List the stamp's tiles in the sheet, as one rectangle if they are a block."""
        tileset = self._stamp.tileset
        if not (tileset and (rects := _rects(tileset, (gid - tileset.first for gid in self._stamp.tiles)))):
            return []
        block = bounding(rects)
        spaced = [
            (rect.width + tileset.spacing) * (rect.height + tileset.spacing) for rect in (block, *rects)
        ]
        return [block] if spaced[0] == sum(spaced[1:]) else rects

    def _press(self, event: Js) -> None:
        if not (tileset := self._stamp.tileset):
            return
        sheet = event.target.closest(".tile-sheet")

        def tile_at(event: Js) -> int:
            box = sheet.getBoundingClientRect()
            return tile_near(
                tileset, (event.clientX - box.left) / self.zoom, (event.clientY - box.top) / self.zoom
            )

        def take(event: Js | None) -> None:
            if event:
                self._take(tileset, first, tile_at(event))

        first = self._corners[0] if event.shiftKey else tile_at(event)
        # Or the sheet would take the focus, and with it the arrow keys.
        event.preventDefault()
        # A finger may mean to scroll, so it chooses only when it lifts.
        scrolls = event.pointerType == "touch" and not event.target.closest(".handle")
        self._drags.begin(event, (lambda _: None) if scrolls else take, take)

    def _key(self, event: Js) -> None:
        if not ((tileset := self._stamp.tileset) and (step := ARROWS.get(event.key.lower()))):
            return
        event.preventDefault()
        ids = [gid - tileset.first for gid in self._stamp.tiles]
        first, last = self._corners if self._corners[1] in ids else (ids[0], ids[0])
        if rect := tileset.rect_of(last):
            x = (rect.left + rect.right) / 2 + step[0] * (rect.width + tileset.spacing)
            last = tile_near(
                tileset, x, (rect.top + rect.bottom) / 2 + step[1] * (rect.height + tileset.spacing)
            )
            self._take(tileset, first if event.shiftKey else last, last)
            refresh()
            event.target.querySelector(".handle").scrollIntoView(options(block="nearest", inline="nearest"))

    def _take(self, tileset: Tileset, first: int, last: int) -> None:
        self._corners = first if tileset.rect_of(first) else last, last
        self._editor.finish()
        self._stamp.take_block(tileset, *self._corners)
        if not self._editor.pans:
            self._editor.resume_painting()


def _rects(tileset: Tileset, ids: Iterable[int]) -> list[Rect]:
    return [rect for id in ids if (rect := tileset.rect_of(id))]
