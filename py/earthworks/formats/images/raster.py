"""A picture's samples, as its file holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.model import CELLS_AT_ONCE, Where

_LEAST_OPAQUE = 128
"""The least alpha at which a pixel counts as opaque."""


@dataclass(frozen=True, eq=False)
class Raster:
    """A decoded picture, with its samples at their stored depth."""

    samples: Array
    """Rows by columns by channels: grey or red, green and blue, then any alpha. Or a palette's numbers."""
    bits: int = 8
    palette: Bytes | None = None
    """Red, green, blue and alpha for each of 256 numbers."""
    key: tuple[int, ...] = ()
    """The samples of the one colour that is transparent."""
    texts: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> Size:
        return self.samples.shape[1], self.samples.shape[0]

    @property
    def white(self) -> int:
        """The largest value that `colours` can give."""
        return 255 if self.palette is not None else (1 << self.bits) - 1

    def colours(self, where: Where) -> Array:
        """Return some pixels' colours from 0 to `white`, with a last axis of one channel or of three."""
        samples: Array = self.samples[where]
        if self.palette is not None:
            samples = self.palette.take(samples[..., 0], axis=0)
        return samples[..., : 1 if samples.shape[-1] < 3 else 3]

    def clear(self, where: Where) -> Mask:
        """Mark which of some pixels are transparent, by their alpha or by the key colour."""
        samples = self.samples[where]
        clear = np.zeros(samples.shape[:-1], np.bool_)
        if self.palette is not None:
            return (self.palette[:, 3] < _LEAST_OPAQUE).take(samples[..., 0])
        if samples.shape[-1] in (2, 4):
            clear |= samples[..., -1] < _LEAST_OPAQUE << (self.bits - 8)
        elif self.key:
            clear = ~clear
            for channel, sample in enumerate(self.key):
                clear &= samples[..., channel] == sample
        return clear

    def codes(self, where: Where) -> Pixels:
        """Return some pixels' colours, each as one number of three bytes with red in the lowest."""
        colours = self.colours(where)
        parts: list[Array] = [colours[..., channel].astype(np.uint32) for channel in range(colours.shape[-1])]
        if self.white != 255:
            parts = [part >> 8 if self.bits == 16 else part * (255 // self.white) for part in parts]
        codes: Pixels = parts[0] * 0x010101 if len(parts) == 1 else parts[0] | parts[1] << 8 | parts[2] << 16
        return codes

    def pixels(self) -> Work[Pixels]:
        """Convert the whole picture to 8-bit pixels with their alpha."""
        pixels = np.empty(self.size[::-1], np.uint32)
        for strip in Rect(0, 0, *self.size).strips(CELLS_AT_ONCE):
            samples = self.samples[strip.slices]
            if self.palette is not None:
                alpha: Array = self.palette[:, 3].take(samples[..., 0])
            elif samples.shape[-1] in (2, 4):
                alpha = samples[..., -1] >> (self.bits - 8)
            else:
                alpha = ~self.clear(strip.slices) * np.uint8(255)
            pixels[strip.slices] = self.codes(strip.slices) | alpha.astype(np.uint32) << 24
            yield strip.bottom / len(pixels)
        return pixels
