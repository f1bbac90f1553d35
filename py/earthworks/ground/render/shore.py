"""Where moving materials meet solids: the pixels of air that they can reach from their squares."""

import numpy as np

from earthworks.core.arrays import Bytes, Mask, looked_up, repeat_in_squares
from earthworks.core.colour import OPAQUE
from earthworks.core.masks import BitMask, window
from earthworks.core.rect import Rect
from earthworks.core.smoothing import margin, smooth
from earthworks.ground.model import Ground
from earthworks.ground.render.fields import dilated
from earthworks.ground.squares import FIRST_SOLID, SIDE

_STEPS, _SIDEWAYS_STEPS = 8, 8
"""How many pixels a material may reach from its squares, and how many more along a row."""
_GAS_SQUARES = 6
_STRIP = 16
_SPARE_SQUARES = 900
"""Flooding this many squares takes about as long as starting on another rectangle."""
_CORNER_SHARE = np.uint8(72)
"""How much of a corner pixel `smooth` gives to the other side, in 255ths."""
_OVERLAPPING = np.minimum(np.arange(256) * 1.4, 255).astype(np.uint8)
"""Two anti-aliased edges that only meet would let the background through."""


def gas_reach(filled: Mask, closed: Mask) -> Mask:
    """Mask the squares that the puffs or flames of a gas may cover."""
    return BitMask.of(filled).flooded(~BitMask.of(closed), _GAS_SQUARES).mask


def shores(mask: Mask) -> list[Rect]:
    """Cover a mask's squares, and those next to them, with a few rectangles that do not overlap."""
    near = dilated(mask)
    rects: list[Rect] = []
    for left in range(0, mask.shape[1], _STRIP):
        if strip := Rect.of(near[:, left : left + _STRIP]).moved(left, 0):
            if rects and (rects[-1] | strip).area < rects[-1].area + strip.area + _SPARE_SQUARES:
                strip |= rects.pop()
            rects.append(strip)
    return rects


class Shore:
    """Floods a Ground's air by the pixel, so that a material meets the solids' edge and passes no wall."""

    def __init__(self, ground: Ground) -> None:
        self._cells, self._is_air = ground.cells, ground.cell_codes < FIRST_SOLID

    def share(self, sources: Mask, squares: Rect, area: Rect, scale: float) -> Bytes:
        """Find how much of each pixel of an area is reached, from 0 to 255. `sources` covers `squares`."""
        step, zoom = max(1, round(1 / scale)), max(1, round(scale))
        if step > 2:
            air = looked_up(self._is_air, window(self._cells[::step, ::step], *area))
            return air.view(np.uint8) * np.uint8(255)
        rect, side = area.divided(zoom), SIDE // step
        smoothed = rect.grown(margin(zoom))
        steps, sideways = _STEPS // step, _SIDEWAYS_STEPS // step
        near = smoothed.widened(steps + sideways, steps, steps).divided(side)
        around = near.scaled(side)
        passable = BitMask.of(looked_up(self._is_air, window(self._cells[::step, ::step], *around)))
        start = BitMask.of(repeat_in_squares(sources[near.within(squares)], side))
        reached = start.flooded(passable, steps, sideways)
        if zoom == 1:
            share = reached.mask.view(np.uint8) * np.uint8(255)
            if step == 1:
                solid = ~passable
                corners = reached.corners() & solid | solid.corners() & reached
                share ^= corners.mask.view(np.uint8) * _CORNER_SHARE
            return share[rect.within(around)].copy()
        cover = smooth(reached.mask[smoothed.within(around)].astype(np.uint32) * OPAQUE, zoom)
        return looked_up(_OVERLAPPING, (cover[area.within(rect.scaled(zoom))] >> 24).astype(np.uint8))
