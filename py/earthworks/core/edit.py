"""An edit in progress: the one way to write into a world's layers."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.world import World

W = TypeVar("W", bound=World)
Chunks = dict[tuple[str, Rect], Array]
Tally = Callable[[int], object]
"""Changes a count that a world keeps outside its layers. It is given 1 to do that, and -1 to undo it."""
CHUNK = 128
TABLES = "tables"
"""Stands among the names of the layers that changed, if the world was exchanged for one that shares them."""


class Edit(Generic[W]):
    """An edit in progress. It copies each chunk before its first write, and reports what was touched."""

    def __init__(
        self, world: W, touched: Callable[[Rect, Collection[str]], object] = lambda *_: None
    ) -> None:
        self.world = self.first = world
        self.size = 0
        """The bytes that `first` holds and `world` does not."""
        self.extent = NOWHERE
        self.tallies: list[Tally] = []
        self._touched = touched
        self._before: dict[Rect, dict[str, Array]] = {}

    def touch(self, rect: Rect, *only: str) -> None:
        """Prepare to write inside `rect`, which must lie in the world. `only` names the layers."""
        names = only or self.world.layers
        self.keep(rect, names)
        self.extent |= rect
        self._touched(rect, names)

    def exchange(self, world: W, rect: Rect, size: int = 0) -> None:
        """Go on with a world that has the same layers, and differs from the last only inside `rect`.

        `size` is about how many bytes of `first` it no longer shares.
        """
        self.world, self.size = world, max(self.size, size)
        self.extent |= rect
        self._touched(rect, (TABLES,))

    def count(self, tally: Tally) -> None:
        """Change a count along with the layers, so that it is undone with them."""
        tally(1)
        self.tallies.append(tally)

    def keep(self, rect: Rect, names: Collection[str]) -> None:
        """Copy the chunks of some layers that have not been copied yet."""
        layers = self.world.layers
        for chunk in rect.chunks(CHUNK):
            kept = self._before.setdefault(chunk, {})
            for name in names:
                if name not in kept:
                    kept[name] = layers[name][chunk.slices].copy()

    def has_kept(self, layer: str) -> bool:
        """Return whether any part of a layer has been prepared for writing."""
        return any(layer in kept for kept in self._before.values())

    def original(self, layer: str, rect: Rect) -> Array:
        """Copy part of a layer as it was when the edit began."""
        patch = self.world.layers[layer][rect.slices].copy()
        for chunk in rect.chunks(CHUNK):
            if layer in self._before.get(chunk, ()):
                shared = chunk & rect
                patch[shared.within(rect)] = self._before[chunk][layer][shared.within(chunk)]
        return patch

    def original_at(self, layer: str, x: int, y: int) -> int:
        """Return one value of a layer as it was when the edit began."""
        left, top = x - x % CHUNK, y - y % CHUNK
        kept = self._before.get(Rect(left, top, left + CHUNK, top + CHUNK), {})
        return int(
            kept[layer].item(y - top, x - left) if layer in kept else self.world.layers[layer].item(y, x)
        )

    def changes(self) -> Chunks:
        """Return the earlier contents of the chunks that really differ now."""
        layers, bounds = self.world.layers, self.world.bounds
        return {
            (name, chunk & bounds): before
            for chunk, kept in self._before.items()
            for name, before in kept.items()
            if before.tobytes() != np.ascontiguousarray(layers[name][chunk.slices]).tobytes()
        }
