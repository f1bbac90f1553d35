"""The levels of detail in which the Tiles view paints a map."""

from earthworks.land.content import Content
from earthworks.land.render2d.cell_size import art_size

CLOSEST = 256
"""The most screen pixels to a cell."""
_FAR = tuple(2.0**power for power in range(-3, 1))
_ENLARGEMENTS = (1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64)


def cell_widths(content: Content) -> list[float]:
    """List the pixels to a cell of each level. With art, they are its own size, halved or multiplied."""
    if not content.tile_size:
        return [*_FAR, *(2.0**power for power in range(1, 10))]
    own = art_size(content)[0]
    smaller = {own >> times for times in range(1, own.bit_length())}
    larger = {own * times for times in _ENLARGEMENTS if own * times <= 2 * CLOSEST}
    return sorted({*_FAR, 2, *(width for width in smaller | larger if width <= 2 * CLOSEST)})
