"""A world as compressed chunks, so that saving a stroke costs what the stroke touched."""

import json
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from earthworks import migrations
from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE, World, arrays, header

CHUNK = 256


class Batch(NamedTuple):
    """What one transaction writes."""

    record: str
    """JSON: the world's header, and the type and shape of each array."""
    dropped: list[str]
    """Arrays whose stored chunks all go first."""
    chunks: dict[str, bytes]
    edited: bool = True
    """Whether it holds more than what the world's flow has done."""

    def then(self, later: "Batch") -> "Batch":
        """Combine this batch with a later one."""
        kept = {key: data for key, data in self.chunks.items() if key.split("/")[0] not in later.dropped}
        dropped = sorted({*self.dropped, *later.dropped})
        return Batch(later.record, dropped, kept | later.chunks, self.edited or later.edited)


class DirtyChunks:
    """Keeps track of how a world differs from its stored copy, by edits and by its flow."""

    def __init__(self, world: World, stored: str = "", *, due: bool = True) -> None:
        """`stored` is the record that the world was read from, if it was.

        Unless that is the world's own record, as it is not after a migration, the next batch is whole. That
        counts as being `behind` only if it is `due`.
        """
        self._world, self._record = world, _record(world)
        self._known = arrays(world) if stored == self._record else {}
        self._dropped: set[str] = set()
        self._dirty: set[tuple[str, Rect]] = set()
        self._flowed: set[tuple[str, Rect]] = set()
        self._packed: dict[tuple[str, Rect], bytes] = {}
        self._batch = Batch(self._record, [], {}, edited=False)
        self._copies: dict[str, Array] = {}
        """The chunks of `_batch` that are still to be compressed."""
        self._edited = self._has_flowed = False
        self._later: World | None = None
        """A world to exchange for, whose tables would be costly to make on every move of a stroke."""
        self.exchange(world)
        self._edited &= due

    @property
    def behind(self) -> bool:
        """Whether an edit is in no batch yet."""
        return self._edited or self._record_changed or self._batch.edited or self._later is not None

    @property
    def flowed(self) -> bool:
        """Whether a change by the flow is in no batch yet."""
        return self._has_flowed or bool(self._copies)

    def touch(self, rect: Rect, only: Collection[str] = ()) -> None:
        self._edited = True
        self._dirty.update(
            (name, chunk) for chunk in rect.chunks(CHUNK) for name in only or self._world.layers
        )

    def note_flow(self, rect: Rect | None, layers: Collection[str]) -> None:
        """Note where the flow is about to write, or with None that it has come to rest."""
        if rect is None:
            self._has_flowed |= _record(self._world) != self._record
        else:
            self._has_flowed = True
            self._flowed.update((name, chunk) for chunk in rect.chunks(CHUNK) for name in layers)

    def exchange_later(self, world: World) -> None:
        """Note a world that has the same layers and other tables."""
        self._later = world

    def exchange(self, world: World) -> None:
        self._later = None
        self._world, known, self._known = world, self._known, arrays(world)
        self._record_changed = _record(world) != self._record
        replaced = {name for name, array in self._known.items() if known.get(name) is not array}
        self._edited |= bool(replaced)
        replaced |= known.keys() - self._known.keys()
        self._dropped |= replaced
        self._packed = {key: data for key, data in self._packed.items() if key[0] not in replaced}
        self._flowed = {key for key in self._flowed if key[0] not in replaced}
        self._dirty = {key for key in self._dirty if key[0] not in replaced}
        self._dirty.update(
            (name, chunk) for name in replaced & self._known.keys() for chunk in _chunks(self._known[name])
        )

    def _exchange_tables(self, world: World) -> None:
        """Exchange the world after an edit. Of a table that kept its shape, only what differs is written."""
        for name, new in world.tables.items():
            old = self._known.get(name)
            if old is not None and old is not new and (old.shape, old.dtype) == (new.shape, new.dtype):
                self._known[name], self._edited = new, True
                differs = old != new
                self._dirty.update((name, chunk) for chunk in _chunks(new) if differs[chunk.slices].any())
        self.exchange(world)

    def pack(self) -> Work[Batch]:
        """Compress what has changed. The batch shows the world at one moment of this work.

        The flow may write in every frame, so what it has changed is copied in one slice, after the edits
        are packed. A later call takes over whatever an unfinished one has done.
        """
        yield from self._compress_copies()
        while self._dirty or self._later:
            if self._later:
                self._exchange_tables(self._later)
                continue
            name, chunk = key = self._dirty.pop()
            self._flowed.discard(key)
            self._packed[key] = _packed(self._known[name][chunk.slices])
            if self._dirty:
                yield len(self._packed) / (len(self._packed) + len(self._dirty))
        self._take_snapshot()
        yield from self._compress_copies()
        batch, self._batch = self._batch, Batch(self._record, [], {}, edited=False)
        return batch

    def _take_snapshot(self) -> None:
        """Move the packed chunks into the batch, and copy those that the flow has changed since."""
        self._record, chunks = _record(self._world), {_key(*key): data for key, data in self._packed.items()}
        self._batch = self._batch.then(Batch(self._record, sorted(self._dropped), chunks, self.behind))
        self._copies = {
            _key(name, chunk): self._known[name][chunk.slices].copy() for name, chunk in self._flowed
        }
        self._dropped, self._packed, self._flowed = set(), {}, set()
        self._edited = self._record_changed = self._has_flowed = False

    def _compress_copies(self) -> Work[None]:
        count = len(self._copies)
        while self._copies:
            key, piece = self._copies.popitem()
            self._batch.chunks[key] = _packed(piece)
            if self._copies:
                yield 1 - len(self._copies) / count


