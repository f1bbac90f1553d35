"""A copied piece of a tile layer as text, which names its tilesets so that another tab can paste it."""

import base64
import json
import re
import zlib
from dataclasses import replace

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.json_text import parse_json
from earthworks.land.content import Content
from earthworks.land.edit.painting.pieces import Piece
from earthworks.land.model import LARGEST
from earthworks.land.tilesets import NUMBER_BITS

_MARK = "EWT1-"
_CODE = re.compile(rf"\s*{_MARK}([\w\s=-]+)")
_LONGEST_HEADER = 1 << 20


def encode_tiles(piece: Piece) -> str:
    """Write a line of JSON and then the gids, deflated and in base64."""
    tilesets = [(each.name, each.first, each.count) for each in piece.tilesets_used]
    header = json.dumps({"shape": piece.values.shape, "tilesets": tilesets}).encode()
    return (
        _MARK + base64.urlsafe_b64encode(zlib.compress(header + b"\n" + piece.values.tobytes(), 1)).decode()
    )


def decode_tiles(text: str, content: Content) -> Piece | None:
    """Read a piece of tiles, if the text is one. The content must have its tilesets."""
    if not (found := _CODE.match(text)):
        return None
    try:
        packed = base64.urlsafe_b64decode(found[1])
        data = zlib.decompressobj().decompress(packed, _LONGEST_HEADER + 4 * LARGEST * LARGEST)
        line, _, cells = data.partition(b"\n")
        header = parse_json(line[:_LONGEST_HEADER])
        height, width = header["shape"]
        if not (0 < height <= LARGEST and 0 < width <= LARGEST):
            raise ValueError("The piece has no possible size.")
        gids = np.frombuffer(cells, np.uint32).reshape(height, width)
        return Piece(gids, gids != 0, _tilesets_named(content, header["tilesets"]))
    except (ValueError, TypeError, KeyError, zlib.error) as error:
        raise UserError("it has been altered, or a part is missing.") from error


def _tilesets_named(content: Content, wanted: list[tuple[str, int, int]]) -> Content:
    """Find some tilesets by name, and number them as the piece's own map did."""
    tilesets = []
    for name, first, count in wanted:
        if not (found := [each for each in content.tilesets if (each.name, each.count) == (name, count)]):
            raise UserError(f"its tiles are from “{str(name)[:80]}”. Add that sheet to this map first.")
        if not 0 < first <= NUMBER_BITS:
            raise ValueError("The tileset has no possible first gid.")
        tilesets.append(replace(found[0], first=int(first)))
    return Content(tilesets=tuple(sorted(tilesets, key=lambda each: each.first)))
