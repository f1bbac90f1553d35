"""The dialogs that resize a map, and that give and take its code."""

from functools import cache, partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, labelled, option
from earthworks.browser.dom import canvas, el
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect, Size
from earthworks.land.edit.crop_rotate import Anchor, canvas_rect
from earthworks.land.edit.moving_content import cut_off
from earthworks.land.render2d import overview
from earthworks.views.land.ui.panel import SIDES
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.ui.system_clipboard import SystemClipboard

_ANCHORS = [
    "Top left",
    "Top",
    "Top right",
    "Left",
    "Centre",
    "Right",
    "Bottom left",
    "Bottom",
    "Bottom right",
]
_PREVIEW = 410, 220
_LONGEST_SHOWN = 20_000


def counted(tiles: int, objects: int) -> str:
    """Put numbers of tiles and objects in words, such as "12 tiles and 1 object". None of either gives ""."""
    counts = {"tile": tiles, "object": objects}
    return " and ".join(f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)


class TileDialogs:
    """Opens the Resize and Code dialogs."""

    def __init__(self, app: AppServices, editor: TileEditor, system_clipboard: SystemClipboard) -> None:
        self._app, self._editor, self._system_clipboard = app, editor, system_clipboard

    def show_resize(self, size: Size) -> None:
        self._app.dialog.show("Resize the map", _ResizeForm(self._app, self._editor, size).element)

    def show_code(self) -> None:
        self._app.pause()
        self._app.jobs.start(
            "Making the code", self._system_clipboard.clipboard.map_code(), self._show_code, key=self
        )

    def _show_code(self, code: str) -> None:
        state = {"problem": "", "copy": "Copy this map's code"}
        shown = code if len(code) <= _LONGEST_SHOWN else f"{code[:200]}…"
        ours = el("textarea", "", shown, readonly=True, rows=3, aria_label="This map's code")
        theirs = el(
            "textarea",
            "",
            rows=3,
            spellcheck="false",
            aria_label="A code to load",
            placeholder="Paste it here",
        )

        def copy() -> None:
            self._system_clipboard.send(
                code, lambda sent: state.update(copy="Copied" if sent else "Select it above, and copy")
            )

        def load() -> None:
            self._system_clipboard.paste(
                theirs.value, self._app.dialog.close, lambda problem: state.update(problem=problem)
            )

        self._app.dialog.show(
            "Map code",
            el(
                "p",
                "note",
                f"These {len(code):,} characters hold the kind of every cell, but no heights. ",
                self._system_clipboard.clipboard.left_out_of_code,
            ),
            ours,
            button(lambda: state["copy"], copy, "primary", icon="copy"),
            el("h3", "", "Or load another code in this map's place"),
            theirs,
            el("p", "note", lambda: state["problem"], data_problem=True, role="alert"),
            button("Load the code", load, "soft", icon="clipboard-paste"),
        )


class _ResizeForm:
    """The form for a new size and its anchor, with a preview of what is added and cut off."""

    def __init__(self, app: AppServices, editor: TileEditor, size: Size) -> None:
        self._app, self._editor = app, editor
        self._size, self._anchor, self._problems = list(size), "Centre", ["", ""]
        self._lost = cache(self._describe_loss)
        land, read = editor.land, lambda: self._anchor
        anchors = [
            option(None, name, read, self._set_anchor, aria_label=name, title=name) for name in _ANCHORS
        ]
        sketch = el(
            "div",
            "resize-preview",
            el("div", "new", style=partial(self._box, new=True)),
            el("div", "old", canvas(overview(land, 400)), style=partial(self._box, new=False)),
            el("div", "frame", style=partial(self._box, new=True)),
        )
        self.element = el(
            "form",
            "stack",
            sketch,
            el(
                "div",
                "resizing",
                [self._side_field(axis) for axis in (0, 1)],
                el("div", "field", el("span", "", "Anchor"), el("div", "anchors", anchors, role="group")),
            ),
            el("p", "note", self._status_text, data_problem=lambda: any(self._problems), role="status"),
            el("button", "primary", "Resize", disabled=lambda: any(self._problems)),
            on_submit=self._submit,
        )

    @property
    def _anchor_place(self) -> Anchor:
        down, across = divmod(_ANCHORS.index(self._anchor), 3)
        return across, down

    @property
    def _frame(self) -> Rect:
        return canvas_rect(self._editor.land, (self._size[0], self._size[1]), self._anchor_place)

    def _describe_loss(self, frame: Rect) -> str:
        lost = counted(*cut_off(self._editor.land, frame))
        return lost and f", with {lost}"

    def _set_anchor(self, anchor: str) -> None:
        self._anchor = anchor

    def _side_field(self, axis: int) -> Js:
        param = SIDES[axis]

        def typed(event: Js) -> None:
            length = param.read(event.target.value)
            self._problems[axis] = "" if length else f"{param.label} must be {param.allowed}."
            self._size[axis] = length or self._size[axis]

        field = el("input", type="text", inputmode="numeric", value=self._size[axis], on_input=typed)
        return labelled(param.label, field)

    def _status_text(self) -> str:
        old, new = self._editor.land.size, self._size
        effects = (
            "New cells are sea. " * any(b > a for a, b in zip(old, new, strict=True)),
            f"What lies outside the frame is cut off{self._lost(self._frame)}."
            * any(b < a for a, b in zip(old, new, strict=True)),
        )
        return " ".join(self._problems).strip() or f"It is {old[0]} × {old[1]} now. " + "".join(effects)

    def _box(self, *, new: bool) -> dict[str, str]:
        """Compute the CSS that places the old map, or its new frame, in the preview."""
        land = self._editor.land
        frame = self._frame
        both, rect = frame | land.bounds, frame if new else land.bounds
        scale = min(min(_PREVIEW[0], self._app.stage.size[0] - 90) / both.width, _PREVIEW[1] / both.height)
        left, top = rect.left - (both.left + both.right) / 2, rect.top - (both.top + both.bottom) / 2
        return {
            "left": f"calc(50% + {left * scale:.1f}px)",
            "top": f"calc(50% + {top * scale:.1f}px)",
            "width": f"{rect.width * scale:.1f}px",
            "height": f"{rect.height * scale:.1f}px",
            "--sea": self._editor.style["water-colour"],
        }

    def _submit(self, event: Js) -> None:
        event.preventDefault()
        if any(self._problems):
            raise UserError(self._status_text())
        self._app.dialog.close()
        self._editor.resize_map((self._size[0], self._size[1]), self._anchor_place)
