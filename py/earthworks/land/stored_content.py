"""The stored form of a Land's content: a section of the header, and some numbered arrays."""

import json
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from earthworks.core.arrays import Array, Bytes
from earthworks.core.colour import css, rgb
from earthworks.core.errors import UserError
from earthworks.core.params import ColourParam, FloatParam, checked
from earthworks.core.rect import Rect
from earthworks.core.serialization import checked_int, damage_explained
from earthworks.land import json_table
from earthworks.land.content import Content
from earthworks.land.kinds.art import PATTERNS, Art, Choice
from earthworks.land.kinds.kind import HIGHEST_COST, MOST_KINDS, Kind, WangColour
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.properties import properties_in
from earthworks.land.stack import tile_grid
from earthworks.land.stack.layers import LAYER_TYPES, MOST_LAYERS, ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MOST_OBJECTS, SHAPES, MapObject, ObjectList
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import LARGEST_SHEET, MOST_TILESETS, NUMBER_BITS, Frame, Tile, Tileset, WangSet

_GRID = np.uint32, (129 * 129, tile_grid.ROW_LENGTH)
_JSON = np.uint8, (json_table.MOST_ROWS, json_table.ROW_LENGTH)
ARRAYS: dict[str, tuple[Any, tuple[int, int]]] = {
    "cleared": _GRID,
    "bridged": _GRID,
    **{f"tiles{index}": _GRID for index in range(MOST_LAYERS)},
    **{f"objects{index}": _JSON for index in range(MOST_LAYERS)},
    **{f"tileset{index}": _JSON for index in range(MOST_TILESETS)},
    **{f"sheet{index}": (np.uint32, (LARGEST_SHEET, LARGEST_SHEET)) for index in range(MOST_TILESETS)},
}
_FARTHEST = 1e7
_LARGEST_GID = (1 << 32) - 1
_descriptions: WeakKeyDictionary[Tileset, Bytes] = WeakKeyDictionary()


def metadata_of(content: Content) -> dict[str, Any]:
    return {
        "kinds": [_kind_metadata(kind) for kind in content.kinds.ranked],
        "tilesets": len(content.tilesets),
        "tile_size": content.tile_size and list(content.tile_size),
        "layers": [{"type": layer.type, **_fields(layer, "tiles", "objects")} for layer in content.stack],
        "shows_kinds": content.shows_kinds,
        "properties": content.properties,
        "extra": content.extra,
    }


def tables_of(content: Content) -> dict[str, Array]:
    """List the arrays. What has not changed gives the same array again, so that autosave skips it."""
    tables = {name: grid.packed for name in ("cleared", "bridged") if (grid := getattr(content, name))}
    for index, layer in enumerate(content.stack):
        if isinstance(layer, TileLayer) and layer.tiles:
            tables[f"tiles{index}"] = layer.tiles.packed
        elif isinstance(layer, ObjectLayer) and layer.objects:
            tables[f"objects{index}"] = layer.objects.packed
    for index, tileset in enumerate(content.tilesets):
        if tileset not in _descriptions:
            _descriptions[tileset] = json_table.json_table(json.dumps(_fields(tileset, "sheet")))
        tables |= {f"tileset{index}": _descriptions[tileset], f"sheet{index}": tileset.sheet}
    return tables


def restore_content(metadata: Mapping[str, Any], arrays: Mapping[str, Array], bounds: Rect) -> Content:
    """Check a stored section and its arrays, and make their content."""
    with damage_explained("table of kinds"):
        kinds = _table(metadata["kinds"]) if "kinds" in metadata else CLASSIC
    with damage_explained("list of tilesets"):
        count = checked_int("tilesets", metadata.get("tilesets", 0), 0, MOST_TILESETS)
        tilesets = tuple(_tileset(arrays[f"tileset{n}"], arrays[f"sheet{n}"]) for n in range(count))
        if [each.first for each in tilesets] != sorted({each.first for each in tilesets}):
            raise UserError("its tilesets are not in the order of their first tiles.")
    with damage_explained("list of layers"):
        stored = metadata.get("layers", [])
        if len(stored) > MOST_LAYERS:
            raise UserError(f"it has more than {MOST_LAYERS} layers.")
        stack = tuple(_layer(each, index, arrays, bounds) for index, each in enumerate(stored))
        objects = [item.id for layer in stack if isinstance(layer, ObjectLayer) for item in layer.objects]
        if len({layer.id for layer in stack}) < len(stack) or len(set(objects)) < len(objects):
            raise UserError("two of its layers, or two of its objects, have the same id.")
        if len(objects) > MOST_OBJECTS:
            raise UserError(f"it has more than {MOST_OBJECTS:,} objects.")
    with damage_explained("content"):
        size = metadata.get("tile_size")
        return Content(
            kinds,
            tilesets,
            _size(size) if size else None,
            stack,
            _grid(arrays.get("cleared"), bounds),
            _grid(arrays.get("bridged"), bounds),
            bool(metadata.get("shows_kinds", True)),
            properties_in(metadata.get("properties", ())),
            dict(metadata.get("extra", {})),
        )


