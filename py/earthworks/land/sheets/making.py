"""Makes a complete terrain from a block of a sheet, or from a colour of a wang set."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Pixels, nearest_indices
from earthworks.core.colour import shrunk
from earthworks.land.sheets import clearing, composing
from earthworks.land.sheets.cutting import cut_terrain
from earthworks.land.sheets.grid import Grid, Place
from earthworks.land.sheets.layouts import CORNERS, FULL, SIDES, Block, Family, beside, from_corners
from earthworks.land.sheets.probes import VISIBLE
from earthworks.land.sheets.terrain import KindPictures, PatternPicture, PatternPictures
from earthworks.land.tilesets import Tile, Tileset, WangSet

_EDGES = 124, 241, 199, 31
_DEEPEST_BLOB_EDGE = 0.25
"""Where more of an edge's tile is outside, the edge is nearer to its middle than to its border."""
LARGEST_TEXTURE = 128
_FAMILIES: dict[str, tuple[Family, int]] = {"corner": ("corners", CORNERS), "edge": ("sides", SIDES)}


def terrain_of_block(sheet: Pixels, grid: Grid, block: Block) -> KindPictures:
    def piece(place: Place, weight: float) -> PatternPicture:
        return PatternPicture(grid.tile(sheet, place), weight, place[1] * grid.tiles_in(sheet)[0] + place[0])

    pieces: dict[int, list[PatternPicture]] = {}
    for place, pattern in block.patterns.items():
        pieces.setdefault(pattern, []).append(piece(place, block.weights.get(place, 1)))
    if block.layout.family == "texture":
        return cut_terrain([PatternPicture(_reduced(pieces[FULL][0].pixels))])
    if 0 in pieces:  # some sheets have a lone cell there, and others no terrain at all
        lone, fullest = (_middle(pieces[pattern][0].pixels) for pattern in (0, max(pieces)))
        if clearing.resembling(lone, fullest).mean() < 0.3:
            del pieces[0]
    return _terrain(block.layout.family, pieces, [piece(*each) for each in block.lower.items()])


def terrain_of_wang_colour(tileset: Tileset, wang_set: WangSet, colour: int) -> KindPictures | None:
    """Make the terrain of a colour, counted from 1, or return None if it has no tile.

    Its edges are those that it has against no colour, or else against the one that it meets in most ways.
    """
    family, used = _FAMILIES.get(wang_set.type, ("blob", FULL))
    against: dict[int, dict[int, list[PatternPicture]]] = {}
    plain: dict[int, list[PatternPicture]] = {}
    for tile, ids in sorted(wang_set.tiles.items()):
        rect, weight = tileset.rect_of(tile), tileset.tiles.get(tile, Tile()).probability
        if not rect or (rect.width, rect.height) != tileset.tile_size:
            continue
        piece = PatternPicture(tileset.sheet[rect.slices], max(weight, 1e-6), tile)
        colours = {each for bit, each in enumerate(ids) if used >> bit & 1}
        if len(colours) == 1:
            plain.setdefault(colours.pop(), []).append(piece)
        elif len(colours) == 2 and colour in colours:
            bits = sum(1 << bit for bit, each in enumerate(ids) if each == colour) & used
            before, after = beside(bits)
            pattern = from_corners(bits) if family == "corners" else bits
            if family == "corners" or not bits & CORNERS & ~(before & after):
                against.setdefault(sum(colours) - colour, {}).setdefault(pattern, []).append(piece)
    own = _plainest_first(plain.get(colour, []))
    if not against or (own and family != "corners" and _is_background(own[0], against)):
        return cut_terrain(own) if own else None
    meetings = Counter(each for ids in wang_set.tiles.values() for each in set(ids))
    other = max(against, key=lambda each: (len(against[each]), each == 0, meetings[each]))
    pieces = {pattern: _plainest_first(each) for pattern, each in against[other].items()}
    if own:
        pieces[SIDES if family == "sides" else FULL] = own
    return _terrain(family, pieces, _plainest_first(plain.get(other, [])))


def _is_background(plain: PatternPicture, against: dict[int, dict[int, list[PatternPicture]]]) -> bool:
    """Say whether a colour is only what a road or a blob lies on, so that it has no edges of its own."""
    tiles = [each[0].pixels for pieces in against.values() for each in pieces.values()]
    corners = np.array([tile[y, x] for tile in tiles for x in (0, -1) for y in (0, -1)], np.uint32)
    return len(tiles) < 4 or bool(clearing.resembling(corners, _middle(plain.pixels)).mean() > 0.9)


def _plainest_first(pieces: Sequence[PatternPicture]) -> list[PatternPicture]:
    return sorted(pieces, key=lambda piece: (-piece.weight, len(set(piece.pixels.ravel().tolist()))))


def _middle(tile: Pixels) -> Pixels:
    height, width = tile.shape
    return tile[height // 3 : height - height // 3, width // 3 : width - width // 3]


def _reduced(tile: Pixels) -> Pixels:
    """Scale a large texture down, because each of its edges is a copy."""
    if (by := -(-max(tile.shape) // LARGEST_TEXTURE)) == 1:
        return tile
    by = min(by, 16, *tile.shape)
    rows, columns = (nearest_indices(length, length // by * by) for length in tile.shape)
    return shrunk(tile[rows][:, columns], by)


def _terrain(family: Family, pieces: PatternPictures, lower: Sequence[PatternPicture]) -> KindPictures:
    """Clear the lower terrain from some tiles, and make those that are missing."""
    complete = composing.complete_sides if family == "sides" else composing.complete_blob
    plain = (pieces.get(FULL) or complete(pieces)[FULL])[0].pixels
    own = _middle(plain) if family == "sides" else plain
    if clearing.is_clear_outside(pieces):
        lower = []
    elif (tile := clearing.lower_tile(family, pieces, plain)) is not None:
        is_known = lower and clearing.resembling(tile, lower[0].pixels).mean() > 0.5
        lower = lower if is_known else [PatternPicture(tile)]
    if lower := [piece for piece in lower if piece.pixels.min() >= VISIBLE]:
        painted, pieces = pieces, clearing.cleared(family, pieces, own, lower[0].pixels)
    if family != "corners" or _edge_depth(pieces, plain) < _DEEPEST_BLOB_EDGE:
        return KindPictures("blob", complete(pieces), cut_terrain(lower) if lower else None)
    around = None
    if lower:  # the same tiles show its edges too
        inverse = {from_corners(~bits): each for bits, each in painted.items() if bits != FULL}
        inverse[FULL] = lower
        around = KindPictures(
            "corners", composing.complete_corners(clearing.cleared(family, inverse, lower[0].pixels, plain))
        )
    return KindPictures("corners", composing.complete_corners(pieces), around)


def _edge_depth(pieces: PatternPictures, plain: Pixels) -> float:
    """Estimate the share of an edge's tile that is outside. A fringe of other colours counts half."""
    tiles = [pieces[bits][0].pixels for bits in _EDGES if bits in pieces]
    if not tiles:
        return 0.5
    edges = np.array(tiles, np.uint32)
    return float((edges < VISIBLE).mean() + (~clearing.resembling(edges, plain)).mean()) / 2
