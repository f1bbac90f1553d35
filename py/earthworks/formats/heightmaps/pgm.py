"""Heights as a PGM, Netpbm's grey picture, in binary (P5) or as text (P2)."""

import codecs
import re

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation import HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.format import Format
from earthworks.formats.heightmaps.engines import WHITE
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.land.model import Land

_COMMENT = rb"#[^\r\n]*+"
_HEADER = re.compile(
    rb"(?:%b)?P([25])%b(?:%b)?\s" % (codecs.BOM_UTF8, rb"(?:\s|%b)++(\d{1,9})" % _COMMENT * 3, _COMMENT)
)
_LONGEST_HEADER = 1 << 16
_TEXT_AT_ONCE = 1 << 16
_REST_OF_NUMBER, _REST_OF_LINE = re.compile(rb"\d*"), re.compile(rb"[^\r\n]*")


def read(source: Source) -> Work[Land]:
    header = _HEADER.match(source.data, 0, _LONGEST_HEADER)
    if not header:
        if source.data.startswith((b"P3", b"P6")):
            raise UserError("it is a PPM, which is in colour. Save it in grey, or as a PNG.")
        raise UserError("it does not begin as a PGM does: P2 or P5, its width, its height and its maxval.")
    kind, width, height, white = map(int, header.groups())
    check_cells(width, height)
    if not 1 <= white <= WHITE:
        raise UserError(f"its maxval is {white}, and must be from 1 to {WHITE}.")
    if kind == 5:
        samples = _binary_samples(source.data, header.end(), width * height, white)
    else:
        samples = yield from _text_samples(source.data, header.end(), width * height, white)
    if len(samples) < width * height:
        raise UserError(f"it is cut off, with {len(samples):,} of its {width * height:,} samples.")
    grid = HeightGrid(samples.reshape(height, width), white=white)
    return (yield from land_of(source, grid))


def _binary_samples(data: bytes, start: int, count: int, white: int) -> Array:
    dtype = np.dtype("u1" if white < 256 else ">u2")
    # One byte should end the header, but programs on Windows write two.
    if data.startswith(b"\r\n", start - 1) and len(data) > start + count * dtype.itemsize:
        start += 1
    samples = np.frombuffer(data, dtype, min(count, (len(data) - start) // dtype.itemsize), start)
    if white < np.iinfo(dtype).max:
        _check_range(samples, white)
    return samples


def _text_samples(data: bytes, start: int, count: int, white: int) -> Work[Array]:
    samples, done = np.empty(count, np.uint16), 0
    while start < len(data):
        end = start + _TEXT_AT_ONCE
        rest = (_REST_OF_LINE if b"#" in data[start:end] else _REST_OF_NUMBER).match(data, end)
        assert rest
        text, start = re.sub(_COMMENT, b"", data[start : rest.end()]), rest.end()
        if text.translate(None, b"0123456789 \t\r\n\v\f"):
            word = next(word for word in text.split() if not word.isdigit())
            raise UserError(f"it has {word[:20].decode(errors='replace')!r} among its samples.")
        if text.strip():
            numbers = np.fromstring(text, np.float64, sep=" ")
            _check_range(numbers, white)
            if done + len(numbers) > count:
                raise UserError(f"it has more than the {count:,} samples that its header states.")
            samples[done : done + len(numbers)] = numbers
            done += len(numbers)
        yield start / len(data)
    return samples[:done]


def _check_range(samples: Array, white: int) -> None:
    if (highest := samples.max(initial=0)) > white:
        raise UserError(f"it has a sample of {highest:g}, above its maxval of {white}.")


FORMAT = Format(
    "pgm",
    "PGM heights",
    "A grey Netpbm picture of up to 16 bits, in binary or as text.",
    ".pgm",
    "image/x-portable-graymap",
    read=read,
    read_params=HEIGHT_PARAMS,
    signatures=tuple(magic + bytes([space]) for magic in (b"P2", b"P5") for space in b" \t\r\n"),
)
