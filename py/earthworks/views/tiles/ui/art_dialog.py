"""The dialog that shows what some art could become, and adds it to the map."""

from collections.abc import Callable, Sequence
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, select
from earthworks.browser.dom import Child, canvas, el, rebuilt
from earthworks.core.params import ChoiceParam
from earthworks.core.work import Work
from earthworks.land.kinds.kind import LONGEST_KIND_NAME
from earthworks.land.sheets.offers import LEFT_OUT, NEW_KIND, Offer
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.art_import import ArtImport
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.ui.sheet_editor import SheetEditor

OtherUse = tuple[str, Callable[[], object]]
"""The label and the action of a button that uses the file for something else than art."""


class ArtDialog:
    """Shows a small map painted with each offer, beside the sheet if there is one."""

    def __init__(self, app: AppServices, editor: TileEditor, art: ArtImport) -> None:
        self._app, self._editor, self._art = app, editor, art
        self._sheet_editor: SheetEditor | None = None

    def show(
        self, title: str, others: Sequence[OtherUse] = (), accepted: Callable[[], object] | None = None
    ) -> None:
        """Open the dialog, with a button for each of the file's other uses."""
        art = self._art
        self._sheet_editor = SheetEditor(self._app, art, self._start) if art.reading else None
        cards = rebuilt(el("ul", "offers", aria_label="Terrains"), lambda: art.offers, self._cards)
        accept = button(
            self._accept_label,
            partial(self._accept, accepted),
            "primary",
            disabled=lambda: bool(
                art.problem or self._app.jobs.current or not (art.taken or self._has_tiles)
            ),
        )
        footer = el(
            "footer",
            "",
            [button(label, partial(self._leave_for, action), "soft") for label, action in others],
            el("p", "note", self._status, data_problem=lambda: bool(art.problem), role="status"),
            accept,
        )
        body = el("div", "art-import", self._sheet_editor and self._sheet_editor.element, cards)
        self._app.notices.dismiss()
        self._app.dialog.show(title, body, footer, classes="art-dialog", closed=self._closed)

    @property
    def _has_tiles(self) -> bool:
        return bool(self._art.reading or self._art.tileset)

    def _status(self) -> str:
        return self._art.problem or "The whole sheet also joins the palette of tiles." * self._has_tiles

    def _accept_label(self) -> str:
        return "Use this art" if self._art.taken or not self._has_tiles else "Add its tiles"

    def _start(self, work: Work[None]) -> None:
        self._app.jobs.start("Reading the sheet", work, lambda _: self._app.loop.refresh_soon(), key=self)

    def _cards(self) -> Child:
        nothing = el("li", "note", "No terrain was found here. Its tiles can still be placed one by one.")
        return [self._card(*each) for each in enumerate(self._art.offers, 1)] or nothing

    def _card(self, number: int, offer: Offer) -> Js:
        kinds = self._editor.land.content.kinds
        targets = {str(NEW_KIND): "A new kind"} | {str(kind.number): f"Art of {kind.name}" for kind in kinds}
        use = ChoiceParam("use", f"Use terrain {number} as", "", targets | {str(LEFT_OUT): "Leave it out"})
        name = el(
            "input",
            type="text",
            value=offer.name,
            maxlength=LONGEST_KIND_NAME,
            aria_label=f"Name of terrain {number}",
            autocomplete="off",
            spellcheck="false",
            hidden=lambda: offer.target != NEW_KIND,
            on_input=lambda event: setattr(offer, "name", event.target.value),
        )
        return el(
            "li",
            "",
            el("div", "preview", canvas(self._art.previews[offer])),
            el(
                "div",
                "stack",
                el("p", "note", self._sheet_editor and offer.block and el("b", "", str(number)), offer.about),
                select(use, lambda: offer.target, lambda target: setattr(offer, "target", int(target))),
                name,
            ),
            data_left_out=lambda: not offer.is_taken,
        )

    def _accept(self, accepted: Callable[[], object] | None) -> None:
        self._art.accept()
        self._app.dialog.close()
        if accepted:
            accepted()

    def _leave_for(self, action: Callable[[], object]) -> None:
        self._app.dialog.close()
        action()

    def _closed(self) -> None:
        self._app.jobs.cancel_all(key=self)
        if self._sheet_editor:
            self._sheet_editor.close()
            self._sheet_editor = None
