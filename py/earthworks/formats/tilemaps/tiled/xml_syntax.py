"""Parses Tiled's XML. In memory, a map has the shape that Tiled's JSON gives it."""

import math
import re
from array import array
from xml.parsers import expat

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.text import text_of
from earthworks.formats.tilemaps.tiled.limits import MOST_PARTS, too_many_parts
from earthworks.formats.tilemaps.tiled.nodes import Node, number
from earthworks.land.model import LARGEST

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tileset": "tilesets", "property": "properties", "chunk": "chunks", "object": "objects"}
_LISTS |= {"tile": "tiles", "frame": "animation", "terrain": "terrains", "item": "items"}
_LISTS |= {"wangset": "wangsets", "wangtile": "wangtiles", "wangcolor": "colors"}
_LISTS |= {"wangcornercolor": "cornercolors", "wangedgecolor": "edgecolors"}
_LISTS |= dict.fromkeys(_LAYERS, "layers")
_CHILDREN = {"data", *_LISTS.values()}
_SINGLE = ("tile", "objectgroup"), ("template", "tileset"), ("template", "object")
"""The children that are not in a list under these parents."""
_WRAPPERS = "properties", "data", "animation", "terraintypes", "wangsets"
"""The levels that JSON does not have."""
_IMAGE = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
_NUMBERS = {
    *("id", "gid", "x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety", "pixelsize"),
    *("firstgid", "tilewidth", "tileheight", "tilecount", "columns", "margin", "spacing", "probability"),
    *("tile", "tileid", "duration", "nextlayerid", "nextobjectid", "compressionlevel", "hexsidelength"),
    *("parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy"),
}
_FLAGS = {
    *("infinite", "visible", "locked", "repeatx", "repeaty", "hflip", "vflip", "dflip", "rotate"),
    *("preferuntransformed", "wrap", "bold", "italic", "underline", "strikeout", "kerning"),
}
_CUT_OFF = {expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN}
_SLICE, _LONGEST_TAG, _DEEPEST = 1 << 17, 8 << 20, 200
_LEAST_PARTS = 6
"""The fewest parts that an element counts as, because it costs memory even with no attributes."""


def parse(data: bytes) -> Work[Node]:
    """Parse a map's XML, a slice at a time, into the shape of Tiled's JSON."""
    _check_elements(text_of(data))
    yield 0
    parser, builder = expat.ParserCreate(), _NodeBuilder()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _check_doctype
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text
    try:
        for start in range(0, len(data), _SLICE):
            parser.Parse(data[start : start + _SLICE], False)
            # Expat reads an unfinished tag again with every slice.
            if start - parser.CurrentByteIndex > _LONGEST_TAG:
                raise UserError(f"it has a tag longer than the limit of {_LONGEST_TAG >> 20} MB.")
            yield start / len(data)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause in _CUT_OFF:
            raise UserError(f"it is cut off at line {error.lineno}.") from error
        raise UserError(f"it is not valid XML (line {error.lineno}: {cause}).") from error
    except (LookupError, ValueError, OverflowError) as error:
        raise UserError(
            f"it has a gid or an encoding that cannot be read, at line {parser.CurrentLineNumber}."
        ) from error
    return builder.root


def _check_elements(text: str) -> None:
    """Refuse a flood of elements by counting them, which is far quicker than parsing them.

    A layer may have an element for each of its tiles.
    """
    tiles = text.count("<tile", first) if (first := text.find("<data")) >= 0 else 0
    if (text.count("<") - text.count("</") - tiles) * _LEAST_PARTS > MOST_PARTS:
        raise too_many_parts()


def _check_doctype(_name: str, _system: str | None, _public: str | None, has_declarations: bool) -> None:
    if has_declarations:
        raise UserError("it declares XML entities or rules of its own, which no Tiled map does.")


