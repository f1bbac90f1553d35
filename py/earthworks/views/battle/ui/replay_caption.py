"""The caption that says what each move of a replay is."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.turns.seats import PAINTS
from earthworks.views.battle.aim_input import format_angle
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Drive, Fire, Use
from earthworks.views.battle.ui.shop import item_icon


def replay_caption(controller: BattleController) -> Js:
    """Build the line above the replay's bar that names the player, and their weapon or item."""
    match = controller.match

    def words() -> Child:
        match controller.shown_move:
            case Fire(name, angle, power) if weapon := match.rules.weapons.get(name):
                aim = format_angle(angle) + f" · power {power}" * (not weapon.direct)
                return "fires", item_icon(weapon), el("b", "", weapon.label), el("small", "", aim)
            case Use(name) if item := match.rules.items.get(name):
                return "uses", item_icon(item), el("b", "", item.label)
            case Drive():
                return "drives", icon("fuel")
        return None

    def caption() -> Js:
        who = el("b", "", match.player.seat.name, style={"color": PAINTS[match.turn]})
        return (move := words()) and el("p", "panel replay-caption", who, move)

    return rebuilt(el("div", role="status"), lambda: (match.turn, controller.shown_move), caption)
