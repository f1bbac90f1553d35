"""The sizes that a file may claim. A reader checks them before it allocates anything."""

from earthworks.core.errors import UserError
from earthworks.land.model import LARGEST, SMALLEST

_LONGEST_SIDE, _MOST_PIXELS = 16384, 8192 * 8192


def check_cells(width: int, height: int) -> None:
    """Refuse a size that no Land can have."""
    if not (SMALLEST <= width <= LARGEST and SMALLEST <= height <= LARGEST):
        raise UserError(
            f"it is {width}x{height} cells, and a map is from {SMALLEST}x{SMALLEST} to {LARGEST}x{LARGEST}."
        )


def check_pixels(width: int, height: int) -> None:
    """Refuse a picture that is empty, or too large to decode."""
    if not (width and height) or max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
        raise UserError(
            f"it is {width}x{height} pixels, and a picture can have from 1 to {_LONGEST_SIDE} a side "
            f"and {_MOST_PIXELS // 10**6} million in all."
        )
