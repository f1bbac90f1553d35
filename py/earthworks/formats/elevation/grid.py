"""The samples that a reader of heights hands over, and what its file states about them."""

from typing import Literal, NamedTuple

from earthworks.core.arrays import Array, Mask
from earthworks.core.rect import Size

FOOT, SURVEY_FOOT = 0.3048, 1200 / 3937
DEGREES: Literal["degrees"] = "degrees"
DEEPEST, TALLEST = -11_500, 9_000
"""The lowest and highest ground on Earth, in metres."""


class Warp(NamedTuple):
    """An upright grid that shares its middle with a rotated or sheared one."""

    size: Size
    east: tuple[float, float]
    south: tuple[float, float]
    """The columns and rows of the slanted grid that a step of one upright cell covers."""


class HeightGrid(NamedTuple):
    """A file's raw samples, and what the file states about them. None means that it does not say."""

    samples: Array
    """Rows by columns, north row first, in the file's own type. It is never written to."""
    voids: Mask | None = None
    """The cells that a mask or an alpha band marks as having no data."""
    no_data: float | None = None
    """The sample that marks a void. NaN always does."""
    scale: float | None = None
    offset: float = 0
    """A height is `offset + scale * sample`, in `height_unit`. Depths have a negative scale."""
    height_unit: float | None = None
    """The length of the heights' unit, in metres."""
    white: int | None = None
    """The largest possible sample, if the samples are a picture's levels and not measurements."""
    cell: tuple[float, float] | None = None
    """A cell's size across and down, in `cell_unit`. Both are above 0."""
    cell_unit: float | Literal["degrees"] | None = None
    """The length of the coordinates' unit in metres, or `DEGREES`."""
    corner: tuple[float, float] | None = None
    """The x and y of the south-west corner, in `cell_unit`."""
    sea_level: float | None = None
    """The height of the sea, in `height_unit`."""
    mercator: bool = False
    """Whether the coordinates are Web Mercator's, whose metres are true only at the equator."""
    radius: float | None = None
    """The metres from the middle of its planet to the equator, which give degrees their length."""
    warp: Warp | None = None
    """How to turn the samples upright, if they are slanted. `cell` and `corner` are the upright grid's."""
