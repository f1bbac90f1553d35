"""The panels of the play screen: the score, the buttons, and the result of a win or a loss."""

from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import Child, el, fill, icon, rebuilt
from earthworks.core.rect import Point
from earthworks.views.puzzles.controller import PlayController
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.strokes import Tool
from earthworks.views.puzzles.ui import art
from earthworks.views.puzzles.ui.play_mode import Action, PlayMode, Result

_PAR_MARK = 0.75
"""Where par lies along the meter."""


class Hud:
    """Builds the panels for one puzzle at a time."""

    def __init__(self, controller: PlayController) -> None:
        self._controller = controller
        self.element = el("div", "puzzle-hud")
        self.result: Result | None = None

    def build(self, mode: PlayMode) -> None:
        controller = self._controller
        self.result = None
        self._slots = [
            el("span", "slot", art.gem(), art.gem(), data_filled=partial(self._has_gems, count))
            for count in range(1, len(controller.puzzle.gems) + 1)
        ]
        ending = rebuilt(
            el("div", "ending"), lambda: (self.result, controller.loss), partial(self._ending, mode)
        )
        fill(self.element, self._score(mode), self._buttons(mode), ending)

    def fly_in(self, place: int, start: Point) -> None:
        """Have a gem fly from a point of the stage to its place in the count."""
        slot = self._slots[place]
        stage, end = self.element.getBoundingClientRect(), slot.getBoundingClientRect()
        slot.style.setProperty("--across", f"{stage.left + start[0] - end.left - end.width / 2:.0f}px")
        slot.style.setProperty("--down", f"{stage.top + start[1] - end.top - end.height / 2:.0f}px")

    def _has_gems(self, count: int) -> bool:
        return len(self._controller.attempt.tally.gems) >= count

    def _score(self, mode: PlayMode) -> Js:
        attempt = self._controller.attempt
        puzzle = attempt.puzzle

        def filled() -> dict[str, str]:
            return {"--filled": f"{min(attempt.dug / puzzle.par * _PAR_MARK, 1):.3f}"}

        meter = el(
            "div",
            "meter",
            icon("shovel"),
            el("b", "", lambda: f"{attempt.dug}{'' if puzzle.par else ' dug'}"),
            el("small", "", puzzle.par and f"par {puzzle.par}"),
            puzzle.par and el("span", "track", el("i"), style=filled),
            role="img",
            aria_label=lambda: _dug_in_words(attempt),
            data_over=lambda: 0 < puzzle.par < attempt.dug,
        )
        return el(
            "div",
            "panel score",
            el("header", "", el("small", "", mode.caption), el("h2", "", mode.title or puzzle.name)),
            el("div", "slots", self._slots, role="img", aria_label=lambda: _gems_in_words(attempt)),
            meter,
        )

    def _buttons(self, mode: PlayMode) -> Js:
        controller = self._controller

        def tool(name: Tool, action: Action, *extra: Child) -> Js:
            made = _round(action, aria_pressed=lambda: controller.tool == name)
            made.append(*extra)
            return made

        builds = controller.puzzle.earth and not controller.replaying
        tools = builds and (
            tool("dig", Action("Dig", partial(controller.choose, "dig"), icon="shovel", key="d")),
            tool(
                "build",
                Action("Build", partial(controller.choose, "build"), icon="brick-wall", key="b"),
                el("b", "badge", lambda: str(controller.attempt.earth_left), aria_hidden=True),
            ),
        )
        return el(
            "div",
            "play-buttons",
            el(
                "div",
                "group",
                _round(mode.leave),
                _round(Action("Retry", controller.retry, icon="rotate-ccw", key="r"), data_repeats=True),
                _round(
                    Action("Undo", controller.undo, icon="undo-2", key="z"),
                    aria_label="Undo stroke",
                    disabled=lambda: not controller.can_undo,
                    hidden=controller.replaying,
                    data_repeats=True,
                ),
                _round(
                    Action("Fast", controller.toggle_fast, icon="fast-forward", key="f"),
                    aria_pressed=lambda: controller.fast,
                ),
            ),
            el(
                "div",
                "group",
                tools,
                [_round(action) for action in mode.more],
                _round(
                    Action("Hint", controller.toggle_hint, icon="lightbulb", key="h"),
                    "hint-button",
                    hidden=lambda: not controller.offers_hint,
                    aria_pressed=lambda: controller.ghost is not None,
                ),
            ),
        )

    def _ending(self, mode: PlayMode) -> Child:
        controller = self._controller
        if self.result:
            return self._win(self.result, mode.leave)
        if not controller.loss:
            return None
        actions = (
            button("Undo", controller.undo, "soft", icon="undo-2", hidden=controller.replaying),
            button("Retry", controller.retry, "primary", icon="rotate-ccw"),
            button(
                "Hint",
                controller.toggle_hint,
                "soft",
                icon="lightbulb",
                hidden=lambda: not controller.offers_hint,
            ),
        )
        return el(
            "section",
            "panel lost",
            el("h2", "", controller.loss),
            el("div", "pair", actions),
            aria_label="Lost",
        )

    def _win(self, result: Result, leave: Action) -> Js:
        attempt = self._controller.attempt
        puzzle, (main, *others) = attempt.puzzle, result.actions
        gems = [art.gem(data_missed=index >= len(attempt.tally.gems)) for index in range(len(puzzle.gems))]
        met = attempt.dug <= puzzle.par or not puzzle.solution
        par = el(
            "p",
            "par",
            el("span", "medal", icon("shovel"), data_missed=not met),
            el("b", "", f"{attempt.dug} dug"),
            f"{'within' if met else 'over'} par {puzzle.par}" if puzzle.par else None,
        )
        actions = (
            button(result.again, self._controller.retry, "soft", icon="rotate-ccw"),
            [button(each.label, each.run, "soft", each.icon) for each in others],
            button(main.label, main.run, "primary", main.icon),
        )
        # On a phone the result takes the place of the buttons, and so needs a way out of its own.
        can_leave = leave.label in (each.label for each in result.actions)
        return el(
            "section",
            "panel won",
            not can_leave and el("span", "leave", icon_button(leave.label, leave.run, leave.icon)),
            el("h2", "", result.headline),
            el("div", "haul", gems, role="img", aria_label=_gems_in_words(attempt)),
            par,
            el("div", "pair", actions),
            aria_label="Result",
        )


def score_in_words(attempt: Attempt) -> str:
    return f"{_gems_in_words(attempt)}. {_dug_in_words(attempt)}."


def _gems_in_words(attempt: Attempt) -> str:
    return f"{len(attempt.tally.gems)} of {len(attempt.puzzle.gems)} gems"


def _dug_in_words(attempt: Attempt) -> str:
    return f"{attempt.dug} dug" + (f", par {attempt.puzzle.par}" if attempt.puzzle.par else "")


def _round(action: Action, classes: str = "", **attributes: object) -> Js:
    keys = {"aria_keyshortcuts": action.key.upper(), "title": f"{action.label} ({action.key.upper()})"}
    return button(
        action.label,
        action.run,
        f"play-button {classes}",
        action.icon,
        **(keys if action.key else {}),
        **attributes,
    )
