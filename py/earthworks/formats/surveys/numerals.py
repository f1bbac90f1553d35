"""Heights as people and spreadsheets write them, with either decimal mark."""

import math
import re
from collections.abc import Iterable

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.params import Choice
from earthworks.core.work import Work
from earthworks.formats.elevation.grid import FOOT, narrowed
from earthworks.formats.source import LIKELY, PLAUSIBLE, SURE, Guess, Source
from earthworks.formats.text import QUOTES

DECIMAL = Choice(
    "decimal-mark", "Decimal mark", "auto", {"auto": "Automatic", "point": "Point", "comma": "Comma"}
)
POINT, COMMA = "point", "comma"
_MARKS, _OTHER = {POINT: ".", COMMA: ","}, {POINT: COMMA, COMMA: POINT}
_VOIDS = {
    "",
    "-",
    "--",
    "?",
    "*",
    ".",
    "na",
    "n/a",
    "#n/a",
    "#nv",
    "nan",
    "null",
    "none",
    "nodata",
    "no data",
    "void",
}
_WINDOWS_NAN = re.compile(r"-?(1[.,]#(ind|qnan|inf)0*|nan\(ind\))")
_UNIT = re.compile(r"(?<=\d)\s*(m|ft)$")
_GROUPED = {
    name: re.compile(rf"[-+]?[1-9]\d{{0,2}}([\s'’{_MARKS[_OTHER[name]]}]\d{{3}})+([{mark}]\d*)?")
    for name, mark in _MARKS.items()
}
_LONGEST_NUMBER = 80
_MOST_REMEMBERED = 1 << 16
_ENOUGH_CELLS = 20_000


class Numerals(dict[str, float | None]):
    """The number in a cell: NaN for a void, and None for anything else."""

    def __init__(self, decimal: str, void: str = "") -> None:
        self.decimal, self._void = decimal, void.lower()

    def __missing__(self, cell: str) -> float | None:
        number = self._read(cell.strip().strip(QUOTES).strip().lower().replace("−", "-"))
        if len(self) < _MOST_REMEMBERED:
            self[cell] = number
        return number

    def _read(self, word: str) -> float | None:
        if word in _VOIDS or word == self._void or _WINDOWS_NAN.fullmatch(word):
            return math.nan
        if len(word) > _LONGEST_NUMBER:
            return None
        factor = 1.0
        if word[0] + word[-1] == "()":  # a negative number, to an accountant
            word, factor = word[1:-1], -1
        if unit := _UNIT.search(word):
            word, factor = word[: unit.start()], factor * (FOOT if unit[1] == "ft" else 1)
        mark = _MARKS[self.decimal]
        if _GROUPED[self.decimal].fullmatch(word):
            word = re.sub(rf"[^-\d{mark}]", "", word)
        try:
            return None if _MARKS[_OTHER[self.decimal]] in word else float(word.replace(mark, ".")) * factor
        except ValueError:
            return None

    def row(self, cells: list[str]) -> Floats | int:
        """Their numbers, or else the index of the first cell that has none."""
        plain = [cell or "nan" for cell in cells] if "" in cells else cells
        if self.decimal == COMMA:
            # With the marks swapped, a point makes `float` fail, as a comma does otherwise.
            plain = "\n".join(plain).replace(".", "!").replace(",", ".").split("\n") if cells else []
        try:
            return narrowed(np.fromiter(map(float, plain), np.float64, len(cells)))
        except ValueError:
            numbers = list(map(self.__getitem__, cells))
        return numbers.index(None) if None in numbers else narrowed(np.array(numbers, np.float64))


def decimal_marks(rows: Iterable[list[str]], *, commas_are_usual: bool = False) -> Work[list[Guess]]:
    """One sure guess, or two where no cell tells whether 1,234 is a little over one or over a thousand."""
    point, comma = Numerals(POINT), Numerals(COMMA)
    doubtful, wholes, seen = "", 0.0, 0
    votes = {POINT: 0, COMMA: 0}
    for cells in rows:
        for cell in cells:
            with_point, with_comma = point[cell], comma[cell]
            if (with_point is None) != (with_comma is None):
                votes[POINT if with_comma is None else COMMA] += 1
            elif with_point is not None and with_comma is not None and math.isfinite(with_point):
                if with_point == with_comma:
                    wholes = max(wholes, with_point)
                else:
                    doubtful = doubtful or cell.strip()
        seen += len(cells)
        if max(votes.values()) > 2 * min(votes.values()) + 2 or seen > _ENOUGH_CELLS:
            break
        yield 0
    if not doubtful or any(votes.values()):
        return [Guess(SURE, settings={DECIMAL.name: max(votes, key=votes.__getitem__)})]
    fraction = POINT if "." in doubtful else COMMA
    small, large = sorted(abs(numerals[doubtful] or 0) for numerals in (point, comma))
    # Thousands would be marked in every number that has them, and no mountain is 100 km high.
    ungrouped = wholes >= 1000 or large >= 100_000
    beside_hundreds = wholes >= 100
    if ungrouped or (fraction == POINT and not commas_are_usual and not beside_hundreds):
        return [Guess(SURE, settings={DECIMAL.name: fraction})]
    ways = [(fraction, f"{small:g}"), (_OTHER[fraction], f"{large:.0f}")]
    if beside_hundreds or commas_are_usual == (fraction == POINT):
        ways.reverse()
    return [
        Guess(likelihood, f"heights, where {doubtful} is {value} m", {DECIMAL.name: decimal})
        for likelihood, (decimal, value) in zip((LIKELY, PLAUSIBLE), ways, strict=True)
    ]


def unless_given(source: Source, marks: Work[list[Guess]]) -> Work[list[Guess]]:
    """The user's own decimal mark settles it."""
    return [Guess(SURE)] if DECIMAL.read(source.given.get(DECIMAL.name)) in _MARKS else (yield from marks)


def chosen_mark(source: Source, marks: Work[list[Guess]]) -> Work[str]:
    """While a format reads."""
    if source.settings[DECIMAL.name] in _MARKS:
        return str(source.settings[DECIMAL.name])
    best, *others = yield from marks
    if others:
        ways = " or ".join(
            f"{DECIMAL.name}={way.settings[DECIMAL.name]} ({way.label})" for way in (best, *others)
        )
        raise UserError(f"its numbers can be read in two ways. Set {ways}.")
    return str(best.settings[DECIMAL.name])


def not_a_height(place: str, cell: str) -> UserError:
    return UserError(f"{place} is {cell.strip()[:20]!r}, which is not a height.")
