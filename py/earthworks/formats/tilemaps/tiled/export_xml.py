"""Writes a map's nodes as Tiled's XML. A key that needs no rule here is an attribute or a child element."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.text import NOT_IN_XML
from earthworks.formats.tilemaps.tiled.export_nodes import Gids, Objects
from earthworks.formats.tilemaps.tiled.nodes import Node

_LISTS = {
    "properties": ("properties", "property"),
    "tilesets": ("", "tileset"),
    "terrains": ("terraintypes", "terrain"),
    "tiles": ("", "tile"),
    "animation": ("animation", "frame"),
    "wangsets": ("wangsets", "wangset"),
    "colors": ("", "wangcolor"),
    "wangtiles": ("", "wangtile"),
    "objects": ("", "object"),
    "layers": ("", ""),
}
"""For each list of nodes, the tag around them, if any, and their own."""
_LAST = "terrains", "tiles", "wangsets", "tilesets", "layers"
"""The children that refer to others, in the order in which a reader needs them."""
_LAYER_TAGS = "layer", "objectgroup", "imagelayer", "group"
_IMAGE = {"image": "source", "transparentcolor": "trans", "imagewidth": "width", "imageheight": "height"}
_UNSAID = {
    **{tag: {"x": 0, "y": 0, "opacity": 1, "visible": True, "draworder": "topdown"} for tag in _LAYER_TAGS},
    "object": {"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": True},
}
_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "\t\n\r"}
_ESCAPES |= {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord('"'): "&quot;"}
_LONGEST_ATTRIBUTE = 4 << 20
"""Parsers are slow with a longer one, or refuse it."""

_Piece = str | Gids | Objects


def serialize(root: Node) -> Work[bytes]:
    pieces = ['<?xml version="1.0" encoding="UTF-8"?>\n']
    for piece in _element("map", root, ""):
        if isinstance(piece, Gids):
            pieces.append((yield from piece.rows()))
        elif isinstance(piece, Objects):
            for nodes, done in piece.slices():
                pieces.append(
                    "".join([str(text) for node in nodes for text in _element("object", node, "  ")])
                )
                yield done
        else:
            pieces.append(piece)
            if len(pieces) % 256 == 0:
                yield 0
    return "".join(pieces).encode()


def _element(tag: str, node: Mapping[str, Any], indent: str) -> Iterator[_Piece]:
    """Yield the text of a node and of all that it holds."""
    attributes: Node = {}
    inside: list[Iterable[_Piece]] = []
    unsaid, deeper, text = _UNSAID.get(tag, {}), indent + " ", None
    if tag in ("property", "item"):
        node, text = _property(node)
    elif tag == "text":
        text = str(node.get("text", ""))
    for name in [*(name for name in node if name not in _LAST), *(name for name in _LAST if name in node)]:
        value = node[name]
        if name in _IMAGE:
            if name == "image" and value:
                image = {short: node[long] for long, short in _IMAGE.items() if long in node}
                image |= {"trans": str(image["trans"]).lstrip("#")} if "trans" in image else {}
                inside.append(_element("image", image, deeper))
        elif tag == "object" and name in ("point", "ellipse", "capsule"):
            inside += [[f"{deeper}<{name}/>\n"]] * bool(value)
        elif not isinstance(value, str | int | float):
            if name in ("wangid", "terrain") and isinstance(value, list):
                attributes[name] = ",".join("" if each == -1 else str(each) for each in value)
            else:
                inside.append(_children(name, value, deeper))
        elif unsaid.get(name) != value and not _is_implied(tag, name):
            attributes[name] = value
    start = f"{indent}<{tag}{_attributes(attributes)}"
    if text is not None:
        yield f"{start}>{_escaped(text)}</{tag}>\n"
    elif inside:
        yield from chain([start + ">\n"], *inside, [f"{indent}</{tag}>\n"])
    else:
        yield start + "/>\n"


def _is_implied(tag: str, name: str) -> bool:
    """Tell whether XML says something by its shape, which JSON needs a key for."""
    return (
        name in ("startx", "starty")
        or name == tag == "text"
        or (name == "type" and tag in ("map", *_LAYER_TAGS))
    )


def _children(name: str, value: Any, indent: str) -> Iterator[_Piece]:
    """Yield the elements for a value that is no attribute."""
    if isinstance(value, Gids):
        yield from (f'{indent}<data encoding="csv">', value, "</data>\n")
    elif isinstance(value, Objects):
        yield value
    elif isinstance(value, Mapping):
        yield from _element(name, value, indent) if _NAME.fullmatch(name) else ()
    elif isinstance(value, list | tuple):
        nodes = [each for each in value if isinstance(each, Mapping)]
        if name in ("polygon", "polyline"):
            points = " ".join(f"{point.get('x', 0)},{point.get('y', 0)}" for point in nodes)
            yield from _element(name, {"points": points}, indent)
        elif name == "chunks":
            yield f'{indent}<data encoding="csv">\n'
            for chunk in nodes:
                place = {side: chunk[side] for side in ("x", "y", "width", "height")}
                yield from (f"{indent} <chunk{_attributes(place)}>", chunk["data"], "</chunk>\n")
            yield f"{indent}</data>\n"
        elif nodes and _NAME.fullmatch(name):
            around, tag = _LISTS.get(name, ("", name))
            yield from [f"{indent}<{around}>\n"] * bool(around)
            for each in nodes:
                own = tag or (each["type"] if each.get("type") in _LAYER_TAGS else "layer")
                yield from _element(own, each, indent + " " * bool(around))
            yield from [f"{indent}</{around}>\n"] * bool(around)


def _property(node: Mapping[str, Any]) -> tuple[Node, str | None]:
    """Return a property as XML has it, and its element's text, if that is where its value goes."""
    value = node.get("value", "")
    rest = {
        name: each for name, each in node.items() if name != "value" and (name, each) != ("type", "string")
    }
    if isinstance(value, Mapping):
        # JSON does not give the types of a class's members, which Tiled takes from its project.
        members = [
            {"name": name, "type": _TYPES.get(type(each), "string"), "value": each}
            for name, each in value.items()
        ]
        return rest | {"properties": members}, None
    if isinstance(value, list):
        return rest | {"item": value}, None
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return (rest, text) if "\n" in text or len(text) > _LONGEST_ATTRIBUTE else (rest | {"value": text}, None)


def _attributes(values: Mapping[str, Any]) -> str:
    return "".join(
        [
            f' {name}="{_escaped(value) if isinstance(value, str) else value + 0}"'  # True + 0 is 1
            for name, value in values.items()
            if _NAME.fullmatch(name)
        ]
    )


def _escaped(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    if NOT_IN_XML.search(escaped):
        raise UserError(f"XML cannot hold a character in {text[:80]!r}. Change that, or export as JSON.")
    return escaped
