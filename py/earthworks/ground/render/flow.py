"""The picture of a Ground's powders, liquids and gases. It lies over the earth, and is clear elsewhere."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels, looked_up
from earthworks.core.colour import OPAQUE, blend, lay_over
from earthworks.core.masks import window
from earthworks.core.rect import Rect
from earthworks.core.work import Work, finish
from earthworks.ground.catalogue import Material
from earthworks.ground.model import Ground
from earthworks.ground.render.colour_tables import colour_table
from earthworks.ground.render.fields import clamped, dilated, sample_pairs
from earthworks.ground.render.looks import LOOKS, Patch
from earthworks.ground.render.shore import Shore, gas_reach, shores
from earthworks.ground.squares import (
    FIRST_POWDER,
    FIRST_SOLID,
    FLUID_CODES,
    MATERIAL_OF,
    SIDE,
    pixels_of,
    square_words,
    whole_squares,
)
from earthworks.ground.themes import THEMES

_FAINTEST = 0.3
"""No shape under this can be seen."""


def _drawn_as(material: Material) -> object:
    return material.fluid, material.look, material.colours, material.opacity, material.glow


_MOVING = {code: material for code, material in MATERIAL_OF.items() if code < FIRST_SOLID}
_LOOKS = {code: LOOKS[material.look] for code, material in _MOVING.items()}
_STAND_INS = {_drawn_as(_MOVING[code]): code for code in sorted(_MOVING, key=lambda code: _MOVING[code].help)}
_DRAWN_CODES = np.array(
    [_STAND_INS[_drawn_as(_MOVING[code])] if code in _MOVING else 0 for code in range(256)], np.uint8
)
"""Materials that look alike are drawn as one, so that no outline parts them."""
LAYERS = sorted(
    _STAND_INS.values(),
    key=lambda code: (
        _LOOKS[code].airy,
        not _MOVING[code].fluid,
        not _LOOKS[code].behind,
        _MOVING[code].opacity,
        code,
    ),
)
"""The codes that are drawn, from the back to the front: liquids, powders, and then flames and puffs."""
AIRY = {code for code in LAYERS if _LOOKS[code].airy}
FILLED, CLOSED = np.array([1, 2], np.uint8)


def _roles(code: int) -> Bytes:
    """Tabulate what each code is to a material. It reaches under those in front, so that no gap shows."""
    roles = np.zeros(256, np.uint8)
    roles[[other for other in LAYERS[LAYERS.index(code) :] if not _LOOKS[other].airy]] = CLOSED
    roles[code] = FILLED
    return roles


def _reach(material: Material) -> tuple[int, int, int]:
    sideways, up, down = LOOKS[material.look].reach
    # Interpolation reaches one square further, and so may the smoothing of a flooded shore.
    return max(sideways + 1, 6), max(up + 1, 4), max(down + 1, 4)


REACHES = {code: _reach(_MOVING[code]) for code in LAYERS}
"""How many squares the picture changes sideways, up and down from one that a material enters or leaves."""
FARTHEST = max(map(max, REACHES.values())) + 1
ROLES = {code: _roles(code) for code in LAYERS}


class _Samples(NamedTuple):
    """A material's shape and tone at each pixel where it may show, as the two bytes of a uint16."""

    area: Rect
    pairs: Array
    shares: list[tuple[Rect, Bytes]]
    """The rectangles where it meets a solid, each with its share of their pixels."""


class Squares(NamedTuple):
    """What a picture needs to know of each square of a grid."""

    codes: Bytes
    """The code that it is drawn as, or 0."""
    solid: Mask

    def part(self, slices: tuple[slice, slice]) -> "Squares":
        return Squares(self.codes[slices], self.solid[slices])


