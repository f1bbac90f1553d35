"""Campaign's keys, and its page of the help."""

from collections.abc import Callable
from functools import partial
from typing import Any

from earthworks.browser.keys import ARROWS, Shortcut
from earthworks.views.battle.ui.aim_controls import SHIFT_STEP
from earthworks.views.campaign.board_input import LOWER, RAISE, BoardInput
from earthworks.views.campaign.rules.units import UNIT_TYPES, UnitType
from earthworks.views.campaign.ui.options import Options
from earthworks.views.games.ui.view import GameView
from earthworks.views.shared.ui.view import Topic

GUIDE = (
    Topic(
        "Move",
        "Each piece moves, then fires. Slopes, forest and snow cost more. Water and cliffs block.",
        icon="footprints",
    ),
    Topic(
        "Attack",
        "You aim one shot over the ridges, and a survivor in range answers. Height adds range.",
        icon="crosshair",
    ),
    Topic("Dig", "Only an engineer digs: it raises or lowers a cell beside it.", icon="shovel"),
    Topic(
        "Flood", "Shell or dig a lake’s bank, and the water sweeps the cells below.", icon="waves-horizontal"
    ),
    Topic("Flags", "Stop on one to take it. Each pays a coin a turn, for new pieces.", icon="flag"),
    Topic("Bases", "Stand on a foe’s base until your next turn, and it is yours.", icon="castle"),
    Topic("Winning", "Take every base, or hold the most flags at the turn limit.", icon="trophy"),
)
MOVES = (("Move the cursor, or aim", "Arrow keys"), ("Turn, and screen skew", "Right drag"))


def shortcuts(
    view: GameView[Any, Any], current_input: Callable[[], BoardInput | None], options: Options
) -> list[Shortcut]:
    """List Campaign's keys.

    `current_input` returns the board's input, or None while no game is being played.
    """

    def key(
        keys: tuple[str, ...], label: str, action: Callable[[BoardInput], object], *, once: bool = False
    ) -> Shortcut:
        return Shortcut(keys, label, lambda: (now := current_input()) and action(now), once=once)

    def arrow(right: int, down: int, stride: int) -> None:
        if not (board_input := current_input()):
            return
        if board_input.controller.replaying:
            if right:
                view.step_turn(right)
        elif duel_controller := board_input.controller.duel_controller:
            duel_controller.nudge(-right * stride, -down * stride)
        else:
            board_input.move_cursor(right, down)

    def buy(number: int, kind: UnitType) -> Shortcut:
        return key((str(number),), f"Buy: {kind.name}", lambda board_input: board_input.buy(kind))

    return [
        Shortcut(("enter", "space"), "Click the cursor’s cell, or fire", view.confirm, once=True),
        *(
            Shortcut((prefix + name,), "", partial(arrow, *way, stride), repeats=True)
            for name, way in ARROWS.items()
            for prefix, stride in (("", 1), ("shift+", SHIFT_STEP))
        ),
        key(("n",), "Next piece", BoardInput.next_unit),
        key(("shift+n",), "", lambda board_input: board_input.next_unit(-1)),
        key(("t",), "Next target or flag in reach", BoardInput.next_goal),
        *(buy(*each) for each in enumerate(UNIT_TYPES.values(), 1)),
        key(("l",), "", lambda board_input: board_input.dig(LOWER)),
        key(("r", "l"), "Raise, lower or breach", lambda board_input: board_input.dig(RAISE)),
        key(("c",), "Let the crew aim", lambda board_input: board_input.controller.let_crew_aim()),
        Shortcut(("backspace", "ctrl+z"), "Take back", view.undo),
        key(("e",), "End the turn", BoardInput.end_turn, once=True),
        key(("f",), "Fast-forward", lambda board_input: board_input.controller.toggle_fast_forward()),
        Shortcut(("v",), "View and options", options.toggle),
    ]
