"""The commands on a selection, and the copying and pasting of map codes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.editor.editor import in_order
from earthworks.land import map_code
from earthworks.land.edit import crop_rotate
from earthworks.land.edit.painting.selection import Piece, Selection, put_down
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.model import Land
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.tools import SELECT


class Clipboard:
    """Copies, pastes, moves, flips, rotates and deletes the selected tiles, with no browser."""

    def __init__(self, editor: TileEditor) -> None:
        self._editor, self._tool_state = editor, editor.tool_state
        self.piece: Piece | None = None
        """The piece that was last copied."""

    def run_in_order(self, action: Callable[[], object]) -> None:
        self._editor.run_in_order(action)

    def select_all(self) -> None:
        self._editor.choose(SELECT)
        self._editor.finish()
        self._tool_state.selection = Selection(self._editor.land.bounds)

    @in_order
    def delete(self) -> None:
        with self._editor.editing() as edit:
            if self._tool_state.selection:
                self._tool_state.selection.clear(edit)
            self._tool_state.selection = None

    @in_order
    def nudge(self, right: int, down: int) -> None:
        with self._editor.editing() as edit:
            if selection := self._tool_state.selection:
                self._tool_state.selection = selection.moved(edit, *selection.rect.moved(right, down)[:2])

    def flip(self, axis: int) -> None:
        self._transform(lambda piece: piece.flipped(axis), lambda land: crop_rotate.flip(land, axis))

    def rotate(self) -> None:
        self._transform(Piece.turned, crop_rotate.rotate)

    def copy(self) -> Work[str]:
        """Copy the selection and return its code. With no selection, return the whole map's code."""
        self._editor.finish()
        if self._tool_state.selection is None:
            return self.map_code()
        self.piece = self._tool_state.selection.piece(self._editor.land)
        return map_code.encode(
            np.ascontiguousarray(self.piece.kinds), self._editor.land.content.kinds, piece=True
        )

    def map_code(self) -> Work[str]:
        kinds = yield from self._editor.land.all_kinds()
        return (yield from map_code.encode(kinds, self._editor.land.content.kinds))

    @in_order
    def place(self, piece: Piece, centre: Point) -> None:
        """Paste a piece as near to `centre` as it fits on the map, and select it."""
        self._editor.choose(SELECT)
        left, top = (
            max(min(round(middle - length / 2), room - length), 0)
            for middle, length, room in zip(
                centre, piece.kinds.shape[::-1], self._editor.land.size, strict=True
            )
        )
        with self._editor.editing() as edit:
            self._tool_state.selection = put_down(edit, piece, left, top)

    def paste(
        self, text: str, centre: Point, done: Callable[[], object], failed: Callable[[str], object]
    ) -> None:
        """Queue the loading of a code. A piece's code lands on the map, and a map's code replaces the map."""

        def take(found: Land | Piece | UserError) -> None:
            if isinstance(found, UserError):
                failed(f"Cannot load this code: {found}")
                return
            if isinstance(found, Piece):
                self.place(found, centre)
            elif found is self._editor.land:
                self._editor.tell("That is this map's own code")
            else:
                self._editor.replace_world(found, keep=self._editor.has_user_work)
            done()

        self._editor.finish()
        self._editor.jobs.start("Loading the code", self._read(text), take, document=self._editor.document)

    def _read(self, text: str) -> Work[Land | Piece | UserError]:
        """Decode a code into a piece or a Land, or return the error. This map's own code gives this map."""
        try:
            kinds, is_piece, table = yield from map_code.decode(text)
        except UserError as error:
            return error
        if is_piece:
            ours = self.piece and np.array_equal(self.piece.kinds, kinds)
            return self.piece if self.piece and ours else Piece(kinds, np.ones(kinds.shape, np.bool_))
        if np.array_equal(kinds, (yield from self._editor.land.all_kinds())):
            return self._editor.land
        land = yield from land_from_kinds(kinds, self._editor.land.name, table)
        return replace(land, style=self._editor.land.style)

    @in_order
    def _transform(self, change: Callable[[Piece], Piece], change_all: Callable[[Land], Land]) -> None:
        """Flip or rotate the selection.

        With all of it selected, the map itself changes, heights included, so that no corner is lost.
        """
        editor = self._editor
        if self._tool_state.selection and self._tool_state.selection.rect == editor.land.bounds:
            editor.finish()
            editor.document.replace(change_all(editor.land))
            self.select_all()
            return
        with editor.editing() as edit:
            if selection := self._tool_state.selection:
                piece, rect = change(selection.piece(edit.world)), selection.rect
                # Rounding towards zero brings four turns back to where they began.
                shift = int((rect.width - piece.kinds.shape[1]) / 2)
                self._tool_state.selection = selection.moved(edit, rect.left + shift, rect.top - shift, piece)
