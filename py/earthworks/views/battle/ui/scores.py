"""The scoreboard after a round, and the winner's screen after the last."""

from collections.abc import Callable
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, icon
from earthworks.turns.seats import TEAMS
from earthworks.views.battle.bots import BOTS, DEFAULT
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.effects import verdict
from earthworks.views.battle.rules.players import Player
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.shop import money
from earthworks.views.games.ui.results import Results, Row, game_over_buttons, results_screen
from earthworks.views.games.ui.view import GameView


def scores_screen(view: GameView[Any, Any], controller: BattleController) -> Js:
    match = controller.match
    over = match.phase == "over"
    winners, prize = (match.winners, "the match") if over else (match.round_winners, f"round {match.round}")
    columns: dict[str, Callable[[Player], object]] = {
        "Rounds": lambda player: player.wins,
        "Kills": lambda player: player.kills,
        "Damage": lambda player: player.damage,
    }
    if controller.replaying:
        actions: Child = button("Watch again", view.toggle_pause, "primary", icon="rotate-ccw")
    elif over:
        actions = game_over_buttons(view)
    else:
        columns["Earned"] = lambda player: money(player.earned)
        columns["Interest"] = lambda player: money(player.interest)
        columns["Money"] = lambda player: money(player.money)
        anyone = any(not seat.bot for seat in match.settings.seats)
        actions = [button("To the shop" if anyone else "Next round", controller.leave_scores, "primary")]

    def row(player: Player) -> Row:
        seat, figures = player.seat, [read(player) for read in columns.values()]
        notes = seat.bot and BOTS.get(seat.bot, DEFAULT).label, seat.team and f"team {TEAMS[seat.team - 1]}"
        note = ", ".join(each for each in notes if each)
        return Row(art.portrait(player.index), seat.name, note, figures, player in winners)

    ranked = sorted(match.players, key=lambda player: (-player.wins, -player.damage))
    podium = over and winners and (icon("trophy"), [art.portrait(player.index, 55) for player in winners])
    tied = over and winners and sum(player.wins == winners[0].wins for player in ranked) > len(winners)
    heading = f"{verdict(winners)} {prize}" if winners else f"Nobody wins {prize}"
    note = "Level on rounds, and ahead on damage." if tied else ""
    results = Results(heading, note, podium, ("Player", *columns), map(row, ranked))
    return results_screen(view, "Scores", results, actions)
