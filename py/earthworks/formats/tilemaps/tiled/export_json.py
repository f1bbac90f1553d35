"""Writes a map's nodes as Tiled's JSON."""

import json

from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.export_nodes import Gids, Objects
from earthworks.formats.tilemaps.tiled.nodes import Node

_TILES_AT_ONCE = 256
_encode = json.JSONEncoder(separators=(",", ":")).encode


def serialize(root: Node) -> Work[bytes]:
    pieces: list[str] = []
    yield from _write(root, pieces, ",\n")
    return "".join([*pieces, "\n"]).encode()


def _write(node: Node, pieces: list[str], between: str = ",") -> Work[None]:
    """Append a node's text, with a line for each layer, tileset, row of gids and object."""
    for index, (name, value) in enumerate(node.items()):
        pieces.append(f"{between if index else '{'}{_encode(name)}:")
        if isinstance(value, Gids):
            pieces += "[", (yield from value.rows()), "]"
        elif isinstance(value, Objects):
            lines = []
            for nodes, done in value.slices():
                lines.append(",\n".join(map(_encode, nodes)))
                yield done
            pieces += "[\n", ",\n".join(lines), "]"
        elif name in ("layers", "tilesets", "wangsets", "chunks") and _are_nodes(value):
            for place, child in enumerate(value):
                pieces.append(",\n" if place else "[\n")
                yield from _write(child, pieces)
                yield place / len(value)
            pieces.append("]")
        elif name in ("tiles", "wangtiles") and _are_nodes(value):
            for start in range(0, len(value), _TILES_AT_ONCE):
                pieces.append(
                    (",\n" if start else "[") + _encode(value[start : start + _TILES_AT_ONCE])[1:-1]
                )
                yield start / len(value)
            pieces.append("]")
        else:
            pieces.append(_encode(value))
    pieces.append("}")


def _are_nodes(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) and each for each in value)
