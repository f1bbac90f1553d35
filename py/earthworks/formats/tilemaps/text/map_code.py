"""A Land's kinds as the text code that the page copies, in a file."""

from functools import partial

from earthworks.core.params import Settings
from earthworks.core.work import Work, finish
from earthworks.formats.format import Format
from earthworks.formats.tables import contents
from earthworks.formats.text import PREVIEW_WIDTH, excerpt
from earthworks.formats.tilemaps.text import reader
from earthworks.land import map_code
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.model import CELLS_AT_ONCE, Land


def write(land: Land, _: Settings) -> Work[bytes]:
    kinds = yield from land.all_kinds()
    code = yield from map_code.encode(kinds, land.content.kinds)
    return f"{code}\n".encode()


def preview(land: Land, _: Settings) -> str:
    if land.bounds.area > CELLS_AT_ONCE:  # even the first characters depend on much of the map
        return map_code.heading(land.size, version=1 + (int(land.paint.max()) > len(NATURAL))) + "…"
    code = finish(map_code.encode(land.kinds(), land.content.kinds))
    return excerpt("\n".join(code[at : at + PREVIEW_WIDTH] for at in range(0, len(code), PREVIEW_WIDTH)))


def summary(land: Land, _: Settings) -> str:
    return f"{land.bounds.width} \u00d7 {land.bounds.height} tiles on one line, without heights or colours"


FORMAT = Format(
    contents.CODE,
    "map code",
    "The tile kinds as a short text, to paste into a message.",
    ".txt",
    "text/plain",
    kinds=("land",),
    write=write,
    read=reader.read,
    guess=partial(contents.guess, contents.CODE),
    preview=preview,
    summary=summary,
)
