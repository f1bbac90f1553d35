"""Decides which corners of a batch of tiles are inside a kind, and shapes its edge by its look."""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Indices, Mask
from earthworks.land.render2d.contours import CENTRE, Contours
from earthworks.land.render2d.looks.look import Laid, Raised, Upright
from earthworks.land.render2d.palette import Palette

_BANK = 0.11  # the height of a laid kind above a liquid


def bits_of(corners: Mask) -> Bytes:
    """Pack each row of four corners into a set, as `Contours` takes it."""
    return np.packbits(corners, axis=1, bitorder="little")[:, 0]


class Outline:
    """One kind's edge in some tiles. Corners of higher kinds have no say, so it runs on under them."""

    def __init__(
        self, rank: int, tiles: Indices, ranks: Bytes, variants: Indices, contours: Contours, palette: Palette
    ) -> None:
        """`ranks` and `variants` are those of `tiles`."""
        self.tiles, self._contours, self._look = tiles, contours, palette.kinds[rank].look
        own, lower = bits_of(ranks == rank), bits_of(ranks < rank)
        self._liquid, self._lower = bits_of(palette.liquids[ranks]) & lower, lower

        # Where a network crosses the tile from corner to corner, the middle counts as one of its cells.
        networks = palette.networks[ranks]
        ends, others = networks[:, :2], networks[:, :1:-1]
        joined = (ends != 0) & (ends == others) & (ends != ends[:, ::-1]) & (ends != others[:, ::-1])
        joiners = np.minimum(ranks[:, :2], ranks[:, :1:-1])
        leads = (joined & (joiners == rank)).any(axis=1)
        yields = (joined & (joiners < rank) & (ends != palette.networks[rank])).any(axis=1) & ~leads
        self._sets = own + leads * np.uint8(CENTRE), lower + yields * np.uint8(CENTRE)

        edge, meanders = self._look.edge, contours.meanders
        strength = (~(leads | yields) * np.float32(edge.meander))[:, None, None]
        meander = meanders[(variants + edge.phase) % len(meanders)] * strength
        if edge.squareness < 1:
            distance, self._south = contours.edge(*self._sets, bevelled=edge.corners == "bevelled")
            self._distance: Floats = distance + meander + edge.overlap

    def smooth(self, drop: float) -> Floats:
        """Measure the distance inside the edge, moved `drop` south, without its scallops."""
        edge = self._look.edge
        if not edge.squareness:
            return self._distance + self._south * drop if drop else self._distance
        square = self._contours.square_edge(*self._sets, drop) + edge.overlap
        if edge.squareness == 1:
            return square
        return square * edge.squareness + (self._distance + self._south * drop) * (1 - edge.squareness)

    def at(self, drop: float) -> Floats:
        """Measure the distance inside the edge, moved `drop` south."""
        edge, smooth = self._look.edge, self.smooth(drop)
        return (
            smooth + self._contours.scallops(edge.bumps, drop) * edge.bumpiness if edge.bumpiness else smooth
        )

    @cached_property
    def top(self) -> Floats:
        return self.at(0)

    @cached_property
    def foot(self) -> Floats:
        """The distance inside the line where it stands on lower kinds."""
        relief = self._look.relief
        if isinstance(relief, Raised):
            rim: Floats = self.top + 0.035
            return np.maximum(rim, self.at(relief.thickness))
        if isinstance(relief, Upright):
            return np.maximum(self.top, self.at(-relief.overhang))
        if isinstance(relief, Laid) and self._liquid.any():
            bank = np.maximum(self.at(_BANK) - self.top, 0.035)
            foot: Floats = self.top + bank * self._contours.share(self._liquid, self._lower)
            return foot
        return self.top
