"""Heights as PGM."""

import numpy as np
import pytest
from hypothesis import given, settings

from earthworks.core.errors import UserError
from tests.helpers.format_helpers import mutated, opened, opens_or_is_refused
from tests.helpers.paths import MISREAD
from tests.unit.formats.test_images import hills

SMALL = [[10, 13, 32], [35, 9, 0]]
"""As bytes, most are white space or the mark of a comment."""


def test_the_misread_file_opens_with_its_right_values():
    land, _ = opened("hill.pgm", (MISREAD / "hill.pgm").read_bytes())
    assert (land.size, land.height.min(), land.height.max(), land.height[0, 0]) == (
        (65, 65),
        0,
        65535,
        0x8F57,
    )


@pytest.mark.parametrize(
    "data",
    [
        b"P5 3 2 255\n\n\r #\t\0",
        b"P5\r\n3 2\r\n255\r\n\n\r #\t\0",
        b"P5\r3 2\r255\r\n\r #\t\0",
        b"P5\n# Made by 7 8\n3#x\n2\n#\n35# last\n\n\r #\t\0\n",
        b"P5 3 2 256 \0\n\0\r\0 \0#\0\t\0\0",
        b"P2\n3 2\n35\n10 13 32\n35 9 0",
        b"\xef\xbb\xbfP2\r\n# caf\xe9\r\n3 2 1000\r\n 010\t13 # 1 2\r\n32 35\r\n\r\n9 0\r\n",
    ],
)
def test_every_spelling_gives_the_same_samples(data):
    assert opened("it.pgm", data)[0].height.tolist() == SMALL


@pytest.mark.parametrize("end", [" ", "\n", " # a comment, with 1 2 3\n"])
def test_a_long_text_is_read_across_its_slices(end):
    samples = np.rint(hills(300, 200) * 4095).astype(int)
    text = "P2 300 200 4095\n" + "".join(" ".join(map(str, row)) + end for row in samples.tolist())
    assert np.array_equal(opened("no extension", text.encode())[0].height, samples)


def test_the_maxval_is_white():
    land, _ = opened("it.pgm", b"P2 3 2 70 10 13 32 35 9 0", highest=140, **{"whole-range": "yes"})
    assert np.array_equal(land.height, np.multiply(SMALL, 2))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"P6 2 2 255 " + bytes(12), "in colour"),
        (b"P5 60000 60000 255 ", "60000x60000"),
        (b"P5 2 2 0 \0\0\0\0", "maxval is 0"),
        (b"P5 2 2 65536 " + bytes(16), "maxval is 65536"),
        (b"P5 2 2 65535 " + bytes(7), "cut off, with 3 of its 4"),
        (b"P5 2 2 15 \0\0\0\x10", "16, above its maxval"),
        (b"P2 2 2 9 1 2 3", "cut off"),
        (b"P2 2 2 9 1 2 3 4 5", "more than the 4"),
        (b"P2 2 2 9 1 2 -3 4", "'-3' among"),
        (b"P2 2 2 9 1 2 3 " + b"9" * 400, "above its maxval"),
        (b"P2 " + b"# " * 50_000, "does not begin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        opened("it.pgm", data)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(mutated(b"P5\n# a\n4 4\n999\n" + b"\1\2" * 16) | mutated(b"P2 4 4 99\n" + b"1 22 3 44 #\n" * 4))
def test_a_mutated_file_opens_or_is_refused(data):
    opens_or_is_refused("mutant.pgm", data)
