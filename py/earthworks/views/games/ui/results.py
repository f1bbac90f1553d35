"""The board that tells how a round or a game ended."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el
from earthworks.views.games.ui.panels import send_button
from earthworks.views.games.ui.view import MatchView


class Row(NamedTuple):
    portrait: Js
    name: str
    note: str
    figures: Iterable[object]
    won: bool


def table(columns: Sequence[str], rows: Iterable[Row]) -> Js:
    def line(row: Row) -> Js:
        name = el("th", "", row.portrait, row.name, el("small", "", row.note), scope="row")
        return el("tr", "won" * row.won, name, [el("td", "", str(figure)) for figure in row.figures])

    head = el("tr", "", [el("th", "", title, scope="col") for title in columns])
    return el("table", "", el("thead", "", head), el("tbody", "", [line(row) for row in rows]))


def verdict_heading(view: MatchView[Any, Any], verdict: str) -> Js:
    view.app.notices.announce(verdict)
    return el("h2", "", verdict)


def after_the_game(view: MatchView[Any, Any], noun: str, rematch: Callable[[], object]) -> Child:
    assert view.controller
    post = view.controller.record.post
    owed = post and post.since < len(view.controller.game.log)  # the friend has not seen the end
    return (
        button("Replay", view.replay, "soft", icon="film"),
        button(f"New {noun}", view.new, "soft"),
        button("Rematch", rematch, "soft" if owed else "primary", icon="rotate-ccw"),
        owed and send_button(view),
    )
