"""The library's functions that add kinds and objects to a Land, in place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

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
from earthworks.land.sheets.adding import colour_of, with_sheet_art
from earthworks.land.stack.layers import ObjectLayer
from earthworks.land.stack.objects import MapObject

_COLOUR, _SOLID = ColourParam("colour", "Colour", "#000000"), BoolParam("solid", "Solid", False)


def add_kind(
    land: Land,
    name: str,
    *,
    art: str | PathLike[str] | None = None,
    colour: str | None = None,
    solid: bool = False,
) -> int:
    """Add a kind that `paint` then takes, and return its number. `art` is a sheet's path, or one tile's."""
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
            content, own = finish(with_sheet_art(content, disk.read_sheet(path), path.stem))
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
    content = land.content
    item = MapObject(content.next_object_id, "point", x, y, name=str(name))
    item = item._replace(properties=tuple(property_of(*each) for each in properties.items()))
    layer = next(reversed(content.layers_of(ObjectLayer)), ObjectLayer(content.next_layer_id, "Objects"))
    with editing(land) as edit:
        set_content(edit, content.with_layer(layer), item.cells)
        put_objects(edit, layer.id, [item])


@contextmanager
def editing(land: Land) -> Iterator[Edit[Land]]:
    """Open an edit whose content ends up in this very Land. A program's Land is in no history."""
    edit = Edit(land)
    yield edit
    object.__setattr__(land, "content", edit.world.content)
