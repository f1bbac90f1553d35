"""What the tile tools offer besides a size."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from earthworks.browser.controls import icon_button, switch
from earthworks.browser.dom import Child, el
from earthworks.browser.keys import ARROWS, Shortcut, spelled
from earthworks.views.shared.ui.view import Topic
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.tools import SELECT, RectStroke
from earthworks.views.tiles.ui.copying import Copying


class Action(NamedTuple):
    label: str
    icon: str
    keys: tuple[str, ...]
    run: Callable[[], object]


def _actions(copying: Copying) -> list[Action]:
    clipboard = copying.clipboard
    return [
        Action("Flip across", icon="flip-vertical-2", keys=("x",), run=partial(clipboard.flip, 1)),
        Action("Flip down", icon="flip-horizontal-2", keys=("y",), run=partial(clipboard.flip, 0)),
        Action("Rotate", icon="rotate-cw", keys=("z",), run=clipboard.turn),
        Action("Delete", icon="trash-2", keys=("delete", "backspace"), run=clipboard.delete),
        Action("Cut", icon="scissors", keys=("ctrl+x",), run=copying.cut),
        Action("Copy", icon="copy", keys=("ctrl+c",), run=copying.copy),
    ]


def selection_guide(copying: Copying) -> list[Topic]:
    flips, turn = _actions(copying)[0], _actions(copying)[2]
    return [
        Topic("Flip", "Mirrors the selection across, or down with Y.", flips.icon, flips.keys[0].upper()),
        Topic(
            turn.label, "Turns it. With all selected, the whole map turns.", turn.icon, turn.keys[0].upper()
        ),
    ]


def selection_shortcuts(studio: TileEditor, copying: Copying) -> list[Shortcut]:
    clipboard = copying.clipboard
    return [
        Shortcut(("ctrl+a",), "Select all", clipboard.select_all),
        Shortcut(("ctrl+c",), "Copy the selection, or the map's code", copying.copy),
        Shortcut(("ctrl+x",), "Cut the selection", copying.cut),
        *(Shortcut(action.keys, "", action.run) for action in _actions(copying)),
        *(
            Shortcut(
                (key,),
                "",
                partial(clipboard.nudge, *by),
                repeats=True,
                applies=lambda: studio.tool_state.selection,
            )
            for key, by in ARROWS.items()
        ),
    ]


def extras(studio: TileEditor, copying: Copying) -> Child:
    tool_state, start = studio.tool_state, studio.tool.start
    if isinstance(start, type) and issubclass(start, RectStroke):
        return switch("Outline only", lambda: tool_state.hollow, partial(setattr, tool_state, "hollow"))
    if studio.tool is not SELECT:
        return None
    buttons = [
        icon_button(
            each.label, each.run, each.icon, spelled(each.keys[0]), disabled=lambda: not tool_state.selection
        )
        for each in _actions(copying)
    ]
    paste = icon_button(
        "Paste",
        copying.paste_piece,
        icon="clipboard-paste",
        keys=spelled("ctrl+v"),
        disabled=lambda: copying.clipboard.piece is None,
    )
    return el("div", "buttons", buttons, paste, data_repeats=True)
