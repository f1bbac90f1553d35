"""The Ground document."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from earthworks.core.arrays import (
    Array,
    Bytes,
    Floats,
    Indices,
    Mask,
    Pixels,
    indices,
    looked_up,
    nearest_indices,
    repeat_in_squares,
)
from earthworks.core.colour import pack
from earthworks.core.errors import UserError
from earthworks.core.generator import Origin
from earthworks.core.params import chosen
from earthworks.core.rect import Rect, Size
from earthworks.ground.catalogue import MATERIALS, Material
from earthworks.ground.materials import PICTURED, PIER, PIER_CRACK, UNBREAKABLE, material_table
from earthworks.ground.squares import (
    CODES,
    FLUID_BITS,
    FLUID_CODES,
    MATERIAL_OF,
    SIDE,
    fluid_codes,
    pixels_of,
    solid_codes,
    whole_squares,
)
from earthworks.ground.themes import GroundStyle

DEFAULT_SIZE: Size = (1920, 1080)
LARGEST: Size = (8192, 4096)
TICKS_A_CYCLE = 1 << 16
FINDS = ("gems", "fossils")
_SKYLINE_PIXELS = 1 << 16


class Pond(NamedTuple):
    """A lake or a river above the water level, as it was made: its columns, and the row of its surface."""

    left: int
    right: int
    row: int


class Cut(NamedTuple):
    """The extra data of a Ground that is a cross-section of a map. Its topsoil decides what grows."""

    seed: int
    ponds: tuple[Pond, ...] = ()

    @property
    def metadata(self) -> dict[str, Any]:
        return {"seed": self.seed, "ponds": [[pond.left, pond.right, pond.row] for pond in self.ponds]}

    def stretched(self, across: float, down: float) -> "Cut":
        ponds = (Pond(round(a * across), round(b * across), round(row * down)) for a, b, row in self.ponds)
        return self._replace(ponds=tuple(ponds))


class Submerged(NamedTuple):
    """Some pixels of a liquid that the sea has risen over. The liquid returns when the sea falls."""

    number: int
    rect: Rect

    def stretched(self, across: float, down: float) -> "Submerged":
        sides = (round(side * scale) for side, scale in zip(self.rect, (across, down) * 2, strict=True))
        return Submerged(self.number, Rect(*sides))


@dataclass
class Clock:
    """Counts the ticks of a Ground's flow, from which its chances follow. It is 0 at rest."""

    tick: int = 0
    owed: float = 0
    """The part of a tick that has passed since."""


