"""The Land document, and the limits on its size."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Mask, indices, looked_up
from earthworks.core.colour import Colour, css
from earthworks.core.errors import UserError
from earthworks.core.generator import Origin
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.core.world import LAND_WITH_CONTENT
from earthworks.land.climate import Climate
from earthworks.land.content import Content
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL, WATER
from earthworks.land.stored_content import metadata_of, tables_of
from earthworks.land.themes import LandStyle

DEFAULT_SIZE: Size = (80, 42)
SMALLEST, LARGEST = 2, 4097
LAYERS = {"height": np.float32, "moisture": np.uint8, "water": np.uint16, "paint": np.uint8}
CELLS_AT_ONCE = 1 << 17
"""How many cells long work may process before it yields."""

_MOST_CELLS_TO_FOLLOW = 600 * 600
_LONGEST_CELL = 4
"""A cell that is longer than this many times its width is treated as if it were not."""

Where = Any
"""Any numpy index into a Land's layers: slices, arrays of rows and columns, or `...`."""


class Encoding(NamedTuple):
    """How a file's whole numbers stand for heights: metres = offset + scale * sample."""

    scale: float
    offset: float


@dataclass(frozen=True, eq=False)
class Land:
    """A map seen from above: four layers of the same shape, with a climate and a style.

    Edits write into the layers. Anything else changes by making another Land.
    """

    kind: ClassVar[str] = "land"

    name: str
    height: Floats
    """The ground's height in metres. Under a river or a lake, it is that of the bed."""
    moisture: Bytes
    water: Array
    """The depth of river or lake water, in centimetres."""
    paint: Bytes
    """The kind that a cell was given, or 0 where it follows the land."""
    climate: Climate = field(default_factory=Climate)
    cell_size: tuple[float, float] = (50, 50)
    """A cell's size in metres, across and down."""
    style: LandStyle = field(default_factory=LandStyle)
    origin: Origin | None = None
    encoding: Encoding | None = None
    """The encoding of the heights' source file, so that an export can give the same samples back."""
    content: Content = field(default_factory=Content)
    live_rivers: int | None = None
    """While `water` follows the heights: the amount of rivers, from 0 to 100."""

    @cached_property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.paint.shape[1], self.paint.shape[0])

    @property
    def size(self) -> Size:
        return self.bounds.width, self.bounds.height

    @property
    def cell_shape(self) -> tuple[float, float]:
        """The width and the depth of a cell, scaled so that its area is 1."""
        across, down = self.cell_size
        width = math.sqrt(min(max(across / down, 1 / _LONGEST_CELL), _LONGEST_CELL))
        return width, 1 / width

    @property
    def rivers_follow_strokes(self) -> bool:
        """Whether its rivers are live, and it is small enough for them to move before a stroke ends."""
        return self.live_rivers is not None and self.bounds.area <= _MOST_CELLS_TO_FOLLOW

    @cached_property
    def layers(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in LAYERS}

    @property
    def tables(self) -> dict[str, Array]:
        return tables_of(self.content)

    @property
    def metadata(self) -> dict[str, Any]:
        """Everything but the name and the layers, as JSON for the stored header."""
        climate, style, encoding = self.climate, self.style, self.encoding
        return {
            "cell_size": list(self.cell_size),
            "climate": {
                "lowest": climate.lowest,
                "highest": climate.highest,
                "sea_level": climate.sea_level,
                "snow_line": climate.snow_line,
                "forest": climate.forest,
                **({"desert": climate.desert} if climate.desert else {}),
            },
            "look": {
                "theme": style.theme,
                "colours": {name: css(style.colour(kind)) for kind, name in NATURAL.items()},
                "density": style.density,
                "seed": style.seed,
                "shading": style.shading,
                "corner": list(style.corner),
            },
            "origin": self.origin and self.origin.metadata,
            **({"encoding": {"scale": encoding.scale, "offset": encoding.offset}} if encoding else {}),
            **({} if self.live_rivers is None else {"live_rivers": self.live_rivers}),
            **({"format": LAND_WITH_CONTENT, "content": metadata_of(self.content)} if self.content else {}),
        }

    def natural_kinds(self, where: Where = ...) -> Bytes:
        """Classify cells by the climate and the slope, ignoring their paint."""
        kinds = self.climate.kinds(self.height[where], self.moisture[where], self.water[where])
        if steep := self.content.kinds.steep:
            slope = self.slope(where) * (kinds != WATER)
            for kind in steep:
                np.copyto(kinds, np.uint8(kind.number), where=slope > kind.steeper_than)
        return kinds

    def slope(self, where: Where = ...) -> Floats:
        """Compute the rise over the run of some cells, from the heights on each side of them."""
        (width, depth), (across, down) = self.size, self.cell_size
        y = np.broadcast_to(indices(0, depth)[:, None], (depth, width))[where]
        x = np.broadcast_to(indices(0, width), (depth, width))[where]
        east = (self.height[y, np.minimum(x + 1, width - 1)] - self.height[y, np.maximum(x - 1, 0)]) / across
        south = (self.height[np.minimum(y + 1, depth - 1), x] - self.height[np.maximum(y - 1, 0), x]) / down
        slope: Floats = np.sqrt(east * east + south * south) / 2
        return slope

    def wet(self, kinds: Bytes) -> Mask:
        """Mask those of some kinds that are water."""
        return looked_up(self.content.kinds.wet, kinds)

    def colour(self, number: int) -> Colour:
        """Return the colour of a kind."""
        return self.colour_of(self.content.kinds[number])

    def colour_of(self, kind: Kind) -> Colour:
        """Return the colour of a kind, which need not be in the table yet."""
        return self.style.colour_of(kind)

    def kinds(self, where: Where = ...) -> Bytes:
        """Return each cell's paint, or its natural kind where it has none."""
        paint = self.paint[where]
        return paint.copy() if paint.all() else np.where(paint, paint, self.natural_kinds(where))

    def all_kinds(self) -> Work[Bytes]:
        """Compute `kinds` for the whole map, a strip at a time."""
        kinds = np.empty_like(self.paint)
        for strip in self.bounds.strips(CELLS_AT_ONCE):
            kinds[strip.slices] = self.kinds(strip.slices)
            yield strip.bottom / self.bounds.height
        return kinds

    def copy(self) -> "Land":
        layers: dict[str, Any] = {name: layer.copy() for name, layer in self.layers.items()}
        return replace(self, **layers)


def check_size(size: Size) -> None:
    """Raise `UserError` unless a Land may have this size."""
    if not all(SMALLEST <= side <= LARGEST for side in size):
        raise UserError(
            f"A map can be from {SMALLEST}x{SMALLEST} to {LARGEST}x{LARGEST} cells, not {size[0]}x{size[1]}."
        )
