"""The editor's own controls: the steps of making a puzzle, and the options of its tools."""

from collections.abc import Callable
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button, slider
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.browser.touch import for_this_device
from earthworks.views.dig.palette import PALETTE
from earthworks.views.puzzles.making.editor import EARTH, THIRST, PuzzleEditor
from earthworks.views.puzzles.making.tools import GEM, LIMITS, SEEDLING
from earthworks.views.puzzles.making.water import ENDLESS_SUPPLY
from earthworks.views.puzzles.rules.puzzle import MOST_GEMS, Seedling
from earthworks.views.puzzles.ui.play_mode import Action

_WATER = next(entry for entry in PALETTE if entry.material and entry.material.waters)
_LOCKED = "Win a test, and you can share it."


def steps_panel(editor: PuzzleEditor, test: Action, share: Callable[[], object], leave: Action) -> Js:
    """Build the panel that says what the puzzle has and what comes next, with Test and Share."""

    def solved() -> bool:
        return bool(editor.puzzle.solution)

    def water() -> str:
        if editor.advice.step == "water" or not editor.advice.water:
            return "too little" if editor.advice.water else "none"
        return "plenty" if editor.advice.water >= ENDLESS_SUPPLY else f"{editor.advice.water:,} drops"

    def advice_text() -> str:
        if editor.advice.step == "seedling" and editor.tool is not SEEDLING:
            return "It needs a seedling. Choose that tool, and plant one."
        return editor.advice.text

    def step(
        label: str, picture: Js, choose: Callable[[], object], state: Callable[[], str], **attributes: Any
    ) -> Js:
        face = picture, el("b", "", label), el("small", "", state)
        return button(face, choose, "step", **attributes)

    steps = (
        step(
            "Water",
            icon("droplets"),
            partial(editor.choose_entry, _WATER),
            water,
            aria_pressed=lambda: editor.entry is _WATER,
            data_done=lambda: editor.advice.water > 0 and editor.advice.step != "water",
        ),
        step(
            "Seedlings",
            icon("sprout"),
            partial(editor.choose, SEEDLING),
            lambda: str(len(editor.puzzle.seedlings) or "none"),
            aria_pressed=lambda: editor.tool is SEEDLING,
            data_done=lambda: bool(editor.puzzle.seedlings),
        ),
        step(
            "Gems",
            icon("gem"),
            partial(editor.choose, GEM),
            lambda: f"{len(editor.puzzle.gems)} of {MOST_GEMS}",
            aria_pressed=lambda: editor.tool is GEM,
            data_done=lambda: bool(editor.puzzle.gems),
        ),
        step(
            "Limits",
            icon("crop"),
            partial(editor.choose, LIMITS),
            lambda: f"{editor.puzzle.earth} earth to build" if editor.puzzle.earth else "frame, no building",
            aria_pressed=lambda: editor.tool is LIMITS,
            data_done=True,
        ),
    )
    advice = el(
        "p",
        "advice",
        lambda: for_this_device(editor.refusal or advice_text()),
        role="status",
        data_problem=lambda: bool(editor.refusal or editor.advice.faulty),
    )
    back = icon_button(leave.label, leave.run, leave.icon)
    actions = (
        button(test.label, test.run, "primary test", test.icon, aria_keyshortcuts=test.key.upper()),
        button(
            "Share",
            share,
            "primary share",
            icon="link",
            aria_label="Share the puzzle",
            disabled=lambda: not solved(),
        ),
    )
    actions[0].append(el("kbd", "", test.key.upper(), aria_hidden=True))
    return el(
        "section",
        "panel steps",
        el("header", "", el("h2", "", "Make a puzzle"), back),
        el("div", "list", steps),
        advice,
        el("div", "pair", actions),
        el("p", "note", _LOCKED, hidden=solved),
        aria_label="Your puzzle",
        data_solved=solved,
    )


def item_options(editor: PuzzleEditor) -> Child:
    """Build the controls of the Seedling, Gem or Limits tool, whichever is chosen."""

    def thirst() -> int:
        return item.thirst if isinstance(item := editor.selected, Seedling) else THIRST.default

    def in_words(drops: int) -> str:
        water = editor.advice.water
        return f"{drops} of {water:,}" if 0 < water < ENDLESS_SUPPLY else f"{drops} drops"

    def build() -> Child:
        return editor.selected and (
            isinstance(editor.selected, Seedling)
            and slider(THIRST, thirst, editor.set_thirst, show=in_words),
            button("Remove", editor.remove_selected, "soft", icon="trash"),
        )

    if editor.tool is LIMITS:
        return slider(
            EARTH, lambda: editor.puzzle.earth, editor.set_earth, show=lambda earth: str(earth or "none")
        )
    if editor.tool in (SEEDLING, GEM):
        return rebuilt(el("div", "item-options"), lambda: type(editor.selected), build)
    return None
