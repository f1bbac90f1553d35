"""The buttons, keys and help that the tile tools have besides a size."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from earthworks.browser.controls import icon_button
from earthworks.browser.dom import Child, el
from earthworks.browser.keys import ARROWS, Shortcut, key_label
from earthworks.views.shared.ui.editor_controls import outline_switch
from earthworks.views.shared.ui.view import Topic
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.tools import SELECT
from earthworks.views.tiles.ui.system_clipboard import SystemClipboard

SELECTION_GUIDE = (
    Topic(
        "Flip", "Mirrors the selection or the stamp across, or down with Y.", icon="flip-vertical-2", key="X"
    ),
    Topic("Rotate", "Turns it. With all selected, the whole map turns.", icon="rotate-cw", key="Z"),
)


class SelectionAction(NamedTuple):
    """A command on the selection, with its button and keys."""

    label: str
    icon: str
    keys: tuple[str, ...]
    run: Callable[[], object]


def flip_actions(flip: Callable[[int], object]) -> list[SelectionAction]:
    """List the two flips, given the function that flips along an array's axis."""
    return [
        SelectionAction("Flip across", icon="flip-vertical-2", keys=("x",), run=partial(flip, 1)),
        SelectionAction("Flip down", icon="flip-horizontal-2", keys=("y",), run=partial(flip, 0)),
    ]


def _actions(system_clipboard: SystemClipboard) -> list[SelectionAction]:
    clipboard = system_clipboard.clipboard
    return [
        *flip_actions(clipboard.flip),
        SelectionAction("Rotate", icon="rotate-cw", keys=("z",), run=clipboard.rotate),
        SelectionAction("Delete", icon="trash-2", keys=("delete", "backspace"), run=clipboard.delete),
        SelectionAction("Cut the selection", icon="scissors", keys=("ctrl+x",), run=system_clipboard.cut),
        SelectionAction("Copy", icon="copy", keys=("ctrl+c",), run=system_clipboard.copy),
    ]


def selection_shortcuts(editor: TileEditor, system_clipboard: SystemClipboard) -> list[Shortcut]:
    """List the keys that work on the selection. Those with no label stay out of the help."""
    clipboard = system_clipboard.clipboard
    return [
        Shortcut(("ctrl+a",), "Select all", clipboard.select_all),
        Shortcut(("ctrl+c",), "Copy the selection, or the map's code", system_clipboard.copy),
        Shortcut(("ctrl+x",), "Cut the selection", system_clipboard.cut),
        *(Shortcut(action.keys, "", action.run) for action in _actions(system_clipboard)),
        *(
            Shortcut(
                (key,),
                "",
                partial(clipboard.nudge, *by),
                repeats=True,
                applies=lambda: editor.tool_state.selection,
            )
            for key, by in ARROWS.items()
        ),
    ]


def tool_extras(editor: TileEditor, system_clipboard: SystemClipboard) -> Child:
    """Build the chosen tool's own controls: the outline switch of a shape, or the buttons of Select."""
    tool_state = editor.tool_state
    if editor.tool is not SELECT:
        return outline_switch(editor)
    return selection_buttons(
        _actions(system_clipboard),
        lambda: bool(tool_state.selection),
        system_clipboard.paste_piece,
        lambda: system_clipboard.clipboard.piece is not None,
    )


def selection_buttons(
    actions: Sequence[SelectionAction],
    selected: Callable[[], bool],
    paste: Callable[[], object],
    copied: Callable[[], bool],
) -> Child:
    """Build a button for each action, which needs something `selected`, and one that pastes."""
    buttons = [
        icon_button(each.label, each.run, each.icon, key_label(each.keys[0]), disabled=lambda: not selected())
        for each in actions
    ]
    last = icon_button(
        "Paste", paste, icon="clipboard-paste", keys=key_label("ctrl+v"), disabled=lambda: not copied()
    )
    return el("div", "buttons", buttons, last, data_repeats=True)
