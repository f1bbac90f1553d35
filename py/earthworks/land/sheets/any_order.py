"""Finds complete sets of tiles that are in no known order, by reading each tile's pattern from its pixels."""

from collections.abc import Iterator

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels, indices, looked_up
from earthworks.core.rect import Rect
from earthworks.land.kinds.art import BLOB_OF, PATTERNS
from earthworks.land.sheets.layouts import ANY_ORDER, CORNERS, SIDES, Family, Layout, from_corners
from earthworks.land.sheets.probes import CENTRE, LEAST_CONTRAST, VISIBLE, Probes, distance

_NAMES = {"blob": "Blob", "corners": "Dual grid", "sides": "Sides"}
_WEIGHTS = {"blob": 1.9, "corners": 1.5, "sides": 1.2}
_NEEDED = {"blob": 45, "corners": 15, "sides": 15}
_HINTED = {"blob": 33, "corners": 7, "sides": 14}
"""How many patterns a rectangle must seem to have, when each tile is read alone."""
_MOST_TRIED = 12
_CLEANED = {
    "blob": BLOB_OF,
    "corners": np.array([from_corners(bits) for bits in range(256)], np.uint8),
    "sides": np.array([bits & SIDES for bits in range(256)], np.uint8),
}
_NUMBERS = np.zeros(256, np.uint8)
_NUMBERS[list(PATTERNS["blob"])] = range(47)


def _patterns(family: Family, inside: Mask) -> Bytes:
    bits = (inside.view(np.uint8) << np.arange(CENTRE, dtype=np.uint8)[:, None]).sum(axis=0, dtype=np.uint8)
    return looked_up(_CLEANED[family], bits)


def unordered_layouts(probes: Probes, colours: Pixels) -> Iterator[tuple[Layout, int]]:
    """Yield a layout for each rectangle that has nearly every pattern of a family, and its first tile."""
    for family, sizes in ANY_ORDER.items():
        distances = distance(colours[:CENTRE], colours[CENTRE - (family == "corners")])
        alike = distances <= np.maximum(distances.max(axis=0).clip(0, 300) // 3, LEAST_CONTRAST)
        numbers = looked_up(_NUMBERS, _patterns(family, alike)).astype(np.uint64)
        sets = (np.uint64(1) << numbers).reshape(probes.rows, probes.columns)
        found = []
        for width, height in sizes:
            if width <= probes.columns and height <= probes.rows:
                counts = np.bitwise_count(_united(_united(sets, height).T, width).T)
                rows, columns = np.nonzero(counts >= _HINTED[family])
                some = zip(counts[rows, columns].tolist(), columns.tolist(), rows.tolist(), strict=True)
                found += [(-count, width * height, Rect(x, y, x + width, y + height)) for count, x, y in some]
        for *_, rect in sorted(found)[:_MOST_TRIED]:
            if layout := read_layout(probes, colours, family, rect):
                yield layout, rect.top * probes.columns + rect.left


def _united(sets: Array, count: int) -> Array:
    """Unite each row of sets of bits with the rows after it, up to a count."""
    length = len(sets) - count + 1
    united = sets[:length].copy()
    for start in range(1, count):
        united |= sets[start : start + length]
    return united


def read_layout(probes: Probes, colours: Pixels, family: Family, rect: Rect) -> Layout | None:
    """Read the pattern of each tile in a rectangle, if together they make a complete set."""
    tiles = (
        indices(rect.top, rect.bottom)[:, None] * probes.columns + indices(rect.left, rect.right)
    ).ravel()
    seen = colours[:, tiles]
    # The terrain is what most centres show. With corners it is either of two, so take the more opaque.
    samples = seen[1:CENTRE:2].ravel() if family == "corners" else seen[CENTRE]
    if not len(samples := samples[samples >= VISIBLE]):
        return None
    terrain = samples[distance(samples[:, None], samples).sum(axis=0, dtype=np.int32).argmin()]
    distances = distance(seen, np.full(1, terrain, np.uint32)).clip(0, 220)
    far = np.sort(distances[1:CENTRE:2].ravel())[len(tiles) * 3]
    inside = distances <= far * 0.4
    patterns = _patterns(family, inside[:CENTRE]).tolist()
    kept: dict[int, int] = {}
    for number, pattern in enumerate(patterns):
        if pattern & CORNERS if family == "corners" else pattern or inside[CENTRE, number]:
            kept.setdefault(pattern, number)
    if len(kept) < _NEEDED[family]:
        return None
    places = {(number % rect.width, number // rect.width): pattern for pattern, number in kept.items()}
    name = f"{_NAMES[family]}, {rect.width}×{rect.height}"
    return Layout(name, family, (rect.width, rect.height), places, _WEIGHTS[family])
