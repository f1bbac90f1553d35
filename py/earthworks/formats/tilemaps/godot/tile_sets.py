"""Writes Godot's TileSets, and the cells of its TileMapLayers."""

import base64
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Point, Rect, Size
from earthworks.formats.tilemaps.godot.scene_text import Fields, Literal, Scene, construct, vectors

Place = tuple[int, int, int, int]
"""Which tile a cell has: its source, its column and row there, and its alternative."""
MATCH_MODES = {"mixed": 0, "corner": 1, "edge": 2}
SQUARE: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
_VARIANT_TYPES = {bool: 1, int: 2, float: 3, str: 4, Literal: 20, dict: 27, list: 28}
"""The only literals among custom data are colours."""
_ANY_TYPE = 0


class TileSetWriter:
    """A TileSet, which gains its layers as its tiles come to need them."""

    def __init__(self, scene: Scene, tile_size: Size) -> None:
        self._scene, self._size = scene, tile_size
        self._layers: dict[str, object] = {}
        self._data_types: dict[str, int] = {}
        self._sources: list[dict[str, object]] = []
        self._terrain_sets = 0

    def source(self, name: str, texture: Literal, first: Rect, spacing: int, *, padded: bool = True) -> int:
        """Add an atlas, given its first tile. With `padded`, Godot copies the texture to prevent seams."""
        self._sources.append(
            {
                "resource_name": name,
                "texture": texture,
                "margins": construct("Vector2i", first.left, first.top),
                "separation": construct("Vector2i", spacing, spacing),
                "texture_region_size": construct("Vector2i", first.width, first.height),
                "use_texture_padding": padded,
            }
        )
        return len(self._sources) - 1

    def tile(self, place: Place, fields: Fields) -> None:
        source, column, row, alternative = place
        key = f"{column}:{row}/{alternative}"
        self._sources[source][key] = alternative
        self._sources[source].update({f"{key}/{name}": value for name, value in fields.items()})

    def animate(self, source: int, milliseconds: Sequence[int]) -> None:
        """Make the first row of an atlas the frames of one tile."""
        for index, time in enumerate(milliseconds):
            self._sources[source][f"0:0/animation_frame_{index}/duration"] = max(time, 1) / 1000

    def terrain_set(self, mode: int, terrains: Iterable[tuple[str, Literal]]) -> int:
        """Add a set of terrains, each with its name and its colour."""
        key = f"terrain_set_{self._terrain_sets}"
        self._layers[f"{key}/mode"] = mode
        for index, (name, colour) in enumerate(terrains):
            self._layers |= {f"{key}/terrain_{index}/name": name, f"{key}/terrain_{index}/color": colour}
        self._terrain_sets += 1
        return self._terrain_sets - 1

    def custom_data(self, values: Mapping[str, object]) -> dict[str, object]:
        """Make a tile's fields for some values. A name whose values differ in type takes any."""
        for name, value in values.items():
            wanted = _VARIANT_TYPES[type(value)]
            if self._data_types.setdefault(name, wanted) != wanted:
                self._data_types[name] = _ANY_TYPE
        names = list(self._data_types)
        return {f"custom_data_{names.index(name)}": value for name, value in values.items()}

    def collision(self, outline: Sequence[Point]) -> dict[str, object]:
        """Make the fields of a tile that blocks a polygon, whose points are in shares of the cell."""
        self._layers["physics_layer_0/collision_layer"] = 1
        return {"physics_layer_0/polygon_0/points": self._pixels(outline)}

    def navigation(self, polygons: Sequence[Sequence[Point]]) -> dict[str, object]:
        """Make the fields of a tile in which some convex polygons can be walked on."""
        self._layers["navigation_layer_0/layers"] = 1
        points = list(dict.fromkeys(point for polygon in polygons for point in polygon))
        mesh = {
            "vertices": self._pixels(points),
            "polygons": [construct("PackedInt32Array", *map(points.index, each)) for each in polygons],
            "outlines": [self._pixels(each) for each in polygons],
            "agent_radius": 0.0,
        }
        return {"navigation_layer_0/polygon": self._scene.resource("NavigationPolygon", mesh)}

    def finish(self) -> Literal:
        fields = {"tile_size": construct("Vector2i", *self._size), **self._layers}
        for index, (name, type) in enumerate(self._data_types.items()):
            fields |= {f"custom_data_layer_{index}/name": name, f"custom_data_layer_{index}/type": type}
        for index, source in enumerate(self._sources):
            fields[f"sources/{index}"] = self._scene.resource("TileSetAtlasSource", source, shared=False)
        return self._scene.resource("TileSet", fields, shared=False)

    def _pixels(self, points: Iterable[Point]) -> Literal:
        return vectors(((x - 0.5) * self._size[0], (y - 0.5) * self._size[1]) for x, y in points)


class CellWriter:
    """Packs the cells of a layer, given the tile for each value that they may have."""

    def __init__(self, places: Mapping[int, Place]) -> None:
        known = sorted(places)
        self._values = np.array([*known, 0xFFFFFFFF], np.uint32)
        self._places = np.array([places[value] for value in known], np.uint16).reshape(-1, 4)
        self._parts = [bytes(2)]  # the format's version

    def add(self, rect: Rect, values: Array) -> None:
        """Add the cells of a rectangle. Those whose value has no tile stay empty."""
        found = self._values.searchsorted(values)
        rows, columns = ((self._values[found] == values) & (found < len(self._places))).nonzero()
        cells = np.empty((len(rows), 6), np.uint16)
        cells[:, 0], cells[:, 1] = (columns + rect.left) & 0xFFFF, (rows + rect.top) & 0xFFFF
        cells[:, 2:] = self._places[found[rows, columns]]
        self._parts.append(cells.tobytes())

    @property
    def data(self) -> Literal:
        """The value of `tile_map_data`."""
        return packed_bytes(b"".join(self._parts))


def packed_bytes(data: bytes) -> Literal:
    return Literal(f'PackedByteArray("{base64.b64encode(data).decode()}")')
