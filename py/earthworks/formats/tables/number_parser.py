"""Parses numbers as people and spreadsheets write them, with either decimal mark."""

import math
import re
from collections.abc import Iterable

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.params import ChoiceParam
from earthworks.core.work import Work
from earthworks.formats.elevation import FOOT
from earthworks.formats.source import Question, RetryOption, Source
from earthworks.formats.text import QUOTES

POINT, COMMA = "point", "comma"
DECIMAL = ChoiceParam(
    "decimal-mark", "Decimal mark", "auto", {"auto": "Automatic", POINT: "Point", COMMA: "Comma"}
)
_MARKS = {POINT: (".", ","), COMMA: (",", ".")}
"""The mark before the decimals, and the one between thousands."""
_VOID = re.compile(r"-{0,2}|[?*.]|#?n/?a|#nv|null|none|no ?data|void|-?(1[.,]#(ind|qnan|inf)0*|nan\(ind\))")
_UNIT = re.compile(r"(?<=\d)\s*(m|ft)$")
_GROUPED = {
    name: re.compile(rf"[-+]?[1-9]\d{{0,2}}([\s'’{thousands}]\d{{3}})+([{mark}]\d+)?")
    for name, (mark, thousands) in _MARKS.items()
}
IN_FEET = re.compile(r"(?<![a-z])(ft|feet)(?![a-z])")
"""Finds the unit in the name of a column."""
_LONGEST_NUMBER, _MOST_REMEMBERED, _ENOUGH_CELLS = 80, 1 << 16, 20_000


class NumberParser(dict[str, float | None]):
    """Maps a cell to its number, and remembers it: NaN for a void, and None for a word."""

    def __init__(self, decimal: str) -> None:
        self.decimal = decimal

    def __missing__(self, cell: str) -> float | None:
        word = cell.strip().strip(QUOTES).strip().lower().replace("−", "-")
        number = math.nan if _VOID.fullmatch(word) else self._number(word)
        if len(self) < _MOST_REMEMBERED:
            self[cell] = number
        return number

    def _number(self, word: str) -> float | None:
        """Parse a number that may have brackets, a unit or grouped thousands. Feet become metres."""
        if len(word) > _LONGEST_NUMBER or word.endswith(","):
            return None
        (mark, thousands), factor = _MARKS[self.decimal], 1.0
        if word[0] + word[-1] == "()":  # a negative number, to an accountant
            word, factor = word[1:-1], -1
        if unit := _UNIT.search(word):
            word, factor = word[: unit.start()], factor * (FOOT if unit[1] == "ft" else 1)
        if _GROUPED[self.decimal].fullmatch(word):
            word = re.sub(rf"[^-\d{mark}]", "", word)
        try:
            return None if thousands in word else float(word.replace(mark, ".")) * factor
        except ValueError:
            return None

    def row(self, cells: list[str]) -> list[float | None]:
        """Parse a row's cells, with plain `float` if that takes them all."""
        plain = [cell or "nan" for cell in cells] if "" in cells else cells
        try:
            return list(map(float, self._with_points(plain)))
        except ValueError:
            return list(map(self.__getitem__, cells))

    def plain(self, lines: list[str], separator: str) -> Array | None:
        """Parse lines at once if they hold only numbers and separators, which is several times faster."""
        step, between = 1 + len(separator), separator * (len(lines[0]) // 2)
        if all(
            len(line) == len(lines[0]) and line[1::2].startswith(between) for line in lines
        ):  # as in 1,3,2
            digits = np.frombuffer(
                "".join(line[::step] for line in lines).encode("ascii", "replace"), np.uint8
            )
            return digits.reshape(len(lines), -1) - 48.0 if digits.tobytes().isdigit() else None
        try:
            pointed, delimiter = self._with_points(lines), None if separator == " " else separator
            is_split = separator not in ("", _MARKS[self.decimal][0])
            return np.loadtxt(pointed, delimiter=delimiter, comments=None, ndmin=2) if is_split else None
        except ValueError:
            return None

    def _with_points(self, texts: list[str]) -> list[str]:
        """Turn decimal commas into points. A point there must then fail, as a comma does otherwise."""
        if self.decimal == POINT:
            return texts
        return "\n".join(texts).replace(".", "!").replace(",", ".").split("\n")


def detect_decimal_mark(rows: Iterable[list[str]], *, commas_are_usual: bool = False) -> Work[str | Question]:
    """Find the decimal mark from the first cell that only one of them explains, or else what to ask."""
    point, comma = NumberParser(POINT), NumberParser(COMMA)
    doubtful, largest_whole, seen = "", 0.0, 0
    for cells in rows:
        for cell in cells:
            with_point, with_comma = point[cell], comma[cell]
            if (with_point is None) != (with_comma is None):
                return POINT if with_comma is None else COMMA
            if with_point == with_comma:
                largest_whole = max(largest_whole, with_point or 0)
            elif with_point is not None and math.isfinite(with_point):
                doubtful = doubtful or cell.strip()
        if (seen := seen + len(cells)) > _ENOUGH_CELLS:
            break
        yield 0
    if not doubtful:
        return POINT
    as_fraction, as_thousands = (POINT, COMMA) if "." in doubtful else (COMMA, POINT)
    small, large = sorted(abs(parser[doubtful] or 0) for parser in (point, comma))
    fraction_is_likelier = largest_whole < 100 and commas_are_usual == (as_fraction == COMMA)
    # Thousands would be marked in every number that has them, and no mountain is 100 km high.
    if largest_whole >= 1000 or large >= 100_000 or (fraction_is_likelier and as_fraction == POINT):
        return as_fraction
    answers = [
        RetryOption(f"{doubtful} is {small:g}", {DECIMAL.name: as_fraction}),
        RetryOption(f"{doubtful} is {large:.0f}", {DECIMAL.name: as_thousands}),
    ]
    text = f"The mark in {doubtful} could stand before decimals or between thousands."
    return Question(text, answers if fraction_is_likelier else answers[::-1])


def chosen_mark(source: Source, found: str | Question, *, ask: bool = True) -> str:
    """Return the user's decimal mark, or else the one found. Without `ask`, the likeliest answer serves."""
    if (chosen := DECIMAL.read({**source.given, **source.settings}.get(DECIMAL.name))) in _MARKS:
        return str(chosen)
    if isinstance(found, str):
        return found
    if ask:
        raise found
    return str(found.answers[0].settings[DECIMAL.name])
