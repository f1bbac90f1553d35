"""Battle's keys, and its page of the help."""

from collections.abc import Callable
from functools import partial
from typing import Any

from earthworks.browser.keys import Shortcut
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.ui.aim_controls import SHIFT_STEP
from earthworks.views.battle.ui.hud import Hud
from earthworks.views.games.ui.view import GameView
from earthworks.views.shared.ui.view import Topic

_Step = Callable[[BattleController, int], object]

GUIDE = (
    Topic("Aim", "Drag from your tank. The farther you drag, the harder it fires.", icon="crosshair"),
    Topic("Wind", "It bends every shot, and shifts a little each turn.", icon="wind"),
    Topic("Drive", "Hold an arrow beside the fuel. Driving and items do not end your turn.", icon="fuel"),
    Topic("First turn", "A tank with this mark has not had one, and cannot die yet.", icon="shield-check"),
    Topic("Buried?", "Aim up and fire the Spade.", icon="shovel"),
    Topic("Floods and fire", "They harm a tank that stays in them.", icon="waves-horizontal"),
    Topic("Money", "Damage and wins pay. Spend it in the shop between rounds.", icon="coins"),
    Topic("Sudden death", "If a round drags on, lightning strikes each tank after its shot.", icon="zap"),
    Topic("Winning", "The last side alive takes the round, and most rounds take the match.", icon="trophy"),
)


def shortcuts(view: GameView[Any, BattleController], hud: Hud) -> list[Shortcut]:
    def key(keys: str, label: str, action: Callable[[BattleController], object]) -> Shortcut:
        return Shortcut((keys,), label, lambda: view.playing and action(view.playing))

    def pair(
        label: str, keys: tuple[str, str], action: _Step, release: _Step | None = None
    ) -> list[Shortcut]:
        """Bind two keys to one action, which gets -1 for the first and 1 for the second."""

        def act(step: _Step | None, way: int) -> None:
            if step and view.playing:
                step(view.playing, way)

        return [
            Shortcut(keys[1:], "", partial(act, action, 1), repeats=True, release=partial(act, release, 1)),
            Shortcut(keys, label, partial(act, action, -1), repeats=True, release=partial(act, release, -1)),
        ]

    def sideways(controller: BattleController, way: int) -> None:
        if controller.replaying:
            view.step_turn(way)
        else:
            controller.nudge(-way, 0)

    return [
        Shortcut(("space", "enter"), "Fire, or pause a replay", view.confirm, once=True),
        *pair("Angle (Shift for five)", ("arrowleft", "arrowright"), sideways),
        *pair("", ("shift+arrowleft", "shift+arrowright"), lambda to, way: to.nudge(-way * SHIFT_STEP, 0)),
        *pair("Power (Shift for five)", ("arrowdown", "arrowup"), lambda to, way: to.nudge(0, way)),
        *pair("", ("shift+arrowdown", "shift+arrowup"), lambda to, way: to.nudge(0, way * SHIFT_STEP)),
        *pair("Drive", ("a", "d"), BattleController.start_driving, BattleController.stop_driving),
        *pair("Change weapon", ("q", "e"), BattleController.next_weapon),
        Shortcut(("w",), "Weapons", partial(hud.enter_menu, "weapons")),
        Shortcut(("i",), "Items", partial(hud.enter_menu, "items")),
        Shortcut(("h",), "Aiming guide", hud.toggle_guide),
        key("f", "Fast-forward", BattleController.toggle_fast_forward),
        key("s", "Skip a round of bots", BattleController.skip),
    ]
