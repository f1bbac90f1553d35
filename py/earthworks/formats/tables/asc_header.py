"""The header of an ESRI ASCII grid, which tells it from a table of numbers."""

import re

from earthworks.formats.text import beginning_of

LONGEST_HEADER = 4096
_NAMES = "ncols|nrows|[xy]ll(?:corner|center|centre)|[xy]?cellsize|d[xy]|nodata(?:_value)?|byteorder"
_FIELD = re.compile(rf'[\s"]*+({_NAMES})(?![a-z_])[ \t=:;,]*+([^\s;"]*)[ \t;,"]*+', re.IGNORECASE)
_FIRST_FIELD = re.compile(rf'^[ \t"]*(?:{_NAMES})[ \t=:;,]', re.IGNORECASE | re.MULTILINE)
_SIZE = re.compile(r"\bn(cols|rows)[ \t=:;,]+\d", re.IGNORECASE)


def has_asc_header(data: bytes) -> bool:
    head = beginning_of(data, LONGEST_HEADER)
    return bool(_SIZE.search(head) and _FIRST_FIELD.search(head))


def parse_asc_header(text: str) -> tuple[dict[str, str], int]:
    """Return the header's values by their names in lower case, and the index at which the heights start."""
    first, fields = _FIRST_FIELD.search(text[:LONGEST_HEADER].replace("\r", "\n")), {}
    start = first.start() if first else 0
    while start < LONGEST_HEADER and (field := _FIELD.match(text, start)):
        name = field[1].lower().removesuffix("_value").replace("centre", "center")
        fields[name], start = field[2].rstrip(","), field.end()
    return fields, start
