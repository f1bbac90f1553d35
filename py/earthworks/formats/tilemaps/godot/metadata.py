"""Turns the user's properties into Godot's values and metadata."""

from earthworks.formats.tilemaps.godot.scene_text import Literal, construct, identifier
from earthworks.land.names import distinct_name
from earthworks.land.properties import Properties, Property
from earthworks.land.stack.layers import argb_of


def colour(text: object, opacity: float = 1) -> Literal:
    """Convert one of Tiled's colours. Anything else is white."""
    alpha, *rgb = (part / 255 for part in argb_of(text) or b"\xff" * 4)
    return construct("Color", *rgb, alpha * opacity)


def value_of(each: Property) -> object:
    if each.type == "color":
        return colour(each.value, bool(each.value))
    return float(each.value) if each.type == "float" else each.value


def property_values(properties: Properties) -> dict[str, object]:
    """List the values of some properties by name, without the marks that baking adds."""
    return {each.name: value_of(each) for each in properties if not each.name.startswith("earthworks-")}


def metadata(properties: Properties, **known: object) -> dict[str, object]:
    """Make a node's metadata of the `known` values that are set, and of some properties.

    If a property cannot keep its name, the dictionary `properties` has them all under their true names.
    """
    values, found = property_values(properties), {name: value for name, value in known.items() if value}
    renamed = [name for name in values if name != identifier(name) or name in found]
    found |= {name: value for name, value in values.items() if name not in renamed}
    for name, value in [
        *((name, values[name]) for name in renamed),
        *[("properties", values)] * bool(renamed),
    ]:
        found[distinct_name(identifier(name), found, "_")] = value
    return {f"metadata/{name}": value for name, value in found.items()}
