"""Adds to a block the tiles near it that belong to it: inner corners, variants and the lower terrain."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE
from earthworks.core.rect import Rect
from earthworks.land.sheets.clearing import resembling
from earthworks.land.sheets.grid import Place
from earthworks.land.sheets.layouts import CORNERS, DIAGONALS, FULL, INNER_CORNERS, Block, known_bits
from earthworks.land.sheets.matching import Template, threshold_of
from earthworks.land.sheets.probes import CENTRE, VISIBLE, Probes, distance, mean

_REACH, _MOST_VARIANTS = 3, 12


def with_nearby_tiles(probes: Probes, block: Block, taken: Collection[Place]) -> Block:
    """Complete a block from the tiles around it that are not `taken` by another."""
    if block.layout.family == "texture":
        return block
    area = block.rect.grown(_REACH) & Rect(0, 0, probes.columns, probes.rows)
    free = [
        (x, y)
        for y in range(area.top, area.bottom)
        for x in range(area.left, area.right)
        if (x, y) not in block.patterns and (block.rect.holds(x, y) or (x, y) not in taken)
    ]
    if not free:
        return block
    search = _Search(probes, block, sorted(free, key=lambda place: _gap(block.rect, place)))
    patterns = dict(block.patterns)
    if block.layout.family == "corners":
        patterns |= search.inner_corners()
    full = [place for place, pattern in patterns.items() if pattern == FULL]
    plain = search.plain() if block.layout.family != "sides" else []
    weights = _weighted(probes, full + [place for place in plain if place not in patterns], keep=len(full))
    patterns |= dict.fromkeys(weights, FULL)
    return replace(block, patterns=patterns, weights=weights, lower=_weighted(probes, search.lower(), keep=0))


def _gap(rect: Rect, place: Place) -> int:
    x, y = place
    return max(rect.left - x, x + 1 - rect.right, 0) + max(rect.top - y, y + 1 - rect.bottom, 0)


class _Search:
    """Compares some tiles with what a block shows of its terrain and of what lies around that."""

    def __init__(self, probes: Probes, block: Block, places: list[Place]) -> None:
        self._block, self._places = block, places
        template = Template(block.layout)
        own = template.tiles(probes, np.array([block.rect.top * probes.columns + block.rect.left], np.intp))
        tiles = np.array([y * probes.columns + x for x, y in places], np.intp)
        readings: list[tuple[int, int, Pixels, Pixels, float]] = []
        for colours in (probes.shallow, probes.deep):
            references = template.references(colours[:CENTRE, own])
            distances = distance(colours[:CENTRE, own], references[:, None])
            threshold = float(threshold_of(distances, template.outside)[1][0])
            wrong = (distances[template.inside] > threshold).sum()
            wrong += (distances[template.outside] <= threshold).sum()
            readings.append((int(wrong), len(readings), colours, references, threshold))
        _, _, colours, references, threshold = min(readings)
        seen, outside = colours[:CENTRE, tiles], colours[:CENTRE, own[:, 0]][template.outside]
        bits = np.arange(CENTRE, dtype=np.uint8)[:, None]
        self._inside, self._outside = (
            (mask.view(np.uint8) << bits).sum(axis=0, dtype=np.uint8).tolist()
            for mask in (
                distance(seen, references) <= threshold,
                distance(seen[..., None], np.array(list(set(outside.tolist())), np.uint32)).min(axis=-1)
                <= threshold,
            )
        )
        # A speck of the terrain's own colours can happen to lie on a probe.
        full = [probes.grid.tile(probes.sheet, at) for at, each in block.patterns.items() if each == FULL]
        specks = resembling(seen, full[0]) if full else np.zeros(seen.shape, np.bool_)
        self._is_plain = ((specks | (distance(seen, references) <= threshold)).sum(axis=0) == CENTRE).tolist()
        self._solid = (colours[:, tiles].min(axis=0) >= VISIBLE).tolist()
        self._colours = mean(seen)
        is_black = distance(self._colours, np.full(1, OPAQUE, np.uint32)) < 40  # as an outline may be
        self._even = ((distance(seen, self._colours).max(axis=0) <= threshold * 1.3) & ~is_black).tolist()
        # A thin edge may show the lower terrain in only a few of its pixels.
        rim = probes.borders(own[:, 0])[template.outside[::2].T].ravel()
        self._shares = np.maximum(
            (distance(self._colours[:, None], outside) <= threshold * 0.7).mean(axis=1),
            (self._colours[:, None] == rim).mean(axis=1),
        ).tolist()

    def _showing(self, pattern: int, *, strictly: bool) -> list[Place]:
        """List the tiles that show a pattern. `strictly`, their outside must be the block's too."""
        known = known_bits("corners", pattern)
        return [
            place
            for place, inside, outside in zip(self._places, self._inside, self._outside, strict=True)
            if inside & known == pattern & known and not (strictly and CORNERS & ~pattern & ~outside)
        ]

    def inner_corners(self) -> dict[Place, int]:
        """Find the inner corners around a hole, or else one by one, and any diagonals."""
        found: dict[Place, int] = {}
        if INNER_CORNERS[0, 0] not in self._block.patterns.values():
            for strictly in (True, False):
                each = {step: self._showing(bits, strictly=strictly) for step, bits in INNER_CORNERS.items()}
                for x, y in each[0, 0]:
                    if not found and all(
                        (x + across, y + down) in each[across, down] for across, down in each
                    ):
                        found = {
                            (x + across, y + down): bits for (across, down), bits in INNER_CORNERS.items()
                        }
                if not found and all(each.values()) and (strictly or self._touch(each.values())):
                    found = {places[0]: INNER_CORNERS[step] for step, places in each.items()}
        for pattern in set(DIAGONALS) - set(self._block.patterns.values()):
            found |= dict.fromkeys(self._showing(pattern, strictly=True)[:1], pattern)
        return found

    @staticmethod
    def _touch(groups: Collection[list[Place]]) -> bool:
        """Say whether the first tiles of four groups make a square or a line."""
        xs, ys = zip(*(places[0] for places in groups), strict=True)
        return Rect(min(xs), min(ys), max(xs) + 1, max(ys) + 1).area == len(groups)

    def plain(self) -> list[Place]:
        tiles = zip(self._places, self._solid, self._is_plain, self._inside, strict=True)
        return [place for place, solid, plain, inside in tiles if solid and plain and inside.bit_count() > 5]

    def lower(self) -> list[Place]:
        """List the plain tiles of the colour that most of the block's outside has."""
        found = [
            (share, place)
            for place, share, solid, even, inside in zip(
                self._places, self._shares, self._solid, self._even, self._inside, strict=True
            )
            if solid and even and not inside and share >= 0.02
        ]
        return [place for share, place in found if share >= max(found)[0] * 0.85]


