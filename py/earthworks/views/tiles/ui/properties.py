"""The control that edits the typed properties of an object, a kind or a layer."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, select, switch, text_field
from earthworks.browser.dom import el, rebuilt, refresh, watch
from earthworks.core.params import ChoiceParam
from earthworks.land.properties import COMPOUND, Properties, Property
from earthworks.views.tiles import property_edits as edits

_TYPE = ChoiceParam("type", "Property type", "string", edits.TYPE_LABELS)
_GONE = Property("", "string", "")


def properties_editor(read: Callable[[], Properties], write: Callable[[Properties], object]) -> Js:
    """Build a row for each property, and a button that adds one. Each change is one call of `write`."""
    wants_focus = False

    def add() -> None:
        nonlocal wants_focus
        wants_focus = True
        write(edits.added(read()))
        refresh()  # now, or letters typed before the next frame would act as shortcuts

    def focus_new_row(_count: int) -> None:
        nonlocal wants_focus
        if wants_focus and rows.lastElementChild:
            wants_focus, name = False, rows.lastElementChild.firstElementChild
            name.focus()
            name.select()

    rows = rebuilt(
        el("div", "property-rows"),
        lambda: len(read()),
        lambda: [_row(index, read, write) for index in range(len(read()))],
    )
    watch(rows, lambda: len(read()), focus_new_row)
    more = button("Add a property", add, "soft", icon="plus")
    return el("div", "properties", rows, more, role="group", aria_label="Properties")


def _row(index: int, read: Callable[[], Properties], write: Callable[[Properties], object]) -> Js:
    def own() -> Property:
        return read()[index] if index < len(read()) else _GONE

    def changer(change: Callable[[Properties, int, str], Properties]) -> Callable[[str], object]:
        return lambda text: index < len(read()) and write(change(read(), index, text))

    set_value = changer(edits.with_value)

    def value() -> Js:
        if own().type == "bool":
            return switch("", lambda: own().value, lambda on: set_value(str(on)), aria_label="Property value")
        if own().type == "color":
            return el(
                "input",
                type="color",
                aria_label="Property value",
                value=lambda: "#" + str(own().value)[1:][-6:].rjust(6, "0"),
                on_change=lambda event: set_value(
                    str(own().value)[:-6][:3].ljust(1, "#") + event.target.value[1:]
                ),
            )
        return text_field(
            "Property value",
            lambda: edits.text_of(own()),
            set_value,
            # A field of one line would lose the line breaks.
            readonly=lambda: own().type in COMPOUND or "\n" in edits.text_of(own()),
        )

    def type_name() -> Js:
        if own().type in COMPOUND:
            return el("span", "note", lambda: own().custom_type or own().type.capitalize())
        return select(_TYPE, lambda: own().type, changer(edits.retyped))

    return el(
        "div",
        "property",
        text_field("Property name", lambda: own().name, changer(edits.renamed)),
        rebuilt(el("div"), lambda: own().type in COMPOUND, type_name),
        rebuilt(el("div"), lambda: own().type, value),
        button(
            None,
            lambda: write(edits.removed(read(), index)),
            icon="x",
            aria_label=lambda: f"Remove {own().name}",
        ),
    )
