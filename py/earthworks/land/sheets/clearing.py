"""Tells a block's terrain from the lower one that is painted around it, and makes that one clear."""

from collections import Counter

import numpy as np

from earthworks.core.arrays import Mask, Pixels, indices
from earthworks.core.components import connected_to
from earthworks.core.rng import chance_at
from earthworks.land.kinds.art import NEIGHBOURS
from earthworks.land.sheets.layouts import Family, known_bits
from earthworks.land.sheets.probes import VISIBLE, distance
from earthworks.land.sheets.terrain import PatternPicture, PatternPictures

_MOST_IN_A_PALETTE = 24
_WIDEST_SHADES = 90
"""How far from its usual colour a pixel of a texture can be."""


def commonest(pixels: Pixels) -> Pixels:
    """Return the one of some pixels that is nearest to all the others, as an array."""
    some = pixels.ravel()[:: pixels.size // 97 | 1]
    return some[[distance(some[:, None], some).sum(axis=0, dtype=np.int32).argmin()]]


def resembling(pixels: Pixels, tile: Pixels, rival: Pixels | None = None) -> Mask:
    """Mask the pixels that could be part of a tile, and are more typical of it than of a rival."""
    palette = set(tile.ravel().tolist())
    if len(palette) > _MOST_IN_A_PALETTE:
        usual = commonest(tile)
        distances = distance(pixels, usual)
        near: Mask = distances <= np.sort(distance(tile, usual).ravel())[tile.size * 49 // 50] * 1.25 + 6
        return near if rival is None else near & (distances < distance(pixels, commonest(rival)))
    found = np.zeros(pixels.shape, np.bool_)
    for colour in np.array(list(palette), np.uint32):
        if rival is None or (tile == colour).mean() > (rival == colour).mean():
            found |= pixels == colour
    return found


def _outside_points(family: Family, pattern: int, tile: Pixels, depth: int = 1) -> Mask:
    """Mask the corner pixels and the middles of the sides that a pattern leaves outside."""
    height, width = tile.shape
    points = np.zeros(tile.shape, np.bool_)
    for bit, (x, y) in enumerate(NEIGHBOURS):
        if (~pattern & known_bits(family, pattern)) >> bit & 1:
            xs, ys = (
                slice(n // 4, n - n // 4) if not step else slice(depth) if step < 0 else slice(-depth, None)
                for step, n in ((x, width), (y, height))
            )
            points[ys, xs] = True
    return points


def _outer_corners(pieces: PatternPictures) -> list[Pixels]:
    """List the tiles that have an outer corner, each flipped to have it at the top left."""
    return [
        each[0].pixels[:: 1 if level == 1 else -1, :: 1 if upright == 64 else -1]
        for pattern, each in pieces.items()
        for level in (1, 16)
        for upright in (64, 4)
        if not pattern & (level | upright)
    ]


def is_clear_outside(pieces: PatternPictures) -> bool:
    return any(tile[0, 0] < VISIBLE for tile in _outer_corners(pieces))


def lower_tile(family: Family, pieces: PatternPictures, plain: Pixels) -> Pixels | None:
    """Rebuild a plain tile of the lower terrain from the outside of a block, if enough of it shows."""
    if not (corners := _outer_corners(pieces)):
        return None
    stack, (height, width) = np.array(corners, np.uint32), plain.shape
    depth = 1 + height // 10
    sample = colour = commonest(stack[:, :depth, :depth])
    tiles = np.array([each[0].pixels for each in pieces.values()], np.uint32)
    rim = np.array([_outside_points(family, bits, plain, depth) for bits in pieces], np.bool_)
    near = distance(tiles, colour) <= min(float(distance(plain, colour).mean()) * 0.55, _WIDEST_SHADES)
    if near[rim].mean() > 0.75:  # hardly any fringe reaches the border, so what is there is the lower terrain
        near &= rim
        sample, upper = tiles[near], set(tiles[:, : height // 3][near[:, : height // 3]].tolist())
        for shade, count in Counter(sample.tolist()).items():
            if len(sample) > count > len(sample) / 10 and shade not in upper:  # it is the terrain's shadow
                sample = sample[sample != shade]
    # An outline is as thick at a corner as along a side, where what lies beyond a rounded corner is not.
    reach, beyond = min(height, width) // 2, resembling(stack, sample)
    beyond[:, 0] = True  # a template may draw a line around each tile
    diagonal, side = (
        lines[:, :reach].cumprod(axis=1, dtype=np.int32).sum() / len(lines)
        for lines in (beyond.diagonal(axis1=1, axis2=2), beyond[..., -1 - width // 4])
    )
    if diagonal < side + 0.7 and diagonal <= max(reach / 4, 2):
        return None
    # Each pixel is taken from a tile that shows it, or else at random.
    picks = (chance_at(1, indices(0, plain.size)) * len(sample)).astype(np.intp)
    lower: Pixels = sample[picks].reshape(plain.shape)
    for tile, shown in zip(tiles, resembling(tiles, sample, plain), strict=True):
        np.copyto(lower, tile, where=shown)
    return lower


def cleared(family: Family, pieces: PatternPictures, plain: Pixels, lower: Pixels) -> PatternPictures:
    """Make clear whatever looks like the lower terrain and joins the outside of its tile."""
    every = [(pattern, piece) for pattern, each in pieces.items() for piece in each]
    height, width = lower.shape
    tiles = np.array([piece.pixels for _, piece in every], np.uint32)
    # A spare row keeps each tile apart from the next.
    like, seeds = np.zeros((2, len(every), height + 1, width), np.bool_)
    like[:, :-1] = resembling(tiles, lower, plain)
    seeds[:, :-1] = [_outside_points(family, pattern, piece.pixels) for pattern, piece in every]
    outside = connected_to(like.reshape(-1, width), (seeds & like).reshape(-1, width)).reshape(like.shape)
    # Pockets within a fringe join nothing, but a colour that the terrain never has gives them away.
    foreign = like[:, :-1] & ~resembling(tiles, plain) & seeds.any(axis=(1, 2))[:, None, None]
    result: dict[int, list[PatternPicture]] = {}
    for (pattern, piece), mask in zip(every, outside[:, :-1] | foreign, strict=True):
        result.setdefault(pattern, []).append(
            PatternPicture(piece.pixels * ~mask, piece.weight) if mask.any() else piece
        )
    return result
