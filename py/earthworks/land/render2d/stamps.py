"""Draws many small sprites at once, since a call for each would cost more than its pixels."""

import numpy as np

from earthworks.core.arrays import Array, Indices, Pixels
from earthworks.core.colour import OPAQUE
from earthworks.core.raster import Sprite
from earthworks.core.rect import Rect
from earthworks.land.render2d.compositing import composite, composite_sprite

_LARGEST_BATCHED = 24 * 24
_FEWEST_BATCHED = 6


class Stamps:
    """Numbered sprites, which are drawn in any order with the same result as one by one."""

    def __init__(self) -> None:
        self.sprites: list[Sprite] = []
        self.area = 0
        """The pixels of all of them."""
        self._texels: Array = np.zeros((3, 0), np.int32)
        """The x, y and colour of each visible pixel of the small ones."""
        self._starts, self._counts = np.zeros((2, 0), np.intp)
        """Where each sprite's texels are. A large one has a count of -1."""

    def add(self, sprite: Sprite) -> int:
        self.sprites.append(sprite)
        self.area += sprite.rect.area
        return len(self.sprites) - 1

    def draw(self, pixels: Pixels, numbers: Indices, xs: Indices, ys: Indices) -> None:
        """Lay sprites on contiguous pixels, from the first to the last, with their origins at some places."""
        self._list_texels()
        start, (height, width) = 0, pixels.shape
        for large in [*(self._counts[numbers] < 0).nonzero()[0].tolist(), len(numbers)]:
            if large - start >= _FEWEST_BATCHED:
                self._batch(pixels, numbers[start:large], xs[start:large], ys[start:large])
                start = large
            rest = (each[start : large + 1].tolist() for each in (numbers, xs, ys))
            for number, x, y in zip(*rest, strict=True):
                composite_sprite(pixels, Rect(-x, -y, width - x, height - y), self.sprites[number])
            start = large + 1

    def _list_texels(self) -> None:
        if not (new := self.sprites[len(self._counts) :]):
            return
        texels, counts = [self._texels], []
        for pixels, rect in new:
            if rect.area > _LARGEST_BATCHED:
                counts.append(-1)
                continue
            rows, columns = (pixels > ~OPAQUE).nonzero()
            colours = pixels[rows, columns].view(np.int32)
            texels.append(np.array([columns + rect.left, rows + rect.top, colours], np.int32))
            counts.append(len(rows))
        self._texels = np.concatenate(texels, axis=1)
        self._counts = np.concatenate([self._counts, np.array(counts, np.intp)])
        kept = np.maximum(self._counts, 0)
        self._starts = kept.cumsum(dtype=np.intp) - kept

    def _batch(self, pixels: Pixels, numbers: Indices, xs: Indices, ys: Indices) -> None:
        """Draw small sprites by indexed writes: where writes collide, numpy keeps the last. A hot path."""
        (height, width), counts = pixels.shape, self._counts[numbers]
        texels = (self._starts[numbers] - counts.cumsum(dtype=np.intp) + counts).repeat(counts)
        texels += np.arange(len(texels), dtype=np.intp)
        x, y = (
            xs.repeat(counts) + self._texels[0].take(texels),
            ys.repeat(counts) + self._texels[1].take(texels),
        )
        inside = (x.view(np.uintp) < width) & (y.view(np.uintp) < height)
        places, colours = (y * width + x)[inside], self._texels[2].take(texels[inside]).view(np.uint32)
        solid, translucent = (colours >= OPAQUE).nonzero()[0], (colours < OPAQUE).nonzero()[0]
        flat, covered = pixels.reshape(-1), places[solid]
        flat[covered] = colours[solid]
        if not len(translucent):
            return
        owners = np.zeros(pixels.size, np.intp)
        owners[covered] = solid
        waiting = translucent[owners[places[translucent]] <= translucent][::-1]
        while len(waiting):  # the farthest that is left at each pixel goes first
            at = places[waiting]
            owners[at] = waiting
            first = owners[at] == waiting
            under = flat[at[first]]
            composite(under, colours[waiting[first]])
            flat[at[first]], waiting = under, waiting[~first]
