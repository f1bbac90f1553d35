"""The ladder's page of the lobby, its button in the menu, and the screen that ends one of its battles."""

from collections.abc import Callable, Mapping
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.views.battle.ladder.progress import Progress, is_win, turns_taken
from earthworks.views.battle.ladder.rung import Rung
from earthworks.views.battle.ladder.rungs import RUNGS
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.ui.faces import face
from earthworks.views.battle.ui.shop import item_icon, item_text, money

_COLUMNS = 4


class LadderScreens:
    """Builds the ladder's screens, and holds the rung that is chosen on them."""

    def __init__(
        self, progress: Progress, fight: Callable[[Rung], object], show_page: Callable[[str], object]
    ) -> None:
        self.progress, self._fight, self._show_page = progress, fight, show_page
        self._chosen = RUNGS[0]

    def open(self) -> None:
        """Show the ladder at the next battle to be won."""
        self._chosen = self.progress.next_rung or RUNGS[-1]
        self._show_page("ladder")

    def menu_button(self) -> Js:
        progress = self.progress

        def contents() -> Child:
            rung = progress.next_rung
            about = "You are the champion" if rung is None else f"Next: {rung.foe_names}"
            about = about if progress.wins else f"{len(RUNGS)} rivals, and a trick to beat each"
            steps = [el("i", data_won=progress.is_won(each)) for each in RUNGS]
            words = el(
                "span",
                "",
                el("b", "", "The ladder"),
                el("small", "", about),
                el("span", "ladder-steps", steps),
            )
            return faces(rung or RUNGS[-1]), words, icon("chevron-right")

        return rebuilt(button(None, self.open, "mode soft ladder-entry"), lambda: progress.wins, contents)

    def page(self, unfinished: Rung | None, go_back: Callable[[], object] | None) -> Js:
        """Build the page of rungs. `go_back` returns to the battle on the rung that is `unfinished`."""
        progress = self.progress

        def briefing() -> Child:
            return self._briefing(self._chosen, go_back if self._chosen is unfinished else None)

        def briefing_key() -> object:
            rung = self._chosen
            return rung, progress.wins, progress.fewest_turns(rung), progress.kit_before(rung)

        back = button(None, partial(self._show_page, "menu"), "square", "arrow-left", aria_label="Back")
        tally = el("b", "tally", icon("trophy"), lambda: f"{progress.wins} of {len(RUNGS)} won")
        return el(
            "section",
            "panel modal ladder",
            el("header", "", back, el("h2", "", "The ladder"), tally),
            rebuilt(el("div", "rungs"), lambda: progress.wins, lambda: [self._rung(each) for each in RUNGS]),
            rebuilt(el("div", "briefing"), briefing_key, briefing),
            aria_label="The ladder",
        )

    def result(self, rung: Rung, match: Match, replay: Callable[[], object]) -> Js:
        """Build the screen that tells how a battle ended, and leads to the next or to another try."""
        won, player = is_win(match), match.players[0]
        body: Child
        if not won:
            heading = f"{rung.foe_names} {'win' if rung.foes[1:] else 'wins'}" if match.winners else "A draw"
            kept = el("p", "note", "You lose nothing: another try starts with all that you had before.")
            unspent = _shopping_advice(match)
            body = faces(rung), el("h2", "", heading), _trick(rung.trick), unspent, kept
        elif rung is RUNGS[-1]:
            body = self._ending(rung)
        else:
            kit = self.progress.kit_after(rung) or Kit(player.money, player.stock)
            is_best = kit == Kit(player.money, player.stock)
            figures = {
                "Turns": str(turns_taken(match)),
                "Earned": money(player.earned + player.interest),
                "Carried on": money(kit.money),
            }
            body = (
                faces(rung, "beaten"),
                el("h2", "", f"You beat {rung.foe_names}"),
                _speech(rung.concession),
                el("dl", "", [el("div", "", el("dt", "", a), el("dd", "", b)) for a, b in figures.items()]),
                not is_best and el("p", "note", "An earlier win left you more, so you keep that."),
            )
        goes_on = won and self.progress.next_rung
        buttons = (
            button("Replay", replay, "soft", icon="film"),
            button("Next battle" if goes_on else "The ladder", self.open, "primary" if won else "soft"),
            not won and button("Try again", partial(self._fight, rung), "primary", icon="rotate-ccw"),
        )
        return el(
            "section", "panel modal ladder-result", body, el("footer", "", buttons), aria_label="Result"
        )

    def _ending(self, rung: Rung) -> Child:
        turns = sum(self.progress.fewest_turns(each) or 0 for each in RUNGS)
        return (
            el("div", "cup", icon("trophy")),
            el("h2", "", "Champion of the ladder"),
            _speech(rung.concession),
            el("div", "beaten-foes", [face(foe.face) for each in RUNGS for foe in each.foes]),
            el("p", "", f"All {len(RUNGS)} battles won, in {turns} turns. Can you do it in fewer?"),
        )

    def _rung(self, rung: Rung) -> Js:
        """Build a rung's button. The rungs wind upwards from the bottom left."""
        progress, index = self.progress, RUNGS.index(rung)
        row, along = divmod(index, _COLUMNS)
        column = _COLUMNS - along if row % 2 else along + 1
        state = "won" if progress.is_won(rung) else "next" if progress.is_open(rung) else "locked"
        onward = "up" if along == _COLUMNS - 1 else "left" if row % 2 else "right"
        return button(
            (
                faces(rung),
                el("span", "place", icon("check") if state == "won" else str(index + 1)),
                el("b", "", rung.foe_names),
                el("span", "visually-hidden", f", {state}"),
            ),
            partial(setattr, self, "_chosen", rung),
            "rung",
            data_rung=state,
            style={"grid-area": f"{(len(RUNGS) - 1) // _COLUMNS + 1 - row} / {column}"},
            data_onward="" if rung is RUNGS[-1] else onward,
            data_repeats=True,
            aria_pressed=lambda: self._chosen is rung,
        )

    def _briefing(self, rung: Rung, go_back: Callable[[], object] | None) -> Child:
        progress, fight, index = self.progress, partial(self._fight, rung), RUNGS.index(rung)
        turns, kit = progress.fewest_turns(rung), progress.kit_before(rung)
        actions: Child
        if not progress.is_open(rung):
            actions = el("p", "note", icon("lock"), f"Beat {RUNGS[index - 1].foe_names} first.")
        elif go_back:
            actions = (
                button("Start again", fight, "soft"),
                button("Continue", go_back, "primary", icon="play"),
            )
        else:
            best = turns and el("small", "", f"Best: {turns} turn{'s' * (turns > 1)}")
            purse = el(
                "p", "purse", el("span", "", "You bring ", el("b", "", money(kit.money))), best or None
            )
            actions = purse, button("Fight again" if turns else "Fight", fight, "primary", icon="swords")
        title = el("small", "", f"Battle {index + 1} · {rung.title}"), el("b", "", rung.foe_names)
        arms = {name: count for foe in rung.foes for name, count in foe.stock.items()}
        labels = ", ".join(current_rules().shop_items[name].label for name in arms)
        return (
            el("div", "rival", faces(rung), el("h3", "", title)),
            _speech(rung.taunt),
            _trick(rung.trick),
            el("div", "", el("h3", "", "You are given"), _stock(rung.gift)),
            labels and el("div", "arms", el("h3", "", "You are up against"), el("p", "", labels)),
            el("footer", "", actions),
        )


def faces(rung: Rung, classes: str = "") -> Js:
    return el("span", f"faces {classes}", [face(foe.face) for foe in rung.foes])


def _speech(words: str) -> Js:
    return el("p", "speech", f"“{words}”")


def _trick(words: str, glyph: str = "lightbulb") -> Js:
    return el("div", "trick", icon(glyph), el("p", "", words))


def _shopping_advice(match: Match) -> Js:
    """Build a reminder of the shop, for a loser who could have bought a shield with what was left."""
    player = match.players[0]
    unspent = player.money - player.earned - player.interest
    if unspent < match.rules.items["shield"].price:
        return None
    return _trick(f"You left {money(unspent)} unspent. The shop has shields, under Equipment.", "shield")


def _stock(stock: Mapping[str, int]) -> Js:
    items = current_rules().shop_items
    chips = [
        el("li", "", item_icon(items[name]), item_text(items[name], f"×{count}"))
        for name, count in stock.items()
    ]
    return el("ul", "gifts", chips)
