"""The parts of a screen that tells how a round or a game ended."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el
from earthworks.views.games.ui.panels import send_button
from earthworks.views.games.ui.view import GameView


class Row(NamedTuple):
    """One player's line in a table of results."""

    portrait: Js
    name: str
    note: str
    figures: Iterable[object]
    won: bool
    fate: str = ""
    """How the player was put out, if that is known."""


class Results(NamedTuple):
    """What a results screen shows. `podium` and `note` may be empty."""

    verdict: str
    note: str
    podium: Child
    columns: Sequence[str]
    rows: Iterable[Row]


def results_screen(view: GameView[Any, Any], label: str, results: Results, buttons: Child) -> Js:
    """Build the screen that says who won, and announce that to screen readers."""

    def line(row: Row) -> Js:
        fate = row.fate and el("em", "", row.fate)
        name = el("th", "", row.portrait, row.name, el("small", "", row.note), fate, scope="row")
        return el("tr", "won" * row.won, name, [el("td", "", str(figure)) for figure in row.figures])

    view.app.notices.announce(results.verdict)
    head = el("tr", "", [el("th", "", title, scope="col") for title in results.columns])
    table = el("table", "", el("thead", "", head), el("tbody", "", [line(row) for row in results.rows]))
    podium = results.podium and el("div", "podium", results.podium)
    words = el("h2", "", results.verdict), results.note and el("p", "note", results.note)
    return el(
        "section", "panel modal scores", podium, words, table, el("footer", "", buttons), aria_label=label
    )


def game_over_buttons(view: GameView[Any, Any]) -> Child:
    assert view.controller
    session = view.controller.record.session
    unsent = session and session.since < len(view.controller.game.log)  # the friend has not seen the end
    return (
        button("Replay", view.start_replay, "soft", icon="film"),
        button(f"New {view.lobby.noun}", view.new, "soft"),
        button("Rematch", view.rematch, "soft" if unsent else "primary", icon="rotate-ccw"),
        unsent and send_button(view),
    )
