"""Buttons, and the control that goes with each kind of parameter."""

from collections.abc import Callable
from typing import Any, Literal

from earthworks.browser import dom
from earthworks.browser.bridge import Js
from earthworks.browser.dom import Child, el
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ChoiceParam, ColourParam, FloatParam, IntParam, Param

Read = Callable[[], Any]
Write = Callable[[Any, object], object]
"""Takes a value, and an object that stays the same for the length of one drag."""
_MOST_SEGMENTS, _MOST_LETTERS = 4, 22
_MOST_STOPS = 500
"""A slider with more could not be set to an exact number."""


def button(
    label: Child, action: Callable[[], object], classes: str = "", icon: str = "", **attributes: Any
) -> Js:
    """Build a button. It ignores a quick second press, unless it is given `data_repeats=True`."""
    parts = dom.icon(icon) if icon else None, el("span", "", label) if label else None
    return el("button", classes, parts, type="button", on_click=lambda _: action(), **attributes)


def described_button(
    label: str,
    about: Child,
    action: Callable[[], object],
    icon: str = "",
    classes: str = "",
    **attributes: Any,
) -> Js:
    """Build a button with a line of description under its label.

    That line is not part of its name, so a screen reader or a voice needs only the label.
    """
    words = el("b", "", label), el("small", "description", data_text=about, aria_hidden=True)
    return button(words, action, classes, icon, aria_description=about, **attributes)


def icon_button(label: str, action: Callable[[], object], icon: str, keys: str = "", **attributes: Any) -> Js:
    """Build a square button that shows only an icon, and has its label and `keys` as a tip."""
    tip = f"{label} ({keys})" if keys else label
    return button(None, action, "square", icon, aria_label=label, data_tip=tip, **attributes)


def labelled(label: str, field: Js) -> Js:
    """Put a label over a text field or a drop-down list."""
    return el("label", "field", el("span", "", label), field)


def control(param: Param, read: Read, write: Write) -> Js:
    """Build the control that suits a parameter's type and range."""
    if isinstance(param, BoolParam):
        return switch(param.label, read, lambda value: write(value, None))
    if isinstance(param, ChoiceParam):
        return choice(param, read, lambda value: write(value, None))
    if isinstance(param, ColourParam):
        return swatch(param, read, write)

    def shown() -> str:
        return value if isinstance(value := read(), str) else f"{value:.10g}{param.unit}"

    if isinstance(param, FloatParam) or (param.high - param.low) / param.step > _MOST_STOPS:
        return number_field(param, shown, lambda value: write(value, None))
    if param.high - param.low < _MOST_SEGMENTS:
        steps = {str(step): f"{step}{param.unit}" for step in range(param.low, param.high + 1)}
        return choice(
            ChoiceParam(param.name, param.label, "", steps), read, lambda value: write(int(value), None)
        )
    return slider(param, read, write)


def slider(
    param: IntParam,
    read: Read,
    write: Write,
    track: Read | None = None,
    show: Callable[[int], str] | None = None,
) -> Js:
    """Build a labelled slider.

    `track` gives a CSS image to show in place of the filled bar, and `show` puts the value in words.
    """

    def paint() -> dict[str, str]:
        share = 100 * (read() - param.low) / max(1, param.high - param.low)
        return {"--track": track()} if track else {"--filled": f"{share:.1f}%"}

    handle = el(
        "input",
        "tinted" if track else "",
        type="range",
        aria_label=param.label,
        min=param.low,
        max=param.high,
        step=param.step,
        value=read,
        style=paint,
        **_Drag(read, lambda text, gesture: write(int(text), gesture)).handlers,
    )
    value = el("b", "", lambda: show(read()) if show else f"{read()}{param.unit}")
    return el("label", "slider", el("span", "", param.label), value, handle)


def swatch(param: ColourParam, read: Read, write: Write) -> Js:
    """Build a labelled colour picker."""
    well = el(
        "input", type="color", aria_label=f"{param.label} colour", value=read, **_Drag(read, write).handlers
    )
    return el("label", "swatch", well, el("span", "", param.label))