class _NodeBuilder:
    """Builds nodes from expat's events, within the limits on parts and depth."""

    def __init__(self) -> None:
        self.root: Node = {}
        self._open: list[tuple[str, Node, list[str]]] = []
        """The tag, node and text of each element that is open."""
        self._parts = 0
        self._capacity = 0
        """The number of tiles that the open layer or chunk has room for."""

    def start(self, tag: str, attributes: Node) -> None:
        if not self._open:
            self.root = _node(attributes) | {"type": tag}
            self._open.append((tag, self.root, []))
            return
        outer, parent, _ = self._open[-1]
        if tag == "tile" and outer in ("data", "chunk"):
            if not isinstance(parent.get("data"), array):
                parent["data"] = array("I")
                self._capacity = math.prod(
                    number(parent, side, 0, LARGEST + 1) for side in ("width", "height")
                )
            if len(parent["data"]) >= self._capacity:
                raise UserError("it has a layer with more tiles than its size needs.")
            parent["data"].append(int(attributes.get("gid", 0)))
            self._open.append((tag, attributes, []))
            return
        self._parts += max(len(attributes), _LEAST_PARTS)
        if self._parts > MOST_PARTS or len(self._open) > _DEEPEST:
            raise too_many_parts()
        node = _node(attributes)
        if tag in _WRAPPERS:
            parent |= node
            node = parent
        elif tag == "image":
            parent |= {long: node[short] for short, long in _IMAGE.items() if short in node}
        elif tag in ("point", "ellipse", "capsule"):
            parent[tag] = True
        elif tag in ("polygon", "polyline"):
            parent[tag] = _points(str(node.get("points", "")))
            self._parts += len(parent[tag])
        elif tag in _LISTS and (outer, tag) not in _SINGLE:
            parent.setdefault(_LISTS[tag], []).append(node)
        elif tag not in _CHILDREN:
            parent.setdefault(tag, node)
        if tag in _LAYERS:
            node["type"] = _LAYERS[tag]
        self._open.append((tag, node, []))

    def text(self, text: str) -> None:
        self._open[-1][2].append(text)

    def end(self, tag: str) -> None:
        _, node, text = self._open.pop()
        if tag in ("data", "chunk", "text"):
            node.setdefault("text" if tag == "text" else "data", "".join(text))
        elif tag in ("property", "item"):
            node["value"] = _property_value(node, node.get("value", "".join(text)))
        elif tag == "image" and "data" in node and self._open:
            self._open[-1][1]["imagedata"] = node["data"]


def _node(attributes: Node) -> Node:
    """Make a node of an element's attributes, typed as in JSON, without any that would clash with a child."""
    node: Node = {}
    for name, text in attributes.items():
        if name in _NUMBERS:
            node[name] = _number(text)
        elif name in _FLAGS:
            node[name] = text.strip().lower() not in ("0", "false")
        elif name in ("wangid", "terrain"):
            node[name] = [_number(each or "-1") for each in text.split(",")] if "," in text else text
        elif name == "trans":
            node[name] = "#" + text.lstrip("#")
        elif name not in _CHILDREN:
            node[name] = text
    return node


def _number(text: str) -> float | str:
    """Parse a number. Other text is left for whoever needs the number to refuse."""
    try:
        value = float(text)
    except ValueError:
        return text
    return (
        int(value) if value.is_integer() and abs(value) < 2**53 else value if math.isfinite(value) else text
    )


def _points(text: str) -> list[Node]:
    pairs = (pair.partition(",") for pair in text.split())
    return [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]


def _property_value(node: Node, text: str) -> object:
    """Give a property's value the type that it has in JSON."""
    kind, members, items = (
        node.setdefault("type", "string"),
        node.pop("properties", []),
        node.pop("items", []),
    )
    if kind == "class":
        return {str(each.get("name")): each["value"] for each in members}
    if kind == "list":
        return items
    if kind == "bool":
        return text.strip().lower() not in ("", "0", "false")
    if kind in ("int", "object") and re.fullmatch(r"-?\d{1,30}", text):
        return int(text)
    return _number(text or "0") if kind in ("int", "float", "object") else text
