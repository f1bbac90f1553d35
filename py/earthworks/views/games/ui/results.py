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


def results_table(columns: Sequence[str], rows: Iterable[Row]) -> Js:
    def line(row: Row) -> Js:
        name = el("th", "", row.portrait, row.name, el("small", "", row.note), scope="row")
        return el("tr", "won" * row.won, name, [el("td", "", str(figure)) for figure in row.figures])

    head = el("tr", "", [el("th", "", title, scope="col") for title in columns])
    return el("table", "", el("thead", "", head), el("tbody", "", [line(row) for row in rows]))


def verdict_heading(view: GameView[Any, Any], verdict: str) -> Js:
    """Build the heading that says who won, and announce it to screen readers."""
    view.app.notices.announce(verdict)
    return el("h2", "", verdict)


def game_over_buttons(view: GameView[Any, Any]) -> Child:
    assert view.controller
    post = view.controller.record.session
    unsent = post and post.since < len(view.controller.game.log)  # the friend has not seen the end
    return (
        button("Replay", view.start_replay, "soft", icon="film"),
        button(f"New {view.lobby.noun}", view.new, "soft"),
        button("Rematch", view.rematch, "soft" if unsent else "primary", icon="rotate-ccw"),
        unsent and send_button(view),
    )
