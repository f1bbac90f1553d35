"""Puts terrains into a Land's content, as new kinds or as the art of those that it has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import Colour
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.land.art_tiles import plain_tile
from earthworks.land.content import Content
from earthworks.land.edit.kind_edits import without_unused_art
from earthworks.land.kinds.art import Art, Choice
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.kinds.table import KindTable
from earthworks.land.sheets.making import terrain_of_block
from earthworks.land.sheets.offers import Offer, offers_of_tileset
from earthworks.land.sheets.recognition import recognise
from earthworks.land.sheets.terrain import KindPictures, mean_colour
from earthworks.land.tilesets import Tileset

_COLUMNS = 8


def with_sheet(content: Content, tileset: Tileset) -> tuple[Content, Tileset]:
    """Add a tileset unless the content has the very same, and return it as it is there."""

    def traits(each: Tileset) -> object:
        return each.tile_size, each.margin, each.spacing, each.derived, each.tiles, each.wang_sets

    for other in content.tilesets:
        if traits(other) == traits(tileset) and np.array_equal(other.sheet, tileset.sheet):
            return content, other
    return content.with_tileset(tileset)


def with_art(
    content: Content, terrain: KindPictures, name: str, source: Tileset | None
) -> tuple[Content, Art]:
    """Give a terrain gids. Those of its tiles that are not in `source` go into a derived tileset."""
    made = {
        piece.pixels.tobytes(): piece.pixels
        for pieces in terrain.pieces.values()
        for piece in pieces
        if source is None or piece.tile is None
    }
    gids: dict[bytes, int] = {}
    if made:
        (width, height), rows = terrain.tile_size, -(-len(made) // _COLUMNS)
        tiles = np.zeros((rows * _COLUMNS, height, width), np.uint32)
        tiles[: len(made)] = list(made.values())
        sheet = tiles.reshape(rows, _COLUMNS, height, width).swapaxes(1, 2).reshape(rows * height, -1)
        content, derived = with_sheet(content, Tileset(name, 1, sheet, terrain.tile_size, derived=True))
        gids = {key: gid for gid, key in enumerate(made, derived.first)}
    choices = {
        pattern: tuple(
            Choice(source.first + tile if source and tile is not None else gids[pixels.tobytes()], weight)
            for pixels, weight, tile in pieces
        )
        for pattern, pieces in terrain.pieces.items()
    }
    return content, Art(terrain.match, choices)


def with_sheet_art(content: Content, sheet: Pixels, name: str) -> Work[tuple[Content, Art]]:
    """Make art from a seamless tile or from a sheet's first block, and add the tilesets that it needs."""
    reading = yield from recognise(sheet)
    if not reading.blocks:
        raise UserError("it has no block of terrain tiles in a known layout, and is not one seamless tile.")
    block, source = reading.blocks[0], None
    if block.layout.family != "texture":
        content, source = with_sheet(content, reading.grid.tileset(name, reading.sheet))
    return with_art(content, terrain_of_block(reading.sheet, reading.grid, block), name, source)


def with_tileset_art(content: Content, tileset: Tileset, name: str) -> Work[tuple[Content, Art]]:
    """Make art from the terrain of this name in a tileset. With no wang sets, use its sheet's first block."""
    offers = yield from offers_of_tileset(tileset, KindTable(()))
    if not offers:
        return (yield from with_sheet_art(content, tileset.sheet, tileset.name))
    # A terrain that another was painted over is only its background.
    upper = [offer for offer in offers if offer.is_taken and all(each.lower is not offer for each in offers)]
    named = [offer for offer in offers if offer.name.casefold() == name.strip().casefold()]
    if not named and len(upper) != 1:
        labels = ", ".join(dict.fromkeys(offer.name for offer in offers))
        raise UserError(f"it has several terrains, so the kind must be named as one of them: {labels}.")
    content, tileset = with_sheet(content, tileset)
    return with_art(content, (named or upper)[0].terrain, name, tileset)


def colour_of(content: Content, art: Art) -> Colour:
    """Return the colour that stands for some art, which is the mean of its plain tile."""
    return mean_colour(plain_tile(content.tilesets, art))


def with_offers(
    content: Content, tileset: Tileset | None, offers: Sequence[Offer]
) -> tuple[Content, list[int]]:
    """Add a sheet and the offers that were taken. Return the numbers of their kinds too."""
    if tileset:
        content, tileset = with_sheet(content, tileset)
    numbers: dict[Offer, int] = {}
    for offer in offers:
        if offer.is_taken:
            content, art = with_art(content, offer.terrain, offer.name, tileset)
            table = content.kinds
            if offer.target in table:
                kind = table[offer.target]._replace(art=art, decorations="")  # ours would clash
                table = table.changed(
                    kind if kind.number in NATURAL else kind._replace(colour=offer.terrain.colour)
                )
            else:
                table, kind = table.added(_new_kind(offer, art))
            content, numbers[offer] = replace(content, kinds=table), kind.number
    table = content.kinds
    for _ in numbers:  # each move can undo an earlier one
        for offer, number in numbers.items():
            lower = numbers.get(offer.lower) if offer.lower else None
            if lower and table.ranks[lower] > table.ranks[number]:
                table = table.moved(number, int(table.ranks[lower]) - 1)
    return without_unused_art(replace(content, kinds=table)), list(numbers.values())


def _new_kind(offer: Offer, art: Art) -> Kind:
    """Make a kind, which behaves like a built-in one if its name says that it is such ground."""
    if offer.kind:
        return offer.kind._replace(name=offer.name, art=art, colour=offer.kind.colour or offer.terrain.colour)
    like = next((BUILT_IN[word] for word in offer.name.casefold().split() if word in BUILT_IN), Kind(0, ""))
    return Kind(
        0,
        offer.name,
        colour=offer.terrain.colour,
        art=art,
        solid=like.solid,
        cost=like.cost,
        acts_as=like.acts_as,
        over_water=like.over_water,
    )
