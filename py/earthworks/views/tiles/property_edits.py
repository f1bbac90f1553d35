"""The changes that a user can make to a list of properties, from what they type."""

import json
import math
import re
from contextlib import suppress

from earthworks.core.errors import UserError
from earthworks.land.names import distinct_name
from earthworks.land.properties import COMPOUND, Properties, Property

TYPE_LABELS = {
    "string": "Text",
    "int": "Integer",
    "float": "Number",
    "bool": "Yes/no",
    "color": "Colour",
    "file": "File",
    "object": "Object",
}
"""The types that can be chosen and edited. A `class` from Tiled is kept as it came."""
_EMPTY = {"string": "", "int": 0, "float": 0.0, "bool": False, "color": "#ffffffff", "file": "", "object": 0}
_LARGEST_INT = 2**31 - 1  # as in Tiled


def text_of(each: Property) -> str:
    """Write a value as its field shows it."""
    if each.type in COMPOUND:
        return json.dumps(each.value, ensure_ascii=False)
    return str(each.value).lower() if each.type == "bool" else str(each.value)


def added(properties: Properties) -> Properties:
    """Add an empty text under a name that is free."""
    name = distinct_name("property", {each.name for each in properties}, "")
    return (*properties, Property(name, "string", ""))


def removed(properties: Properties, index: int) -> Properties:
    return properties[:index] + properties[index + 1 :]


def renamed(properties: Properties, index: int, name: str) -> Properties:
    if not (name := name.strip()):
        raise UserError("A property needs a name.")
    if any(each.name == name for each in removed(properties, index)):
        raise UserError(f"There is already a property called {name[:40]!r}.")
    return _with(properties, index, properties[index]._replace(name=name))


def retyped(properties: Properties, index: int, type_name: str) -> Properties:
    """Give a property another type. It keeps its value if that reads as one of the new type."""
    old, value = properties[index], _EMPTY[type_name]
    with suppress(UserError):
        value = _read(old.name, type_name, text_of(old))
    return _with(properties, index, Property(old.name, type_name, value))


def with_value(properties: Properties, index: int, text: str) -> Properties:
    """Set a value from what was typed. A text stays a text, whatever it looks like."""
    old = properties[index]
    return _with(properties, index, old._replace(value=_read(old.name, old.type, text)))


def _with(properties: Properties, index: int, new: Property) -> Properties:
    return (*properties[:index], new, *properties[index + 1 :])


def _read(name: str, type_name: str, text: str) -> object:
    if type_name in ("string", "file"):
        return text
    word = text.strip().lower()
    if type_name == "bool":
        return word in ("true", "yes", "1", "1.0")
    if type_name == "color":
        if not re.fullmatch(r"#([0-9a-f]{2}){3,4}", word):
            raise UserError(f"{name[:40]} must be a colour, such as #ff8800.")
        return "#" + word[1:].rjust(8, "f")
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if type_name == "float":
        if not math.isfinite(number):
            raise UserError(f"{name[:40]} must be a number, such as 2.5.")
        return number
    least = 0 if type_name == "object" else -_LARGEST_INT - 1
    if not (number.is_integer() and least <= number <= _LARGEST_INT):
        raise UserError(f"{name[:40]} must be a whole number from {least:,} to {_LARGEST_INT:,}.")
    return int(number)
