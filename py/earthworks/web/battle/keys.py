"""Battle's keys, and its page of the help."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from earthworks.editor.battle.director import Director
from earthworks.web.keys import Shortcut
from earthworks.web.view import Topic

if TYPE_CHECKING:
    from earthworks.web.battle.view import BattleView

GUIDE = (
    Topic("Aim", "Drag from your tank. The farther you drag, the harder it fires.", icon="crosshair"),
    Topic("Wind", "It bends every shot, and shifts a little each turn.", icon="wind"),
    Topic("Drive", "Hold an arrow beside the fuel. Driving and items do not end your turn.", icon="fuel"),
    Topic("Buried?", "Aim up and fire the Spade.", icon="shovel"),
    Topic("Money", "Damage and wins pay. Spend it in the shop between rounds.", icon="coins"),
    Topic("Sudden death", "If a round drags on, lightning strikes each tank after its shot.", icon="zap"),
    Topic("Winning", "The last side alive takes the round, and most rounds take the match.", icon="trophy"),
)
_ARROWS = {"arrowleft": (1, 0), "arrowright": (-1, 0), "arrowup": (0, 1), "arrowdown": (0, -1)}
_STRIDE = 5


def shortcuts(view: "BattleView") -> list[Shortcut]:
    def key(keys: str, label: str, action: Callable[[Director], object], repeats: bool = False) -> Shortcut:
        return Shortcut((keys,), label, lambda: view.playing and action(view.playing), repeats)

    def hold(director: Director, direction: int) -> None:
        director.drive(direction)
        director.driving = direction

    nudges = [
        key(prefix + arrow, "", partial(Director.nudge, angle=angle * by, power=power * by), repeats=True)
        for arrow, (angle, power) in _ARROWS.items()
        for prefix, by in (("", 1), ("shift+", _STRIDE))
    ]
    return [
        Shortcut(("space", "enter"), "Fire", view.confirm),
        *nudges,
        key("a", "", partial(hold, direction=-1)),
        key("d", "", partial(hold, direction=1)),
        key("q", "", partial(Director.next_weapon, step=-1), repeats=True),
        key("e", "", partial(Director.next_weapon, step=1), repeats=True),
        # These are only for the help, which shows each pair on one line.
        Shortcut(("arrowleft", "arrowright"), "Angle (Shift for five)", lambda: None),
        Shortcut(("arrowup", "arrowdown"), "Power (Shift for five)", lambda: None),
        Shortcut(("a", "d"), "Drive", lambda: None),
        Shortcut(("q", "e"), "Change weapon", lambda: None),
        Shortcut(("w",), "Weapons", partial(view.hud.toggle_menu, "weapons")),
        Shortcut(("i",), "Items", partial(view.hud.toggle_menu, "items")),
        Shortcut(("g",), "Aiming guide", view.hud.toggle_guide),
        key("f", "Fast-forward", Director.toggle_pace),
        key("s", "Skip a round of bots", Director.skip),
    ]
