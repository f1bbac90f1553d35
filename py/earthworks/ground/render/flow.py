"""The picture of a Ground's powders, liquids and gases. It lies over the earth, and is clear elsewhere."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels, looked_up
from earthworks.core.colour import OPAQUE, blend, lay_over
from earthworks.core.masks import window
from earthworks.core.rect import Rect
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
_SHAPE_BITS = np.uint16(0xFF00)


def _drawn_as(material: Material) -> object:
    return material.fluid, material.look, material.colours, material.opacity, material.glow


_MOVING = {code: material for code, material in MATERIAL_OF.items() if code < FIRST_SOLID}
_LOOKS = {code: LOOKS[material.look] for code, material in _MOVING.items()}
_STAND_INS = {_drawn_as(_MOVING[code]): code for code in sorted(_MOVING, key=lambda code: _MOVING[code].help)}
_DRAWN_CODES = np.array(
    [_STAND_INS[_drawn_as(_MOVING[code])] if code in _MOVING else 0 for code in range(256)], np.uint8
)
"""Materials that look alike are drawn as one, so that no outline parts them."""
_STATES = ("powder", "liquid", "gas")
_ORDER = sorted(
    _STAND_INS.values(), key=lambda code: (_STATES.index(_MOVING[code].state), _MOVING[code].opacity, code)
)
"""From the back to the front."""
_POWDERS, _FLUIDS = ([code for code in _ORDER if _MOVING[code].fluid == fluid] for fluid in (False, True))


def _reach(material: Material) -> tuple[int, int, int]:
    sideways, up, down = LOOKS[material.look].reach
    # Interpolation reaches one square further, and so may the smoothing of a flooded shore.
    return max(sideways + 1, 6), max(up + 1, 4), max(down + 1, 4)


REACHES = {code: _reach(_MOVING[code]) for code in _ORDER}
"""How many squares the picture changes sideways, up and down from one that a material enters or leaves."""
_SIDEWAYS, _UP, _DOWN = map(max, *REACHES.values())


class _Samples(NamedTuple):
    """A material's shape and tone at each pixel where it may show, as the two bytes of a uint16."""

    area: Rect
    pairs: Array
    shares: list[tuple[Rect, Bytes]]
    """The rectangles where it meets a solid, each with its share of their pixels."""


