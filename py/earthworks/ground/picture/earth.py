"""The picture of the earth and its back wall. Where there is neither, it is clear."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, Pixels
from earthworks.core.colour import pack
from earthworks.core.masks import grow, window
from earthworks.core.rect import Rect
from earthworks.core.smoothing import MARGIN, smooth
from earthworks.ground.materials import FIND, SKIN
from earthworks.ground.model import Ground
from earthworks.ground.themes import THEMES

_OUTLINE = 4
_SHADOW, _SHADOW_DROP = 5, 6
_INK = np.array([34, 16, 20], np.float32)

# A pixel's colour is looked up by its material and its shade. Shades 0 to 3 are the degrees of scorch.
_OUTLINED, _WALL, _WALL_IN_SHADOW, _FLOODED = 4, 8, 9, 2


class Earth:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._colours = _colour_table(ground)

    @staticmethod
    def reach(scale: float) -> int:
        """How far from a changed cell the picture can change."""
        return _SHADOW + _SHADOW_DROP + (MARGIN if scale > 1 else round(2 / scale))

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        """A hot path. `scale` is a whole number, or one over a whole number that divides `rect`."""
        step = max(1, round(1 / scale))
        outline, shadow, drop = -(-_OUTLINE // step), _SHADOW // step, _SHADOW_DROP // step
        # The colours are needed a margin beyond the rectangle, and they depend on cells beyond that.
        side, above = max(outline, shadow), max(outline, shadow + drop)
        left, top, right, bottom = rect.scaled(1 / step).grown(MARGIN)
        cells, wall, scorch = (layer[::step, ::step] for layer in self._ground.layers.values())
        cells = window(cells, left - side, top - above, right + side, bottom + side)
        wall = window(wall, left, top, right, bottom)
        solid = cells != 0
        if not (solid.any() or wall.any()):
            size = rect.scaled(scale)
            return np.zeros((size.height, size.width), np.uint32)

        inner = slice(above, -side), slice(side, -side)
        on_earth = grow(~solid, outline)[inner].view(np.uint8) * np.uint8(_OUTLINED)
        on_earth |= window(scorch, left, top, right, bottom) & np.uint8(3)
        on_wall = grow(solid, shadow, drop)[inner].view(np.uint8) + np.uint8(_WALL)
        if self._ground.water_level:
            on_wall[max(0, self._ground.water_line // step - top) :] += np.uint8(_FLOODED)
        air = (~solid[inner]).view(np.uint8)

        # Two bytes side by side make the index, with no widening of types.
        index = np.zeros((*air.shape, 4), np.uint8)
        index[..., 0] = cells[inner] + wall * air
        index[..., 1] = on_earth + (on_wall - on_earth) * air
        return smooth(self._colours.take(index.view(np.int32)[..., 0]), max(1, round(scale)))


def _colour_table(ground: Ground) -> Pixels:
    colours = ground.materials[:, :3].astype(np.float32)
    skin, find = ground.having(SKIN)[:, None], ground.having(FIND)[:, None]
    water = np.array(THEMES[ground.look.theme].water, np.float32)

    scorched = [_inked(colours, share) for share in (0, 0.2, 0.38, 0.56)]
    outline = _inked(colours, 0.76)
    outlined = [np.where(skin, colours, outline), *[outline] * 3]
    walls = [np.where(find, _inked(colours, 0.12), _inked(colours, 0.56))]
    walls.append(np.where(find, _inked(colours, 0.3), _inked(colours, 0.66)))
    flooded = [shade * 0.55 + water * 0.45 for shade in walls]
    table = pack(np.stack([*scorched, *outlined, *walls, *flooded]) + 0.5)
    table[:, 0] = 0
    return table.ravel()


def _inked(colours: Array | Bytes, share: float) -> Array:
    inked: Array = colours + (_INK - colours) * share
    return inked
