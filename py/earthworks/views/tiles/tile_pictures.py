"""Small pictures of a block of tiles, for the palette and for the ghost under the pointer."""

import numpy as np

from earthworks.core.arrays import Array, Pixels
from earthworks.core.rect import Point, Rect
from earthworks.land.content import Content
from earthworks.land.tilesets import pixels_of, tileset_of

_MOST_PIXELS = 1 << 19
_CELL_WITHOUT_GRID = 16, 16


def block_picture(content: Content, gids: Array) -> tuple[Pixels, Point, Point]:
    """Draw some tiles as a layer would, and return the picture with its corner and its size in cells.

    Tiles may be larger than their cells, and so may the picture. A large one is drawn at a lower resolution.
    """
    width, height = content.tile_size or _CELL_WITHOUT_GRID
    tiles = {gid: pixels_of(content.tilesets, gid) for gid in set(gids[gids != 0].tolist())}
    placed, box = [], Rect(0, 0, gids.shape[1] * width, gids.shape[0] * height)
    for row, column in np.argwhere(gids).tolist():
        gid = int(gids[row, column])
        if (pixels := tiles[gid]) is not None and (tileset := tileset_of(content.tilesets, gid)):
            left, bottom = column * width + tileset.offset[0], (row + 1) * height + tileset.offset[1]
            placed.append((Rect(left, bottom - pixels.shape[0], left + pixels.shape[1], bottom), pixels))
            box |= placed[-1][0]
    step = int((box.area / _MOST_PIXELS) ** 0.5) + 1
    picture = np.zeros((-(-box.height // step), -(-box.width // step)), np.uint32)
    for rect, pixels in placed:
        part = pixels[::step, ::step]
        left, top = (rect.left - box.left) // step, (rect.top - box.top) // step
        np.copyto(
            picture[top : top + part.shape[0], left : left + part.shape[1]], part, where=part >= 1 << 24
        )
    return picture, (box.left / width, box.top / height), (box.width / width, box.height / height)