class FlowPainter:
    """Paints the materials that move, as smooth shapes that meet the earth's own edge."""

    def __init__(self, ground: Ground, *, glow: bool = True, mirrored: bool = False) -> None:
        """If `mirrored`, the right half has the textures of the left one, so that the two sides meet."""
        self._ground, self._bounds = ground, whole_squares(ground.bounds)
        self._glow, self._mirror = glow, self._bounds.width * mirrored
        self._water = THEMES[ground.style.theme].water
        self._powder_codes, self._fluid_codes = _DRAWN_CODES[ground.cell_codes], _DRAWN_CODES[FLUID_CODES]
        self._shore = Shore(ground)

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the powders, and the liquids and gases over them. `scale` is as for `Earth.paint`."""
        return self._paint(rect, scale, powders=True, fluids=True)

    def paint_powders(self, rect: Rect, scale: float = 1) -> Pixels:
        return self._paint(rect, scale, powders=True, fluids=False)

    def paint_fluids(self, rect: Rect, scale: float = 1) -> Pixels:
        return self._paint(rect, scale, powders=False, fluids=True)

    def codes(self, squares: Rect) -> Bytes:
        """Find the code that each square is drawn as, or 0. The squares must lie in the world."""
        ground, area = self._ground, pixels_of(squares).slices
        powders = looked_up(self._powder_codes, ground.cells[area][1::SIDE, 1::SIDE].copy())
        return np.maximum(powders, looked_up(self._fluid_codes, ground.flow[area][::SIDE, ::SIDE].copy()))

    def extents(self) -> dict[int, Rect]:
        """Find the pixels that each code in the world may be drawn on, from the back to the front."""
        codes = self.codes(self._bounds)
        found = {code: Rect.of(codes == code) for code in filter(codes.tobytes().__contains__, _ORDER)}
        return {code: pixels_of(found[code].widened(*REACHES[code])) & self._ground.bounds for code in found}

    def sample(self, code: int, area: Rect, scale: float) -> tuple[Bytes, Bytes, Bytes]:
        """Find a material's shape, its tone and its share of each pixel, in an area of the scaled picture."""
        near = self._near(area.scaled(1 / scale))
        part, pairs, shares = self._sample(code, self.codes(near), near, area, scale)
        shape, tone, share = np.zeros((3, area.height, area.width), np.uint8)
        shape[part.within(area)], tone[part.within(area)], share[...] = pairs >> 8, pairs, 255
        for shore, found in shares:
            share[shore.within(area)] = found
        return shape, tone, share

    def colours(self, code: int, scale: float) -> Pixels:
        """Tabulate a material's colours, with a row for each shape and a column for each tone."""
        material = _MOVING[code] if self._glow else _MOVING[code]._replace(glow=0)
        return colour_table(material, self._water, max(scale, 0.5))

    def _near(self, rect: Rect) -> Rect:
        """Return the squares whose materials may show in some pixels."""
        return rect.divided(SIDE).widened(_SIDEWAYS + 1, _DOWN, _UP) & self._bounds

    def _paint(self, rect: Rect, scale: float, *, powders: bool, fluids: bool) -> Pixels:
        area = rect.scaled(scale)
        pixels = np.zeros((area.height, area.width), np.uint32)
        if not (near := self._near(rect)):
            return pixels
        codes = self.codes(near)
        present, powder_cover, blank = codes.tobytes(), None, True
        for code in _POWDERS + _FLUIDS * fluids:
            if code not in present:
                continue
            seen = Rect.of(codes == code).moved(near.left, near.top).widened(*REACHES[code])
            if not (part := pixels_of(seen).scaled(scale) & area):
                continue
            into, is_powder = part.within(area), code in _POWDERS
            under = None if is_powder or powder_cover is None else powder_cover[into]
            layer = self._paint_material(code, codes, near, part, scale, under)
            if is_powder and fluids:
                powder_cover = np.zeros(pixels.shape, np.uint8) if powder_cover is None else powder_cover
                np.maximum(powder_cover[into], (layer >> 24).astype(np.uint8), out=powder_cover[into])
            if is_powder and not powders:
                continue
            if blank:
                pixels[into], blank = layer, False
            else:
                _lay_on(pixels[into], layer)
        return pixels

    def _paint_material(
        self, code: int, codes: Bytes, near: Rect, area: Rect, scale: float, powder_cover: Bytes | None
    ) -> Pixels:
        """Paint one material on an area of the scaled picture, given the codes of the squares `near` it."""
        pixels = np.zeros((area.height, area.width), np.uint32)
        part, pairs, shares = self._sample(code, codes, near, area, scale)
        table = self.colours(code, scale).reshape(-1)
        for shore, share in shares:
            if powder_cover is not None and not _LOOKS[code].airy:
                np.minimum(share, ~powder_cover[shore.within(area)], out=share)
            # Where the material cannot be, its shape is 0, which leaves its glow.
            pairs[shore.within(part)] &= (share != 0).astype(np.uint16) * _SHAPE_BITS | ~_SHAPE_BITS
        pixels[part.within(area)] = table[pairs.astype(np.intp)]
        for shore, share in shares:
            edge, into = share - np.uint8(1) < 254, pixels[shore.within(area)]
            colours, glow = into[edge], table[pairs[shore.within(part)][edge] & ~_SHAPE_BITS]
            into[edge] = blend(glow & OPAQUE | colours & ~OPAQUE, colours, share[edge].astype(np.uint32))
        return pixels

    def _sample(self, code: int, codes: Bytes, near: Rect, area: Rect, scale: float) -> _Samples:
        look, patch = _LOOKS[code], self._patch(code, codes, near, area, scale)
        squares, (shape, tone) = patch.squares, look.fields(patch)

        def within_area(rect: Rect) -> Rect:
            return pixels_of(rect.moved(squares.left, squares.top)).scaled(scale) & area

        visible = dilated(shape > _FAINTEST)
        if not (part := area if _MOVING[code].glow else within_area(Rect.of(visible))):
            return _Samples(area._replace(bottom=area.top), np.zeros((0, area.width), np.uint16), [])
        pairs = sample_pairs(clamped(shape) * 255, clamped(tone) * 255, squares, part, scale)
        sources = gas_reach(patch.filled, patch.closed) if look.airy else patch.filled
        found = (
            within_area(rect) & part for rect in shores(visible & (~sources if look.airy else patch.closed))
        )
        shares = [(shore, self._shore.share(sources, squares, shore, scale)) for shore in found if shore]
        return _Samples(part, pairs, shares)

    def _patch(self, code: int, codes: Bytes, near: Rect, area: Rect, scale: float) -> Patch:
        """Gather the squares on which a material's picture in an area depends."""
        sideways, up, down = REACHES[code]
        # Pixels are sampled four at a time.
        squares = (
            area._replace(right=area.right + 3).scaled(1 / scale).divided(SIDE).widened(sideways, down, up)
        )
        inside = squares & near
        rows = square_words(self._ground.cells)[inside.top : inside.bottom, :, inside.left : inside.right]
        codes = codes[inside.within(near)]
        solid = ((rows[:, 0] | rows[:, 1] | rows[:, 2] | rows[:, 3]) != 0) & (codes < FIRST_POWDER)
        codes = _padded(np.maximum(codes, solid.view(np.uint8) * np.uint8(FIRST_SOLID)), inside, squares)
        closed = looked_up(_closed_to(code), codes)
        return Patch(squares, codes == code, closed, self._bounds.height, self._mirror)


def _lay_on(pixels: Pixels, layer: Pixels) -> None:
    """Composite a layer onto pixels that are mostly clear, with arithmetic only where both have colour."""
    clear = pixels == 0
    lay_over(pixels, np.where(clear, np.uint32(0), layer))
    np.copyto(pixels, layer, where=clear)


def _padded(grid: Bytes, rect: Rect, outer: Rect) -> Bytes:
    """Extend a grid that covers `rect` to cover `outer`, by repeating its edges."""
    return np.ascontiguousarray(window(grid, *outer.moved(-rect.left, -rect.top)))


@lru_cache
def _closed_to(code: int) -> Mask:
    """Tabulate the codes that a material reaches under, so that no gap shows between them."""
    state = _MOVING[code].state
    later = [other for other in _ORDER[_ORDER.index(code) + 1 :] if _MOVING[other].state == state != "gas"]
    closed = np.zeros(256, np.bool_)
    closed[[FIRST_SOLID, *later, *(_POWDERS if state == "liquid" else ())]] = True
    return closed
