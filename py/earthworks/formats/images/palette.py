"""Counts a picture's colours, and reduces them to a palette."""

import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, Pixels, indices
from earthworks.core.colour import channels
from earthworks.core.work import Work

Strips = Callable[[], Iterator[tuple[Pixels, float]]]
"""Yields a picture's colours in strips, as `Raster.codes` gives them, with the progress after each."""

_MASKS = (0xFFFFFF, 0xFCFCFC, 0xF8F8F8)
"""The bits by which colours are told apart, finest first. The last always leaves few enough colours."""
_MOST_COUNTED = 50_000
_ROUNDS, _COLOURS_AT_ONCE = 2, 2048


class Histogram(NamedTuple):
    """A picture's distinct colours, and the number of pixels of each."""

    colours: Bytes
    counts: Array
    mask: int
    numbers: Array
    """The place of each masked code among the `colours`, counted from 1."""

    @property
    def exact(self) -> bool:
        return self.mask == _MASKS[0]

    def numbers_of(self, codes: Pixels) -> Array:
        numbers: Array = self.numbers[codes & np.uint32(self.mask)]
        return numbers


def count_colours(strips: Strips) -> Work[Histogram]:
    """Count the pixels of each colour. If there are too many colours, start again with fewer bits."""
    reached = 0.0
    for mask in _MASKS:
        numbers, counts = np.zeros(1 << 24, np.uint16), np.zeros(_MOST_COUNTED + 1, np.int64)
        found, total = np.zeros(_MOST_COUNTED, np.uint32), 0
        for codes, progress in strips():
            masked = codes & np.uint32(mask)
            unseen = numbers[masked] == 0
            new, first = np.unique(masked[unseen], return_index=True)
            if total + len(new) > _MOST_COUNTED:
                break
            numbers[new] = indices(total + 1, total + 1 + len(new))
            found[total : total + len(new)] = codes[unseen][first]
            total += len(new)
            counts += np.bincount(numbers[masked], minlength=len(counts))
            yield (reached := max(reached, progress))
        else:
            break
        yield reached
    return Histogram(channels(found[:total])[:, :3], counts[1 : total + 1], mask, numbers)


def quantize(colours: Bytes, counts: Array, most: int) -> Work[tuple[Bytes, Indices]]:
    """Return a palette of at most `most` colours, and each colour's place in it.

    Boxes are split where they vary most, and k-means then refines their centres.
    """
    # The root gives a small, bright detail a colour of its own beside a wide sky.
    points, weights = colours.astype(np.float32), np.sqrt(counts).astype(np.float32)
    places = yield from _split_boxes(points, weights, most)
    for _ in range(_ROUNDS):
        centres = _centres(points, weights, places)
        places = yield from nearest(points, centres)
        places = np.unique(places, return_inverse=True)[1]
    return np.rint(_centres(points, counts, places)).astype(np.uint8), places


def nearest(points: Floats, centres: Floats) -> Work[Indices]:
    """Return the index of the centre that is nearest to each point."""
    places, lengths = np.empty(len(points), np.intp), (centres * centres).sum(axis=1) / 2
    for start in range(0, len(points), _COLOURS_AT_ONCE):
        some = points[start : start + _COLOURS_AT_ONCE]
        places[start : start + len(some)] = (lengths - some @ centres.T).argmin(axis=1)
        yield start / len(points)
    return places


def _centres(points: Floats, weights: Array, places: Indices) -> Floats:
    """Return the weighted mean of the points in each cluster."""
    sums = np.stack([np.bincount(places, channel * weights) for channel in points.T], axis=1)
    centres: Floats = (sums / np.bincount(places, weights)[:, None]).astype(np.float32)
    return centres


def _split_boxes(points: Floats, weights: Floats, most: int) -> Work[Indices]:
    """Cluster points by halving the box with the most variance at its mean, until there are `most`."""

    def measure(members: Indices) -> tuple[float, int, Indices, Array]:
        some, box_weights = points[members].astype(np.float64), weights[members]
        offsets = some - box_weights @ some / box_weights.sum(dtype=np.float64)
        spreads = box_weights @ (offsets * offsets)
        spread = float(spreads.sum()) * (len(members) > 1)
        return -spread, int(members[0]), members, offsets[:, spreads.argmax()] > 0

    boxes = [measure(indices(0, len(points)))]
    while len(boxes) < min(most, len(points)):
        *_, members, upper = heapq.heappop(boxes)
        for half in upper, ~upper:
            heapq.heappush(boxes, measure(members[half]))
        yield len(boxes) / most
    places = np.empty(len(points), np.intp)
    for number, (*_, members, _) in enumerate(boxes):
        places[members] = number
    return places
