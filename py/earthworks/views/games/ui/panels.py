"""Panels that every game has: the replay's bar, the speed buttons, and the wait for a link."""

from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button, option, slider
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.core.params import IntParam
from earthworks.turns.controller import FAST, GameController
from earthworks.views.games.ui.view import GameView

_SPEEDS = 1, 2, FAST


def overlays(view: GameView[Any, Any]) -> Child:
    """Build the containers that show the replay's bar and the current screen."""
    return (
        rebuilt(el("div"), lambda: view.playing and view.replay, lambda: view.playing and replay_bar(view)),
        rebuilt(el("div"), lambda: view.screen_key, view.build_screen),
    )


def replay_button(view: GameView[Any, Any], controller: GameController[Any], **attributes: Any) -> Js:
    attributes["disabled"] = lambda: not controller.game.turns
    return icon_button("Watch the replay", view.start_replay, icon="film", **attributes)


def fast_forward_button(controller: GameController[Any]) -> Js:
    return icon_button(
        "Fast-forward",
        controller.toggle_fast_forward,
        icon="fast-forward",
        keys="F",
        aria_pressed=lambda: controller.fast,
    )


def replay_bar(view: GameView[Any, Any]) -> Js:
    """Build the controls that pause, wind and leave the replay, or None if none is being watched."""
    replay = view.replay
    if replay is None:
        return None

    def running() -> bool:
        controller = view.controller
        return bool(
            controller and controller.speed and (controller.command_source or not controller.game.at_rest)
        )

    def speed() -> int:
        return int(view.controller.speed) if view.controller else 0

    pause = button(
        None,
        view.toggle_pause,
        "square primary",
        aria_label=lambda: "Pause" if running() else "Play",
        data_repeats=True,
    )
    place = slider(
        IntParam("turn", "Turn", 0, 0, replay.turns),
        lambda: view.shown_turn,
        lambda turn, _: view.seek(replay, turn),
        show=lambda turn: (
            view.controller.replay_position(turn, replay.turns)
            if view.controller and turn < replay.turns
            else "End"
        ),
    )
    speeds = [
        option(f"{each}×", str(each), speed, lambda name: setattr(view.controller, "speed", int(name)))
        for each in _SPEEDS
    ]
    return el(
        "div",
        "panel dock replay",
        icon_button("Previous turn", lambda: view.step_turn(-1), icon="skip-back", data_repeats=True),
        rebuilt(pause, running, lambda: icon("pause") if running() else icon("play")),
        icon_button("Next turn", lambda: view.step_turn(1), icon="skip-forward", data_repeats=True),
        place,
        el("div", "segments", speeds, role="group", aria_label="Speed"),
        button("Leave the replay", view.return_to_world, "soft"),
        role="group",
        aria_label="Replay",
    )


def link_screen(view: GameView[Any, Any], portrait: Child) -> Js:
    """Build the screen that shows during a friend's turn, with the link to send them."""
    controller = view.controller
    assert controller
    name = controller.record.seats[controller.game.turn].name
    return el(
        "section",
        "panel dock link-turn",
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


def _ask_to_change_seats(view: GameView[Any, Any], controller: GameController[Any], name: str) -> None:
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


def send_button(view: GameView[Any, Any]) -> Js:
    return button("Copy your link", view.app.share, "primary", icon="link")