def unpack(record: str, chunks: Mapping[str, bytes]) -> Work[tuple[dict[str, Any], dict[str, Array]]]:
    """Decompress a stored world into its header and its arrays."""
    try:
        stored = json.loads(record)
        migrations.upgrade(stored["header"])  # a newer one may be packed in another way
        forms = stored["arrays"].values()
        if sum(np.dtype(dtype).itemsize * rows * columns for dtype, (rows, columns) in forms) > LARGEST_FILE:
            raise ValueError("too large")
        unpacked = {name: np.zeros(shape, dtype) for name, (dtype, shape) in stored["arrays"].items()}
        pieces = [(name, chunk) for name, array in unpacked.items() for chunk in _chunks(array)]
        for index, (name, chunk) in enumerate(pieces):
            place = unpacked[name][chunk.slices]
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(chunks[_key(name, chunk)], place.nbytes + 1)
            place[...] = np.frombuffer(data * unpacker.eof, place.dtype).reshape(place.shape)
            yield index / len(pieces)
    except (AttributeError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise UserError("its stored copy is damaged.") from error
    return (yield from migrations.upgrade_world(stored["header"], unpacked))


def header_in(record: str) -> dict[str, Any]:
    """Return a record's header in today's form: as stored if it has no such form, and empty if damaged."""
    try:
        stored = dict(json.loads(record)["header"])
    except (KeyError, TypeError, ValueError):
        return {}
    with suppress(UserError):
        return migrations.upgrade(stored)
    return stored


def renamed(record: str, name: str) -> str:
    stored = json.loads(record)
    return json.dumps({**stored, "header": {**stored["header"], "name": name}})


def _packed(piece: Array) -> bytes:
    """Compress a chunk if one row of it shrinks. Rough heights would take most of a frame to save a tenth."""
    row = piece[len(piece) // 2].tobytes()
    shrinks = piece.itemsize == 1 or len(zlib.compress(row, 1)) < 0.8 * len(row)
    return zlib.compress(piece.tobytes(), int(shrinks))


def _record(world: World) -> str:
    shapes = {name: (array.dtype.str, array.shape) for name, array in arrays(world).items()}
    return json.dumps({"header": header(world), "arrays": shapes})


def _chunks(array: Array) -> Iterator[Rect]:
    return Rect(0, 0, array.shape[1], array.shape[0]).chunks(CHUNK)


def _key(name: str, chunk: Rect) -> str:
    return f"{name}/{chunk.top // CHUNK}/{chunk.left // CHUNK}"
