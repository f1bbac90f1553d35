"""Proposes the grids that a sheet may have, from its seams, its gaps and its size."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Indices, Mask, Pixels, indices
from earthworks.core.work import Work
from earthworks.land.sheets.grid import Grid

_USUAL = {16: 2.0, 32: 2.0, 48: 1.6, 64: 1.6, 24: 1.3, 8: 1.0, 128: 1.0, 96: 1.0, 12: 0.6, 18: 0.6, 20: 0.6}
_USUAL |= {10: 0.3, 36: 0.3, 40: 0.6, 256: 0.6}
_WIDEST_GAP, _MOST_GRIDS, _MOST_AT_A_PITCH = 8, 120, 3
_PITCHES = sorted({*range(8, 81), 100, 192, *(size + gap for size in _USUAL for gap in (0, 1, 2, 3, 4, 8))})
Scored = tuple[float, int, float]
"""The score of an offset, the offset, and how much its seams stand out."""
_MOST_DETAILS = 700
_MOST_LINES = 256
"""How many of its rows are compared to judge a column."""


class _Axis:
    """What the columns of a sheet say about its grid. Rows are judged as the columns of its transpose."""

    def __init__(self, sheet: Pixels) -> None:
        self.length = sheet.shape[1]
        lines = self._lines = np.ascontiguousarray(sheet[:: len(sheet) // _MOST_LINES | 1])
        self.blank: Mask = (lines[1:] != lines[:-1]).sum(axis=0, dtype=np.int32) <= 2
        self.blank &= (lines == lines[len(lines) // 2]).sum(axis=0, dtype=np.int32) * 2 > len(lines)
        used = np.flatnonzero((lines != lines[0, 0]).any(axis=0))
        self.start: int = int(used[0]) if len(used) else 0
        self.end: int = int(used[-1]) + 1 if len(used) else self.length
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

    def autocorrelation(self, pitches: Indices) -> Floats:
        """Measure how much more of the detail recurs exactly at each of some pitches than just beside it."""
        lines = self._lines
        rows, columns = np.nonzero((lines[:, 1:] != lines[:, :-1]) & (lines[:, 1:] != 0))
        step = len(rows) // _MOST_DETAILS + 1
        rows, columns = rows[::step], columns[::step]
        places, pixels = rows * self.length + columns, lines.ravel()
        shifts = indices(0, int(pitches.max(initial=0)) + 2)[:, None]
        later = (places + shifts).clip(0, len(pixels) - 2)
        same = (pixels[later] == pixels[places]) & (pixels[later + 1] == pixels[places + 1])
        shares = same.sum(axis=1, dtype=np.float32) / (len(places) + 30)
        autocorrelation: Floats = (
            shares[pitches] - np.maximum(shares[pitches - 1], shares[pitches + 1])
        ).clip(0)
        return autocorrelation

    def evidence(self, pitch: int) -> Floats:
        """Score how much the seams stand out at each phase of a pitch, in standard deviations."""
        phases = self._inner % pitch
        counts = np.bincount(phases, minlength=pitch)
        scores: Floats = np.bincount(phases, self.seams[self._inner], pitch) / np.sqrt(counts.clip(1))
        return scores

    def always(self, mask: Mask, pitch: int) -> Mask:
        """Mask the phases of a pitch at which every column with content on both sides is in a mask."""
        broken = indices(self.start, self.end)[~mask[self.start : self.end]]
        whole: Mask = np.bincount(broken % pitch, minlength=pitch) == 0
        return whole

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
                if starts := [at for at in range(pitch) if copies.startswith(shape, at)]:
                    found[spacing] = [(at + spacing) % pitch for at in starts]
        return found

    def fit(self, size: int, spacing: int, offset: int) -> float:
        """Score how well some tiles fill the sheet, or the part of it that is used."""
        pitch = size + spacing
        spare = (self.length - offset + spacing) % pitch
        if offset <= max(spacing, 2) and spare in (offset, spacing):
            return 2.8 if offset <= spacing else 1.8
        flush = ((self.start - offset) % pitch == 0) + ((self.end - offset + spacing) % pitch == 0)
        return max(0.55 * flush * flush, 0.7 * (offset == 0), 0.6 * (spare == offset))

    def best(self, size: int, spacing: int, evidence: Floats, gapped: list[int] | None) -> list[Scored]:
        """Return the likeliest offsets with their scores."""
        pitch, seams = size + spacing, evidence.tolist()
        # A terrain's edges can stand out more than any seam, but they lie evenly on both sides of one.
        peaks = evidence.clip(0).astype(np.float64)
        folded = np.convolve(peaks, np.concatenate([peaks, peaks]))[pitch : 2 * pitch]
        mirrored = np.sqrt(folded).tolist()
        axis = (int(folded.argmax()) + spacing) // 2
        centred = self.start - (-(self.end - self.start + spacing) % pitch) // 2
        suggested = 0, spacing // 2, spacing, self.start, self.end - size, centred, axis, axis + pitch // 2
        scored = []
        for offset in gapped or {each % pitch for each in (*suggested, int(evidence.argmax()))}:
            if offset + size <= self.length:
                ends = (seams[offset] + seams[(offset + size) % pitch]) / 2
                seam = max(ends, seams[offset - spacing // 2], 0)
                seen = seam**0.5 * 0.6 + mirrored[(2 * offset - spacing) % pitch] ** 0.5 * 0.6
                fit = max(self.fit(size, spacing, offset), 1.5 * (offset == centred % pitch))
                scored.append((seen + fit, offset, seam))
        ranked = enumerate(sorted(scored, reverse=True))
        return [each for rank, each in ranked if rank < 3 or each[1] == centred % pitch]


class Candidate(NamedTuple):
    """A grid that a sheet may have."""

    likelihood: float
    grid: Grid
    seams: float
    """How much its fainter lines stand out, across or down, in standard deviations."""


def pixel_size(sheet: Pixels) -> int:
    """Find by how much pixel art has been enlarged."""
    gaps = []
    for lines in (sheet[:: len(sheet) // 97 | 1], sheet[:, :: sheet.shape[1] // 97 | 1].T):
        changes = np.flatnonzero((lines[:, 1:] != lines[:, :-1]).any(axis=0))
        gaps += (changes[1:] - changes[:-1]).tolist()
    return math.gcd(*gaps) if len(gaps) > 16 else 1


def likely_grids(sheet: Pixels) -> Work[list[Candidate]]:
    """List grids of square tiles, the likeliest first."""
    by = pixel_size(sheet)
    left, top = (
        (int((lines[:, 1:] != lines[:, :-1]).any(axis=0).argmax()) + 1) % by if by > 1 else 0
        for lines in (sheet, sheet.T)
    )
    small = sheet[top::by, left::by]
    across = _Axis(small)
    yield 0.1
    down = _Axis(small.T)
    found: list[Candidate] = []
    pitches = [pitch for pitch in _PITCHES if pitch <= min(small.shape) + _WIDEST_GAP]
    autocorrelation = across.autocorrelation(np.array(pitches, np.intp)) + down.autocorrelation(
        np.array(pitches, np.intp)
    )
    bonuses = (autocorrelation * 2.5 / autocorrelation.max(initial=0.25)).tolist()
    for number, (pitch, bonus) in enumerate(zip(pitches, bonuses, strict=True)):
        best = sorted(_grids_at(pitch, (across, down)), reverse=True)
        best = best if bonus == max(bonuses) > 1 else best[:_MOST_AT_A_PITCH]
        found += [each._replace(likelihood=each.likelihood + bonus) for each in best]
        yield 0.2 + 0.8 * number / len(pitches)
    return [
        each._replace(grid=Grid(width * by, height * by, x * by + left, y * by + top, spacing * by))
        for each in sorted(found, reverse=True)[:_MOST_GRIDS]
        for width, height, x, y, spacing in [each.grid]
    ]


def _grids_at(pitch: int, axes: tuple[_Axis, _Axis]) -> Iterator[Candidate]:
    evidence = [axis.evidence(pitch) for axis in axes]
    gaps = [axis.gapped(pitch) if axis.end - axis.start > pitch else None for axis in axes]
    several = [set(each) for each in gaps if each is not None]
    for spacing in (0, *(set.intersection(*several) if several else ())):
        size = pitch - spacing
        xs, ys = (
            axis.best(size, spacing, seams, gap.get(spacing) if gap else None)
            for axis, seams, gap in zip(axes, evidence, gaps, strict=True)
        )
        for (x_score, left, x_seam), (y_score, top, y_seam) in product(xs, ys):
            bonus = _USUAL.get(size, 0) + 0.4 * (left == top) + 1.5 * bool(spacing)
            yield Candidate(
                x_score + y_score + bonus, Grid(size, size, left, top, spacing), min(x_seam, y_seam)
            )
