"""Proposes the grids that a sheet may have, from its seams, its gaps and its size."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from earthworks.core.arrays import Floats, Mask, Pixels, indices
from earthworks.core.work import Work
from earthworks.land.sheets.grid import Grid

_SIZES = (*range(8, 73), *range(75, 129), 144, 160, 192, 256)
_USUAL = {16: 2.0, 32: 2.0, 48: 1.6, 64: 1.6, 24: 1.3, 8: 1.0, 128: 1.0, 96: 1.0, 12: 0.6, 18: 0.6, 20: 0.6}
_WIDEST_GAP = 8
_MOST_LINES = 384
"""How many of its rows are compared to judge a column."""


class _Axis:
    """What the columns of a sheet say about its grid. Rows are judged as the columns of its transpose."""

    def __init__(self, sheet: Pixels) -> None:
        self.length = sheet.shape[1]
        lines = np.ascontiguousarray(sheet[:: len(sheet) // _MOST_LINES | 1])
        self.blank: Mask = (lines[1:] != lines[:-1]).sum(axis=0, dtype=np.int32) <= 2
        self.blank &= (lines == lines[len(lines) // 2]).sum(axis=0, dtype=np.int32) * 2 > len(lines)
        used = np.flatnonzero((lines != lines[0, 0]).any(axis=0))
        self.start, self.end = (int(used[0]), int(used[-1]) + 1) if len(used) else (0, self.length)
        samples = lines.view(np.uint8).astype(np.int16)
        steps = np.abs(samples[:, 4:] - samples[:, :-4]).clip(0, 48).sum(axis=0, dtype=np.int32)
        change: Floats = np.zeros(self.length + 1, np.float32)
        change[1:-1] = steps.reshape(-1, 4).sum(axis=1, dtype=np.int32)
        self.repeats: Mask = change == 0
        """Whether each column is a copy of the one before."""
        self.seams: Floats = change.copy()
        self.seams[1:-1] -= (change[:-2] + change[2:]) / 2
        self.seams = np.sqrt(self.seams.clip(0))
        inner = self.seams[self.start : self.end + 1]
        self.seams = (self.seams - inner.mean()) / (inner.std() + 1e-3)
        self._inner = indices(max(self.start, 1), min(self.end + 1, self.length))
        self._detailed = self.repeats[self._inner].mean() < 0.42 if len(self._inner) else False

    def evidence(self, pitch: int) -> Floats:
        """Score how much the seams stand out at each phase of a pitch, in standard deviations."""
        phases = self._inner % pitch
        counts = np.bincount(phases, minlength=pitch)
        scores: Floats = np.bincount(phases, self.seams[self._inner], pitch) / np.sqrt(counts.clip(1))
        return scores

    def always(self, mask: Mask, pitch: int) -> Mask:
        """Mask the phases of a pitch at which every column with content on both sides is in a mask."""
        broken = indices(self.start, self.end)[~mask[self.start : self.end]]
        return np.bincount(broken % pitch, minlength=pitch) == 0

    def gapped(self, pitch: int) -> dict[int, list[int]]:
        """List the offsets of tiles for each spacing at which the gaps are blank, or repeat a tile's edge."""
        found: dict[int, list[int]] = {}
        blank = self.always(self.blank, pitch).tobytes() * 2
        for spacing in range(1, min(_WIDEST_GAP, pitch // 3) + 1):
            at = blank.find(b"\1" * spacing)
            while 0 <= at < pitch and len(found.get(spacing, ())) < 4:
                found.setdefault(spacing, []).append((at + spacing) % pitch)
                at = blank.find(b"\1" * spacing, at + 1)
        if self._detailed and not found:
            copies = self.always(self.repeats, pitch).tobytes() * 2
            for spacing, shape in ((4, b"\1\1\0\1\1"), (2, b"\1\0\1")):
                if (at := copies.find(shape)) >= 0:
                    return {spacing: [(at + spacing) % pitch]}
        return found

    def fit(self, size: int, spacing: int, offset: int) -> float:
        """Score how well some tiles fill the sheet, or the part of it that is used."""
        pitch = size + spacing
        spare = (self.length - offset + spacing) % pitch
        if offset <= max(spacing, 2) and spare in (offset, spacing):
            return 2.0 if offset <= spacing else 1.4
        flush = ((self.start - offset) % pitch == 0) + ((self.end - offset + spacing) % pitch == 0)
        return max(0.8 * flush, 0.7 * (offset == 0), 0.6 * (spare == offset))

    def offsets(self, size: int, spacing: int, evidence: Floats) -> set[int]:
        """List the offsets that the seams and the bounds suggest."""
        pitch, used = size + spacing, self.end - self.start
        centred = self.start - (-(used + spacing) % pitch) // 2
        found = 0, spacing, self.start, self.end - size, centred, *evidence.argsort()[-2:].tolist()
        return {offset % pitch for offset in found}

    def best(self, size: int, spacing: int, evidence: Floats, gapped: list[int] | None) -> list[tuple[float, int]]:
        """Return the two likeliest offsets with their scores."""
        pitch, seams = size + spacing, evidence.tolist()
        scored = [
            (
                max(seams[offset] + seams[(offset + size) % pitch], 0) / 4 + self.fit(size, spacing, offset),
                offset,
            )
            for offset in gapped or self.offsets(size, spacing, evidence)
            if offset + size <= self.length
        ]
        return sorted(scored, reverse=True)[:2]


def likely_grids(sheet: Pixels) -> Work[list[tuple[float, Grid]]]:
    """List grids of square tiles with their scores, the likeliest first."""
    across = _Axis(sheet)
    yield 0.1
    down = _Axis(sheet.T)
    found: list[tuple[float, Grid]] = []
    for number, pitch in enumerate(sorted({*_SIZES, *(s + gap for s in _USUAL for gap in range(9))})):
        if pitch <= min(sheet.shape) + _WIDEST_GAP:
            found += _grids_at(pitch, (across, down))
            yield 0.2 + 0.8 * number / len(_SIZES)
    return sorted(found, reverse=True)


def _grids_at(pitch: int, axes: tuple[_Axis, _Axis]) -> Iterator[tuple[float, Grid]]:
    evidence = [axis.evidence(pitch) for axis in axes]
    gaps = [axis.gapped(pitch) if axis.end - axis.start > pitch else None for axis in axes]
    several = [set(each) for each in gaps if each is not None]
    for spacing in (0, *(set.intersection(*several) if several else ())):
        size = pitch - spacing
        xs, ys = (
            axis.best(size, spacing, seams, gap.get(spacing) if gap else None)
            for axis, seams, gap in zip(axes, evidence, gaps, strict=True)
        )
        for (x_score, left), (y_score, top) in product(xs, ys):
            bonus = _USUAL.get(size, 0) + 0.3 * (left == top) + 1.5 * bool(spacing)
            yield x_score + y_score + bonus, Grid(size, size, left, top, spacing)
