"""How many pixels a cell has, in the user's art and in a picture."""

from earthworks.core.rect import Rect, Size
from earthworks.land.content import Content

_USUAL = 32, 32
_LARGEST_PIXEL_ART = 64


def art_size(content: Content) -> Size:
    """Return the pixels of a cell against which tiles are scaled."""
    return content.tile_size or _USUAL


def is_pixel_art(content: Content) -> bool:
    """Return whether the map has art that is enlarged without smoothing."""
    return bool(content.tile_size) and min(art_size(content)) <= _LARGEST_PIXEL_ART


def cell_size(content: Content, width: int) -> Size:
    """Return the pixels of a cell of some width, in the proportions of the art."""
    across, down = art_size(content)
    return width, max(round(width * down / across), 1)


def cells_under(rect: Rect, cell: Size) -> Rect:
    """Return the cells that some pixels touch."""
    width, height = cell
    return Rect(rect.left // width, rect.top // height, -(-rect.right // width), -(-rect.bottom // height))
