"""Decides whether the rows of empty cells inside a table of heights are spacing or voids."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.params import ChoiceParam
from earthworks.core.work import Work
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Question, RetryOption, Source
from earthworks.formats.tables.rows import slices_with_blanks
from earthworks.formats.tables.table import Table
from earthworks.formats.text import whole_text

_MEANINGS = {"spacing": "Spacing, to leave out", "voids": "Voids, to fill in"}
EMPTY_ROWS = ChoiceParam("empty-rows", "Rows of empty cells", "auto", {"auto": "Automatic", **_MEANINGS})


def with_empty_rows(source: Source, table: Table, *, labelled: bool) -> Work[Array]:
    """Return a table's numbers, with a row of voids for each empty row that stands for one.

    If the rows were `labelled` with names or numbers, a row of voids would have had its label too.
    """
    choice, gaps = source.settings[EMPTY_ROWS.name], np.diff(table.lines) > 1
    if choice == "spacing" or not gaps.any() or not (empty := (yield from _empty_lines(source, table))):
        return table.numbers
    places = table.lines.searchsorted(np.array(empty, np.intc))
    if choice == "voids":
        check_cells(len(table.columns), len(table.lines) + len(empty))
        return np.insert(table.numbers, places, np.nan, axis=0)
    if labelled or len(set(places.tolist())) == len(gaps) > 1:
        return table.numbers
    answers = [RetryOption(label, {EMPTY_ROWS.name: name}) for name, label in _MEANINGS.items()]
    which = f"Row {empty[0]} has" if len(empty) == 1 else f"Row {empty[0]} and {len(empty) - 1:,} more have"
    raise Question(
        f"{which} only empty cells, which could be spacing or missing heights.",
        answers[::-1] if np.isnan(table.numbers).any() else answers,
    )


def _empty_lines(source: Source, table: Table) -> Work[list[int]]:
    """List the lines between the first and the last row that have a row's separators and no values."""
    separator, first, last = table.layout.separator, int(table.lines[0]), int(table.lines[-1])
    if separator == " ":  # it cannot mark an empty cell
        return []
    found: list[int] = []
    for filled, every, progress in slices_with_blanks((yield from source.once(whole_text))):
        found += [
            number
            for number, line in every
            if first < number < last
            and number not in filled
            and "---" not in line
            and line.count(separator) >= len(table.columns) - 1
        ]
        yield progress
    return found
