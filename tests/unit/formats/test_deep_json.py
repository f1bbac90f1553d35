"""JSON that nests deeply enough to end Python in the browser is refused before it is parsed."""

import base64
import zlib

import pytest

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.land import map_code
from earthworks.land.content import Content
from earthworks.land.json_table import json_table
from earthworks.land.stored_content import restore_content
from earthworks.views.tiles.tile_codes import decode_tiles

DEEP = "[" * 100_000


def test_in_a_layers_objects():
    stored = {"layers": [{"type": "objects", "id": 1, "name": "Objects"}]}
    with pytest.raises(UserError, match="nesting"):
        restore_content(stored, {"objects0": json_table(DEEP)}, Rect(0, 0, 2, 2))


def test_in_a_map_codes_table_of_kinds():
    packed = zlib.compress(f"{len(DEEP)}{DEEP}".encode(), wbits=-15)
    body = "EW2-2x2-" + base64.urlsafe_b64encode(packed).decode().rstrip("=")
    with pytest.raises(UserError, match="nesting"):
        finish(map_code.decode(f"{body}-{zlib.crc32(body.encode()):08x}"))


def test_in_a_code_of_tiles():
    with pytest.raises(UserError, match="nesting"):
        decode_tiles("EWT1-" + base64.urlsafe_b64encode(zlib.compress(DEEP.encode())).decode(), Content())
