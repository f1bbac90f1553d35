"""Connects the tile editor's clipboard to the system's."""

from collections.abc import Callable

from earthworks.browser.clipboard import copy_text
from earthworks.core.camera import Camera
from earthworks.core.errors import UserError
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.clipboard import Clipboard
from earthworks.views.tiles.editor import TileEditor


class SystemClipboard:
    """Copies and pastes map codes through the browser, and keeps a piece itself where that refuses."""

    def __init__(self, app: AppServices, editor: TileEditor, camera: Camera) -> None:
        self._app, self._editor, self._camera = app, editor, camera
        self.clipboard = Clipboard(editor)
        self._kept_here = False
        """Whether the browser refused the last copy, so that its clipboard holds something older."""

    def copy(self, then: Callable[[], object] = lambda: None) -> None:
        """Queue the copying of the selection, or of the whole map, and call `then` once it is encoded."""
        whole = self._editor.tool_state.selection is None

        def report(sent: bool) -> None:
            self._kept_here = not (sent or whole)
            if whole and not sent:
                raise UserError("This browser would not copy. Open Code, and copy the text from there.")
            left_out = self.clipboard.left_out_of_code
            self._app.notices.tell(f"Copied the map as a code. {left_out}".strip(". ") if whole else "Copied")

        def made(code: str) -> None:
            self.send(code, report)
            then()

        def encode() -> Work[str]:
            return (yield from self.clipboard.copy())

        self._app.jobs.start("Copying", encode(), made)

    def cut(self) -> None:
        if self._editor.tool_state.selection:
            self.copy(self.clipboard.delete)

    def send(self, text: str, report: Callable[[bool], object]) -> None:
        """Write text to the system's clipboard, and report whether the browser allowed it."""

        async def write() -> None:
            report(await copy_text(text))

        self._app.loop.spawn(write())

    def paste_piece(self) -> None:
        if self.clipboard.piece:
            self.clipboard.place(self.clipboard.piece, self._paste_centre())

    def paste_on_stage(self, text: str) -> None:
        """Handle text pasted onto the stage. After a refused copy, paste the piece that was kept instead."""
        if self._kept_here:
            self.paste_piece()
        else:
            self.paste(text, lambda: None, self._app.notices.alert)

    def paste(self, text: str, done: Callable[[], object], failed: Callable[[str], object]) -> None:
        self._app.notices.dismiss()
        self.clipboard.paste(text, self._paste_centre(), done, failed)

    def _paste_centre(self) -> Point:
        return self._editor.pointer or self._camera.centre
