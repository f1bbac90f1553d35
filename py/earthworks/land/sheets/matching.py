"""Scores how well the tiles at some places in a sheet match a layout."""

from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, Pixels, indices
from earthworks.land.kinds.art import NEIGHBOURS
from earthworks.land.sheets.layouts import Layout
from earthworks.land.sheets.probes import CENTRE, LEAST_CONTRAST, VISIBLE, Probes, distance, mean

_FULL_CONTRAST = 220
"""More than this, as against transparency, does not excuse a less even inside."""
_MOST_WRONG, _WORST_JOIN, _MOST_UNEVEN = 0.09, 0.33, 36
_MOST_SCORED = 600


class Template:
    """A layout as arrays: which probes of which tiles must look like the terrain, and which must not."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.xs, self.ys = np.array(list(layout.patterns), np.intp).T
        self.patterns, known = np.array([list(layout.patterns.values()), layout.known], np.intp)
        bits = 1 << indices(0, CENTRE)[:, None]
        self.inside: Mask = self.patterns & known & bits != 0
        self.outside: Mask = ~self.patterns & known & bits != 0
        if layout.family == "sides":  # it may have no corner inside, so a corner is compared with a side
            self.inside[1::2] = False
        self.well_inside = self.inside.copy()
        """The probes that no edge comes near."""
        if layout.family != "sides":
            self.well_inside[::2] &= self.inside[1::2] & np.roll(self.inside[1::2], 1, axis=0)
        self.edged: Indices = np.flatnonzero((self.patterns & known != known) & (self.patterns != 0))

    def tiles(self, probes: Probes, starts: Indices) -> Indices:
        """Number the layout's tiles, in a row each, for the layout at each of some tiles."""
        tiles: Indices = (self.ys * probes.columns + self.xs)[:, None] + starts
        return tiles

    def references(self, colours: Pixels) -> Pixels:
        """Average each probe over the tiles in which it is inside."""
        sources = [probe if self.inside[probe].any() else probe - 1 for probe in range(CENTRE)]
        return np.array([mean(colours[probe][self.inside[probe]]) for probe in sources], np.uint32)

    def trials(self) -> Indices:
        """Pick pairs of probes that are inside, each with one that is outside, as probe and tile numbers."""
        inside, outside = np.argwhere(self.inside), np.argwhere(self.outside)
        turns = indices(0, 12)
        picked = inside[turns * 7 % len(inside)], inside[(-1 - turns * 11) % len(inside)]
        return np.array([*picked, outside[turns * (len(outside) // 12 | 1) % len(outside)]], np.intp)

    def joins(self) -> list[tuple[Indices, Indices]]:
        """Group the sides that must look alike because they can meet, as tile and side numbers."""
        groups: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        for tile, pattern in enumerate(self.patterns.tolist()):
            for side, bits in enumerate(((7, 0, 1), (1, 2, 3), (5, 4, 3), (7, 6, 5))):
                if pattern >> bits[1] & 1:
                    ends = [pattern >> bit & 1 for bit in bits[::2]]
                    if self.layout.family == "sides":
                        ends = [pattern >> bit & 1 for bit in ((0, 4) if side % 2 else (6, 2))]
                    groups.setdefault((side % 2, *ends), []).append((tile, side))
        pairs = [np.array(group, np.intp).T for group in groups.values() if len(group) > 1]
        return [(pair[0], pair[1]) for pair in pairs]


@lru_cache(64)
def _prepared(layout: Layout) -> tuple[Template, Indices, list[tuple[Indices, Indices]]]:
    template = Template(layout)
    return template, template.trials(), template.joins()


def plausible_starts(probes: Probes, colours: Pixels, layout: Layout) -> Indices:
    """Find the tiles at which a layout may start, by a cascade of cheap tests."""
    (template, trials, _), (width, height) = _prepared(layout), layout.size
    starts = indices(0, probes.rows - height + 1)[:, None] * probes.columns
    starts = (starts + indices(0, probes.columns - width + 1)).ravel()
    steps = template.ys * probes.columns + template.xs
    for step in steps[template.edged[[0, -1]]].tolist():
        starts = starts[probes.varied[starts + step]]
    places = trials[..., 0] * colours.shape[1] + steps[trials[..., 1]]
    for first, last, least in ((0, 3, 2), (3, 12, 6)):
        if not len(starts):
            break
        one, other, outside = colours.ravel()[places[:, first:last, None] + starts]
        passed = (distance(one, other) * 3 + LEAST_CONTRAST < distance(one, outside) * 2) & (one >= VISIBLE)
        starts = starts[passed.sum(axis=0, dtype=np.int16) >= least]
    return starts[:_MOST_SCORED]


def threshold_of(distances: Array, outside: Mask) -> tuple[Floats, Floats]:
    """Return how far the outside is from the terrain's colour, and how far a probe must be to be outside."""
    contrast = distances[outside].clip(0, _FULL_CONTRAST).mean(axis=0, dtype=np.float32)
    return contrast, contrast * 0.36


def qualities(probes: Probes, colours: Pixels, layout: Layout, starts: Indices) -> Floats:
    """Score a layout at some tiles from 0, which is no match, to 1."""
    template, _, joins = _prepared(layout)
    tiles = template.tiles(probes, starts)
    seen = colours[:CENTRE, tiles]
    references = template.references(seen)
    distances = distance(seen, references[:, None])
    contrast, threshold = threshold_of(distances, template.outside)
    wrong_inside = (distances[template.inside] > threshold).mean(axis=0, dtype=np.float32)
    wrong_outside = (distances[template.outside] <= threshold).mean(axis=0, dtype=np.float32)
    wrong = (wrong_inside + wrong_outside) / 2 / min(len(tiles) * 0.007, _MOST_WRONG)
    scores: Floats = np.zeros(len(starts), np.float32)
    kept = (wrong < 1) & (contrast >= LEAST_CONTRAST) & (references.min(axis=0) >= VISIBLE)
    if not kept.any():
        return scores
    tiles, contrast = tiles[:, kept], contrast[kept]
    borders = probes.borders(tiles)
    misfits = [borders[some, :, sides] for some, sides in joins]
    misfit = np.concatenate([distance(each, mean(each)).clip(0, _FULL_CONTRAST) for each in misfits])
    join = misfit.mean(axis=(0, 2), dtype=np.float32) / contrast / _WORST_JOIN
    uneven = _unevenness(probes, template, tiles) / np.minimum(contrast * 0.4, _MOST_UNEVEN)
    faults = [wrong[kept], join if layout.is_small else join * 0.75, uneven]
    if layout.is_small:  # a prop or a part of a photo can pass the other tests
        means = [mean(each, axis=2) for each in misfits]
        bias = np.concatenate([distance(each, mean(each)) for each in means]).mean(axis=0, dtype=np.float32)
        faults += [bias / (7 + contrast * 0.09), _trend(probes, template, tiles) / (14 + contrast * 0.14)]
    worst, usual = np.max(faults, axis=0), np.mean(faults, axis=0)
    scores[kept] = ((worst < 1) & (usual < (0.42 if layout.is_small else 0.6))) * (1 - usual * 0.7)
    return scores


def _unevenness(probes: Probes, template: Template, tiles: Indices) -> Floats:
    """Measure how the inside's colour varies over a block."""
    patches = probes.deep[:CENTRE, tiles][template.well_inside][:256]
    spread: Floats = distance(patches, mean(patches)).mean(axis=0, dtype=np.float32)
    return spread


def _trend(probes: Probes, template: Template, tiles: Indices) -> Floats:
    """Measure how the inside changes from side to side. A prop is shaded as a whole, unlike terrain."""
    patches, trend = (
        probes.deep[:CENTRE, tiles][template.well_inside][:256],
        np.zeros(tiles.shape[1], np.float32),
    )
    for steps, places in zip(np.array(NEIGHBOURS, np.intp).T, (template.xs, template.ys), strict=True):
        along = (steps[:, None] + places * 2)[template.well_inside][:256]
        before, after = along * 2 < along.min() + along.max(), along * 2 > along.min() + along.max()
        if before.any():
            trend += distance(mean(patches[before]), mean(patches[after]))
    return trend
