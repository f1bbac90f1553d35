"""Battle's lobby."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.controls import switch
from earthworks.browser.dom import Child, el
from earthworks.core.params import Param
from earthworks.ground.model import Ground
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.bots import BOTS, DEFAULT
from earthworks.views.battle.ladder.progress import Progress
from earthworks.views.battle.ladder.rung import Rung
from earthworks.views.battle.rules.settings import CLASSIC_DUEL, MOST_SEATS, PARAMS, TERRAIN, BattleSettings
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.ladder import LadderScreens
from earthworks.views.games.ui.lobby import BotOption, Lobby, start_button

_HOLLOW = ("caves", "floating-islands")
_BOT_OPTIONS = {
    name: BotOption(f"{bot.label} (bot {rank})", bot.help) for rank, (name, bot) in enumerate(BOTS.items(), 1)
}


class BattleLobby(Lobby[BattleSettings, Ground]):
    """Offers a quick match, the ladder, a classic duel, a match by link and the full set-up."""

    game, noun = "battle", "match"
    bots, default_bot, most_seats, has_teams = _BOT_OPTIONS, DEFAULT.name, MOST_SEATS, True
    settings_type = BattleSettings
    _loose_here = False
    """Loose earth on the user's own world. It starts off, or it would bring down their tunnels."""

    def __init__(
        self,
        start: Callable[[BattleSettings, Ground | None, bool], object],
        progress: Progress,
        current_rung: Callable[[], Rung | None],
    ) -> None:
        """`current_rung` gives the rung of the ladder that the open match is an attempt at."""
        super().__init__(start)
        self._current_rung = current_rung
        self.ladder = LadderScreens(
            progress, lambda rung: start(progress.enter(rung, fresh_seed()), None, False), self.show_page
        )

    def build(self, go_back: Callable[[], object] | None) -> Js:
        if self.page == "ladder":
            return self.ladder.page(self._current_rung(), go_back)
        return super().build(go_back)

    def begin(
        self, seats: Sequence[PlayerSlot], settings: Mapping[str, object], *, by_link: bool = False
    ) -> None:
        here = {TERRAIN.name: TERRAIN.default, "loose": self._loose_here} if self.source_world else {}
        super().begin(seats, {**settings, **here}, by_link=by_link)

    def portrait(self, seat: int) -> Js:
        return art.portrait(seat)

    def menu(self) -> Child:
        where = f"on a copy of {self.source_world.name}" if self.source_world else "each on new terrain"
        return (
            el("header", "", art.portrait(0, 35), el("h2", "", "Battle"), art.portrait(1, 145)),
            self.quick_button(f"Three rounds, {where}"),
            not self.source_world and self.ladder.menu_button(),
            not self.source_world
            and start_button(
                "Classic duel",
                "One round on old-style spiky hills",
                lambda: self._start(BattleSettings.create(self.quick_seats, CLASSIC_DUEL), None, False),
                icon="mountain",
            ),
            self.opponent_picker(),
            self.other_starts("Up to ten players, teams, wind and walls"),
        )

    def setting_controls(self) -> Child:
        def row(param: Param) -> Js:
            if self.source_world and param is TERRAIN:
                return el("p", "row", el("span", "", param.label), self.source_world.name)
            if self.source_world and param.name == "loose":
                return switch(param.label, lambda: self._loose_here, partial(setattr, self, "_loose_here"))
            return self.setting(param)

        return [row(param) for param in PARAMS]

    def remark(self) -> str:
        return "The match opens in the shop." * bool(self.settings["money"])

    def change(self, name: str, value: object, _gesture: object = None) -> None:
        if name == TERRAIN.name and value in _HOLLOW:
            self.settings["loose"] = False
        super().change(name, value)
