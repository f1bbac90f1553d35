"""The library's functions that add kinds and objects to a Land, in place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from earthworks.api import disk
from earthworks.api.world_types import require
from earthworks.core.colour import rgb
from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ColourParam, FloatParam, checked
from earthworks.core.rect import Point
from earthworks.core.work import finish
from earthworks.formats.reading import naming_file
from earthworks.land.edit.content import put_objects, set_content
from earthworks.land.edit.kind_edits import new_kind
from earthworks.land.model import Land
from earthworks.land.properties import property_of
from earthworks.land.sheets.adding import colour_of, with_sheet_art, with_tileset_art
from earthworks.land.stack.layers import ObjectLayer, flattened
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import Tileset

_COLOUR, _SOLID = ColourParam("colour", "Colour", "#000000"), BoolParam("solid", "Solid", False)


def add_kind(
    land: Land,
    name: str,
    *,
    art: str | PathLike[str] | None = None,
    colour: str | None = None,
    solid: bool = False,
) -> int:
    """Add a kind that `paint` then takes, and return its number.

    `art` is the path of a sheet, of one tile or of a Tiled tileset.
    """
    require(land, "be given a kind", Land)
    if not (isinstance(name, str) and name.strip()):
        raise UserError("A kind needs a name.")
    content = land.content
    kind = new_kind(content.kinds, name)._replace(solid=checked(_SOLID, solid))
    if colour is not None:
        kind = kind._replace(colour=rgb(checked(_COLOUR, colour)))
    if art is not None:
        path = Path(art)
        with naming_file(path.name):
            found = disk.read_art(path)
            content, own = finish(
                with_tileset_art(content, found, name)
                if isinstance(found, Tileset)
                else with_sheet_art(content, found, path.stem)
            )
        kind = kind._replace(
            art=own, decorations="", colour=kind.colour if colour else colour_of(content, own)
        )
    table, kind = content.kinds.added(kind)
    with editing(land) as edit:
        set_content(edit, replace(content, kinds=table), land.bounds)
    return kind.number


def place(land: Land, at: Point, name: str, **properties: object) -> None:
    """Put a named point on the map, such as a spawn point. `at` is in cells, as for `paint`."""
    require(land, "be given an object", Land)
    x, y = (checked(FloatParam("at", "At", 0, 0, side), at[axis]) for axis, side in enumerate(land.size))
    if not isinstance(name, str):
        raise UserError(f"An object's name must be a text, not {str(name)[:40]}.")
    values = {key: each.item() if isinstance(each, np.generic) else each for key, each in properties.items()}
    content = land.content
    layer = next(reversed(content.layers_of(ObjectLayer)), ObjectLayer(content.next_layer_id, "Objects"))
    left, top = next((each.offset for each in flattened(content.stack) if each.id == layer.id), (0, 0))
    item = MapObject(content.next_object_id, "point", x - left, y - top, name=name)
    item = item._replace(properties=tuple(property_of(*each) for each in values.items()))
    with editing(land) as edit:
        set_content(edit, content.with_layer(layer), item.cells)
        put_objects(edit, layer.id, [item])


@contextmanager
def editing(land: Land) -> Iterator[Edit[Land]]:
    """Open an edit whose content ends up in this very Land. A program's Land is in no history."""
    edit = Edit(land)
    yield edit
    object.__setattr__(land, "content", edit.world.content)
