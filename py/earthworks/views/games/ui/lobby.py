"""The base class of a game's lobby."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, control, described_button, select, switch, text_field
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.browser.preferences import recall, remember
from earthworks.core.errors import UserError
from earthworks.core.params import ChoiceParam, Param
from earthworks.core.world import World
from earthworks.turns.seats import COLOURS, FEWEST_SEATS, LONGEST_NAME, TEAMS
from earthworks.turns.settings import GameSettings, PlayerSlot

S = TypeVar("S", bound=GameSettings)
W = TypeVar("W", bound=World)
_TEAMS = {"0": "No team"} | {str(number): f"Team {name}" for number, name in enumerate(TEAMS, 1)}


class BotOption(NamedTuple):
    """A bot, as the lobby offers it."""

    label: str
    help: str


class Lobby(ABC, Generic[S, W]):
    """The menu that starts a game, and the set-up page for its seats and settings.

    It remembers the last opponent, seats and settings between visits.
    """

    game: str
    """The prefix of its preference keys."""
    noun: str
    """What the page calls one game, such as "match"."""
    bots: Mapping[str, BotOption]
    default_bot: str
    most_seats: int
    has_teams = False
    settings_type: type[S]

    def __init__(self, start: Callable[[S, W | None, bool], object]) -> None:
        """`start` takes the settings, the world to play on if any, and whether it is played by link."""
        self._start, create = start, self.settings_type.create
        self.page = ""
        """The page that shows: "menu", "set-up", or "" while the lobby is closed."""
        self.source_world: W | None = None
        """The world to play on a copy of, or None for generated terrain."""
        self._by_link = False
        self._players = {"": "Person"} | {name: bot.label for name, bot in self.bots.items()}
        self._choice = ChoiceParam("opponent", "Opponent", self.default_bot, self._players)
        self._opponent = self._choice.read(recall(f"{self.game}-opponent"))
        last = create([PlayerSlot(""), PlayerSlot("", self.default_bot)], {})
        with suppress(UserError, TypeError, ValueError):
            seats, settings = recall(f"{self.game}-terms")
            last = create([PlayerSlot(*seat) for seat in seats], settings)
        self._seats: list[PlayerSlot] = list(last.seats)
        self.settings: dict[str, object] = last.values

    def begin(
        self, seats: Sequence[PlayerSlot], settings: Mapping[str, object], *, by_link: bool = False
    ) -> None:
        """Check the seats and settings, and start a game with them."""
        self._start(self.settings_type.create(seats, settings), self.source_world, by_link)

    @abstractmethod
    def portrait(self, seat: int) -> Js:
        """Build the picture that stands for a seat."""

    @abstractmethod
    def menu(self) -> Child:
        """Build the menu's heading and its buttons that start a game."""

    @abstractmethod
    def setting_controls(self) -> Child:
        """Build the set-up page's controls for the game's settings."""

    def quick_settings(self) -> dict[str, object]:
        """Return the settings in which a quick game differs from the defaults."""
        return {}

    def quick_start(self) -> None:
        self.begin(self.quick_seats, self.quick_settings())

    def remark(self) -> str:
        """Return a note to show beside the Start button."""
        return ""

    @property
    def quick_seats(self) -> list[PlayerSlot]:
        """The seats of a quick game: a person and the chosen opponent."""
        bot = self.default_bot if self._opponent is None else self._opponent
        return [PlayerSlot(""), PlayerSlot("", bot)]

    def show_page(self, page: str) -> None:
        self.page = page

    def back_out(self) -> None:
        """Go from the set-up page back to the menu."""
        self.page = self.page and "menu"

    def build(self, go_back: Callable[[], object] | None) -> Js:
        """Build the current page. `go_back` returns to an unfinished game, if there is one."""
        if self.page == "set-up":
            return self._set_up()
        back = go_back and button(f"Back to the {self.noun}", go_back, icon="arrow-left")
        return el("section", "panel modal mode-menu", self.menu(), back, aria_label=f"New {self.noun}")

    def opponent_picker(self) -> Child:
        """Build the choice of opponent for a quick game, with its description."""

        def chosen() -> str:
            return self.quick_seats[1].bot

        def choose(bot: str, _gesture: object) -> None:
            self._opponent = bot
            remember(f"{self.game}-opponent", bot)

        return control(self._choice, chosen, choose), el("p", "note", lambda: self._about(chosen()))

    def quick_button(self, about: Child) -> Js:
        return start_button(f"Quick {self.noun}", about, self.quick_start, icon="play", classes="primary")

    def other_starts(self, about_set_up: str) -> Child:
        """Build the buttons that start a game by link and open the set-up page."""
        by_link = partial(self.begin, [PlayerSlot(""), PlayerSlot("")], self.quick_settings(), by_link=True)
        set_up = partial(self.show_page, "set-up")
        return (
            start_button(
                "Play a friend by link", "Take a turn, send a link, get one back", by_link, icon="link"
            ),
            start_button(f"Set up a {self.noun}", about_set_up, set_up, icon="sliders-horizontal"),
        )

    def setting(self, param: Param) -> Js:
        """Build the control for one setting."""
        return control(param, partial(self.settings.get, param.name), partial(self.change, param.name))

    def change(self, name: str, value: object, _gesture: object = None) -> None:
        self.settings[name] = value
        self._remember()

    def _remember(self) -> None:
        remember(f"{self.game}-terms", [self._seats, self.settings])

    def _about(self, bot: str) -> str:
        return self.bots[bot].help if bot in self.bots else "Take turns at this screen."

    def _set_up(self) -> Js:
        seats = self._seats

        def add() -> None:
            taken = {seat.name for seat in seats}
            name = next(name for name in (*list(COLOURS)[len(seats) :], *COLOURS) if name not in taken)
            seats.append(PlayerSlot(name, seats[-1].bot or self.default_bot))

        def several_people() -> bool:
            return sum(not seat.bot for seat in seats) > 1

        def start() -> None:
            self._remember()
            self.begin(seats, self.settings, by_link=self._by_link and several_people())

        players = (
            rebuilt(
                el("div", "seats"), lambda: len(seats), lambda: [self._seat(i) for i in range(len(seats))]
            ),
            button(
                "Add a player",
                add,
                "soft",
                icon="plus",
                hidden=lambda: len(seats) == self.most_seats,
                data_repeats=True,
            ),
            switch(
                "People play by link",
                lambda: self._by_link,
                partial(setattr, self, "_by_link"),
                hidden=lambda: not several_people(),
            ),
        )
        columns = el("div", "stack", players), el("div", "stack", self.setting_controls())
        remark = el("p", "note", self.remark)
        back = button("Back", self.back_out, icon="arrow-left")
        return el(
            "section",
            "panel modal setup",
            el("h2", "", f"Set up a {self.noun}"),
            el("div", "setup-columns", columns),
            el("footer", "", back, remark, button("Start", start, "primary", icon="play")),
            aria_label="Set-up",
        )

    def _seat(self, index: int) -> Js:
        """Build the set-up page's row for one player."""
        seats, who = self._seats, f"Player {index + 1}"

        def seat() -> PlayerSlot:
            return seats[min(index, len(seats) - 1)]  # its row outlives it for a moment

        def change(**changes: object) -> None:
            seats[index] = seats[index]._replace(**changes)  # type: ignore[arg-type]

        def remove() -> None:
            # Those who still bear their colour's name take that of the colour they move to.
            usual = list(COLOURS)
            del seats[index]
            for place in range(index, len(seats)):
                if seats[place].name == usual[place + 1]:
                    seats[place] = seats[place]._replace(name=usual[place])

        return el(
            "div",
            "seat",
            self.portrait(index),
            text_field(
                f"{who}'s name", lambda: seat().name, lambda name: change(name=name), maxlength=LONGEST_NAME
            ),
            select(
                ChoiceParam("", f"{who} is", "", self._players),
                lambda: seat().bot,
                lambda bot: change(bot=bot),
            ),
            self.has_teams
            and select(
                ChoiceParam("", f"{who}'s team", "", _TEAMS),
                lambda: seat().team,
                lambda team: change(team=int(team)),
            ),
            button(
                None,
                remove,
                "square",
                icon="x",
                aria_label=f"Remove {who.lower()}",
                disabled=len(seats) == FEWEST_SEATS,
            ),
            title=lambda: self._about(seat().bot),
        )


def start_button(
    label: str, text: Child, action: Callable[[], object], icon: str, classes: str = "soft"
) -> Js:
    return described_button(label, text, action, icon, f"mode {classes}")