@dataclass(frozen=True, eq=False)
class Ground:
    """Terrain seen from the side: its solids, the liquids and gases in its air, a back wall and a style."""

    kind: ClassVar[str] = "ground"

    name: str
    cells: Bytes
    """The material of each pixel."""
    wall: Bytes
    """The material behind each pixel, which shows in tunnels. Where it is air, the sky shows."""
    scorch: Bytes
    """How burnt each pixel is, from 0 to 3."""
    flow: Bytes
    """The liquid or gas at each pixel, in its `FLUID_BITS`. Each fills whole squares of the air."""
    materials: Bytes
    curves: Floats
    """The top edge of each band as it was generated: bands by columns."""
    style: GroundStyle
    horizon: int
    """The row that the scenery stands on."""
    water_level: int = 0
    """The sea's height, in pixels above the bottom."""
    submerged: tuple[Submerged, ...] = ()
    origin: Origin | None = None
    cut: Cut | None = None
    clock: Clock = field(default_factory=Clock)
    finds: dict[str, int] = field(default_factory=lambda: dict.fromkeys(FINDS, 0))
    """How many of each of `FINDS` have been dug up."""

    @cached_property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.cells.shape[1], self.cells.shape[0])

    @property
    def size(self) -> Size:
        return self.bounds.width, self.bounds.height

    @property
    def water_line(self) -> int:
        """The first row that is under water."""
        return self.bounds.height - self.water_level

    @property
    def sea_row(self) -> int:
        """The first row of squares that is under the sea, if there is one."""
        return (self.water_line + SIDE // 2) // SIDE if self.water_level else self.bounds.height

    @property
    def seed(self) -> int:
        source = self.origin or self.cut
        return source.seed if source else 0

    @cached_property
    def layers(self) -> dict[str, Array]:
        return {**self.solid_layers, "flow": self.flow}

    @cached_property
    def solid_layers(self) -> dict[str, Array]:
        """The layers that move together when earth does."""
        return {"cells": self.cells, "wall": self.wall, "scorch": self.scorch}

    @property
    def tables(self) -> dict[str, Array]:
        return {"materials": self.materials, "curves": self.curves}

    @property
    def metadata(self) -> dict[str, Any]:
        style, tint = self.style, self.style.tint
        return {
            "look": {
                "theme": style.theme,
                "hue": tint.hue,
                "saturation": tint.saturation,
                "brightness": tint.brightness,
                "classic": style.classic,
            },
            "horizon": self.horizon,
            "water_level": self.water_level,
            "origin": self.origin and self.origin.metadata,
            **({"submerged": [[n, *rect] for n, rect in self.submerged]} if self.submerged else {}),
            **({"cut": self.cut.metadata} if self.cut else {}),
            **({"finds": {**self.finds}} if any(self.finds.values()) else {}),
            **({"owed": self.clock.owed} if self.clock.owed else {}),
            **({"tick": self.clock.tick} if self.clock.tick else {}),
        }

    def has_flag(self, flag: int) -> Mask:
        """Return for each material whether it has this flag."""
        return self._flagged[flag]

    @cached_property
    def colours(self) -> Pixels:
        """The colour of each material, as an opaque pixel."""
        return pack(self.materials[:, :3])

    @cached_property
    def _flagged(self) -> dict[int, Mask]:
        return {1 << bit: self.materials[:, 3] >> bit & 1 == 1 for bit in range(8)}

    @cached_property
    def _breakable(self) -> Mask:
        breakable = ~self.has_flag(UNBREAKABLE)
        breakable[0] = False
        return breakable

    @cached_property
    def _unbreakable(self) -> Mask:
        unbreakable = self.has_flag(UNBREAKABLE).copy()
        unbreakable[0] = False
        return unbreakable

    def earth(self, cells: Bytes) -> Mask:
        """Mask the cells that can be dug and can fall: those that are neither air nor unbreakable."""
        return looked_up(self._breakable, cells)

    def rock(self, cells: Bytes) -> Mask:
        """Mask the cells that are unbreakable."""
        return looked_up(self._unbreakable, cells)

    @cached_property
    def cell_codes(self) -> Bytes:
        """The code of the material that each number in `cells` stands for. A picture's colours are earth."""
        codes = np.full(256, CODES["earth"], np.uint8)
        for name, material in MATERIALS.items():
            if not material.fluid and name != "rock":
                codes[material.numbers] = CODES[name]
        codes[self.has_flag(PICTURED)] = CODES["earth"]
        codes[self.has_flag(UNBREAKABLE)] = CODES["rock"]
        codes[0] = 0
        return codes

    def squares(self, rect: Rect) -> Bytes:
        """Find the code of each square in a rectangle of squares, which must lie in `whole_squares`."""
        area = pixels_of(rect).slices
        solids = solid_codes(self.cells[area], self.cell_codes)
        return np.where(solids != 0, solids, fluid_codes(self.flow[area]))

    def mask(self, material: str) -> Mask:
        """Mask the pixels that hold a material, such as `water`, `sand` or `rock`."""
        found = chosen("material", material, MATERIALS)
        if found.fluid:
            fluid: Mask = (self.flow & FLUID_BITS == found.number) & (self.cells == 0)
            return fluid
        return looked_up(self.cell_codes == CODES[found.name], self.cells)

    @cached_property
    def _removable_wall(self) -> Mask:
        removable = np.ones(256, np.bool_)
        removable[PIER : PIER_CRACK + 1] = self.has_flag(PICTURED)[PIER : PIER_CRACK + 1]
        removable[0] = False
        return removable

    def plain_wall(self, wall: Bytes) -> Mask:
        """Mask the back wall that is neither sky nor a pier."""
        return looked_up(self._removable_wall, wall)

    def has_rock(self) -> bool:
        cells = self.cells.tobytes()
        return any(
            bytes([material]) in cells for material in self.has_flag(UNBREAKABLE).nonzero()[0] if material
        )

    def solid_at(self, x: float, y: float) -> bool:
        return self.bounds.holds(x, y) and bool(self.cells[int(y), int(x)])

    def material_at(self, x: float, y: float) -> Material | None:
        """Return the liquid, gas, powder or solid at a point, or None in the air and outside the world."""
        if not self.bounds.holds(x, y):
            return None
        number, fluid = self.cells.item(int(y), int(x)), self.flow.item(int(y), int(x))
        return MATERIAL_OF.get(self.cell_codes.item(number) if number else FLUID_CODES.item(fluid))

    def recoloured(self, style: GroundStyle) -> "Ground":
        """Return this Ground in another style. Colours that came from a picture stay."""
        table = material_table(style, len(self.curves), cut=bool(self.cut))
        kept = self.has_flag(PICTURED)[:, None]
        return replace(self, style=style, materials=np.where(kept, self.materials, table))

    def copy(self) -> "Ground":
        layers: dict[str, Any] = {name: layer.copy() for name, layer in self.layers.items()}
        return replace(self, **layers, clock=replace(self.clock), finds={**self.finds})

    def resized(self, size: Size) -> "Ground":
        """Return a copy stretched to another size, by nearest-neighbour sampling."""
        check_size(size)
        (width, height), (old_width, old_height) = size, self.size
        columns, rows = nearest_indices(old_width, width), nearest_indices(old_height, height)
        cells, wall, scorch, flow = (layer[rows][:, columns].copy() for layer in self.layers.values())
        stretch = height / old_height
        return replace(
            self,
            cells=cells,
            wall=wall,
            scorch=scorch,
            flow=in_whole_squares(flow),
            clock=Clock(),
            finds={**self.finds},
            curves=self.curves[:, columns] * np.float32(stretch),
            horizon=round(self.horizon * stretch),
            water_level=round(self.water_level * stretch),
            submerged=tuple(each.stretched(width / old_width, stretch) for each in self.submerged),
            cut=self.cut and self.cut.stretched(width / old_width, stretch),
        )


def in_whole_squares(flow: Bytes) -> Bytes:
    """Give all of each square the fluid of its first pixel, in place, and return the layer."""
    if flow.any():
        area = pixels_of(whole_squares(Rect(0, 0, flow.shape[1], flow.shape[0]))).slices
        fluids = repeat_in_squares(flow[area][::SIDE, ::SIDE] & FLUID_BITS, SIDE)
        flow &= np.uint8(255 ^ FLUID_BITS)
        flow[area] |= fluids
    return flow


def check_size(size: Size) -> None:
    if not all(1 <= side <= largest for side, largest in zip(size, LARGEST, strict=True)):
        raise UserError(f"A Ground can be up to {LARGEST[0]}x{LARGEST[1]} pixels, not {size[0]}x{size[1]}.")


def skyline(cells: Array, counted: Mask | None = None) -> Indices:
    """Find the row of each column's topmost ground, or the number of rows where there is none.

    `counted` masks the numbers that are ground, and never air. It reads only down to the lowest top.
    """
    height, width = cells.shape
    tops, columns = np.full(width, height, np.intp), indices(0, width)
    for band in Rect(0, 0, width, height).strips(_SKYLINE_PIXELS):
        part = cells[band.slices]
        if np.count_nonzero(part):
            solid = part.astype(np.bool_, copy=False) if counted is None else looked_up(counted, part)
            firsts = solid.argmax(axis=0)
            np.minimum(tops, firsts + band.top, out=tops, where=solid[firsts, columns])
            if tops.max() < height:
                break
    return tops
