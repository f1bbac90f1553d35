"""A map's kinds as a short text. The errors go on from "Cannot open NAME: " or "Cannot load this code: ".

Ours read `EW1-80x42-DATA-CHECKSUM`, and `EWP1-...` for a piece. The classic one is `0&` and 48 digits.
Version 1 holds only the natural kinds, unchanged. In version 2, the table of kinds comes first, as JSON.
"""

import base64
import json
import re
import zlib
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.errors import NewerError, UserError
from earthworks.core.json_text import parse_json
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.model import CELLS_AT_ONCE, LARGEST, SMALLEST
from earthworks.land.stored_content import described_kinds, kinds_described

_MODULI = {1: 5, 2: 64}
"""The highest kind that a code of each version holds."""
VERSION = max(_MODULI)
_TABLE_DIGITS = 6
LONGEST_TEXT = 2 * LARGEST * LARGEST
_CLASSIC_MARK, _CLASSIC_WIDTH, _CLASSIC_HEIGHT = "0&", 8, 6
_LONGEST_TITLE = 2000
_SLICE = 1 << 18

# What chats, mail and editors put around a code or into it: spaces, quotes, and characters that do not show.
_NOISE = r"""[\s"'`´‘’‚“”„«»‹›\u00ad\u200b-\u200f\u2060\ufeff]"""
_CLOSING_PUNCTUATION = ".,;!?)]>*|"
_WHOLE = re.compile(r"EW[A-Za-z0-9_-]*-[0-9a-f]{8}|0&[1-5]{48}(?!\d)")
"""A whole code ends by itself, so whatever a chat program has put after it can be left out."""
_BEGINNINGS = [
    # The surest come first, because a title may look like the start of a code. A space stands for any noise.
    pattern.replace(" ", f"{_NOISE}*+")
    for pattern in (
        r"(E W P? (\d ){1,9}- (\d ){1,12}x (\d ){1,12}-)",
        r"\b(0 & (\d ){8})",
        r"^ (E W P? \d)",
        r"^ (\d{1,9} &)",
    )
]


class Decoded(NamedTuple):
    """The kinds that a code holds."""

    kinds: Bytes
    piece: bool
    """Whether it is a copied selection rather than a whole map."""
    table: KindTable = CLASSIC


def heading(size: Size, *, piece: bool = False, version: int = 1) -> str:
    """Write the start of a code, up to its data."""
    return f"EW{'P' * piece}{version}-{size[0]}x{size[1]}-"


def encode(kinds: Bytes, table: KindTable = CLASSIC, *, piece: bool = False) -> Work[str]:
    """Write a map's kinds as a code.

    Each cell is stored as its difference from the one above, which is mostly 0 and so packs well.
    """
    height, width = kinds.shape
    packer, packed = zlib.compressobj(wbits=-15, strategy=zlib.Z_RLE), []
    version = 1 if kinds.max() <= _MODULI[1] and (piece or _has_plain_naturals(table)) else 2
    modulus = _MODULI[version]
    if version > 1:
        text = json.dumps(described_kinds(table), separators=(",", ":")).encode()
        if len(text) >= 10**_TABLE_DIGITS:
            raise UserError("The properties of its kinds are too long for a code.")
        packed.append(packer.compress(b"%0*d%b" % (_TABLE_DIGITS, len(text), text)))
    above = np.ones((1, width), np.uint8)
    for strip in Rect(0, 0, width, height).strips(CELLS_AT_ONCE):
        rows = np.vstack([above, kinds[strip.slices]], dtype=np.uint8)
        packed.append(packer.compress(((rows[1:] + modulus - rows[:-1]) % modulus).tobytes()))
        above = rows[-1:]
        yield strip.bottom / height
    data = base64.urlsafe_b64encode(b"".join([*packed, packer.flush()])).decode().rstrip("=")
    body = heading((width, height), piece=piece, version=version) + data
    return f"{body}-{_checksum(body)}"


def _has_plain_naturals(table: KindTable) -> bool:
    """Return whether a table's natural kinds are as a new map has them, so that a code can leave them out."""
    naturals = KindTable(tuple(kind for kind in table.ranked if kind.number in CLASSIC))
    return described_kinds(naturals) == described_kinds(CLASSIC)


def is_code(text: str) -> bool:
    """Return whether the text is meant as a code, right or wrong. It costs little, however long the text."""
    return _beginning(text) is not None


def decode(text: str) -> Work[Decoded]:
    """Read the code in a text, whatever a chat or an editor has put around it or into it."""
    start = _beginning(text)
    if start is None:
        if not text or text.isspace():
            raise UserError("it is empty.")
        raise UserError(f"it is not a map code, which begins with EW1-, EW2- or {_CLASSIC_MARK}.")
    if len(text) > LONGEST_TEXT:
        raise UserError(f"it has {len(text):,} characters, more than the code of the largest map.")
    slices = []
    for place in range(start, len(text), _SLICE):
        slices.append(re.sub(f"{_NOISE}+", "", text[place : place + _SLICE]))
        yield place / len(text)
    code = "".join(slices)
    code = whole[0] if (whole := _WHOLE.match(code)) else code.rstrip(_CLOSING_PUNCTUATION)
    if code.startswith("EW"):
        return (yield from _decode_ours(code))
    return Decoded(_decode_classic(code), piece=False)


