"""An edit in progress: the one way to write into a world's layers."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.world import World

W = TypeVar("W", bound=World)
Chunks = dict[tuple[str, Rect], Array]
CHUNK = 128


class Edit(Generic[W]):
    """Keeps a copy of each chunk before it is first written, and reports what was touched."""

    def __init__(self, world: W, touched: Callable[[Rect], object] = lambda _: None) -> None:
        self.world = world
        self.extent = NOWHERE
        self._touched = touched
        self._before: dict[Rect, dict[str, Array]] = {}

    def touch(self, rect: Rect) -> None:
        """Call this before writing inside `rect`, which must lie in the world."""
        for chunk in rect.chunks(CHUNK):
            if chunk not in self._before:
                layers = self.world.layers
                self._before[chunk] = {name: layer[chunk.slices].copy() for name, layer in layers.items()}
        self.extent |= rect
        self._touched(rect)

    def original(self, layer: str, rect: Rect) -> Array:
        """A copy of part of a layer as it was when the edit began."""
        patch = self.world.layers[layer][rect.slices].copy()
        for chunk in rect.chunks(CHUNK):
            if chunk in self._before:
                shared = chunk & rect
                patch[shared.within(rect)] = self._before[chunk][layer][shared.within(chunk)]
        return patch

    def original_at(self, layer: str, x: int, y: int) -> int:
        left, top = x - x % CHUNK, y - y % CHUNK
        kept = self._before.get(Rect(left, top, left + CHUNK, top + CHUNK))
        return int(kept[layer][y - top, x - left] if kept else self.world.layers[layer][y, x])

    def changes(self) -> Chunks:
        """The earlier contents of the chunks that really differ now."""
        layers, bounds = self.world.layers, self.world.bounds
        return {
            (name, chunk & bounds): before
            for chunk, kept in self._before.items()
            for name, before in kept.items()
            if before.tobytes() != np.ascontiguousarray(layers[name][chunk.slices]).tobytes()
        }
