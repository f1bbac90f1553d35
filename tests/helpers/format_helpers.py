"""Files in and out, as the tests of every format need them."""

import contextlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats import FORMATS, Source

REAL_FILES = Path(__file__).parents[3] / "shared" / "data"


def write(world, format="earthworks", **options):
    return finish(formats.write(world, FORMATS[format], options))


def read(data, name="mine.earthworks"):
    return finish(formats.read(name, data))


def opened(name, data, format=None, size=None, **given):
    """The world, and the notes about its file."""
    source = Source(name, data, given, size)
    return finish(formats.read_source(source, format and FORMATS[format])), source.notes


def files_of(world, format, **options):
    return finish(formats.write_files(world, FORMATS[format], options))


def only_file(world, format, **options):
    [data] = files_of(world, format, **options).values()
    return data


def summary_of(world, format, **options):
    return FORMATS[format].summary(world, FORMATS[format].settings(world, options))


def real_file(name):
    if not (REAL_FILES / name).exists():
        pytest.skip(f"{name} is not beside this checkout.")
    return (REAL_FILES / name).read_bytes()


@st.composite
def mutated(draw, data):
    """Cut short, or with a few stretches changed, dropped or added. Headers get more than their share."""
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, min(len(data), draw(st.sampled_from([40, 300, len(data)])))))
        new = draw(st.binary(max_size=4) | st.sampled_from([b"\xff" * 4, b"\0" * 4, b"9" * 12, b"-", b"nan"]))
        data[at : at + draw(st.sampled_from([len(new), len(new), 0, 7, len(data)]))] = new
    return bytes(data)


def opens_or_is_refused(name, data, format=None):
    """Any exception but our own fails the test."""
    with contextlib.suppress(UserError):
        world, _ = opened(name, data, format)
        assert world.kind != "land" or np.isfinite(world.height).all()
