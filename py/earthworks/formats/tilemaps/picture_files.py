"""The pictures that lie beside a tile map's file."""

import re

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import Bundle
from earthworks.formats.images.png_writer import write_png


class PictureFiles:
    """Names pictures as they are wanted, and then writes them."""

    def __init__(self, stem: str) -> None:
        self._stem = stem
        self._pictures: dict[str, Pixels] = {}
        self._taken: set[str] = set()

    def add(self, name: str, pixels: Pixels) -> str:
        """Give a picture a file name that is safe, and distinct on systems that ignore letter case."""
        word = re.sub(r"[\W_]+", "-", name).encode()[:40].decode(errors="ignore").strip("-") or "picture"
        suffix, copy = f"-{word}.png", 1
        while suffix.casefold() in self._taken:
            suffix = f"-{word}-{(copy := copy + 1)}.png"
        self._taken.add(suffix.casefold())
        self._pictures[suffix] = pixels
        return self._stem + suffix

    def written(self) -> Work[Bundle]:
        files = {}
        for suffix, pixels in self._pictures.items():
            files[suffix] = yield from _png(pixels)
        return files


def _png(pixels: Pixels) -> Work[bytes]:
    bounds = Rect(0, 0, *pixels.shape[::-1])
    return write_png(bounds, lambda piece: pixels[piece.slices], opaque=bool(pixels.min() >= OPAQUE))
