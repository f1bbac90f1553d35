"""The commands on a selection, and the copying and pasting of map codes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.editor.editor import in_order
from earthworks.land import map_code
from earthworks.land.content import Content
from earthworks.land.edit import crop_rotate
from earthworks.land.edit.content import set_content
from earthworks.land.edit.painting.pieces import Piece, import_piece
from earthworks.land.edit.painting.selection import Selection, put_down
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.model import Land
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.tile_codes import decode_tiles, encode_tiles
from earthworks.views.tiles.tools import SELECT


class Clipboard:
    """Copies, pastes, moves, flips, rotates and deletes the selected kinds or tiles, with no browser."""

    def __init__(self, editor: TileEditor) -> None:
        self._editor, self._tool_state = editor, editor.tool_state
        self.piece: Piece | None = None
        """The piece that was last copied."""
        self._code = ""

    def run_in_order(self, action: Callable[[], object]) -> None:
        self._editor.run_in_order(action)

    def select_all(self) -> None:
        self._editor.choose(SELECT)
        self._editor.finish()
        self._tool_state.selection = Selection(self._editor.surface, self._editor.land.bounds)

    @in_order
    def delete(self) -> None:
        with self._editor.editing() as edit:
            if selection := self._changeable():
                selection.clear(edit)
                self._tool_state.selection = None

    @in_order
    def nudge(self, right: int, down: int) -> None:
        with self._editor.editing() as edit:
            if selection := self._changeable():
                self._tool_state.selection = selection.moved(edit, *selection.rect.moved(right, down)[:2])

    def flip(self, axis: int) -> None:
        """Flip the selection or, if there is none, the stamp."""
        if self._turns_stamp:
            self._tool_state.stamp.flip(axis)
        else:
            self._transform(lambda piece: piece.flipped(axis), lambda land: crop_rotate.flip(land, axis))

    def rotate(self) -> None:
        """Rotate the selection or, if there is none, the stamp."""
        if self._turns_stamp:
            self._tool_state.stamp.rotate()
        else:
            self._transform(Piece.turned, crop_rotate.rotate)

    def copy(self) -> Work[str]:
        """Copy the selection and return its code. With no selection, return the whole map's code."""
        self._editor.finish()
        if self._tool_state.selection is None:
            return self.map_code()
        self.piece = self._tool_state.selection.piece(self._editor.land)
        return self._encode(self.piece)

    def map_code(self) -> Work[str]:
        kinds = yield from self._editor.land.all_kinds()
        return (yield from map_code.encode(kinds, self._editor.land.content.kinds))

    @property
    def left_out_of_code(self) -> str:
        """Say in a sentence what this map has that its code lacks, besides its heights."""
        content = self._editor.land.content
        lacks = " and ".join(["its layers"] * bool(content.stack) + ["its art"] * bool(content.tilesets))
        return lacks and f"It leaves out {lacks}."

    @in_order
    def place(self, piece: Piece, centre: Point) -> None:
        """Paste a piece as near to `centre` as it fits on the map, and select it."""
        editor = self._editor
        editor.choose_mode("tiles" if piece.has_tiles else "ground")
        if refusal := self._tool_state.active.refusal(editor.land.content):
            editor.warn(refusal)
            return
        editor.choose(SELECT)
        left, top = (
            max(min(round(middle - length / 2), room - length), 0)
            for middle, length, room in zip(
                centre, piece.values.shape[::-1], self._editor.land.size, strict=True
            )
        )
        with self._editor.editing() as edit:
            self._tool_state.active.prepare(edit)
            content, piece = import_piece(edit.world.content, piece)
            if content is not edit.world.content:
                set_content(edit, content, Rect(0, 0, 1, 1))
            self._tool_state.selection = put_down(edit, editor.surface, piece, left, top)
        self._warn_of_overhang()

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
        if self.piece and text.strip() == self._code:
            return self.piece
        land = self._editor.land
        try:
            if piece := decode_tiles(text, land.content):
                return piece
            kinds, is_piece, table = yield from map_code.decode(text)
        except UserError as error:
            return error
        piece = Piece(kinds, np.ones(kinds.shape, np.bool_), Content(table))
        if is_piece:
            return piece
        is_alike = all(land.content.kinds.names.get(kind.number) == kind.name for kind in piece.kinds_used)
        if is_alike and np.array_equal(kinds, (yield from land.all_kinds())):
            return land
        # This map's art stays, and goes to the kinds with the same names.
        content = piece.source
        if land.content.tilesets:
            content, piece = import_piece(land.content.without_layers(), piece)
        new = yield from land_from_kinds(piece.values, land.name, content.kinds)
        return replace(new, style=land.style, content=content)

    def _encode(self, piece: Piece) -> Work[str]:
        if piece.has_tiles:
            self._code = encode_tiles(piece)
        else:
            self._code = yield from map_code.encode(
                np.ascontiguousarray(piece.values), piece.source.kinds, piece=True
            )
        return self._code

    @property
    def _turns_stamp(self) -> bool:
        return self._editor.mode == "tiles" and not (self._tool_state.selection or self._editor.stroking)

    def _changeable(self) -> Selection | None:
        """Return the selection, unless its layer is hidden or locked, which it then says."""
        refusal = self._tool_state.active.refusal(self._editor.land.content)
        if self._tool_state.selection and refusal:
            self._editor.warn(refusal)
            return None
        return self._tool_state.selection

    def _warn_of_overhang(self) -> None:
        selection = self._tool_state.selection
        if selection and selection.rect & self._editor.land.bounds != selection.rect:
            self._editor.warn("What hangs off the map is cut off, unless you move it back")

    @in_order
    def _transform(self, change: Callable[[Piece], Piece], change_all: Callable[[Land], Land]) -> None:
        """Flip or rotate the selection.

        With all of the ground selected, the whole map changes, so that no corner is lost.
        """
        editor = self._editor
        selection = self._tool_state.selection
        if selection and editor.mode == "ground" and selection.rect == editor.land.bounds:
            editor.finish()
            editor.document.replace(change_all(editor.land))
            self.select_all()
            return
        with editor.editing() as edit:
            if selection := self._changeable():
                piece, rect = change(selection.piece(edit.world)), selection.rect
                # Rounding towards zero brings four turns back to where they began.
                shift = int((rect.width - piece.values.shape[1]) / 2)
                self._tool_state.selection = selection.moved(edit, rect.left + shift, rect.top - shift, piece)
        self._warn_of_overhang()
