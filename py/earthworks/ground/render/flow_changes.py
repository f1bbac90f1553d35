"""Works out where each material's picture is stale, by comparing squares with how they last were."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from earthworks.core.arrays import Indices, looked_up
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.render.flow import CLOSED, FARTHEST, LAYERS, REACHES, ROLES, FlowPainter
from earthworks.ground.squares import SIDE, pixels_of, whole_squares

_SPARE_SQUARES = 1200
"""Painting this many squares takes about as long as starting on another rectangle."""
_SPARE_COMPARISONS = 20_000
_MOST_GROUPED = 300
"""More rectangles than this take longer to group than their bounding box takes to compare."""
_MOST_SORTED = 3000
"""More changed squares than this take too long to sort, and fill most of their rectangle anyway."""
_SOLID_REACH = 11
"""How many squares a solid can change the picture of a material beside it."""

Stale = tuple[int, Rect]
"""A material's code, and some pixels."""


class FlowChanges:
    """Remembers the material that was last seen in each square of a Ground."""

    def __init__(self, ground: Ground) -> None:
        self._bounds, self.painter = whole_squares(ground.bounds), FlowPainter(ground)
        """Paints the squares as they were last seen, so that a picture that takes frames shows one moment."""
        self._codes, self._solid = self.painter.seen = self.painter.read(self._bounds)
        self._unread: list[Rect] = []
        """Edits far from any material, which can wait until one comes near."""

    def may_show(self, code: int, rect: Rect) -> bool:
        """Return whether a material is near enough to be drawn on some pixels."""
        return code in self._codes[(rect.divided(SIDE).grown(FARTHEST) & self._bounds).slices].tobytes()

    def update(self, moved: Sequence[Rect], edited: Sequence[Rect]) -> list[Stale]:
        """Catch up with pixels where materials moved, and others where solids may have changed too."""
        if not moved and all(map(self._is_dry, edited)):
            self._unread = _joined([*self._unread, *edited], _SPARE_SQUARES * SIDE**2)
            if sum(rect.area for rect in self._unread) < _SPARE_COMPARISONS * SIDE**2:
                return []
        groups = self._grouped([*moved, *edited, *self._unread], _SPARE_COMPARISONS)
        self._unread = []
        stale = [each for squares in groups for each in self._compare(squares)]
        for rect in self._grouped(edited, _SPARE_SQUARES // 4):
            near = rect.grown(_SOLID_REACH)
            stale += [
                (code, squares & near) for code, squares in self._extents(near, LAYERS) if squares & near
            ]
        return [(code, pixels_of(squares)) for code, squares in stale]

    def _is_dry(self, rect: Rect) -> bool:
        """Return whether no material is in some pixels now, and none was last seen near them."""
        squares = rect.divided(SIDE) & self._bounds
        near = self._codes[(squares.grown(2 * _SOLID_REACH) & self._bounds).slices]
        return not (np.count_nonzero(near) or np.count_nonzero(self.painter.codes(squares)))

    def _grouped(self, rects: Sequence[Rect], spare: int) -> list[Rect]:
        """Cover rectangles of pixels with fewer of squares. Each join may add `spare` squares."""
        if len(rects) > _MOST_GROUPED:
            lefts, tops, rights, bottoms = zip(*rects, strict=True)
            rects = [Rect(min(lefts), min(tops), max(rights), max(bottoms))]
        return [
            squares
            for rect in _joined(rects, spare * SIDE**2)
            if (squares := rect.divided(SIDE) & self._bounds)
        ]

    def _compare(self, squares: Rect) -> Iterator[Stale]:
        """Read some squares again, and yield the squares whose picture that changes."""
        now, self._solid[squares.slices] = self.painter.read(squares)
        before = self._codes[squares.slices].copy()
        places = (before != now).reshape(-1).nonzero()[0]
        if not len(places):
            return
        self._codes[squares.slices] = now
        old, new = before.reshape(-1)[places], now.reshape(-1)[places]
        rows, columns = np.divmod(places, squares.width)
        rows, columns = rows + squares.top, columns + squares.left
        vacated, entered = old.tobytes(), new.tobytes()
        changed = [code for code in LAYERS if code in vacated or code in entered]
        for code in changed:
            own = (old == code) | (new == code)
            yield from ((code, rect) for rect in _cover(rows[own], columns[own], REACHES[code]))
        # A material also reaches under those in front of it, as it does under solids.
        present = self._codes[(squares.grown(2 * _SOLID_REACH) & self._bounds).slices].tobytes()
        for code in LAYERS:
            if code in present and any(ROLES[code][other] == CLOSED for other in changed):
                differs = looked_up(ROLES[code], old) ^ looked_up(ROLES[code], new) == CLOSED
                for near in _cover(rows[differs], columns[differs], (_SOLID_REACH,) * 3):
                    yield from ((code, rect & near) for _, rect in self._extents(near, [code]) if rect & near)

    def _extents(self, squares: Rect, wanted: Sequence[int]) -> Iterator[Stale]:
        """Yield the squares that each of some materials may cover, around a rectangle of squares."""
        around = squares.grown(_SOLID_REACH) & self._bounds
        codes = self._codes[around.slices]
        for code in filter(codes.tobytes().__contains__, wanted):
            reach = (min(each, _SOLID_REACH) for each in REACHES[code])
            yield code, Rect.of(codes == code).moved(around.left, around.top).widened(*reach)


def _joined(rects: Iterable[Rect], spare: int) -> list[Rect]:
    """Join rectangles wherever that adds no more than `spare` to their area."""
    groups: list[tuple[int, int, int, int]] = []
    for left, top, right, bottom in filter(None, dict.fromkeys(rects)):
        worth = (right - left) * (bottom - top) + spare
        # Plain numbers, as Rect's operators, `min` and `max` are too slow for this many.
        for index, (x0, y0, x1, y1) in enumerate(groups):
            before = (x1 - x0) * (y1 - y0)
            x0, y0 = left if left < x0 else x0, top if top < y0 else y0
            x1, y1 = right if right > x1 else x1, bottom if bottom > y1 else y1
            if (x1 - x0) * (y1 - y0) <= before + worth:
                groups[index] = x0, y0, x1, y1
                break
        else:
            groups.append((left, top, right, bottom))
    return [Rect(*group) for group in groups]


def _cover(rows: Indices, columns: Indices, reach: tuple[int, int, int]) -> list[Rect]:
    """Cover all that some squares reach with rectangles, by cutting in two for as long as that saves time."""
    if not len(rows):
        return []
    whole = Rect(int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)
    whole, margins = whole.widened(*reach), (2 * reach[0] + 1, reach[1] + reach[2] + 1)
    least, halves = whole.area - _SPARE_SQUARES, None
    if least > _SPARE_SQUARES and 1 < len(rows) <= _MOST_SORTED:
        for along, across, length, breadth in ((rows, columns, *margins[::-1]), (columns, rows, *margins)):
            order = along.argsort()
            ahead, aside = along[order], across[order]
            firsts = (ahead - (ahead[0] - length)) * (_spans(aside) + breadth)
            lasts = (ahead[-1] + length - ahead) * (_spans(aside[::-1])[::-1] + breadth)
            areas = firsts[:-1] + lasts[1:]
            if areas[cut := int(areas.argmin())] < least:
                least, halves = areas[cut], (order[: cut + 1], order[cut + 1 :])
    return (
        [rect for half in halves for rect in _cover(rows[half], columns[half], reach)] if halves else [whole]
    )


def _spans(values: Indices) -> Indices:
    """Compute the range of the first value, of the first two, and so on."""
    spans: Indices = np.maximum.accumulate(values) - np.minimum.accumulate(values)
    return spans
