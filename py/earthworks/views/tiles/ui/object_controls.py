"""The buttons and keys of the object tools."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.controls import button, icon_button, switch
from earthworks.browser.dom import Child
from earthworks.browser.keys import ARROWS, Shortcut
from earthworks.core.camera import Camera
from earthworks.views.shared.ui.view import Topic
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.objects.tools import ERASER, PLACE, POLYGON, SELECT
from earthworks.views.tiles.ui.dock import SelectionAction, flip_actions, selection_buttons

_NUDGES = {"": 1, "shift+": 1 / 16}  # cells


class ObjectControls:
    """Builds the dock's controls, and lists the keys that apply on an object layer."""

    guide = (
        Topic(
            "Objects",
            "Place houses, trees and your own sprites, and mark points and areas.",
            icon="house-plus",
        ),
    )

    def __init__(self, editor: TileEditor, camera: Camera) -> None:
        self._editor, self._camera = editor, camera
        objects = self._objects = editor.objects
        self._actions = [
            *flip_actions(objects.flip),
            SelectionAction("Duplicate", icon="copy-plus", keys=("ctrl+d",), run=objects.duplicate),
            SelectionAction("Delete", icon="trash-2", keys=("delete", "backspace"), run=objects.delete),
            SelectionAction("Copy", icon="copy", keys=("ctrl+c",), run=objects.copy),
        ]

    def extras(self) -> Child:
        """Build the chosen tool's controls."""
        objects, state, tool = self._objects, self._objects.state, self._editor.tool
        if tool.pans or tool is ERASER:
            return None
        snap = switch("Snap", lambda: state.snap, partial(setattr, state, "snap"), title="Key: S")
        if tool is POLYGON:
            return snap, button(
                "Finish", objects.close_polygon, "soft", disabled=lambda: len(state.draft) < 3
            )
        if tool is PLACE:
            return snap, icon_button("Flip across", objects.flip_choice, icon="flip-vertical-2", keys="X")
        if tool is not SELECT:
            return snap
        return snap, selection_buttons(
            self._actions, lambda: objects.has_selection, self._paste, lambda: bool(objects.copied)
        )

    def shortcuts(self) -> list[Shortcut]:
        """List the object tools' keys, which must come before those of the other modes."""
        editor, objects, state = self._editor, self._objects, self._objects.state

        def key(
            keys: tuple[str, ...],
            label: str,
            run: Callable[[], object],
            when: Callable[[], object] = lambda: True,
        ) -> Shortcut:
            repeats = "arrow" in keys[0] or keys[0] in ",."
            return Shortcut(keys, label, run, repeats, lambda: editor.mode == "objects" and when())

        def can_nudge() -> bool:
            # With any other tool, the arrows go on moving the keyboard's pointer.
            return editor.tool is SELECT and objects.has_selection and not editor.stroking

        return [
            key(("delete", "backspace", "ctrl+z"), "", objects.drop_corner, lambda: state.draft),
            key(("x",), "", objects.flip_choice, lambda: editor.tool is PLACE),
            *(
                key(each.keys, "Duplicate objects" * (each.label == "Duplicate"), each.run)
                for each in self._actions
            ),
            key(("ctrl+x",), "", objects.cut),
            key(("ctrl+v",), "", self._paste, lambda: objects.copied),
            key(("ctrl+a",), "", objects.select_all),
            key(("s",), "Snap objects to the grid", lambda: setattr(state, "snap", not state.snap)),
            key((".",), "Next object, or the last with a comma", partial(self._select_next, 1)),
            key((",",), "", partial(self._select_next, -1)),
            *(
                key((shift + arrow,), "", partial(objects.nudge, right * step, down * step), can_nudge)
                for arrow, (right, down) in ARROWS.items()
                for shift, step in _NUDGES.items()
            ),
        ]

    def _select_next(self, step: int) -> None:
        self._objects.select_next(step)
        for each in self._objects.selected:
            self._camera.reveal(each.on_map.x, each.on_map.y)

    def _paste(self) -> None:
        self._objects.paste(self._editor.pointer or self._camera.centre)
