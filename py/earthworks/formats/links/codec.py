"""A link's text: `w1.DATA.CHECKSUM`, around some JSON and some bytes."""

import base64
import io
import json
import re
import zlib
from typing import Any

from earthworks.core.errors import NewerError, UserError
from earthworks.core.json_text import parse_json

VERSION = 1
LONGEST = 200_000
"""The limit of a link, in characters."""
MOST_BYTES = 2 << 20
"""The limit of what a link unpacks to."""
_WORDS = (
    b'"cut":{"seed":,"ponds":[]},"encoding":{"scale":,"offset":"origin":{"generator":"","version":1,"setti'
    b'ngs":{"format":1,"kind":"horizon":"cell_size":[,"corner":[,"classic":true,"shading":false,"density":'
    b'"height":"moisture":"water":"paint":"curves":"wall":[1080,1920,"cells":[1080,1920,"scorch":[1080,192'
    b'0,["land",["island",1,["archipelago","continent","lakes","fractal","peaks","blank","climate":{"sea_l'
    b'evel":"snow_line":"forest":},"look":{"theme":"autumn","winter","spring","colours":{"grass":"#","sand'
    b'":"#","water":"#","forest":"#","snow":"#"}},{"name":"["ground",["rolling-hills",1,"mountains","canyo'
    b'n","caves","floating-islands","layers","flat","desert","arctic","volcano","night","hue":,"saturation'
    b'":,"brightness":"water_level":{"materials":null}]["campaign",["battle","Red v Blue",{"rules":1,"term'
    b's":{"terrain":"any","rounds":3,"wind":15,"gravity":100,"money":0,"walls":"open","loose":true},"seed"'
    b':,"seats":[{"name":"Red","bot":"","team":0},{"name":"Blue","bot":"cadet","team":0}]},"end;move attac'
    b"k ;use shield;sell ;buy heavy-shell;done;done;drive -1;drive 1;fire shell 130 60;fire shell 50 6"
)
"""What Deflate may refer back to. It is part of the format, and never changes."""
_ESCAPES = re.compile(r"(?:%[0-9a-fA-F]{2})+")
"""`urllib.parse` would decode these, but it imports modules that the site leaves out."""
_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+")
"""What wrapping a long line puts into it."""
_FRAGMENT = re.compile(r"(?:#|^\W*+)(w\d{1,9}(?:\.[^.?&#]*+(?:\.[0-9a-fA-F]{0,8})?)?)", re.ASCII)
"""The checksum has a fixed length, so a whole link ends by itself. One that is cut off matches too."""
_CUT_OFF = "it is cut off. Chat programs do that to long links: ask for the file instead."


class TooLongError(UserError):
    """A world or a game holds too much for a link."""

    def __init__(self) -> None:
        super().__init__("It holds too much for a link.")


def encode(description: list[Any], data: bytes) -> str:
    """Compress some JSON and some bytes into a link's fragment."""
    head = json.dumps(description, separators=(",", ":")).encode() + b"\0"
    if len(head) + len(data) > MOST_BYTES:
        raise TooLongError
    # Bytes that are packed already are shorter in a block of their own.
    packed = min(_deflated(head + data), _deflated(head, data), key=len)
    body = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    if len(text := f"w{VERSION}.{body}.{_checksum(body)}") > LONGEST:
        raise TooLongError
    return text


def fragment_of(text: str) -> str:
    """Return the `w1.DATA.CHECKSUM` in a link, without its address or whatever a chat program has added.

    All spellings of one whole link give the same text. It is not checked, and is empty if there is none.
    """
    text = _ESCAPES.sub(lambda run: bytes.fromhex(run[0].replace("%", "")).decode(errors="replace"), text)
    return max(_FRAGMENT.findall(_UNSEEN.sub("", text)), key=len, default="")


def decode(text: str) -> tuple[Any, io.BytesIO]:
    """Unpack the JSON and the bytes of a link or its fragment. Line breaks and trailing text are ignored."""
    if len(text) > 2 * LONGEST:
        raise UserError(f"it is longer than the limit of {LONGEST:,} characters.")
    text = fragment_of(text)
    version = re.match(r"w(\d{1,9})", text)
    if version and int(version[1]) > VERSION:
        raise NewerError(
            f"it comes from a newer Earthworks (link {version[1]}; this one reads up to {VERSION})."
        )
    _, body, checksum = (*text.split(".", 2), "", "")[:3]
    if len(checksum) < len(_checksum("")):
        raise UserError(_CUT_OFF)
    if checksum != _checksum(body):
        raise UserError("it was changed on the way, so that it no longer matches its checksum.")
    unpacker = zlib.decompressobj(-15, _WORDS)
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(body + "=="), MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise UserError(f"it asks for too much work: it unpacks to more than {MOST_BYTES >> 20} MB.")
        description, _, data = content.partition(b"\0")
        return parse_json(description.decode()), io.BytesIO(data)
    except (ValueError, zlib.error) as error:
        raise UserError("it is damaged.") from error


def _deflated(*blocks: bytes) -> bytes:
    packer = zlib.compressobj(9, wbits=-15, zdict=_WORDS)
    ends = [*[zlib.Z_BLOCK] * (len(blocks) - 1), zlib.Z_FINISH]
    return b"".join(
        packer.compress(block) + packer.flush(end) for block, end in zip(blocks, ends, strict=True)
    )


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
