"""Opens a code or a table of kinds by its content, because people save either under either extension."""

from earthworks.core.work import Work, part
from earthworks.formats.limits import check_cells
from earthworks.formats.source import LIKELY, Guess, Source
from earthworks.formats.surveys.asc import has_header
from earthworks.formats.surveys.height_csv import holds_heights
from earthworks.formats.text import whole_text
from earthworks.formats.tile_kinds.kinds_grid import read_grid
from earthworks.land import codes
from earthworks.land.from_kinds import land_of
from earthworks.land.model import Land


def guess(extensions: tuple[str, ...], source: Source) -> Work[list[Guess]]:
    """Heights are saved under the same extensions."""
    if not source.named(*extensions) or has_header(source) or (yield from source.once(holds_heights)):
        return []
    return [Guess(LIKELY)]


def read(source: Source) -> Work[Land]:
    source.view = "tiles"
    text = yield from source.once(whole_text)
    if codes.is_code(text):
        kinds = (yield from part(codes.decode(text), 0, 0.6)).kinds
        check_cells(kinds.shape[1], kinds.shape[0])
    else:
        kinds = yield from part(read_grid(source), 0, 0.6)
    return (yield from part(land_of(kinds, source.name), 0.6, 1))
