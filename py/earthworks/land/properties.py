"""The user's own typed values on a kind, a layer, an object or a map, with Tiled's types."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from earthworks.core.errors import UserError

COMPOUND = "class", "list"
"""The types whose values hold other values."""
TYPES = ("string", "int", "float", "bool", "color", "file", "object", *COMPOUND)

Extra = Mapping[str, Any]
"""What a Tiled file said of something beyond what we model, in the form of its JSON, to be written back."""
NO_EXTRA: Extra = {}


class Property(NamedTuple):
    """A named value. A colour is text, as `#aarrggbb`."""

    name: str
    type: str
    value: Any
    custom_type: str = ""
    """The name of its enum or class in a Tiled project."""


Properties = tuple[Property, ...]
_PYTHON_TYPES: dict[str, type | tuple[type, ...]] = {
    "bool": bool,
    "int": int,
    "float": (float, int),
    "string": str,
    "class": dict,
    "list": list,
    "color": str,
    "file": str,
    "object": int,
}


def property_of(name: str, value: object) -> Property:
    """Make a property whose type follows from a Python value."""
    for type_name in TYPES[3], *TYPES[:3]:
        if isinstance(value, _PYTHON_TYPES[type_name]):
            return checked_property(name, type_name, value)
    raise UserError(
        f"The property {name!r} must be a text, a number, True or False, not {str(value)[:40]!r}."
    )


def checked_property(name: object, type_name: object, value: object, custom_type: object = "") -> Property:
    """Make a property, or raise `UserError` if its value is not of its type."""
    if not (isinstance(type_name, str) and type_name in TYPES):
        raise UserError(f"the property {str(name)[:40]!r} has the unknown type {str(type_name)[:20]!r}.")
    is_finite = not isinstance(value, float) or value - value == 0
    if not (isinstance(value, _PYTHON_TYPES[type_name]) and is_finite):
        raise UserError(f"the property {str(name)[:40]!r} is no {type_name}: {str(value)[:40]!r}.")
    return Property(str(name), type_name, value, str(custom_type))


def properties_in(stored: Iterable[Any]) -> Properties:
    """Read properties from their JSON, which is a list of their fields for each."""
    return tuple(checked_property(*fields) for fields in stored)
