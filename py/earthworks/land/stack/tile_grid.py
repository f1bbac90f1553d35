"""A grid of gids that holds only the chunks with a tile in them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import cast
from weakref import ref

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect, bounding

CHUNK = 32
ROW_LENGTH = 2 + CHUNK * CHUNK


class TileGrid:
    """A uint32 for each cell, mostly 0. A write gives another grid, which shares the untouched chunks."""

    def __init__(self, chunks: Mapping[Rect, Array] | None = None) -> None:
        self.chunks = chunks or {}
        self._packed: Callable[[], Array | None] = lambda: None

    def __bool__(self) -> bool:
        return bool(self.chunks)

    @cached_property
    def extent(self) -> Rect:
        """The bounds of its chunks."""
        return bounding(self.chunks)

    def any_in(self, rect: Rect) -> bool:
        """Return whether a chunk overlaps a rectangle."""
        return bool(self.chunks) and any(chunk in self.chunks for chunk in rect.chunks(CHUNK))

    def read(self, rect: Rect) -> Array:
        """Copy the values in a rectangle, which may lie anywhere."""
        values: Array = read_grids([self], rect)[0]
        return values

    def written(self, rect: Rect, values: Array) -> "TileGrid":
        """Return a grid with other values in a rectangle, or this one if they are the same."""
        chunks, differs = dict(self.chunks), False
        for chunk in rect.chunks(CHUNK):
            shared, old = chunk & rect, chunks.get(chunk, _EMPTY)
            part = values[shared.within(rect)]
            if not np.array_equal(old[shared.within(chunk)], part):
                new = chunks[chunk] = old.copy()
                new[shared.within(chunk)], differs = part, True
                if not new.any():
                    del chunks[chunk]
        return TileGrid(chunks) if differs else self

    def mapped(self, place: Callable[[Rect, Array], tuple[Rect, Array]], bounds: Rect) -> "TileGrid":
        """Move and change each chunk, and keep what lands within some bounds."""
        chunks: dict[Rect, Array] = {}
        for rect, values in (place(*item) for item in self.chunks.items()):
            for chunk in (rect & bounds).chunks(CHUNK) if rect & bounds else ():
                shared = chunk & rect & bounds
                if (part := values[shared.within(rect)]).any():
                    chunks.setdefault(chunk, _EMPTY.copy())[shared.within(chunk)] = part
        return TileGrid(chunks)

    @property
    def packed(self) -> Array:
        """A row for each chunk: its column and row among the chunks, and its values.

        It is the same array for as long as anything holds it, so that autosave can tell what has changed.
        """
        if (packed := self._packed()) is None:
            packed = np.empty((len(self.chunks), ROW_LENGTH), np.uint32)
            if order := sorted(self.chunks):
                packed[:, :2] = [(chunk.left // CHUNK, chunk.top // CHUNK) for chunk in order]
                packed[:, 2:] = np.concatenate([self.chunks[chunk] for chunk in order]).reshape(
                    len(order), -1
                )
            self._packed = ref(packed)
        return packed

    @staticmethod
    def unpacked(packed: Array) -> "TileGrid":
        """Make the grid that `packed` came from, sharing its memory."""
        places = (Rect(x, y, x + 1, y + 1).scaled(CHUNK) for x, y in packed[:, :2].tolist())
        grid = TileGrid({at: row[2:].reshape(CHUNK, CHUNK) for at, row in zip(places, packed, strict=True)})
        grid._packed = lambda: packed
        return grid


def read_grids(grids: Sequence[TileGrid], rect: Rect, stride: int = 1) -> Array:
    """Copy every `stride`th row and column of a rectangle in some grids, which are the first axis."""
    values = np.zeros((len(grids), -(-rect.height // stride), -(-rect.width // stride)), np.uint32)
    columns = _spans(rect.left, rect.right, stride)
    for top, rows_in, rows_out in _spans(rect.top, rect.bottom, stride):
        for left, columns_in, columns_out in columns:
            place = cast(Rect, (left, top, left + CHUNK, top + CHUNK))  # a plain tuple is quicker to make
            for index, grid in enumerate(grids):
                if (chunk := grid.chunks.get(place)) is not None:
                    values[index, rows_out, columns_out] = chunk[rows_in, columns_in]
    return values


def _spans(start: int, stop: int, stride: int) -> list[tuple[int, slice, slice]]:
    """Cut a range by chunks: where each begins, and the slices of its part in the chunk and in the range."""
    spans, at = [], start
    while at < stop:
        edge, done = at // CHUNK * CHUNK, (at - start) // stride
        count = -(-(min(edge + CHUNK, stop) - at) // stride)
        spans.append((edge, slice(at - edge, at - edge + count * stride, stride), slice(done, done + count)))
        at += count * stride
    return spans


_EMPTY = np.zeros((CHUNK, CHUNK), np.uint32)
