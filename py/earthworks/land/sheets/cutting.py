"""Cuts the edges and corners of a terrain out of one seamless tile."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Floats, Mask, Pixels, floats, indices
from earthworks.core.colour import OPAQUE, blend, channels
from earthworks.core.noise import smoothstep
from earthworks.core.rng import chance_at
from earthworks.land.sheets.terrain import KindPictures, PatternPicture

_VARIANTS = 3
_MOST_IN_PIXEL_ART, _LARGEST_PIXEL_ART = 64, 32
_DIAGONALS = 6, 9


def _periodic_noise(seed: int, knots: int, xs: Floats, ys: Floats) -> Floats:
    """Compute value noise from -1 to 1 that repeats with each tile."""
    lattice = chance_at(seed, indices(0, knots * knots)).reshape(knots, knots) * 2 - 1
    lattice -= lattice.mean()

    def along(values: Floats, places: Floats) -> Floats:
        before = np.floor(places * knots)
        share, at = smoothstep(places * knots - before)[:, None], before.astype(np.intp)
        return values[at % knots] * (1 - share) + values[(at + 1) % knots] * share

    return along(along(lattice, xs).T, ys)


@lru_cache(4)
def _depths(width: int, height: int, rim: int) -> Floats:
    """Compute about how many pixels each pixel lies within the terrain, for each pattern and variant.

    The tiles have a border of `rim` pixels. Variants differ only away from their sides, so that any two join.
    """
    xs, ys = (floats(-rim, width + rim) + 0.5) / width, (floats(-rim, height + rim) + 0.5) / height
    x, y = xs.clip(0, 1), ys.clip(0, 1)[:, None]
    x, y = (x + smoothstep(x)) / 2, (y + smoothstep(y)) / 2
    middle = smoothstep(np.minimum(x, 1 - x) * 4) * smoothstep(np.minimum(y, 1 - y) * 4)
    fine = 5 if min(width, height) < 24 else 7

    def noise(seed: int) -> Floats:
        return _periodic_noise(seed, 3, xs, ys) * 0.11 + _periodic_noise(seed + 50, fine, xs, ys) * 0.075

    shared = noise(3)
    noises = np.array([shared + (noise(11 + n) - shared) * middle for n in range(_VARIANTS)], np.float32)
    shares = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    fields = []
    for pattern in range(1, 15):
        field = sum(share for bit, share in enumerate(shares) if pattern >> bit & 1)
        # A lone cell would be a small diamond, and a diagonal would break.
        swell = 0.17 if pattern in _DIAGONALS else (2 - pattern.bit_count()) * 0.11
        fields.append(field - 0.48 + swell * middle + noises)
    return np.array(fields, np.float32) * (min(width, height) / 1.2)


def _neighbour(mask: Mask, rim: int, x: int, y: int) -> Mask:
    """Look up each pixel's neighbour in tiles that have a border, and drop that."""
    return mask[..., rim + y : mask.shape[-2] - rim + y, rim + x : mask.shape[-1] - rim + x]


def _cut_pixel_art(tile: Pixels, palette: set[int], depths: Floats, rim: int) -> Pixels:
    """Cut pixel art, and line its edge with its own darkest colour, and its top edge with its lightest."""
    colours = np.array(sorted(palette), np.uint32)
    shades = channels(colours)[:, :3].astype(np.int32) @ np.array([3, 6, 1], np.int32)
    usual = np.sort(channels(tile.ravel())[:, :3], axis=0)[tile.size // 2].astype(np.int32)
    # A flower's red is no shade of the grass.
    offsets = channels(colours)[:, :3].astype(np.int32) - usual
    tints = offsets.max(axis=1) - offsets.min(axis=1)
    akin = tints <= max(60, tints.min())
    dark, light = colours[akin][shades[akin].argmin()], colours[akin][shades[akin].argmax()]
    inside = depths > 0
    cut: Pixels = tile * _neighbour(inside, rim, 0, 0)
    shown = cut != 0
    cut[shown & ~_neighbour(inside, rim, 0, -min(rim, 2))] = light
    for x, y in ((0, -1), (-1, 0), (1, 0), *((0, step) for step in range(1, rim + 1))):
        cut[shown & ~_neighbour(inside, rim, x, y)] = dark
    return cut


def _cut_texture(tile: Pixels, depths: Floats, rim: int) -> Pixels:
    """Cut a painted texture, whose light parts stand out further, and shade its edge."""
    shades = channels(tile)[..., :3].sum(axis=-1, dtype=np.float32)
    relief = ((shades - shades.mean()) / (shades.std() + 8)).clip(-1.5, 1.5)
    inner = depths[..., rim:-rim, rim:-rim] + relief * (len(tile) / 70)
    shadow = ((1 - smoothstep(inner / (len(tile) / 11))) * 70).astype(np.uint32)
    alpha = ((inner / 1.5 + 0.5).clip(0, 1) * (tile >> 24)).astype(np.uint32)
    shaded = blend(np.broadcast_to(tile, inner.shape), np.full(1, OPAQUE, np.uint32), shadow)
    cut: Pixels = (shaded & ~OPAQUE | alpha << 24) * (alpha > 0)
    return cut


def cut_terrain(plain: Sequence[PatternPicture]) -> KindPictures:
    """Make `corners` art from a seamless tile, which is the first of its variants."""
    tile = plain[0].pixels
    height, width = tile.shape
    if len(plain) == 1:  # such tiles lie half a cell off, and bricks should line up with the cells
        tile = np.roll(tile, (height // 2, width // 2), (0, 1))
        plain = [PatternPicture(tile)]
    rim = 2
    palette = {colour for piece in plain for colour in piece.pixels.ravel().tolist()}
    depths = _depths(width, height, rim)
    is_pixel_art = max(tile.shape) <= _LARGEST_PIXEL_ART or len(palette) <= _MOST_IN_PIXEL_ART
    cuts = (
        _cut_pixel_art(tile, palette - {0} or palette, depths, rim)
        if is_pixel_art
        else _cut_texture(tile, depths, rim)
    )
    pieces = {
        pattern: [PatternPicture(pixels) for pixels in variants] for pattern, variants in enumerate(cuts, 1)
    }
    return KindPictures("corners", {**pieces, 15: list(plain)})