class _Drag:
    """The event handlers that write an input's value during a drag.

    A finger that lands on a slider may mean to scroll its panel, so its first value waits for a second one.
    """

    def __init__(self, read: Read, write: Write) -> None:
        self._read, self._write, self._gesture = read, write, object()
        self._finger: Literal["", "landed", "waiting", "scrolling"] = ""
        """The state of a touch, or empty if there is none."""
        self.handlers: dict[str, Any] = {
            "on_pointerdown": self._pressed,
            "on_input": self._moved,
            "on_change": self._ended,
            "on_pointercancel": self._scrolled,
        }

    def _pressed(self, event: Js) -> None:
        self._finger = "landed" if event.pointerType == "touch" else ""

    def _moved(self, event: Js) -> None:
        if self._finger == "landed" and event.target.type == "range":
            self._finger = "waiting"
        elif self._finger != "scrolling":
            self._finger = ""
            self._write(event.target.value, self._gesture)

    def _ended(self, event: Js) -> None:
        if self._finger == "waiting":
            self._write(event.target.value, self._gesture)
        elif self._finger == "scrolling":
            event.target.value = str(self._read())
        self._finger, self._gesture = "", object()

    def _scrolled(self, event: Js) -> None:
        if self._finger == "waiting":
            self._finger, event.target.value = "scrolling", str(self._read())


def switch(label: str, read: Read, write: Callable[[bool], object], **attributes: Any) -> Js:
    return button(
        label,
        lambda: write(not read()),
        "switch",
        role="switch",
        aria_checked=lambda: bool(read()),
        **attributes,
    )


def choice(param: ChoiceParam, read: Read, write: Callable[[str], object]) -> Js:
    """Build a row of buttons for a few short options, or else a drop-down list."""
    if len(param.options) > _MOST_SEGMENTS or len("".join(param.options.values())) > _MOST_LETTERS:
        return el("label", "row", el("span", "", param.label), select(param, read, write))
    segments = [option(label, name, read, write) for name, label in param.options.items()]
    group = el("div", "segments", segments, role="group", aria_label=param.label)
    return el("div", "row", el("span", "", param.label), group)


def option(label: Child, name: str, read: Read, write: Callable[[str], object], **attributes: Any) -> Js:
    """Build one of a group of buttons, which is pressed while `read` gives its name."""
    return button(label, lambda: write(name), aria_pressed=lambda: str(read()) == name, **attributes)


def select(param: ChoiceParam, read: Read, write: Callable[[str], object]) -> Js:
    entries = [el("option", "", label, value=name) for name, label in param.options.items()]
    return el(
        "select",
        "",
        entries,
        aria_label=param.label,
        value=read,
        on_change=lambda event: write(event.target.value),
    )


def text_field(label: str, read: Read, write: Callable[[str], object], **attributes: Any) -> Js:
    """Build a text input that writes on Enter or on losing the focus, and reverts on Esc."""

    def commit(event: Js) -> None:
        try:
            write(event.target.value)
        finally:
            event.target.value = str(read())

    def leave_on_enter(event: Js) -> None:
        if event.key == "Escape":
            event.preventDefault()  # or it would close the dialog too
            event.target.value = str(read())
        if event.key in ("Enter", "Escape"):
            event.target.blur()

    return el(
        "input",
        type="text",
        aria_label=label,
        autocomplete="off",
        spellcheck="false",
        value=read,
        on_change=commit,
        on_keydown=leave_on_enter,
        **attributes,
    )


def number_field(param: IntParam | FloatParam, read: Read, write: Callable[[Any], object]) -> Js:
    """Build a text input that accepts only the numbers that a parameter allows."""

    def check(text: str) -> None:
        if (number := param.read(text)) is None:
            raise UserError(f"{param.label} must be {param.allowed}.")
        write(number)

    inputmode = "numeric" if isinstance(param, IntParam) else "text"
    return labelled(param.label, text_field(param.label, read, check, inputmode=inputmode))
