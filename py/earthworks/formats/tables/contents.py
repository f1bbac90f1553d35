"""Decides whether a table holds tile kinds, heights or points, or that the user must say."""

import re

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation import statistics
from earthworks.formats.source import LIKELY, PLAUSIBLE, SURE, Guess, Source
from earthworks.formats.tables import tile_numbers
from earthworks.formats.tables.asc_header import has_asc_header
from earthworks.formats.tables.headings import chosen_headings, without_headings
from earthworks.formats.tables.points import are_points, named_columns
from earthworks.formats.tables.rows import DIGITS
from earthworks.formats.tables.table import read_table
from earthworks.formats.text import beginning_of, whole_text
from earthworks.land import map_code
from earthworks.land.kinds.natural import NATURAL

CODE, TILES, HEIGHTS, POINTS = "code", "csv", "height-csv", "xyz"
"""The names of the formats that read a map code, tile kinds, heights and points."""
_ONLY_NUMBERS = re.compile(r'([-+\d.eE"]++[,;\t ]++)++[-+\d.eE,;\t "]*+([\r\n][-+\d.eE,;\s"]*+)?')
_HEAD_BYTES = 2048
_FEWEST_IN_A_SLOPE = 8
_MOST_TILES = 64


def guess(format: str, source: Source) -> Work[list[Guess]]:
    """Return the ways in which one of the formats could read the file."""
    return [each for each in (yield from source.once(_guesses)) if each.format == format]


def _guesses(source: Source) -> Work[list[Guess]]:
    """List the ways to read a text file as a map code, tile kinds, heights or points."""
    head = beginning_of(source.data, _HEAD_BYTES)
    is_named = source.has_extension(".csv", ".tsv", ".txt", ".xyz")
    if "\0" in head or not (is_named or _ONLY_NUMBERS.fullmatch(head)) or has_asc_header(source.data):
        return []
    if map_code.is_code((yield from source.once(whole_text))):
        return [Guess(LIKELY, format=CODE)]
    if source.has_extension(".xyz"):
        return [Guess(LIKELY, format=POINTS)]
    try:
        table = yield from read_table(source, ask=False)
    except UserError:
        return [Guess(LIKELY, format=HEIGHTS)] if is_named else []  # Its reader will say what is wrong.
    body, _ = without_headings(table, chosen_headings(source))
    counts = yield from tile_numbers.count(body.numbers)
    only_kinds = bool(counts) and counts.keys() <= NATURAL.keys()
    if named_columns(table) or (not only_kinds and (yield from are_points(source, table))):
        return [Guess(SURE, format=POINTS)]
    if (
        only_kinds
        or table.layout.separator == DIGITS
        or (table.kind_names and _could_be_tiles(counts, body.numbers))
    ):
        return [Guess(SURE, format=TILES)]
    if _could_be_tiles(counts, body.numbers):
        ways = yield from tile_numbers.guesses(source, body, counts)
        heights = Guess(PLAUSIBLE if ways[0].likelihood == LIKELY else LIKELY, "heights", format=HEIGHTS)
        return [*(way._replace(format=TILES) for way in ways), heights]
    rows, columns = body.numbers.shape
    if 3 <= columns <= 4 and rows > 3 * columns:
        return [
            Guess(LIKELY, "a list of x, y, z points", format=POINTS),
            Guess(PLAUSIBLE, f"a map of heights, {columns} cells wide", format=HEIGHTS),
        ]
    return [Guess(SURE, format=HEIGHTS)]


def _could_be_tiles(counts: dict[int, int], numbers: Array) -> bool:
    """Tile numbers are few, tiny or often repeated, and do not slope. Tiled writes -1 for an empty cell."""
    if not counts or (len(counts) > _FEWEST_IN_A_SLOPE and _slopes(counts, numbers)):
        return False
    cells, tiny = sum(counts.values()), sum(count for number, count in counts.items() if number < 10)
    is_few = len(counts) <= _MOST_TILES and (
        2 * tiny > cells or cells >= (3 if max(counts) < 256 else 10) * len(counts)
    )
    return is_few or tile_numbers.EMPTY in counts


def _slopes(counts: dict[int, int], numbers: Array) -> bool:
    """Whether neighbours that differ are close, as on the ground, when the numbers are put in order."""
    ranks = np.searchsorted(sorted(counts), statistics.neighbours(numbers))
    steps = np.abs(ranks[0] - ranks[1])
    return bool(steps.sum() < np.count_nonzero(steps) * max(len(counts) / 8, 1.2))
