"""Campaign's lobby."""

from collections.abc import Callable

from earthworks.campaign.bots import BOTS, DEFAULT
from earthworks.campaign.terms import MOST_SEATS, PARAMS, Terms
from earthworks.core.params import Choice
from earthworks.land.model import Land
from earthworks.web.bridge import Js
from earthworks.web.campaign import art
from earthworks.web.controls import choice
from earthworks.web.dom import Child, el
from earthworks.web.matches.lobby import Lobby, Rival, way

_RIVALS = {name: Rival(bot.label, bot.help) for name, bot in BOTS.items()}
_BOARD = Choice("board", "Board", "fresh", {"fresh": "A fresh island", "mine": "My land"})


class CampaignLobby(Lobby[Terms, Land]):
    game = noun = "campaign"
    rivals, usual_rival, most_seats = _RIVALS, DEFAULT.name, MOST_SEATS

    def __init__(
        self, start: Callable[[Terms, Land | None, bool], object], choose_board: Callable[[bool], object]
    ) -> None:
        """`choose_board` hears whether the user wants the Land that is open in Tiles and Relief."""
        super().__init__(Terms.agreed, start)
        self._choose_board = choose_board

    def portrait(self, seat: int) -> Js:
        return art.emblem(seat)

    def quick_campaign(self) -> None:
        self.begin(self.duellists, {})

    def ways(self) -> Child:
        def where() -> str:
            return f"On a copy of {self.home.name}" if self.home else "Take the flags of a fresh island"

        return (
            el("header", "", art.portrait("scout", 0), el("h2", "", "Campaign"), art.portrait("howitzer", 1)),
            way("Quick campaign", where, self.quick_campaign, icon="play", classes="primary"),
            self._boards(),
            self.opponents(),
            self.other_ways({}, "Up to four sides, board size and turn limit"),
        )

    def rules(self) -> Child:
        return self._boards(), [self.setting(param) for param in PARAMS]

    def remark(self) -> str:
        return f"On a copy of {self.home.name}." if self.home else ""

    def _boards(self) -> Js:
        return choice(
            _BOARD, lambda: "mine" if self.home else "fresh", lambda name: self._choose_board(name == "mine")
        )
