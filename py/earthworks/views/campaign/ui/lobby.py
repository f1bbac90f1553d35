"""Campaign's lobby."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.controls import choice
from earthworks.browser.dom import Child, el
from earthworks.core.params import ChoiceParam
from earthworks.land.model import Land
from earthworks.views.campaign.bots import BOTS, DEFAULT
from earthworks.views.campaign.rules.settings import MOST_SEATS, PARAMS, CampaignSettings
from earthworks.views.campaign.ui import art
from earthworks.views.games.ui.lobby import BotOption, Lobby

_BOT_OPTIONS = {name: BotOption(bot.label, bot.help) for name, bot in BOTS.items()}
_BOARD = ChoiceParam("board", "Board", "fresh", {"fresh": "A fresh island", "mine": "My land"})
_OWN_BOARD = 32
"""A map that was not made for a campaign may be largely sea, so it gets more cells."""


class CampaignLobby(Lobby[CampaignSettings, Land]):
    """Offers a quick campaign, one by link and the full set-up, on a fresh island or the user's land."""

    game = noun = "campaign"
    bots, default_bot, most_seats = _BOT_OPTIONS, DEFAULT.name, MOST_SEATS
    settings_type = CampaignSettings

    def __init__(
        self,
        start: Callable[[CampaignSettings, Land | None, bool], object],
        choose_board: Callable[[bool], object],
    ) -> None:
        """`choose_board` hears whether the user wants the Land that is open in Tiles and Relief."""
        super().__init__(start)
        self._choose_board = choose_board

    def portrait(self, seat: int) -> Js:
        return art.emblem(seat)

    def menu(self) -> Child:
        def where() -> str:
            land = self.source_world
            return f"On a copy of {land.name}" if land else "Take the flags of a fresh island"

        return (
            el("header", "", art.portrait("scout", 0), el("h2", "", "Campaign"), art.portrait("howitzer", 1)),
            self.quick_button(where),
            self._boards(),
            self.opponent_picker(),
            self.other_starts("Up to four sides, board size and turn limit"),
        )

    def setting_controls(self) -> Child:
        return self._boards(), [self.setting(param) for param in PARAMS]

    def quick_settings(self) -> dict[str, object]:
        return {"board": _OWN_BOARD} if self.source_world else {}

    def remark(self) -> str:
        return f"On a copy of {self.source_world.name}." if self.source_world else ""

    def _boards(self) -> Js:
        return choice(
            _BOARD,
            lambda: "mine" if self.source_world else "fresh",
            lambda name: self._choose_board(name == "mine"),
        )
