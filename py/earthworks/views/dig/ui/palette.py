"""The palette over the world, with its keys, its help and the options that go with its choice."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option, slider, switch
from earthworks.browser.dom import Child, el, fill_later, rebuilt, watch
from earthworks.browser.keys import Shortcut
from earthworks.core.colour import css
from earthworks.core.params import IntParam
from earthworks.ground.edit.building import is_available, strata
from earthworks.views.dig.palette import EARTH, PALETTE, ROCK, STRATUM, Entry
from earthworks.views.dig.palette_editor import PaletteEditor
from earthworks.views.dig.ui.swatches import swatch
from earthworks.views.shared.ui.editor_controls import outline_switch, reveal
from earthworks.views.shared.ui.view import Topic

_KEYS = {**{entry: str(digit) for digit, entry in enumerate(PALETTE[:9], 1)}, ROCK: "k"}
_TURF_ON_TOP = "Earth that you build gets turf on top."
PALETTE_GUIDE = (
    Topic(
        "Palette",
        "Chooses what Build pours or lays: water, lava, sand, fire, wood and more.",
        icon="droplets",
        key="Q",
    ),
    Topic(
        "Rock", "Drag to lay rock that nothing can break. It is in the palette.", icon="brick-wall", key="K"
    ),
)


def palette_button(
    label: str,
    picture: Child,
    tip: str,
    choose: Callable[[], object],
    chosen: Callable[[], bool],
    **attributes: Any,
) -> Js:
    """Build one button of a palette: a picture over a name, with a tip."""
    face = el("span", "picture", picture, aria_hidden=True), el("span", "name", label)
    return button(
        face, choose, aria_label=label, aria_pressed=chosen, data_tip=tip, data_repeats=True, **attributes
    )


def palette(label: str, buttons: Iterable[Js], **attributes: Any) -> Js:
    """Build a row of `palette_button`s along the top of the stage."""
    row = el("div", "panel", list(buttons), role="group", aria_label=label)
    return el("div", "palette", row, **attributes)


def material_palette(editor: PaletteEditor, **attributes: Any) -> Js:
    def colours() -> object:
        ground = editor.document.world
        return ground.style, len(ground.curves), ground.materials.tobytes()

    def entry_button(entry: Entry) -> Js:
        key = f" ({_KEYS[entry].upper()})" if entry in _KEYS else ""
        return palette_button(
            entry.label,
            None,
            f"{entry.label}{key}: {entry.help}",
            partial(editor.choose_entry, entry),
            lambda: editor.entry is entry,
            aria_description=entry.help,
        )

    def draw(_colours: object) -> None:
        ground = editor.document.world
        for entry, each in zip(PALETTE, buttons, strict=True):
            fill_later(each.querySelector(".picture"), partial(swatch, entry, ground))
            each.classList.toggle(
                "unavailable", bool(entry.material and not is_available(ground, entry.material))
            )

    buttons = [entry_button(entry) for entry in PALETTE]
    element = palette("Materials", buttons, **attributes)
    watch(element, colours, draw)
    watch(
        element, lambda: editor.entry, lambda entry: reveal(buttons[PALETTE.index(entry)]) if entry else None
    )
    return element


def palette_shortcuts(editor: PaletteEditor) -> list[Shortcut]:
    return [
        *(Shortcut((key,), "", partial(editor.choose_entry, entry)) for entry, key in _KEYS.items()),
        Shortcut(("q",), "Next material, or 1 to 9 to choose one", editor.next_entry, repeats=True),
        Shortcut(("shift+q",), "Previous material", partial(editor.next_entry, -1), repeats=True),
    ]


def palette_options(editor: PaletteEditor) -> Child:
    """Build the controls that the tool has for its shape and for the palette's choice."""
    state = editor.tool_state
    if not editor.paints:
        return None

    def mode() -> str:
        return "Dig" if state.digs else "Build"

    def set_mode(name: str) -> None:
        state.digs = name == "Dig"

    def stratum_count() -> int:
        return len(strata(editor.document.world)) if editor.entry is STRATUM else 0

    modes = editor.draws_shapes and [
        option(name, name, mode, set_mode, aria_label=f"{name} the shape") for name in ("Dig", "Build")
    ]
    turf = switch(
        "Turf on top",
        lambda: state.turf_on_top,
        partial(setattr, state, "turf_on_top"),
        data_tip=_TURF_ON_TOP,
        hidden=lambda: editor.entry not in (EARTH, STRATUM),
    )
    return (
        modes and el("div", "segments", modes, role="group", aria_label="The shape"),
        outline_switch(editor),
        rebuilt(el("div", "stratum"), stratum_count, lambda: _stratum_slider(editor, stratum_count())),
        turf,
    )


def _stratum_slider(editor: PaletteEditor, count: int) -> Child:
    state = editor.tool_state

    def track() -> str:
        ground = editor.document.world
        colours = [css(tuple(row)) for row in ground.materials[strata(ground), :3].tolist()]
        stops = (f"{colour} 0 {100 * (place + 1) / count:.1f}%" for place, colour in enumerate(colours))
        return f"linear-gradient(90deg, {', '.join(stops)})"

    if count < 2:
        return None
    return slider(
        IntParam("stratum", "Stratum", 1, 1, count),
        lambda: min(state.stratum + 1, count),
        lambda value, _: setattr(state, "stratum", value - 1),
        track,
    )