def _weighted(probes: Probes, places: list[Place], keep: int) -> dict[Place, float]:
    """Weight the variants of a plain tile, so that one is rarer the more it stands out.

    The first `keep` are known to belong. Any other is left out if it is a copy, or mostly something else.
    """
    tiles: dict[bytes, tuple[Place, Pixels]] = {}
    for place in places[: _MOST_VARIANTS * 2]:
        pixels = probes.grid.tile(probes.sheet, place)[
            :: probes.grid.height // 16 or 1, :: probes.grid.width // 16 or 1
        ]
        tiles.setdefault(pixels.tobytes(), (place, pixels))
    if not tiles:
        return {}
    stack = np.array([pixels for _, pixels in tiles.values()], np.uint32)
    colour = mean(mean(np.concatenate([stack[:, 0], stack[:, -1]], axis=1)))
    busy = distance(stack, colour).mean(axis=(1, 2), dtype=np.float32).tolist()
    usual = busy[0] if keep else min(busy)
    found = [
        (place, 1.0 if number < keep else round(max(1 / (1 + max(more - usual, 0) * 2), 0.03), 2))
        for number, ((place, _), more) in enumerate(zip(tiles.values(), busy, strict=True))
        if number < keep or more - usual < 45
    ]
    return dict(sorted(found, key=lambda each: -each[1])[:_MOST_VARIANTS])
