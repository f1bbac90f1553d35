"""Lays the user's art over other pixels, rounding to the nearest as Tiled does."""

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE, channels
from earthworks.core.raster import Sprite
from earthworks.core.rect import Rect

_EVEN, _HALVES = np.uint32(0x00FF00FF), np.uint32(0x00800080)


def composite(under: Pixels, over: Pixels) -> None:
    """Lay `over` on `under`, in place. A hot path."""
    # Adding 1 to the alpha leaves it below 2 only if it was clear or opaque.
    partly = over + np.uint32(1 << 24) >= np.uint32(2 << 24)
    count = np.count_nonzero(partly)
    if 3 * count > partly.size:
        under[...] = _mixed(under, over)
        return
    np.copyto(under, over, where=over >= OPAQUE)
    if count:
        under[partly] = _mixed(under[partly], over[partly])


def composite_sprite(pixels: Pixels, rect: Rect, sprite: Sprite) -> None:
    """Lay a sprite on pixels that cover `rect`."""
    if shared := sprite.rect & rect:
        composite(pixels[shared.within(rect)], sprite.pixels[shared.within(sprite.rect)])


def _mixed(under: Pixels, over: Pixels) -> Pixels:
    alpha = over >> 24
    rest = np.uint32(255) - alpha
    even = (over & _EVEN) * alpha + (under & _EVEN) * rest + _HALVES
    odd = (over >> 8 & _EVEN) * alpha + (under >> 8 & _EVEN) * rest + _HALVES
    # Each half is divided by 255.
    mixed: Pixels = even + (even >> 8 & _EVEN) >> 8 & _EVEN | odd + (odd >> 8 & _EVEN) & ~_EVEN | OPAQUE
    if under.min() < OPAQUE:
        open_ = under < OPAQUE
        top, bottom = (channels(each[open_]).astype(np.float32) for each in (over, under))
        seen = bottom[:, 3:] * (1 - top[:, 3:] / 255)
        total = top[:, 3:] + seen
        parts = (top * top[:, 3:] + bottom * seen) / np.maximum(total, 1e-6)
        parts[:, 3:] = total
        mixed[open_] = (parts + 0.5).astype(np.uint8).view(np.uint32)[:, 0]
    return mixed
