"""Leaves out the rows and columns that only name, number, place or describe the others."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.params import ChoiceParam
from earthworks.formats.source import Note, RetryOption, Source
from earthworks.formats.tables.table import Table
from earthworks.land.kinds.natural import NATURAL

HEADINGS = ChoiceParam(
    "headings",
    "Numbers that are headings",
    "auto",
    {"auto": "Automatic", "none": "None", "row": "First row", "column": "First column", "both": "Both"},
)
_OVER_ROW_NUMBERS = "", "#", "id", "index", "row", "y"
_MOST_ROWS_CHECKED = 5000
"""The rows that are searched for headings: more than any map has."""
_SURELY_A_COUNT = len(NATURAL) + 2
"""So many numbers in order hold two that are no kind."""


def chosen_headings(source: Source) -> str:
    """Return the `headings` setting, whether the file is being guessed at or read."""
    return HEADINGS.read({**source.given, **source.settings}.get(HEADINGS.name, "")) or HEADINGS.default


@np.errstate(all="ignore")
def without_headings(table: Table, choice: str) -> tuple[Table, list[Note]]:
    """Return the rest of the table, and notes on all that was left out of it."""
    numbers, notes = table.numbers[:_MOST_ROWS_CHECKED], [Note(text) for text in table.notes]
    if min(numbers.shape) < 2:
        return table, notes
    last = table.words.get(table.columns[-1])
    if last and len(table.columns) > 2 and any(table.header[-1:]) and np.isnan(numbers[:, -1]).all():
        notes.append(Note(f"Column {last.column} holds only text, and was left out."))
        numbers = numbers[:, :-1]
        table = table._replace(numbers=table.numbers[:, :-1], columns=table.columns[:-1])
    word, header = table.words.get(table.columns[0]), table.header
    has_names = bool(word) and bool(np.isnan(numbers[:, 0]).all())
    if choice != "auto":
        return table.without(choice in ("row", "both"), has_names or choice in ("column", "both")), notes
    top_lines, left_lines = numbers[:3, 1:], numbers[1:, :3].T
    if word and has_names:
        return table.without(_is_heading(top_lines, by_corner=word.row > table.lines[0]), 1), notes
    if np.isnan(numbers[0, 0]) and all(_is_heading(each, by_corner=True) for each in (top_lines, left_lines)):
        return table.without(1, 1), notes
    if header and header[0] in _OVER_ROW_NUMBERS and all(header[1:]) and _is_even(numbers[:, 0]):
        return table.without(0, 1), notes
    both = _is_heading(top_lines) and _is_heading(left_lines)
    top, left = both or _is_heading(numbers[:3]), both or _is_heading(numbers[:, :3].T)
    retry_option = RetryOption("Read them too", {HEADINGS.name: "none"})
    for found, text in (top, "row only numbers the columns"), (left, "column only numbers the rows"):
        if found:
            notes.append(Note(f"Its first {text}, so those numbers were left out.", retry_option))
    return table.without(top, left), notes


def _is_even(line: Array) -> bool:
    """Tell whether it rises or falls in equal steps, which rounding may have changed a little."""
    steps = np.diff(line)
    return len(steps) > 0 and bool((np.abs(steps - steps[0]) < abs(steps[0]) / 8).all())


def _is_heading(lines: Array, *, by_corner: bool = False) -> bool:
    """Tell whether the first line only counts, or beside a blank corner steps evenly, unlike the next two."""
    first = lines[0]
    counts = len(first) > 2 - by_corner and first[0] in (0, 1) and bool((np.diff(first) == 1).all())
    if len(lines) < 2 or not (counts or (by_corner and _is_even(first))):
        return False
    if (counts and by_corner) or (
        len(first) >= (4 if by_corner else _SURELY_A_COUNT) and not _is_even(lines[1])
    ):
        return True
    gaps = np.sort(np.abs(np.diff(lines, axis=0)))[:, len(first) // 3]
    return len(gaps) == 2 and bool(gaps[0] > 4 * gaps[1] + len(NATURAL))