def described_kinds(table: KindTable) -> list[dict[str, Any]]:
    """Describe kinds briefly, for a text that holds neither tilesets nor heights."""
    plain = (_kind_metadata(kind._replace(art=None, steeper_than=0, wang=None)) for kind in table.ranked)
    defaults = Kind._field_defaults
    return [{name: value for name, value in kind.items() if value != defaults.get(name)} for kind in plain]


def kinds_described(described: Any) -> KindTable:
    """Read what `described_kinds` gave."""
    with damage_explained("table of kinds"):
        return _table([{**kind, "art": None, "steeper_than": 0, "wang": None} for kind in described])


def _fields(value: Any, *but: str) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value) if each.name not in but}


def _kind_metadata(kind: Kind) -> dict[str, Any]:
    art = kind.art and {"match": kind.art.match, "choices": list(kind.art.choices.items())}
    return kind._asdict() | {"colour": kind.colour and css(kind.colour), "art": art}


def _table(stored: list[Mapping[str, Any]]) -> KindTable:
    if len(stored) > MOST_KINDS:
        raise UserError(f"it has more than {MOST_KINDS} kinds.")
    table = KindTable(tuple(map(_kind, stored)))
    if len(table.names) < len(table) or not NATURAL.keys() <= table.names.keys():
        raise UserError("its kinds must have different numbers, with 1 to 5 among them.")
    for kind in table:
        table = table.changed(kind)  # which checks the name
    return table


def _kind(stored: Mapping[str, Any]) -> Kind:
    if unknown := sorted(stored.keys() - Kind._fields):
        raise UserError(f"one of its kinds has the unknown key {unknown[0][:40]!r}.")
    if "number" not in stored or not isinstance(stored.get("name"), str):
        raise UserError("each of its kinds must have a number, and a text as its name.")
    kind = Kind(**stored)
    return Kind(
        checked_int("kind", kind.number, 1, MOST_KINDS),
        kind.name,
        str(kind.look),
        rgb(checked(ColourParam("colour", "colour", ""), kind.colour)) if kind.colour else None,
        _art(**stored["art"]) if kind.art else None,
        str(kind.decorations),
        bool(kind.solid),
        _number("cost", kind.cost, 0, HIGHEST_COST),
        checked_int("acts_as", kind.acts_as, min(NATURAL), max(NATURAL)),
        str(kind.over_water),
        _number("steeper_than", kind.steeper_than, 0),
        properties_in(kind.properties),
        WangColour(*(checked_int("wang", each) for each in kind.wang)) if kind.wang else None,
    )


def _art(match: Any, choices: Any) -> Art:
    found = {
        pattern: tuple(Choice(_gid(gid), _number("weight", weight, 1e-9)) for gid, weight in each)
        for pattern, each in choices
    }
    if sorted(found) != list(PATTERNS[match]) or not all(found.values()):
        raise UserError("the art of one of its kinds lacks some tiles.")
    return Art(match, found)


def _tileset(description: Bytes, sheet: Array) -> Tileset:
    stored = Tileset(sheet=sheet, **json_table.json_in(description))
    whole = Rect(0, 0, *sheet.shape[::-1])
    across, down = (checked_int("offset", side, -LARGEST_SHEET, LARGEST_SHEET) for side in stored.offset)
    tileset = Tileset(
        str(stored.name),
        checked_int("first", stored.first, 1, NUMBER_BITS),
        sheet,
        _size(stored.tile_size),
        checked_int("margin", stored.margin, 0, LARGEST_SHEET),
        checked_int("spacing", stored.spacing, 0, LARGEST_SHEET),
        (across, down),
        {
            checked_int("tile", id, 0, NUMBER_BITS): _tile(Tile(*each), whole)
            for id, each in stored.tiles.items()
        },
        tuple(_wang_set(WangSet(*each)) for each in stored.wang_sets),
        properties_in(stored.properties),
        bool(stored.derived),
        dict(stored.extra),
    )
    _descriptions[tileset] = description
    return tileset