def _beginning(text: str) -> int | None:
    """Find where a code starts in a text, which may have a title before it."""
    head = text[:_LONGEST_TITLE].replace("\r", "\n")
    searches = (re.search(pattern, head, re.MULTILINE) for pattern in _BEGINNINGS)
    return next((found.start(1) for found in searches if found), None)


def _decode_classic(code: str) -> Bytes:
    if not code.startswith(_CLASSIC_MARK):
        raise UserError(f"it begins with {code.partition('&')[0]}&, and a classic code with {_CLASSIC_MARK}.")
    _check_characters(code, len(_CLASSIC_MARK), "[^1-5]", "a classic code has only the digits 1 to 5")
    digits, needed = code.removeprefix(_CLASSIC_MARK), _CLASSIC_WIDTH * _CLASSIC_HEIGHT
    if len(digits) != needed:
        fault = "too few" if len(digits) < needed else "too many"
        raise UserError(f"it has {fault} digits: {len(digits)} after {_CLASSIC_MARK}, and it needs {needed}.")
    return np.array(list(map(int, digits)), np.uint8).reshape(_CLASSIC_HEIGHT, _CLASSIC_WIDTH)


def _decode_ours(code: str) -> Work[Decoded]:
    if (version := re.match(r"EWP?(\d{1,9})-", code)) and int(version[1]) > VERSION:
        raise NewerError(
            f"it comes from a newer Earthworks (code version {version[1]}; this one reads up to {VERSION})."
        )
    head = re.match(rf"EW(P?)([1-{VERSION}])-(\d{{1,12}})x(\d{{1,12}})-", code)
    if head is None:
        raise UserError(f"it is cut off or altered: it should begin like {heading((80, 42))}.")
    piece, width, height = bool(head[1]), int(head[3]), int(head[4])
    least = 1 if piece else SMALLEST
    if not (least <= width <= LARGEST and least <= height <= LARGEST):
        raise UserError(
            f"it is {width}x{height} cells, and the limits are {least}x{least} and {LARGEST}x{LARGEST}."
        )
    _check_characters(code, 0, "[^A-Za-z0-9_-]", "a code has only letters, digits, - and _")
    body, _, checksum = code.rpartition("-")
    if not re.fullmatch("[0-9a-f]{8}", checksum):
        raise UserError("it is cut off, or has other text after it: it does not end with its checksum.")
    if checksum != _checksum(body):
        raise UserError("it has been altered, or a part is missing: its checksum does not match.")
    try:
        packed = base64.urlsafe_b64decode(body[head.end() :] + "==")
        kinds, table = yield from _unpack(packed, Rect(0, 0, width, height), int(head[2]))
        return Decoded(kinds, piece, table)
    except (ValueError, zlib.error) as error:
        raise UserError(f"it has been altered: it does not hold {width}x{height} cells.") from error


def _unpack(packed: bytes, bounds: Rect, version: int) -> Work[tuple[Bytes, KindTable]]:
    """Inflate a code's data into kinds, and never more cells than its heading gave."""
    unpacker, table = zlib.decompressobj(wbits=-15), CLASSIC
    if version > 1:
        length = max(int(unpacker.decompress(packed, _TABLE_DIGITS)), 1)
        table = kinds_described(parse_json(unpacker.decompress(unpacker.unconsumed_tail, length)))
        packed = unpacker.unconsumed_tail
    kinds, above = np.empty((bounds.height, bounds.width), np.uint8), np.zeros(bounds.width, np.uint32)
    for strip in bounds.strips(CELLS_AT_ONCE):
        steps = np.frombuffer(unpacker.decompress(packed, strip.area), np.uint8)
        totals = steps.reshape(strip.height, strip.width).cumsum(axis=0, dtype=np.uint32)
        rows = (totals + above) % _MODULI[version]
        kinds[strip.slices] = rows + 1
        packed, above = unpacker.unconsumed_tail, rows[-1]
        yield strip.bottom / bounds.height
    if unpacker.decompress(packed, 1) or not unpacker.eof:
        raise ValueError("The data goes on past the last cell.")
    if kinds.tobytes().translate(None, bytes(table.names)):
        raise ValueError("A cell's kind is not in the table.")
    return kinds, table


def _check_characters(code: str, start: int, forbidden: str, rule: str) -> None:
    if stray := re.compile(forbidden).search(code, start):
        raise UserError(f"character {stray.start() + 1} is {stray[0]!r}, and {rule}.")


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
