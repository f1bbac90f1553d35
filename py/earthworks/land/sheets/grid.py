"""Where the tiles of a sheet lie."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect, Size
from earthworks.land.tilesets import LARGEST_SHEET, Tileset

SMALLEST_TILE = 4
Place = tuple[int, int]
"""The column and row of a tile."""


class Grid(NamedTuple):
    """The size of a sheet's tiles, where the first one starts, and the gap between them, in pixels."""

    width: int
    height: int
    left: int = 0
    top: int = 0
    spacing: int = 0

    def tiles_in(self, sheet: Pixels) -> Size:
        """Count the columns and rows of whole tiles."""
        across = (sheet.shape[1] - self.left + self.spacing) // (self.width + self.spacing)
        down = (sheet.shape[0] - self.top + self.spacing) // (self.height + self.spacing)
        return max(across, 0), max(down, 0)

    def pixels_under(self, tiles: Rect) -> Rect:
        """Convert a rectangle of tiles to one of pixels."""
        across, down = self.width + self.spacing, self.height + self.spacing
        ends = Rect(tiles.left * across, tiles.top * down, tiles.right * across, tiles.bottom * down)
        return (
            ends.widened(0, 0, -self.spacing)
            ._replace(right=ends.right - self.spacing)
            .moved(self.left, self.top)
        )

    def tile(self, sheet: Pixels, place: Place) -> Pixels:
        return sheet[self.pixels_under(Rect(*place, place[0] + 1, place[1] + 1)).slices]

    def tileset(self, name: str, sheet: Pixels) -> Tileset:
        """Make a tileset of a sheet. It has one margin, so the wider of ours is cut down to the other."""
        margin = min(self.left, self.top)
        cropped = np.ascontiguousarray(sheet[self.top - margin :, self.left - margin :])
        return Tileset(name, 1, cropped, (self.width, self.height), margin, self.spacing)


def check_sheet(width: int, height: int) -> None:
    """Refuse a size that no tile sheet can have."""
    if not (min(width, height) >= SMALLEST_TILE and max(width, height) <= LARGEST_SHEET):
        raise UserError(
            f"it is {width}x{height} pixels, and a tile sheet can have from {SMALLEST_TILE} to "
            f"{LARGEST_SHEET} a side."
        )
