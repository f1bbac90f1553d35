"""Reads the custom properties of any part of a map."""

from earthworks.core.errors import UserError
from earthworks.formats.tilemaps.tiled.nodes import Node, child, children
from earthworks.land.properties import Properties, Property, checked_property

PROPERTY_KEYS = "properties", "propertytypes"
SOLID = Property("solid", "bool", True)
SOLID_NAMES = "solid", "collides", "collide", "collision", "collidable", "blocked"
"""The properties by which maps say that something blocks the way."""
_TYPES = {bool: "bool", int: "int", float: "float", str: "string", dict: "class", list: "list"}


def properties_in(node: Node) -> Properties:
    """Read a node's properties, which Tiled's JSON held as a mapping before version 1.2."""
    if not (stated := node.get("properties")):
        return ()
    if isinstance(stated, dict):
        types = child(node, "propertytypes")
        return tuple(
            _property({"name": name, "type": types.get(name), "value": stated[name]}) for name in stated
        )
    return tuple(map(_property, children(node, "properties")))


def says_solid(properties: Properties) -> bool:
    return any(each.name.lower() in SOLID_NAMES and each.value in (True, "true") for each in properties)


def without_solid(properties: Properties) -> Properties:
    """Drop the property that an export writes for whatever is solid, so that the two cannot disagree."""
    return tuple(each for each in properties if each != SOLID)


def _property(node: Node) -> Property:
    """Read one property. A value that is not of its stated type is kept, with the type that it has."""
    name, value, custom = node.get("name", ""), node.get("value"), node.get("propertytype") or ""
    value = "" if value is None else value
    if node.get("type") in ("int", "object") and isinstance(value, float) and value.is_integer():
        value = int(value)
    try:
        return checked_property(name, node.get("type"), value, custom)
    except UserError:
        return checked_property(name, _TYPES.get(type(value)), value, custom)
