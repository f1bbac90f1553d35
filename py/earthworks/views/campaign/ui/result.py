"""The winner's screen."""

from collections.abc import Callable
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import el, icon
from earthworks.views.campaign.bots import BOTS, DEFAULT
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.ui import art
from earthworks.views.games.ui.results import Results, Row, game_over_buttons, results_screen
from earthworks.views.games.ui.view import GameView

_COLUMNS = "Side", "Bases", "Flags", "Pieces"


def result_screen(view: GameView[Any, Any], controller: CampaignController, close: Callable[[], None]) -> Js:
    campaign = controller.campaign
    outcome, seats = campaign.outcome, campaign.settings.seats
    assert outcome
    winner = outcome.winner

    def tally(side: int) -> tuple[int, int, int]:
        return list(campaign.bases.values()).count(side), campaign.flags_of(side), len(campaign.army(side))

    def row(side: int) -> Row:
        bot = seats[side].bot and BOTS.get(seats[side].bot, DEFAULT).label
        return Row(art.emblem(side), seats[side].name, bot, tally(side), side == winner)

    ranked = sorted(range(len(seats)), key=lambda side: (side == winner, tally(side)[1:]), reverse=True)
    pieces = [art.portrait(kind, winner) for kind in ("engineer", "scout", "tank", "howitzer")]
    podium = winner is not None and (pieces[:2], icon("trophy"), pieces[2:])
    results = Results(_verdict(controller), outcome.text, podium, _COLUMNS, map(row, ranked))
    buttons = button("See the map", close, "soft", icon="eye"), game_over_buttons(view)
    return results_screen(view, "Result", results, buttons)


def result_bar(view: GameView[Any, Any], controller: CampaignController, reopen: Callable[[], None]) -> Js:
    """Build the strip that stands for the result while the user looks at the map."""
    return el(
        "section",
        "panel dock verdict",
        el("b", "", _verdict(controller)),
        button("Show the result", reopen, "primary", icon="trophy"),
        button("New campaign", view.new, "soft"),
        aria_label="Verdict",
    )


def _verdict(controller: CampaignController) -> str:
    winner, seats = controller.campaign.winner, controller.campaign.settings.seats
    return "The campaign is drawn" if winner is None else f"{seats[winner].name} wins the campaign"
