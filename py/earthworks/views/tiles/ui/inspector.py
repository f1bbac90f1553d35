"""The fields of the selected objects, or what can be done with a selected decoration."""

from collections.abc import Callable
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, labelled, number_field, switch, text_field
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.core.params import FloatParam
from earthworks.land.model import LARGEST
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.objects import MapObject
from earthworks.views.tiles.objects.commands import ObjectCommands
from earthworks.views.tiles.objects.reshaping import SMALLEST, resized
from earthworks.views.tiles.ui.properties import properties_editor

_LARGEST_PICTURE = 64  # cells


def inspector(objects: ObjectCommands) -> Js:
    def subject() -> object:
        selected = objects.selected
        return objects.decoration or [(each.item.id, each.item.shape) for each in selected[:2]]

    def build() -> Child:
        if decoration := objects.decoration:
            return _decoration(objects, decoration)
        return _fields(objects) if objects.selected else None

    return rebuilt(el("div", "inspector", role="group", aria_label="Selection"), subject, build)


def _label(item: MapObject) -> str:
    return prop.label if (prop := PROPS.get(item.sprite)) else item.shape.capitalize()


def _decoration(objects: ObjectCommands, item: MapObject) -> Child:
    return (
        el("b", "", _label(item)),
        el("p", "note", "A scattered decoration. If you keep it, it stays when the others change."),
        el(
            "div",
            "pair",
            button("Keep", objects.keep, "soft", icon="pin"),
            button("Remove", objects.delete, "soft", icon="trash-2"),
        ),
    )


def _fields(objects: ObjectCommands) -> Child:
    first, alone = objects.selected[0].item, len(objects.selected) == 1

    def shared(field: str) -> Any:
        """Return the value that all have, or else None."""
        values = [getattr(each.item, field) for each in objects.selected]
        return values[0] if values and values.count(values[0]) == len(values) else None

    def writer(field: str) -> Callable[[Any], None]:
        return lambda value: objects.update(lambda item: item._replace(**{field: value}))

    def text(label: str, field: str) -> Js:
        entry = text_field(
            f"Object {field}",
            lambda: shared(field) or "",
            writer(field),
            placeholder=lambda: "Mixed" if shared(field) is None else "",
        )
        return labelled(label, entry)

    def number(field: str, low: float, high: float, write: Callable[[float], object]) -> Js:
        param = FloatParam(field, field.capitalize(), low, low, high)
        return number_field(param, lambda: f"{round(shared(field) or 0, 3):.10g}", write)

    def resize(axis: int, length: float) -> None:
        objects.update(lambda item: resized(item, axis, length))

    def numbers() -> list[Js]:
        fields = [number(field, -LARGEST, 2 * LARGEST, writer(field)) for field in "xy"]
        if first.shape not in ("point", "polygon", "polyline"):
            most = _LARGEST_PICTURE if first.shape in ("sprite", "tile") else LARGEST
            fields += [
                number(side, SMALLEST, most, partial(resize, axis))
                for axis, side in enumerate(("width", "height"))
            ]
        return fields

    title = el("b", "", lambda: _label(first) if alone else f"{len(objects.selected):,} objects")
    properties = properties_editor(lambda: shared("properties") or (), writer("properties"))
    return (
        el("div", "row", title, switch("Solid", lambda: shared("solid"), writer("solid"))),
        el("div", "two-columns", text("Name", "name"), text("Type", "type")),
        el("div", "numbers", numbers()) if alone else None,
        el("div", "", properties, hidden=lambda: shared("properties") is None),
    )