def _tile(tile: Tile, sheet: Rect) -> Tile:
    return Tile(
        _number("probability", tile.probability, 0),
        tuple(Frame(checked_int("frame", id), checked_int("duration", time)) for id, time in tile.animation),
        properties_in(tile.properties),
        bool(tile.solid),
        Rect(*map(int, tile.rect)) & sheet if tile.rect else None,
        dict(tile.extra),
    )


def _wang_set(stored: WangSet) -> WangSet:
    colours = tuple({**colour, "name": str(colour["name"])} for colour in stored.colours)
    tiles = {
        checked_int("tile", id): tuple(
            checked_int("wang colour", ids[at], 0, len(colours)) for at in range(8)
        )
        for id, ids in stored.tiles.items()
    }
    return WangSet(str(stored.name), str(stored.type), colours, tiles, dict(stored.extra))


def _layer(stored: Mapping[str, Any], index: int, arrays: Mapping[str, Array], bounds: Rect) -> Layer:
    layer = LAYER_TYPES[stored["type"]](**{name: value for name, value in stored.items() if name != "type"})
    across, down = (_number("offset", side) for side in layer.offset)
    layer = replace(
        layer,
        id=checked_int("id", layer.id, 1),
        name=str(layer.name),
        opacity=_number("opacity", layer.opacity, 0, 1),
        offset=(across, down),
        tint=str(layer.tint),
        group=checked_int("group", layer.group),
        properties=properties_in(layer.properties),
        extra=dict(layer.extra),
    )
    if isinstance(layer, TileLayer):
        return replace(layer, tiles=_grid(arrays.get(f"tiles{index}"), bounds))
    if isinstance(layer, ObjectLayer):
        items = json_table.json_in(arrays[name]) if (name := f"objects{index}") in arrays else []
        if len(items) > MOST_OBJECTS:
            raise UserError(f"it has more than {MOST_OBJECTS:,} objects.")
        return replace(layer, objects=ObjectList(map(_object, items)))
    if isinstance(layer, ImageLayer):
        return replace(layer, gid=_gid(layer.gid), repeats=(bool(layer.repeats[0]), bool(layer.repeats[1])))
    return layer


def _grid(packed: Array | None, bounds: Rect) -> TileGrid:
    if packed is None:
        return TileGrid()
    grid = TileGrid.unpacked(packed)
    if len(grid.chunks) < len(packed) or not all(chunk & bounds for chunk in grid.chunks):
        raise UserError("one of its layers has a chunk twice, or outside the map.")
    return grid


def _object(stored: dict[str, Any]) -> MapObject:
    """Read an object. There may be very many, so this checks only the fields that it states."""
    item = MapObject(**{name: _OBJECT_FIELDS[name](value) for name, value in stored.items()})
    if item.shape not in SHAPES or item.id < 1:
        raise UserError(f"its object {item.id} has no known shape, or no id above 0.")
    return item


def _number(name: str, value: object, low: float = -_FARTHEST, high: float = _FARTHEST) -> float:
    if type(value) in (int, float) and low <= value <= high:  # type: ignore[operator]
        return value  # type: ignore[return-value]
    return float(checked(FloatParam(name, name, low, low, high), value))


def _gid(value: object) -> int:
    return checked_int("gid", value, 0, _LARGEST_GID)


def _size(stored: Any) -> tuple[int, int]:
    width, height = (checked_int("tile size", side, 1, LARGEST_SHEET) for side in stored)
    return width, height


_OBJECT_FIELDS: dict[str, Any] = {
    **dict.fromkeys(("x", "y", "width", "height", "rotation"), lambda value: _number("place", value)),
    **dict.fromkeys(("shape", "name", "type", "sprite"), str),
    **dict.fromkeys(("visible", "solid"), bool),
    "id": int,
    "gid": _gid,
    "points": lambda points: tuple((_number("point", x), _number("point", y)) for x, y in points),
    "properties": properties_in,
    "extra": dict,
}
