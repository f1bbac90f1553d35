"""Reads a map code or a table of kinds by its content, because people save either under either extension."""

from earthworks.core.work import Work
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.tables.headings import HEADINGS, chosen_headings, without_headings
from earthworks.formats.tables.table import read_table
from earthworks.formats.tables.tile_numbers import NUMBERING, kinds_of
from earthworks.formats.text import whole_text
from earthworks.land import map_code
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.model import Land

READ_PARAMS = NUMBERING, HEADINGS


def read(source: Source) -> Work[Land]:
    source.view = "tiles"
    text = yield from source.once(whole_text)
    if map_code.is_code(text):
        code = yield from map_code.decode(text)
        check_cells(code.kinds.shape[1], code.kinds.shape[0])
        return (yield from land_from_kinds(code.kinds, source.name, code.table))
    table = yield from read_table(source, ask=False)
    table, notes = without_headings(table, chosen_headings(source))
    source.notes += notes
    check_cells(len(table.columns), len(table.lines))
    kinds, kind_table = yield from kinds_of(source, table)
    return (yield from land_from_kinds(kinds, source.name, kind_table))
