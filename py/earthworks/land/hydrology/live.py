"""Keeps the water of a Land with live rivers the same as `find_water` gives for its heights."""

import zlib
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.document import Document
from earthworks.core.edit import CHUNK
from earthworks.core.rect import Rect
from earthworks.core.work import Job, Work
from earthworks.land.grids.strips import strips_of
from earthworks.land.hydrology.routing import Router
from earthworks.land.hydrology.surface_water import find_water
from earthworks.land.model import Land


def with_live_water(land: Land, router: Router | None = None) -> Work[Land]:
    """Return the Land with the water that its heights hold, if its rivers are live."""
    if land.live_rivers is None:
        return land
    water = yield from find_water(
        land.height, land.cell_size, land.climate.sea_level, land.live_rivers, router=router
    )
    return replace(land, water=water)


class LiveRivers:
    """Watches a document, and brings its water up to date between frames.

    The water is a follow-up, so it joins the step of history that caused it. Any Land that is opened or
    comes back by Undo is checked too, because it may have been left before its water arrived.
    """

    def __init__(self, document: Document[Land]) -> None:
        self._document = document
        self._land = document.world
        self._due = self._land.live_rivers is not None
        self._job: Job | None = None
        self._router = Router()
        self._checked: set[object] = set()
        """Fingerprints of the Lands whose water was right."""
        document.watchers.append(self)
        document.step_watchers.append(self._drop_outdated_work)

    @classmethod
    def of(cls, document: Document[Land]) -> "LiveRivers":
        """Return the one that all the editors of a document share."""
        return next((each for each in document.watchers if isinstance(each, cls)), None) or cls(document)

    @property
    def behind(self) -> bool:
        """Whether the water may not be right yet."""
        return self._due or self._job is not None

    @property
    def working(self) -> bool:
        """Whether an update has begun, and not ended."""
        return self._job is not None

    def trust_water(self) -> None:
        """Skip the check of a Land whose water has only just been found."""
        self._due, self._job = False, None

    def __call__(self, rect: Rect | None, layers: Collection[str]) -> None:
        """Note a change to the document."""
        old, land = self._land, self._document.world
        self._land = land
        same = old.height is land.height and old.water is land.water and _settings(old) == _settings(land)
        if same and "height" not in layers and "water" not in layers:
            return
        self._due = land.live_rivers is not None
        # Work goes on from its copy of the heights during a stroke, or it would never end.
        if not same or self._document.restoring or not land.rivers_follow_strokes:
            self._job = None

    def advance(self, seconds: float) -> None:
        """Work on the water for about this long."""
        if self._due and not self._job:
            self._due, self._job = False, Job("", self._update(self._land), lambda _: None)
        if job := self._job:
            try:
                job.advance(seconds)
            finally:
                self._job = None if job.over else job

    def catch_up(self) -> Work[None]:
        """Do all that is left of the work."""
        while self.behind:
            self.advance(0)
            yield self._job.progress if self._job else 1

    def _drop_outdated_work(self) -> None:
        if self._due:
            self._job = None

    def _update(self, land: Land) -> Work[None]:
        if land.rivers_follow_strokes:
            land = replace(land, height=land.height.copy())
        ground = _settings(land), land.size, (yield from _checksum(land.height))
        if (ground, (yield from _checksum(land.water))) in self._checked:
            return
        water = (yield from with_live_water(land, self._router if land.rivers_follow_strokes else None)).water
        for strip in range(0, len(water), CHUNK):
            for rect in _differences(land.water, water, strip):
                self._document.follow_up(rect, ("water",))
                land.water[rect.slices] = water[rect.slices]
                # All in one frame where that is quick, so that no river is seen half moved.
                if not land.rivers_follow_strokes:
                    yield strip / len(water)
            if not land.rivers_follow_strokes:
                yield strip / len(water)
        self._document.end_follow_up()
        self._checked.add((ground, (yield from _checksum(water))))


def _settings(land: Land) -> object:
    """Gather all that a Land's water depends on, besides its heights."""
    return land.cell_size, land.climate.sea_level, land.live_rivers


def _checksum(layer: Floats) -> Work[int]:
    total = 0
    for rows, progress in strips_of(layer):
        total = zlib.crc32(np.ascontiguousarray(layer[rows]).data, total)
        yield progress
    return total


def _differences(old: Array, new: Array, top: int) -> Iterator[Rect]:
    """Yield the bounds of what differs in each chunk of one row of chunks."""
    differs = old[top : top + CHUNK] != new[top : top + CHUNK]
    for left in range(0, old.shape[1], CHUNK):
        chunk = differs[:, left : left + CHUNK]
        if len(rows := np.flatnonzero(chunk.any(axis=1)).tolist()):
            columns = np.flatnonzero(chunk.any(axis=0)).tolist()
            yield Rect(left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1)
