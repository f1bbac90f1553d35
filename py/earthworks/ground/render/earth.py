"""The picture of the earth and its back wall. Where there is neither, it is clear."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels, looked_up
from earthworks.core.colour import OPAQUE, pack
from earthworks.core.masks import BitMask, window
from earthworks.core.rect import Rect
from earthworks.core.smoothing import margin, smooth
from earthworks.ground.materials import FIND, SKIN
from earthworks.ground.model import Ground
from earthworks.ground.squares import FIRST_SOLID

_OUTLINE = 4
_SHADOW, _SHADOW_DROP = 5, 6
_INK = np.array([34, 16, 20], np.float32)

# A pixel's colour is looked up by its material and these bits. An edge is an outline, or a wall's shadow.
_SCORCH, _EDGE, _WALL, _BYTE = np.array([0x0303030303030303, 4, 8, 255], np.uint64)


class Earth:
    """Paints a Ground's earth and back wall, with outlines, shadows and scorch."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._colours = _colour_table(ground)
        self.solids = np.arange(256, dtype=np.uint8) * (ground.cell_codes >= FIRST_SOLID)
        """Each cell's own number, but air for a powder, which `FlowPainter` draws."""

    @staticmethod
    def affected(changed: Rect, scale: float) -> Rect:
        """Return the part of the picture that depends on these cells."""
        reach = _SHADOW + (margin(round(scale)) if scale >= 1 else round(2 / scale))
        left, top, right, bottom = changed
        return Rect(left - reach, top - reach, right + reach, bottom + reach + _SHADOW_DROP)

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the earth and the wall as one. `scale` is whole, or 1/n for an n that divides `rect`."""
        flat = self._flat(rect, scale)
        if flat is None:
            area = rect.scaled(scale)
            return np.zeros((area.height, area.width), np.uint32)
        return smooth(flat, max(1, round(scale)))

    def paint_apart(self, rect: Rect, scale: float = 1) -> tuple[Pixels, Pixels]:
        """Paint the back wall and the earth separately. One laid over the other is exactly `paint`.

        The wall goes on behind the earth, so that it shows wherever a game takes earth away.
        """
        whole, bare = self.paint(rect, scale), self._bare_wall.paint(rect, scale)
        step, zoom = max(1, round(1 / scale)), max(1, round(scale))
        cells = window(self._ground.cells[::step, ::step], *rect.divided(step).grown(margin(zoom)))
        cover = smooth((looked_up(self.solids, cells) != 0) * OPAQUE, zoom) & OPAQUE
        # Against the sky a soft edge goes whole to the one that covers more of it, or it would be doubled.
        backed = (whole >= OPAQUE) & (bare > ~OPAQUE)
        is_wall = (cover >> 23 < whole >> 24) & (bare > ~OPAQUE)
        earth = np.where(backed, whole & ~OPAQUE | cover, whole * ~is_wall)
        wall = np.where(backed & (cover == OPAQUE), bare, whole * (backed | is_wall))
        return wall, earth * (earth > ~OPAQUE)

    def paint_flat(self, rect: Rect) -> Pixels:
        """Paint the earth and the wall at 1:1, without softening any edge."""
        flat = self._flat(rect, 1)
        return np.zeros((rect.height, rect.width), np.uint32) if flat is None else flat[1:-1, 1:-1]

    @cached_property
    def _bare_wall(self) -> "Earth":
        """The painter of the same Ground with all its earth removed."""
        ground = self._ground
        return Earth(replace(ground, cells=np.broadcast_to(np.uint8(0), ground.cells.shape)))

    def _flat(self, rect: Rect, scale: float) -> Pixels | None:
        """Look up each cell's colour, with the margin that smoothing needs. None means that all is clear."""
        ground, step, zoom = self._ground, max(1, round(1 / scale)), max(1, round(scale))
        cells, wall, scorch = ground.cells, ground.wall, ground.scorch
        if step > 1:
            cells, wall, scorch, rect = (
                cells[::step, ::step],
                wall[::step, ::step],
                scorch[::step, ::step],
                rect.scaled(scale),
            )
        outline, shadow, drop = -(-_OUTLINE // step), _SHADOW // step, _SHADOW_DROP // step
        # The colours are needed a margin beyond the rectangle, and they depend on cells beyond that.
        side, above = max(outline, shadow), max(outline, shadow + drop)
        wanted = rect.grown(margin(zoom))
        around = wanted.widened(side, above, side)
        around = around._replace(right=around.right + -around.width % 8)  # for whole words
        cells, wall = looked_up(self.solids, window(cells, *around)), window(wall, *around)
        air, inner = cells == 0, wanted.within(around)
        if air[0, 0] and air.all() and not wall[inner].any():
            return None

        hollows = BitMask.of(air)
        outlined = ((hollows.grown(outline) & ~hollows) | ((~hollows).grown(shadow, drop) & hollows)).mask
        bare = _words(air)
        numbers = _words(cells) | _words(wall) & bare * _BYTE
        shades = _words(window(scorch, *around)) & _SCORCH | _words(outlined) * _EDGE | bare * _WALL

        # Two bytes side by side make the index, with no widening of types.
        index = np.zeros((wanted.height, wanted.width, 4), np.uint8)
        index[..., 0], index[..., 1] = numbers.view(np.uint8)[inner], shades.view(np.uint8)[inner]
        return self._colours[index.view(np.int32)[..., 0]]


def _words(pixels: Bytes | Mask) -> Array:
    """View bytes eight at a time, which the browser then works through seven times as fast."""
    return np.ascontiguousarray(pixels).view(np.uint64)


def _colour_table(ground: Ground) -> Pixels:
    """Tabulate the colour of each material under each mix of scorch, edge and wall."""
    colours = ground.materials[:, :3].astype(np.float32)
    skin, find = ground.has_flag(SKIN)[:, None], ground.has_flag(FIND)[:, None]

    scorched = [_inked(colours, share) for share in (0, 0.2, 0.38, 0.56)]
    outline = _inked(colours, 0.76)
    outlined = [np.where(skin, colours, outline), *[outline] * 3]
    walls = [np.where(find, _inked(colours, 0.12), _inked(colours, 0.56))]
    walls.append(np.where(find, _inked(colours, 0.3), _inked(colours, 0.66)))
    table = pack(np.stack([*scorched, *outlined, *(shade for shade in walls for _ in scorched)]) + 0.5)
    table[:, 0] = 0
    return table.ravel()


def _inked(colours: Array | Bytes, share: float) -> Array:
    """Darken colours by a share of the way to the outline's ink."""
    inked: Array = colours + (_INK - colours) * share
    return inked