class FlowPainter:
    """Paints the materials that move, as smooth shapes that meet the earth's own edge."""

    def __init__(self, ground: Ground, *, glow: bool = True, mirrored: bool = False) -> None:
        """If `mirrored`, the right half has the textures of the left one, so that the two sides meet."""
        self._ground, self._bounds = ground, whole_squares(ground.bounds)
        self._glow, self._mirror = glow, self._bounds.width * mirrored
        self._water = THEMES[ground.style.theme].water
        self._powder_codes, self._fluid_codes = _DRAWN_CODES[ground.cell_codes], _DRAWN_CODES[FLUID_CODES]
        self._shore = Shore(ground)
        self.seen: Squares | None = None
        """The whole Ground's squares at some moment, to paint in place of the present ones."""

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the powders, and the liquids and gases over them. `scale` is as for `Earth.paint`."""
        return self._paint_all(rect, scale, powders=True, fluids=True)

    def paint_powders(self, rect: Rect, scale: float = 1) -> Pixels:
        return self._paint_all(rect, scale, powders=True, fluids=False)

    def paint_fluids(self, rect: Rect, scale: float = 1) -> Pixels:
        return self._paint_all(rect, scale, powders=False, fluids=True)

    def paint_material(self, code: int, rect: Rect, scale: float = 1) -> Pixels:
        """Paint one of the `LAYERS` alone."""
        return finish(self.paint_in_slices(code, rect, scale))

    def paint_in_slices(self, code: int, rect: Rect, scale: float) -> Work[Pixels]:
        """Do what `paint_material` does, a stage at a time. It runs for whatever moves in each frame."""
        area = rect.scaled(scale)
        if not (samples := (yield from self._sample(code, area, scale))):
            return np.zeros((area.height, area.width), np.uint32)
        part, pairs, shares = samples
        table = self.colours(code, scale).reshape(-1)
        # Where the material cannot be, its shape is 0, which leaves its glow.
        shapes = pairs.view(np.uint8)[:, 1::2]
        for shore, share in shares:
            np.copyto(shapes[shore.within(part)], np.uint8(0), where=share == 0)
        colours: Pixels = table[pairs.astype(np.intp)]
        for shore, share in shares:
            edge = (share - np.uint8(1) < 254).reshape(-1).nonzero()[0]
            down, across = np.divmod(edge, shore.width)
            at = down + (shore.top - part.top), across + (shore.left - part.left)
            own, glow = colours[at], table[pairs[at] & 255]
            colours[at] = blend(glow & OPAQUE | own & ~OPAQUE, own, share.reshape(-1)[edge].astype(np.uint32))
        if part == area:
            return colours
        pixels = np.zeros((area.height, area.width), np.uint32)
        pixels[part.within(area)] = colours
        return pixels

    def codes(self, squares: Rect) -> Bytes:
        """Find the code that each square is drawn as, or 0. The squares must lie in the world."""
        ground, area = self._ground, pixels_of(squares).slices
        powders = looked_up(self._powder_codes, ground.cells[area][1::SIDE, 1::SIDE].copy())
        return np.maximum(powders, looked_up(self._fluid_codes, ground.flow[area][::SIDE, ::SIDE].copy()))

    def read(self, squares: Rect) -> Squares:
        """Read some squares as they are now. They must lie in the world."""
        codes = self.codes(squares)
        rows = square_words(self._ground.cells)[squares.top : squares.bottom, :, squares.left : squares.right]
        return Squares(
            codes, ((rows[:, 0] | rows[:, 1] | rows[:, 2] | rows[:, 3]) != 0) & (codes < FIRST_POWDER)
        )

    def extents(self) -> dict[int, Rect]:
        """Find the pixels that each code in the world may be drawn on, from the back to the front."""
        codes = self.codes(self._bounds)
        found = {code: Rect.of(codes == code) for code in filter(codes.tobytes().__contains__, LAYERS)}
        return {code: pixels_of(found[code].widened(*REACHES[code])) & self._ground.bounds for code in found}

    def sample(self, code: int, area: Rect, scale: float) -> tuple[Bytes, Bytes, Bytes]:
        """Find a material's shape, its tone and its share of each pixel, in an area of the scaled picture."""
        shape, tone, share = np.zeros((3, area.height, area.width), np.uint8)
        if samples := finish(self._sample(code, area, scale)):
            into = samples.area.within(area)
            shape[into], tone[into], share[into] = samples.pairs >> 8, samples.pairs, 255
            for shore, found in samples.shares:
                share[shore.within(area)] = found
        return shape, tone, share

    def colours(self, code: int, scale: float) -> Pixels:
        """Tabulate a material's colours, with a row for each shape and a column for each tone."""
        material = _MOVING[code] if self._glow else _MOVING[code]._replace(glow=0)
        return colour_table(material, self._water, max(scale, 0.5))

    def _paint_all(self, rect: Rect, scale: float, *, powders: bool, fluids: bool) -> Pixels:
        area = rect.scaled(scale)
        heaps = None
        near = rect.divided(SIDE).grown(FARTHEST) & self._bounds
        present = list(filter(self.codes(near).tobytes().__contains__, LAYERS))
        for code in present:
            if not _MOVING[code].fluid:
                heaps = _laid_on(heaps, self.paint_material(code, rect, scale))
        stack = heaps.copy() if powders and heaps is not None else None
        for code in present:
            if fluids and _MOVING[code].fluid:
                layer = self.paint_material(code, rect, scale)
                # The fluids are one layer over the powders, so a liquid is cut away where it is behind them.
                if heaps is not None and not _LOOKS[code].airy:
                    layer = layer & ~OPAQUE | (layer >> 24) * (~heaps >> 24) // 255 << 24
                stack = _laid_on(stack, layer)
        return np.zeros((area.height, area.width), np.uint32) if stack is None else stack

    def _sample(self, code: int, area: Rect, scale: float) -> Work[_Samples | None]:
        """Sample a material in an area of the scaled picture, unless it does not show there."""
        area, patch = self._patch(code, area, scale)
        if not patch:
            return None
        look, squares = _LOOKS[code], patch.squares
        shape, tone = look.fields(patch)
        yield 0.3

        def within_area(rect: Rect) -> Rect:
            return pixels_of(rect.moved(squares.left, squares.top)).scaled(scale) & area

        visible = dilated(shape > _FAINTEST)
        if not (part := area if _MOVING[code].glow else within_area(Rect.of(visible))):
            return None
        pairs = sample_pairs(clamped(shape) * 255, clamped(tone) * 255, squares, part, scale)
        yield 0.5
        sources = gas_reach(patch.filled, patch.closed) if look.airy else patch.filled
        doubtful, shares = visible & (~sources if look.airy else patch.closed), []
        for rect in filter(None, (within_area(rect) & part for rect in shores(doubtful))):
            shares.append((rect, self._shore.share(sources, squares, rect, scale)))
            yield 0.8
        return _Samples(part, pairs, shares)

    def _patch(self, code: int, area: Rect, scale: float) -> tuple[Rect, Patch | None]:
        """Shrink an area to where a material is in reach, and gather the squares that decide its look."""
        sideways, up, down = REACHES[code]

        def inputs(pixels: Rect) -> Rect:
            in_fours = pixels._replace(right=pixels.right + 3)
            return in_fours.scaled(1 / scale).divided(SIDE).widened(sideways, down, up)

        near = inputs(area) & self._bounds
        seen = self.seen.part(near.slices) if self.seen else self.read(near)
        found = Rect.of(seen.codes == code).moved(near.left, near.top)
        if not (found and (area := pixels_of(found.widened(sideways, up, down)).scaled(scale) & area)):
            return area, None
        squares = inputs(area)
        inside = squares & near
        codes, solid = seen.part(inside.within(near))
        roles = _padded(looked_up(ROLES[code], codes) | solid.view(np.uint8) * CLOSED, inside, squares)
        return area, Patch(squares, roles == FILLED, roles >= CLOSED, self._bounds.height, self._mirror)


def preload_looks() -> Work[None]:
    """Fill the caches of every material's textures and colours, which can take a frame for each."""
    squares, water = Rect(0, 0, 40, 40), next(iter(THEMES.values())).water
    nothing = np.zeros((squares.height, squares.width), np.bool_)
    for index, code in enumerate(LAYERS):
        yield index / len(LAYERS)
        _LOOKS[code].fields(Patch(squares, nothing, nothing, squares.height))
        colour_table(_MOVING[code], water, 1)


def _laid_on(under: Pixels | None, layer: Pixels) -> Pixels:
    """Composite a layer onto pixels that are mostly clear, with arithmetic only where both have colour."""
    if under is None:
        return layer
    clear = under <= ~OPAQUE
    lay_over(under, np.where(clear, np.uint32(0), layer))
    np.copyto(under, layer, where=clear)
    return under


def _padded(grid: Bytes, rect: Rect, outer: Rect) -> Bytes:
    """Extend a grid that covers `rect` to cover `outer`, by repeating its edges."""
    return np.ascontiguousarray(window(grid, *outer.moved(-rect.left, -rect.top)))
