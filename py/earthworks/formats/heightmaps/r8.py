"""Heights as RAW: 8-bit samples, row after row, with no header. They are too coarse to be worth writing."""

from functools import partial

from earthworks.formats.format import Format
from earthworks.formats.heightmaps import raw_reader

FORMAT = Format(
    "r8",
    "RAW 8-bit heights",
    "8-bit samples with no header.",
    ".r8",
    "application/octet-stream",
    read=raw_reader.read,
    read_params=raw_reader.RAW_PARAMS,
    guess=partial(raw_reader.guess, extensions=(".r8",)),
)
