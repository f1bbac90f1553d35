"""The replay's controls, and the board that waits for a friend's link."""

from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button, option, slider
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.core.params import IntParam
from earthworks.turns.controller import FAST, GameController
from earthworks.views.games.ui.view import MatchView

_SPEEDS = 1, 2, FAST


def toggle_pause(view: MatchView[Any, Any]) -> None:
    controller = view.controller
    if view.reel and controller:
        if controller.command_source is None and controller.game.at_rest:
            controller.speed = controller.speed or 1
            view.wind(view.reel, 0)
        else:
            controller.speed = 0 if controller.speed else 1


def step_turn(view: MatchView[Any, Any], step: int) -> None:
    if view.reel:
        view.wind(view.reel, _turn(view) + step)


def replay_bar(view: MatchView[Any, Any]) -> Js:
    reel = view.reel
    if reel is None:
        return None

    def running() -> bool:
        controller = view.controller
        return bool(
            controller and controller.speed and (controller.command_source or not controller.game.at_rest)
        )

    def speed() -> int:
        return int(view.controller.speed) if view.controller else 0

    pause = el(
        "button",
        "square primary",
        type="button",
        aria_label=lambda: "Pause" if running() else "Play",
        on_click=lambda _: toggle_pause(view),
        data_repeats=True,
    )
    place = slider(
        IntParam("turn", "Turn", 0, 0, reel.turns),
        lambda: _turn(view),
        lambda turn, _: view.wind(reel, turn),
        show=lambda turn: (
            view.controller.replay_position(turn, reel.turns)
            if view.controller and turn < reel.turns
            else "End"
        ),
    )
    speeds = [
        option(f"{each}×", str(each), speed, lambda name: setattr(view.controller, "pace", int(name)))
        for each in _SPEEDS
    ]
    return el(
        "div",
        "panel dock replay",
        icon_button("Previous turn", lambda: step_turn(view, -1), icon="skip-back", data_repeats=True),
        rebuilt(pause, running, lambda: icon("pause") if running() else icon("play")),
        icon_button("Next turn", lambda: step_turn(view, 1), icon="skip-forward", data_repeats=True),
        place,
        el("div", "segments", speeds, role="group", aria_label="Speed"),
        button("Leave the replay", view.come_back, "soft"),
        role="group",
        aria_label="Replay",
    )


def link_board(view: MatchView[Any, Any], portrait: Child) -> Js:
    controller = view.controller
    assert controller
    name = controller.record.seats[controller.game.turn].name
    return el(
        "section",
        "panel dock post",
        portrait,
        el(
            "div",
            "",
            el("h2", "", f"It is {name}’s turn"),
            el("p", "note", "Send the link, and open the one that comes back."),
            button(f"Play {name} here", lambda: _ask_to_change_seats(view, controller, name), "change-seats"),
        ),
        send_button(view),
        aria_label="Play by link",
    )


def _ask_to_change_seats(view: MatchView[Any, Any], controller: GameController[Any], name: str) -> None:
    app = view.app

    def change() -> None:
        app.dialog.close()
        # Another tab may have moved the game on while the dialog was open.
        if view.controller is controller:
            controller.change_seats()
            lines = ["Undo gives the seat back, until you make a move."]
            back = button("Go back", view.undo, "soft", hidden=lambda: not controller.can_restore_seats)
            app.notices.report(f"You are {name} now", lines, back)

    answers = button("Keep my seat", app.dialog.close, "primary"), button("Change seats", change, "soft")
    about = f"You take {name}’s seat, and your own is then played by link."
    app.dialog.show(f"Play {name} here?", el("p", "", about), el("div", "pair", answers))


def send_button(view: MatchView[Any, Any]) -> Js:
    return button("Copy your link", view.app.share, "primary", icon="link")


def _turn(view: MatchView[Any, Any]) -> int:
    if view.seeking_to is not None and view.app.jobs.current:
        return view.seeking_to
    return int(view.controller.game.turns) if view.controller else 0
