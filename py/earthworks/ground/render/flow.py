"""The picture of a Ground's powders, liquids and gases. It lies over the earth, and is clear elsewhere."""

from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Mask, Pixels, floats, looked_up, repeat_in_squares
from earthworks.core.colour import OPAQUE, WHITE, Colour, blend, lay_over, mix, pack
from earthworks.core.masks import BitMask, window
from earthworks.core.rect import Rect
from earthworks.core.smoothing import margin, smooth
from earthworks.ground.catalogue import Material
from earthworks.ground.model import Ground
from earthworks.ground.render.fields import clamped, sample_pairs
from earthworks.ground.render.looks import LOOKS, OUTLINE, Patch, Ramp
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

_DEEP: Colour = (10, 36, 128)
_SHAPE_SLOPE = 0.1
"""About how much a shape changes in a pixel, across an outline."""
_FLOOD, _FLOOD_SIDEWAYS = 8, 8
"""How many pixels a material may reach from its squares, and how many more along a row."""


def _drawn_as(material: Material) -> object:
    return material.state, material.look, material.colours, material.opacity, material.glow


_MOVING = {code: material for code, material in MATERIAL_OF.items() if code < FIRST_SOLID}
_FIRST_ALIKE = {_drawn_as(material): code for code, material in reversed(_MOVING.items())}
_DRAWN_CODES = np.array(
    [_FIRST_ALIKE[_drawn_as(_MOVING[code])] if code in _MOVING else 0 for code in range(256)], np.uint8
)
"""Materials that look alike are drawn as one, so that no outline parts them."""
_STATES = ("powder", "liquid", "gas")
_ORDER = sorted(
    _FIRST_ALIKE.values(), key=lambda code: (_STATES.index(_MOVING[code].state), _MOVING[code].opacity, code)
)
"""From the back to the front."""
_POWDERS, _FLUIDS = ([code for code in _ORDER if _MOVING[code].fluid == fluid] for fluid in (False, True))


def _reach(material: Material) -> Rect:
    sideways, up, down = LOOKS[material.look].reach
    # Interpolation reaches one square further, and so may the smoothing of a flooded shore.
    return Rect(-max(sideways + 1, 6), -max(up + 1, 4), max(sideways + 1, 6), max(down + 1, 4))


REACHES = {code: _reach(_MOVING[code]) for code in _ORDER}
"""How far the picture changes on each side of a square that a material enters or leaves, in squares."""
FARTHEST = max(max(map(abs, reach)) for reach in REACHES.values())


