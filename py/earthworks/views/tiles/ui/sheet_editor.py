"""A sheet with its blocks outlined, on which the user can correct the grid and point out more blocks."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import js
from pyodide.ffi import create_proxy

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, number_field, option
from earthworks.browser.dom import Child, canvas, el, rebuilt
from earthworks.browser.keys import ARROWS
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.kinds.art import NEIGHBOURS
from earthworks.land.sheets.grid import SMALLEST_TILE, Grid, Place
from earthworks.land.sheets.layouts import LAYOUTS, TEXTURE, Block, Layout
from earthworks.land.sheets.offers import Offer
from earthworks.land.sheets.recognition import Reading
from earthworks.land.tilesets import LARGEST_SHEET
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.art_import import ArtImport

_FIELDS = (
    IntParam("width", "Tile width", 16, SMALLEST_TILE, LARGEST_SHEET),
    IntParam("height", "Tile height", 16, SMALLEST_TILE, LARGEST_SHEET),
    IntParam("left", "Left margin", 0, 0, LARGEST_SHEET),
    IntParam("top", "Top margin", 0, 0, LARGEST_SHEET),
    IntParam("spacing", "Spacing", 0, 0, 256),
)
_POINTER_EVENTS = "pointermove", "pointerup"
_LEAST_SHOWN_TILE, _MOST_ZOOM = 10, 12
"""In CSS pixels. A sheet that would be smaller scrolls."""


class _Held(NamedTuple):
    """An outline that the user is placing."""

    layout: Layout
    grip: tuple[float, float]
    """Where the pointer holds it, in tiles from its top left."""
    block: Block | None = None


class SheetEditor:
    """The sheet, the grid's numbers and the outlines. `close` must be called when it leaves the page."""

    def __init__(self, app: AppServices, art: ArtImport, start: Callable[[Work[None]], object]) -> None:
        self._app, self._art, self._start = app, art, start
        self._held: _Held | None = None
        self._at: Place | None = None
        self._listener = create_proxy(self._pointer_changed)
        for event in _POINTER_EVENTS:
            js.window.addEventListener(event, self._listener)
        height, width = self._reading.sheet.shape
        self._ghost = el("div", "ghost", hidden=True)
        self._sheet = el(
            "div",
            "sheet",
            canvas(self._reading.sheet),
            rebuilt(el("div"), lambda: (self._reading.grid, self._art.offers), self._marks),
            self._ghost,
            role="application",
            aria_label="The sheet. Arrow keys move a chosen outline, and Enter places it.",
            tabindex=0,
            data_placing=lambda: bool(self._held),
            style=lambda: {
                "--shape": width / height,
                "min-width": f"{width * _LEAST_SHOWN_TILE // self._reading.grid.width}px",
                "max-width": f"{width * _MOST_ZOOM}px",
            },
            on_pointerdown=self._pressed,
            on_keydown=self._key_pressed,
        )
        fields = [
            number_field(each, partial(self._number, each), partial(self._regrid, each)) for each in _FIELDS
        ]
        whole = button("All one tile", partial(self._set_grid, Grid(width, height)), "soft")
        outlines = list(map(self._chip, (TEXTURE, *LAYOUTS)))
        corrections = el(
            "div",
            "stack",
            el("div", "grid-numbers", fields, whole),
            el("p", "note", self._advice),
            el("div", "outlines", outlines, role="group", aria_label="Outlines"),
        )
        self.element = el(
            "div",
            "stack sheet-editor",
            el("div", "sheet-frame", self._sheet),
            el(
                "details",
                "",
                el("summary", "", "Correct the grid, or add a terrain"),
                corrections,
                open=not art.offers,
            ),
        )

    def close(self) -> None:
        for event in _POINTER_EVENTS:
            js.window.removeEventListener(event, self._listener)
        self._listener.destroy()

    @property
    def _reading(self) -> Reading:
        assert self._art.reading
        return self._art.reading

    def _advice(self) -> str:
        if self._held and not self._held.block:
            return f"{self._held.layout.name}: put it on the sheet."
        return "Is a terrain missing? Drag its outline, or a single tile, onto the sheet."

    def _number(self, param: IntParam) -> int:
        return int(getattr(self._reading.grid, param.name))

    def _regrid(self, param: IntParam, value: int) -> None:
        grid = self._reading.grid
        is_square = (
            param.name == "width"
            and grid.width == grid.height
            and value <= len(self._reading.sheet) - grid.top
        )
        self._set_grid(grid._replace(**{param.name: value}, **({"height": value} if is_square else {})))

    def _set_grid(self, grid: Grid) -> None:
        if not all(grid.tiles_in(self._reading.sheet)):
            raise UserError("With those numbers, no whole tile fits in the sheet.")
        self._hold(None)
        self._start(self._art.from_sheet(self._reading.sheet, grid))

    def _box(self, tiles: Rect) -> dict[str, str]:
        """Compute the CSS that lays an element over some tiles."""
        rect, (height, width) = self._reading.grid.pixels_under(tiles), self._reading.sheet.shape
        shares = rect.left / width, rect.top / height, rect.width / width, rect.height / height
        return {
            side: f"{share:.4%}"
            for side, share in zip(("left", "top", "width", "height"), shares, strict=True)
        }

    def _marks(self) -> Child:
        grid, (height, width) = self._reading.grid, self._reading.sheet.shape
        columns, rows = grid.tiles_in(self._reading.sheet)
        area = grid.pixels_under(Rect(0, 0, columns, rows))
        xs, ys = (
            {start + n * (size + grid.spacing) + end for n in range(count) for end in (0, size)}
            for start, size, count in ((grid.left, grid.width, columns), (grid.top, grid.height, rows))
        )
        path = "".join(
            [f"M{x} {area.top}V{area.bottom}" for x in xs] + [f"M{area.left} {y}H{area.right}" for y in ys]
        )
        lines = el("svg", "", el("path", d=path), viewBox=f"0 0 {width} {height}", aria_hidden=True)
        return lines, [self._outline(*each) for each in enumerate(self._art.offers, 1)]

    def _outline(self, number: int, offer: Offer) -> Child:
        if not (block := offer.block):
            return None
        left_out = {"data_left_out": lambda: not offer.is_taken}
        extras = [place for place in block.patterns if not block.rect.holds(*place)]
        return (
            [
                el("div", "block extra", style=self._box(Rect(x, y, x + 1, y + 1)), **left_out)
                for x, y in extras
            ],
            el("div", "block", el("b", "", str(number)), style=self._box(block.rect), **left_out),
        )

    def _chip(self, layout: Layout) -> Js:
        def take(_: object) -> None:
            self._hold(_Held(layout, (layout.size[0] / 2, layout.size[1] / 2)))

        def clicked(name: str) -> None:
            take(name)
            self._sheet.focus()

        return option(
            _diagram(layout),
            layout.name,
            lambda: self._held and self._held.layout.name,
            clicked,
            aria_label=layout.name,
            title=layout.name,
            on_pointerdown=take,
        )

    def _hold(self, held: _Held | None) -> None:
        self._held, self._at, self._ghost.hidden = held, None, True
        self._ghost.replaceChildren(*([_diagram(held.layout)] if held else []))

    def _tile_under(self, event: Js) -> tuple[float, float] | None:
        """Return the pointer's place in tiles, if it is over the part of the sheet that shows."""
        for element in (self._sheet.parentElement, self._sheet):
            box = element.getBoundingClientRect()
            if not (box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom):
                return None
        grid, scale = self._reading.grid, self._reading.sheet.shape[1] / box.width
        x, y = (event.clientX - box.left) * scale - grid.left, (event.clientY - box.top) * scale - grid.top
        return x / (grid.width + grid.spacing), y / (grid.height + grid.spacing)

    def _move_to(self, column: int, row: int) -> None:
        assert self._held
        width, height = self._held.layout.size
        columns, rows = self._reading.grid.tiles_in(self._reading.sheet)
        x, y = self._at = max(min(column, columns - width), 0), max(min(row, rows - height), 0)
        for side, share in self._box(Rect(x, y, x + width, y + height)).items():
            self._ghost.style.setProperty(side, share)
        self._ghost.hidden = False

    def _pressed(self, event: Js) -> None:
        """Pick up the outline under the pointer."""
        if not self._held and (point := self._tile_under(event)):
            for block in self._reading.blocks:
                if block.rect.holds(*point):
                    self._hold(
                        _Held(block.layout, (point[0] - block.rect.left, point[1] - block.rect.top), block)
                    )

    def _pointer_changed(self, event: Js) -> None:
        if not (held := self._held):
            return
        with self._app.loop.guard():
            if point := self._tile_under(event):
                self._move_to(round(point[0] - held.grip[0]), round(point[1] - held.grip[1]))
            else:
                self._at, self._ghost.hidden = None, True
            if event.type == "pointerup":
                self._drop()
        if event.type == "pointerup":
            self._app.loop.wake()

    def _key_pressed(self, event: Js) -> None:
        key = event.key.lower()
        if not (self._held and key in (*ARROWS, "enter", "escape")):
            return
        event.preventDefault()
        if key == "escape":
            self._hold(None)
            return
        (x, y), (across, down) = self._at or (0, 0), ARROWS.get(key, (0, 0))
        self._move_to(*((x + across, y + down) if self._at else (0, 0)))
        if key == "enter":
            self._drop()

    def _drop(self) -> None:
        held, at = self._held, self._at
        self._hold(None)
        if held and at and not (held.block and held.block.rect[:2] == at):
            self._start(self._art.place(held.layout, at, held.block))


def _diagram(layout: Layout) -> Js:
    """Draw a layout, with three squares a side for each tile."""
    path = "".join(
        f"M{column * 3 + x + 1} {row * 3 + y + 1}h1v1h-1z"
        for (column, row), pattern in layout.patterns.items()
        for bit, (x, y) in enumerate((*NEIGHBOURS, (0, 0)))
        if (pattern | 256) >> bit & 1
    )
    width, height = layout.size
    return el(
        "svg",
        "",
        el("path", d=path),
        viewBox=f"0 0 {width * 3} {height * 3}",
        preserveAspectRatio="none",
        aria_hidden=True,
        style={"--columns": width, "--rows": height},
    )
