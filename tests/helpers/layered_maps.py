"""Maps of random tiles and objects, with art of every awkward size."""

from dataclasses import replace

import numpy as np

from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.land.content import Content
from earthworks.land.stack.layers import TileLayer
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import Tileset
from tests.helpers.villages import meadow

COLUMNS, ROWS = 12, 9
EVERYWHERE = Rect(0, 0, COLUMNS, ROWS)


def noise_tileset(size, alphas=(255,), **more):
    """Make four tiles in a row, of random colours and some alphas."""
    (width, height), rng = size, Rng(size[0] * 100 + size[1])
    count = 4 * width * height
    alpha = np.array(alphas, np.uint32)[rng.array(count, 0, len(alphas)).astype(np.intp)]
    sheet = (rng.array(count, 0, 1 << 24).astype(np.uint32) | alpha << 24) * (alpha > 0)
    return Tileset(f"noise {width}x{height}", 0, sheet.reshape(height, -1), size, **more)


def random_layer(id, first, share=1.0, **more):
    """Make a layer of the four tiles from `first`, flipped in every way, in a share of the cells."""
    rng, count = Rng(id), EVERYWHERE.area
    gids = (
        rng.array(count, first, first + 4).astype(np.uint32) | rng.array(count, 0, 8).astype(np.uint32) << 29
    )
    gids *= rng.array(count) < share
    return TileLayer(id, f"Layer {id}", tiles=TileGrid().written(EVERYWHERE, gids.reshape(ROWS, -1)), **more)


def layered_map(tile_size, tilesets, stack, *, shows_kinds=False, **extra):
    """Make a Land whose tilesets begin at the gids 1, 5, 9 and so on."""
    content = Content(tile_size=tile_size, stack=tuple(stack), shows_kinds=shows_kinds, extra=extra)
    for tileset in tilesets:
        content, _ = content.with_tileset(tileset)
    return replace(meadow(COLUMNS, ROWS), content=content)