class FlowPainter:
    """Paints the materials that move, as smooth shapes that meet the earth's own edge."""

    def __init__(self, ground: Ground, *, glow: bool = True, mirrored: bool = False) -> None:
        """If `mirrored`, the right half has the textures of the left one, so that the two sides meet."""
        self._ground, self._bounds = ground, whole_squares(ground.bounds)
        self._glow, self._mirror = glow, self._bounds.width * mirrored
        self._water = THEMES[ground.style.theme].water
        self._powder_codes, self._fluid_codes = _DRAWN_CODES[ground.cell_codes], _DRAWN_CODES[FLUID_CODES]
        self._is_air = ground.cell_codes < FIRST_SOLID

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
        return {code: pixels_of(widened(found[code], REACHES[code])) & self._ground.bounds for code in found}

    def sample(self, code: int, area: Rect, scale: float) -> tuple[Bytes, Bytes, Bytes]:
        """Find a material's shape, its tone and its share of each pixel, in an area of the scaled picture."""
        near = area.scaled(1 / scale).divided(SIDE).grown(FARTHEST) & self._bounds
        pairs, share = self._sample(code, self.codes(near), near, area, scale)
        return (pairs >> 8).astype(np.uint8), pairs.astype(np.uint8), share

    def colours(self, code: int, scale: float) -> Pixels:
        """Tabulate a material's colours, with a row for each shape and a column for each tone."""
        material = _MOVING[code] if self._glow else _MOVING[code]._replace(glow=0)
        return _colour_table(material, self._water, max(scale, 0.5)).reshape(256, 256)

    def _paint(self, rect: Rect, scale: float, *, powders: bool, fluids: bool) -> Pixels:
        area, wanted = rect.scaled(scale), rect.divided(SIDE)
        pixels = np.zeros((area.height, area.width), np.uint32)
        if not (near := wanted.grown(FARTHEST) & self._bounds):
            return pixels
        codes = self.codes(near)
        present, powder_cover, blank = codes.tobytes(), None, True
        for code in _POWDERS + _FLUIDS * fluids:
            if code not in present:
                continue
            seen = widened(Rect.of(codes == code).moved(near.left, near.top), REACHES[code])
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
                lay_over(pixels[into], layer)
        return pixels

    def _paint_material(
        self, code: int, codes: Bytes, near: Rect, area: Rect, scale: float, powder_cover: Bytes | None
    ) -> Pixels:
        """Paint one material on an area of the scaled picture, given the codes of the squares `near` it."""
        pairs, share = self._sample(code, codes, near, area, scale)
        table = self.colours(code, scale).reshape(-1)
        if powder_cover is not None and _MOVING[code].state == "liquid":
            share = np.minimum(share, ~powder_cover)
        # Where the material cannot be, its shape is 0, which leaves its glow.
        places = (pairs & ((share != 0).astype(np.uint16) * np.uint16(0xFF00) | np.uint16(255))).astype(
            np.intp
        )
        pixels: Pixels = table[places]
        edges = (share.reshape(-1) - np.uint8(1) < 254).nonzero()[0]
        line = pixels.reshape(-1)
        weights = share.reshape(-1)[edges].astype(np.uint32)
        glow = table[places.reshape(-1)[edges] & 255]
        line[edges] = blend(glow & OPAQUE | line[edges] & ~OPAQUE, line[edges], weights)
        return pixels

    def _sample(self, code: int, codes: Bytes, near: Rect, area: Rect, scale: float) -> tuple[Array, Bytes]:
        """Find each pixel's shape and tone, as the two bytes of a uint16, and its share."""
        material, reach = _MOVING[code], REACHES[code]
        beyond = area._replace(right=area.right + 3).scaled(1 / scale).divided(SIDE)
        squares = widened(beyond, Rect(-reach.right, -reach.bottom, -reach.left, -reach.top))
        inside = squares & near
        rows = square_words(self._ground.cells)[inside.top : inside.bottom, :, inside.left : inside.right]
        codes = codes[inside.within(near)]
        solid = ((rows[:, 0] | rows[:, 1] | rows[:, 2] | rows[:, 3]) != 0) & (codes < FIRST_POWDER)
        codes = _padded(np.maximum(codes, solid.view(np.uint8) * np.uint8(FIRST_SOLID)), inside, squares)
        patch = Patch(
            squares, codes == code, looked_up(_closed_to(code), codes), self._bounds.height, self._mirror
        )

        shape, tone = LOOKS[material.look].fields(patch)
        pairs = sample_pairs(clamped(shape) * 255, clamped(tone) * 255, squares, area, scale)
        return pairs, self._share(patch, area, scale)

    def _share(self, patch: Patch, area: Rect, scale: float) -> Bytes:
        """Find how much of each pixel is air that a material can reach from its squares, from 0 to 255."""
        step, zoom = max(1, round(1 / scale)), max(1, round(scale))
        cells = self._ground.cells
        if step > 2:
            return looked_up(
                self._is_air.view(np.uint8) * np.uint8(255), window(cells[::step, ::step], *area)
            )
        rect = area.divided(zoom).scaled(step)
        smoothed = rect.grown(margin(zoom))
        squares = widened(smoothed, Rect(-16, -8, 16, 8)).divided(SIDE)
        around = pixels_of(squares)
        air = BitMask.of(looked_up(self._is_air, window(cells, *around)))
        filled = BitMask.of(repeat_in_squares(patch.filled[squares.within(patch.squares)], SIDE))
        reached = filled.flooded(air, _FLOOD, _FLOOD_SIDEWAYS).mask
        if step > 1:
            return reached[rect.within(around)][::step, ::step].view(np.uint8) * np.uint8(255)
        cover = smooth(reached[smoothed.within(around)].astype(np.uint32) * OPAQUE, zoom)
        share: Bytes = (cover[area.within(rect.scaled(zoom))] >> 24).astype(np.uint8)
        return share


def widened(rect: Rect, by: Rect) -> Rect:
    return Rect(rect.left + by.left, rect.top + by.top, rect.right + by.right, rect.bottom + by.bottom)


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


@lru_cache(maxsize=32)
def _colour_table(material: Material, water: Colour, scale: float) -> Pixels:
    """Tabulate a material's colour for each shape, in the high byte of the index, and each tone."""
    look = LOOKS[material.look]
    main, light, dark = material.colours or (
        water,
        mix(water, (190, 255, 255), 0.75),
        mix(water, _DEEP, 0.72),
    )
    tones, shapes = floats(0, 256) / 255, floats(0, 256) / 255
    rim, body = (_colours(ramp, tones, material.opacity, scale) for ramp in look.ramps(main, light, dark))
    glow = pack(mix(main, WHITE, 0.08)) & ~OPAQUE | (
        (np.minimum(tones * 2, 1) * material.glow * 120).astype(np.uint32) << 24
    )
    outside: Array = glow if material.glow else rim & ~OPAQUE
    width = _SHAPE_SLOPE / scale + look.softness
    inside, in_body = (clamped((shapes - edge) / width + 0.5) for edge in (OUTLINE, look.rim))
    # Most shapes are wholly in one part, so only the distinct rows are computed.
    weights = [(int(a), int(b)) for a, b in zip(inside * 256, in_body * 256, strict=True)]
    distinct = sorted(set(weights))
    columns = np.array(distinct, np.uint32)
    rows = blend(outside, blend(rim, body, columns[:, 1:]), columns[:, :1])
    rows *= rows > ~OPAQUE
    return rows.take(np.array([distinct.index(pair) for pair in weights], np.intp), axis=0).reshape(-1)


def _colours(ramp: Ramp, tones: Floats, opacity: float, scale: float) -> Pixels:
    """Sample a ramp at some tones, with its sharp steps anti-aliased for a scale."""
    stops, half_step = [stop[0] for stop in ramp], max(0.014 / scale, 0.004)
    places = [
        stop + half_step * ((stop in stops[:index]) - (stop in stops[index + 1 :]))
        for index, stop in enumerate(stops)
    ]
    values = np.array([(*colour, min(alpha * opacity, 1) * 255) for _, colour, alpha in ramp]).T
    parts = np.stack([np.interp(tones, places, channel) + 0.5 for channel in values], axis=1)
    return parts.astype(np.uint8).view(np.uint32)[:, 0]
