"""Draws the tiles. Each kind lies over those of lower rank, and draws its own edge."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, Pixels
from earthworks.core.colour import OPAQUE, WHITE, Colour, blend, channels, mix, pack, shrunk
from earthworks.land.render2d.contours import Contours, contours
from earthworks.land.render2d.looks.look import Liquid, Raised
from earthworks.land.render2d.palette import Palette
from earthworks.land.render2d.tile_variants import ABYSS, DEEP

_OVERLAP = 0.02
_SHADOW, _WET_SAND, _LAGOON = (24, 40, 78), (150, 104, 56), (196, 255, 236)
_FINEST = 12  # smaller tiles are drawn larger and shrunk, or their thin lines would be lost


class Outline(NamedTuple):
    """One kind's edge in the tiles that have it, as distances from its top, its foot and its shadow."""

    tiles: Indices
    top: Floats
    crest: Floats
    foot: Floats
    shadow: Floats


def draw_tiles(corners: Bytes, variants: Indices, side: int, palette: Palette, ranks: range) -> Pixels:
    """Draw the kinds of some ranks in a batch of tiles of `side` pixels. A hot path.

    `corners` holds each tile's faces: top left, top right, bottom left and bottom right.
    """
    finer = -(-_FINEST // side)
    batch = _Batch(corners, variants, contours(side * finer, side % 2 / (2 * side)), palette, ranks)
    present = sorted(set(palette.ranks[corners].tobytes()))
    outlines = {rank: batch.outline(rank) for rank in present}
    for rank in present:
        if rank in ranks and isinstance(palette.kinds[rank].look.relief, Liquid):
            batch.draw_water(rank, [outlines[other] for other in present if other > rank])
        elif rank in ranks:
            batch.draw_land(rank, outlines[rank])
    pixels = shrunk(batch.pixels.reshape(-1, side * finer), finer).reshape(-1, side, side)
    if ranks.start:
        partly = (pixels > ~OPAQUE) & (pixels < OPAQUE)
        parts = channels(pixels[partly]).astype(np.uint32)
        pixels[partly] = pack(parts[:, :3] * 255 // parts[:, 3:]) & ~OPAQUE | parts[:, 3] << 24
    return pixels


class _Batch:
    """Tiles that are being drawn together, from the lowest kind up, with premultiplied alpha."""

    def __init__(
        self, corners: Bytes, variants: Indices, contours: Contours, palette: Palette, ranks: range
    ) -> None:
        self._corners, self._ranks, self._variants = corners, palette.ranks[corners], variants
        self._contours, self._palette = contours, palette
        self._lowest = self._ranks.min(axis=1)
        fills = [pack(kind.colour) * (rank in ranks) for rank, kind in enumerate(palette.kinds)]
        self.pixels = np.empty((len(corners), contours.side, contours.side), np.uint32)
        self.pixels[:] = np.array(fills, np.uint32)[self._lowest, None, None]
        self._unfoamed = np.full(self.pixels.shape, 256, np.uint32)

    def outline(self, kind: int) -> Outline:
        tiles, distance, south = self._edge(kind)
        (bumps, bumpiness, _), thickness = self._palette.kinds[kind].look.edge, self._relief(kind).thickness

        def dropped(drop: float) -> Floats:
            moved: Floats = distance + south * drop + self._contours.scallops(bumps, drop) * bumpiness
            return moved

        if not len(tiles):
            return Outline(tiles, distance, distance, distance, distance)
        top = dropped(0)
        foot = np.maximum(top + 0.035, dropped(thickness))
        return Outline(
            tiles, top, np.minimum(top, dropped(0.06)), foot, distance + south * (thickness + 0.08)
        )

    def draw_water(self, kind: int, banks: list[Outline]) -> None:
        """Draw water, with its depths, and with shallows and foam along every shore."""
        tiles, distance, _ = self._edge(kind)
        if not len(tiles):
            return
        contours = self._contours
        waves = contours.scallops(3)
        distance += waves * 0.03
        shores = np.ones(self.pixels.shape, np.float32)
        shores[tiles] = distance
        for bank in banks:
            shores[bank.tiles] = np.minimum(shores[bank.tiles], -bank.foot)
        shore, colour = shores[tiles], self._palette.kinds[kind].colour

        water = np.full(shore.shape, pack(colour), np.uint32)
        for face in (DEEP, ABYSS):
            deep = (self._corners[tiles] >= face) & (self._ranks[tiles] == kind)
            if len(some := np.flatnonzero(deep.any(axis=1))):
                depth = (
                    contours.edge(deep[some], ~deep[some])[0] - contours.meanders[self._variants[tiles[some]]]
                )
                water[some] = self._tint(water[some], self._palette.colour_of(face), depth, blur=0.16)
        if (self._ranks[tiles] != kind).any():
            water = self._tint(water, mix(colour, _LAGOON, 0.4), 0.36 - shore, blur=0.12)
            ripple = np.minimum(0.016 - np.abs(shore - 0.21), contours.scallops(2) * 0.03 + 0.004)
            water = self._tint(water, WHITE, ripple, 0.6)
            foam = self._coverage(0.08 + waves * 0.02 - shore)
            water = blend(water, pack(mix(colour, WHITE, 0.93)), foam)
            self._unfoamed[tiles] = 256 - foam * (shore > -0.05)
        beach = self._tint(self.pixels[tiles], _WET_SAND, distance + 0.13, 0.2, blur=0.04)
        self.pixels[tiles] = blend(beach, water, self._coverage(distance))

    def draw_land(self, kind: int, outline: Outline) -> None:
        """Draw one raised kind: its shadow, its side, its lit rim and its top."""
        if len(outline.tiles):
            colour = self._palette.kinds[kind].colour
            # A shadow would turn the foam grey.
            shadow = (
                self._coverage(outline.shadow + 0.06, 0.2, blur=0.16) * self._unfoamed[outline.tiles] >> 8
            )
            pixels = blend(self.pixels[outline.tiles], pack(_SHADOW), shadow)
            pixels = self._tint(pixels, mix(colour, self._relief(kind).side, 0.42), outline.foot)
            pixels = self._tint(pixels, mix(colour, (255, 255, 214), 0.28), outline.top)
            self.pixels[outline.tiles] = self._tint(pixels, colour, outline.crest)

    def _relief(self, rank: int) -> Raised:
        relief = self._palette.kinds[rank].look.relief
        return relief if isinstance(relief, Raised) else Raised(0.05, _SHADOW)

    def _edge(self, rank: int) -> tuple[Indices, Floats, Floats]:
        """Return the tiles that have a kind, the distance from its edge, and how far that faces south."""
        phase = self._palette.kinds[rank].look.edge.phase
        tiles = (self._ranks == rank).any(axis=1).nonzero()[0]
        distance, south = self._contours.edge(self._ranks[tiles] == rank, self._ranks[tiles] < rank)
        # Each kind takes the variants in another order, so that neighbouring edges do not run in step.
        meanders = self._contours.meanders
        return tiles, distance + meanders[(self._variants[tiles] + phase) % len(meanders)] + _OVERLAP, south

    def _tint(
        self, under: Pixels, colour: Colour, inside: Floats, opacity: float = 1, blur: float = 0
    ) -> Pixels:
        """Blend a colour over pixels where the distance `inside` is positive."""
        return blend(under, pack(colour), self._coverage(inside, opacity, blur))

    def _coverage(self, inside: Floats, opacity: float = 1, blur: float = 0) -> Array:
        """Turn a signed distance into an antialiased weight for `blend`, from 0 to 256."""
        full = 256 * opacity
        cover = inside * (full / max(blur, 1 / self._contours.side)) + full / 2
        return np.minimum(np.maximum(cover, 0), full).astype(np.int32).view(np.uint32)
