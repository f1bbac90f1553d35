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
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import Player
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.shop import money
from earthworks.views.games.ui.results import Results, Row, game_over_buttons, results_screen
from earthworks.views.games.ui.view import GameView


def scores_screen(view: GameView[Any, Any], controller: BattleController) -> Js:
    match = controller.match
    over, fates = match.phase == "over", match.fates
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
        note, fate = ", ".join(each for each in notes if each), fates.get(player.index)
        portrait = art.portrait(player.index)
        return Row(portrait, seat.name, note, figures, player in winners, fate.text if fate else "")

    ranked = sorted(match.players, key=lambda player: (-player.wins, -player.damage))
    podium = over and winners and (icon("trophy"), [art.portrait(player.index, 55) for player in winners])
    heading = f"{verdict(winners)} {prize}" if winners else f"Nobody wins {prize}"
    own = [f"{match.players[seat].seat.name} destroyed itself." for seat, fate in fates.items() if fate.own]
    note = " ".join([*own[-2:], _standing(match)]).strip()
    results = Results(heading, note, podium, ("Player", *columns), map(row, ranked))
    return results_screen(view, "Scores", results, actions)


def _standing(match: Match) -> str:
    """Explain what the table does not show: an early end, a tie, or a loser's extra pay."""
    most = max(player.wins for player in match.players)
    if not match.over:
        extra, anyone = match.rules.constants["catch-up-pay"], any(map(match.catches_up, match.players))
        return f"A loser who is not ahead earns {money(extra)} extra." if extra and anyone else ""
    if left := match.settings.rounds - match.round:
        rounds = "the last round" if left == 1 else f"the last {left} rounds"
        return f"The match ends early, because nobody could catch up in {rounds}."
    tied = match.winners and sum(player.wins == most for player in match.players) > len(match.winners)
    return "Level on rounds, and ahead on damage." if tied else ""
