"""States of rest that are kept in memory, so that a replay need not play a turn twice."""

from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from earthworks.core.arrays import Array
from earthworks.turns.record import GameRecord

C = TypeVar("C", bound=GameRecord)
_MOST_BYTES = 64 << 20
_ROWS, _COLUMNS = 128, 256


class _Keyframe(NamedTuple, Generic[C]):
    record: C
    """The layers of its scene have their shapes, but hold nothing."""
    blocks: list[bytes]


class Keyframes(Generic[C]):
    """The state in which each turn of one game began, within a bounded memory.

    Scenes are cut into blocks, and keyframes share the blocks that did not change between them.
    """

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._kept: dict[int, _Keyframe[C]] = {}

    @property
    def nbytes(self) -> int:
        return sum({id(block): len(block) for each in self._kept.values() for block in each.blocks}.values())

    def keep(self, record: C) -> None:
        """Copy a record that is at rest at the start of a turn, unless that would tell nothing new."""
        turn, layers = record.state["turns"], record.layers
        known = turn in self._kept and len(self._kept[turn].record.commands) >= len(record.commands)
        if known or sum(layer.nbytes for layer in layers.values()) > self._most_bytes:
            return
        nearest = min(self._kept, key=lambda kept: abs(kept - turn), default=None)
        shared = [] if nearest is None else self._kept[nearest].blocks
        blocks: list[bytes] = []
        for index, view in enumerate(_blocks_of(record)):
            block = view.tobytes()
            # The block before it is often the same too, as in the sky.
            alike = (*shared[index : index + 1], *blocks[-1:])
            blocks.append(next((other for other in alike if other == block), block))
        empty = {name: np.broadcast_to(each.dtype.type(0), each.shape) for name, each in layers.items()}
        self._kept[turn] = _Keyframe(replace(record, scene=replace(record.scene, **empty)), blocks)
        while self.nbytes > self._most_bytes:
            del self._kept[self._least_needed(turn)]

    def latest(self, turn: int) -> C | None:
        """Return the last record that is kept from this turn or before, on arrays of its own."""
        found = max((kept for kept in self._kept if kept <= turn), default=None)
        if found is None:
            return None
        record, blocks = self._kept[found]
        record = replace(record, scene=record.scene.copy())
        for view, block in zip(_blocks_of(record), blocks, strict=True):
            view[...] = np.frombuffer(block, view.dtype).reshape(view.shape)
        return record

    def _least_needed(self, newest: int) -> int:
        """Choose the turn whose loss leaves the shortest gap, and of those the farthest from the newest."""
        turns = sorted(self._kept)
        gaps = zip([-turns[-1], *turns], turns, [*turns[1:], 2 * turns[-1]], strict=False)
        return min((after - before, -abs(at - newest), at) for before, at, after in gaps if at != newest)[2]


def _blocks_of(record: GameRecord) -> list[Array]:
    """List views that together cover the layers of a record's scene."""
    return [
        layer[top : top + _ROWS, left : left + _COLUMNS]
        for layer in record.layers.values()
        for top in range(0, layer.shape[0], _ROWS)
        for left in range(0, layer.shape[1], _COLUMNS)
    ]
