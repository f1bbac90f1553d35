"""The ways in which artists arrange a terrain's tiles. A new one is a row of `LAYOUTS`.

Every tile has a pattern of eight bits, clockwise from its top side, which are set where the terrain reaches
its border. As in `blob` art, 1 is the top, 2 the top right corner, 4 the right side, and so on.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from earthworks.core.rect import Rect, Size
from earthworks.land.sheets.grid import Place

Family = Literal["corners", "sides", "blob", "texture"]
"""Which bits tell a layout's tiles apart. A `texture` is one seamless tile."""
SIDES, CORNERS, FULL = 0x55, 0xAA, 0xFF
INNER_CORNERS = {(0, 0): 247, (1, 0): 223, (0, 1): 253, (1, 1): 127}
"""The four tiles around a hole."""
DIAGONALS = 119, 221
CORNER_BITS = 128, 2, 32, 8
"""The bit here for each bit of a `corners` pattern."""


def beside(bits: int) -> tuple[int, int]:
    """Turn a pattern by one bit each way, so that each bit holds one of its neighbours."""
    return (bits << 1 | bits >> 7) & FULL, (bits >> 1 | bits << 7) & FULL


def from_corners(bits: int) -> int:
    """Complete a pattern of corners with each side that touches one."""
    before, after = beside(bits & CORNERS)
    return bits & CORNERS | before | after


def known_bits(family: Family, pattern: int) -> int:
    """Return the bits of a pattern that its tile must show. The rest may look either way."""
    before, after = beside(pattern)
    if family == "corners":
        return FULL & ~((before ^ after) & SIDES)
    return FULL & ~(before & after & CORNERS) if family == "sides" else FULL


@dataclass(frozen=True, eq=False)
class Layout:
    """An arrangement of tiles."""

    name: str
    family: Family
    size: Size
    patterns: dict[Place, int]
    weight: float = 1
    """How unlikely it is to be matched by chance, or by part of something else."""

    @cached_property
    def known(self) -> list[int]:
        return [known_bits(self.family, pattern) for pattern in self.patterns.values()]

    @cached_property
    def is_small(self) -> bool:
        """Whether it has so few patterns that something else may match it by chance."""
        return len(set(self.patterns.values())) <= 9

    def at(self, column: int, row: int) -> "Block":
        tiles = {(column + x, row + y): pattern for (x, y), pattern in self.patterns.items()}
        return Block(self, Rect(0, 0, *self.size).moved(column, row), tiles)


@dataclass(frozen=True, eq=False)
class Block:
    """The tiles of one terrain in a sheet."""

    layout: Layout
    rect: Rect
    """The tiles that its layout covers. Inner corners and variants may lie beyond."""
    patterns: dict[Place, int]
    weights: dict[Place, float] = field(default_factory=dict)
    """How often a tile is chosen among those of its pattern, where that is not 1."""
    lower: dict[Place, float] = field(default_factory=dict)
    """The plain tiles of the terrain that is painted around it, with their weights, the plainest first."""


def _layout(name: str, family: Family, weight: float, table: str) -> Layout:
    rows = [row.split() for row in table.split("/")]
    patterns = {(x, y): int(word) for y, row in enumerate(rows) for x, word in enumerate(row) if word != "-"}
    return Layout(name, family, (len(rows[0]), len(rows)), patterns, weight)


def _ring(side: int) -> Layout:
    """Make a patch that has several tiles for each edge, and anything in its middle."""
    top, middle, bottom = (
        f"{first} {f'{between} ' * (side - 2)} {last}"
        for first, between, last in ((28, 124, 112), (31, "-", 241), (7, 199, 193))
    )
    return _layout(f"Patch, {side}×{side}", "corners", 0.7, "/".join([top, *[middle] * (side - 2), bottom]))


TEXTURE = _layout("One seamless tile", "texture", 0, "255")
PATCH = _layout("3×3", "corners", 1, "28 124 112 / 31 255 241 / 7 199 193")
LAYOUTS = (
    PATCH,
    _layout(
        "3×3 and inner corners",
        "corners",
        1.1,
        "28 124 112 247 223 / 31 255 241 253 127 / 7 199 193 - -",
    ),
    _layout(
        "Dual grid, 4×4", "corners", 1.6, "112 31 253 124 / 221 127 255 247 / 7 199 223 241 / - 28 119 193"
    ),
    _layout("Sides, 4×4", "sides", 1.3, "16 20 84 80 / 17 21 85 81 / 1 5 69 65 / 0 4 68 64"),
    _layout("Sides, 4×4, patch first", "sides", 1.3, "20 84 80 16 / 21 85 81 17 / 5 69 65 1 / 4 68 64 0"),
    _layout(
        "Blob, 12×4",
        "blob",
        2,
        """16 20 84 80 213 92 116 87 28 125 124 112 / 17 21 85 81 29 127 253 113 31 119 - 245 /
        1 5 69 65 23 223 247 209 95 255 221 241 / 0 4 68 64 117 71 197 93 7 199 215 193""",
    ),
    _layout(
        "Blob, 7×7",
        "blob",
        2,
        """0 4 92 124 116 80 - / 16 20 87 223 241 21 64 / 29 117 85 71 221 125 112 /
        31 253 113 28 127 247 209 / 23 199 213 95 255 245 81 / 5 84 93 119 215 193 17 / - 1 7 197 69 68 65""",
    ),
    _layout(
        "Blob, 11×5",
        "blob",
        2,
        """28 124 112 16 20 116 92 80 84 221 - / 31 255 241 17 23 247 223 209 215 119 - /
        7 199 193 1 29 253 127 113 125 93 117 / 4 68 64 0 5 197 71 65 69 87 213 /
        - - - - 21 245 95 81 85 - -""",
    ),
    _layout("Five minitiles", "blob", 1, "0 17 68 85 255"),
    _layout("Five minitiles, upright", "blob", 1, "0 / 17 / 68 / 85 / 255"),
    _layout("RPG Maker, 2×3", "blob", 1, "- 85 / 28 112 / 7 193"),
    *(_ring(side) for side in (4, 5, 6)),
)
ANY_ORDER: dict[Family, tuple[Size, ...]] = {
    "blob": ((12, 4), (7, 7), (11, 5), (8, 6), (6, 8), (10, 5), (16, 3)),
    "corners": ((4, 4), (5, 3), (8, 2), (16, 1)),
    "sides": ((4, 4), (8, 2), (16, 1)),
}
"""The rectangles in which a complete set is found whatever its order."""
