"""Bakes a kind with art: a layer, and a tileset of only its tiles, with a terrain brush."""

from dataclasses import replace

from earthworks.core.colour import css
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.frame import Frame, grid_of
from earthworks.formats.tilemaps.baking.sheets import TileSheet, append, corner_id
from earthworks.land import tilesets as tiles_of
from earthworks.land.art_tiles import art_gids
from earthworks.land.kinds.art import Art, Choice
from earthworks.land.kinds.kind import Kind
from earthworks.land.model import Land
from earthworks.land.properties import Property
from earthworks.land.render2d.transforms import resized
from earthworks.land.stack.layers import TileLayer
from earthworks.land.tilesets import (
    NUMBER_BITS,
    Tile,
    Tileset,
    WangSet,
    next_first,
    pixels_of,
    tile_of,
    tileset_of,
)


def art_layer(land: Land, kind: Kind, frame: Frame, tilesets: list[Tileset]) -> Work[TileLayer]:
    """Make the layer of a kind with art, and add its tileset to the others."""
    assert kind.art
    on_cells, first = kind.art.match == "blob", next_first(tilesets)
    listed = [
        (pattern, choice) for pattern, choices in sorted(kind.art.choices.items()) for choice in choices
    ]
    append(tilesets, (yield from _tileset(land, kind, listed, frame)), land.content.tilesets)
    choices: dict[int, tuple[Choice, ...]] = {}
    for gid, (pattern, choice) in enumerate(listed, first):
        choices[pattern] = *choices.get(pattern, ()), Choice(gid, choice.weight)
    renumbered = kind._replace(art=Art(kind.art.match, choices))
    grid = yield from grid_of(
        land.bounds if on_cells else frame.bounds, lambda rect: art_gids(land, renumbered, rect)
    )
    properties = [marks.role(marks.OVERLAY), Property(marks.DRAWS, "string", str(kind.number))]
    properties += [Property(marks.ON_CELLS, "bool", True)] * on_cells
    name = marks.layer_name(kind.name)
    return TileLayer(
        0, name, offset=frame.origin if on_cells else (0, 0), properties=tuple(properties), tiles=grid
    )


def _tileset(land: Land, kind: Kind, listed: list[tuple[int, Choice]], frame: Frame) -> Work[Tileset]:
    """Copy a tile for each choice, and after them the frames of their animations."""
    assert kind.art
    sources, on_cells = land.content.tilesets, kind.art.match == "blob"
    gids, tiles = [choice.gid for _, choice in listed], {}
    frame_ids: dict[int, int] = {}
    for id, (_, choice) in enumerate(listed):
        animation = []
        if source := tileset_of(sources, choice.gid):
            for shown, time in tile_of(sources, choice.gid).animation:
                gid = source.first + shown | choice.gid & ~NUMBER_BITS
                animation.append(tiles_of.Frame(frame_ids.setdefault(gid, len(gids) + len(frame_ids)), time))
        tiles[id] = Tile(choice.weight, tuple(animation), marks.kind_properties(kind))
    gids += frame_ids
    sheet = TileSheet.holding(len(gids), frame.tile_size)
    sheet.check(frame.tile_size[0])
    pixels = sheet.blank()
    for id, gid in enumerate(gids):
        if (picture := pixels_of(sources, gid)) is not None and picture.size:
            sheet.put(pixels, id, resized(picture, frame.tile_size)[None])
        yield id / len(gids)
    bits = [[pattern >> bit & 1 for bit in range(8 if on_cells else 4)] for pattern, _ in listed]
    ids = {id: tuple(each) if on_cells else corner_id(each) for id, each in enumerate(bits) if any(each)}
    full = next(id for id, each in enumerate(bits) if all(each))
    colour = {"name": kind.name, "color": css(land.colour(kind.number)), "tile": full, "probability": 1}
    brush = WangSet(kind.name, "mixed" if on_cells else "corner", (colour,), ids, {"tile": full})
    legend = marks.legend([kind.number * (on_cells or bit) for bit in each[:4]] for each in bits)
    properties = legend, marks.role(marks.OVERLAY)
    return replace(sheet.tileset(kind.name, pixels), tiles=tiles, wang_sets=(brush,), properties=properties)
