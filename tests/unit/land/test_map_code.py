import base64
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.land import map_code
from earthworks.land.generators import GENERATORS
from tests.helpers.paths import SAMPLES

HI = "0&111111111313131113331111131313111313131111111111"
HI_KINDS = np.array(list(map(int, HI[2:])), np.uint8).reshape(6, 8)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def encode(kinds, piece=False):
    return finish(map_code.encode(kinds, piece=piece))


def decode(text):
    return finish(map_code.decode(text))


def scattered(width, height, seed=0):
    return np.random.default_rng(seed).integers(1, 6, (height, width), np.uint8)


def sealed(heading, data):
    body = heading + base64.urlsafe_b64encode(data).decode().rstrip("=")
    return f"{body}-{zlib.crc32(body.encode()):08x}"


OURS = encode(HI_KINDS)


@seeded
@given(st.integers(1, 30), st.integers(1, 30), st.integers(0, 99), st.booleans())
def test_a_map_or_a_piece_comes_back_the_same(width, height, seed, piece):
    kinds, piece = scattered(width, height, seed), piece or min(width, height) == 1
    decoded = decode(encode(kinds, piece))
    assert (decoded.kinds.tolist(), decoded.kinds.dtype, decoded.piece) == (kinds.tolist(), np.uint8, piece)


def test_a_large_map_comes_back_in_slices():
    kinds = scattered(4097, 100)
    code = encode(kinds)
    assert min(len(list(map_code.encode(kinds))), len(list(map_code.decode(code)))) > 3
    assert np.array_equal(decode(code).kinds, kinds)


def test_an_islands_code_fits_in_a_chat_message():
    code = encode(finish(GENERATORS["island"].make(1, size=(80, 42))).kinds())
    assert code.startswith("EW1-80x42-")
    assert len(code) < 1000


def test_a_code_of_version_1_keeps_loading():
    expected = np.loadtxt(SAMPLES / "kinds-1.csv", np.uint8, delimiter=",")
    assert np.array_equal(decode((SAMPLES / "code-1.txt").read_text()).kinds, expected)


PASTINGS = {
    "as it is": lambda code: code,
    "with spaces": lambda code: f"  {' '.join(code)}\t",
    "wrapped": lambda code: "\r\n".join(code[at : at + 5] for at in range(0, len(code), 5)),
    "in quotes": lambda code: f"'{code[:9]}' \"{code[9:]}\"",
    "in curly quotes": lambda code: f"“{code}”",
    "in a fence": lambda code: f"```text\n{code}\n```",
    "under a title": lambda code: f"VIEW2-final, levels 10 & 11\n\n{code}",
    "in a sentence": lambda code: f"Try this: `{code}`.",
    "with a query": lambda code: f"{code}?utm_source=chat&fbclid=a-12345678",
    "before a slash": lambda code: f"{code}/",
    "in Japanese": lambda code: f"「{code}」。",
    "before escapes": lambda code: f"{code}%22%3E",
    "with unseen characters": lambda code: f"\ufeff{code[:12]}\u200b\u00a0{code[12:]}",
}


@pytest.mark.parametrize("code", [HI, OURS], ids=["classic", "ours"])
@pytest.mark.parametrize("how", PASTINGS)
def test_a_code_loads_however_it_was_pasted(code, how):
    decoded = decode(PASTINGS[how](code))
    assert (decoded.kinds.tolist(), decoded.piece) == (HI_KINDS.tolist(), False)


WRONG = {
    "it is empty": " \n",
    "not a map code": "Dear diary",
    "too few digits: 47 after 0&, and it needs 48": HI[:-1],
    "too few digits: 0": "0&",
    "too many digits: 50": HI + "11",
    "character 11 is '7'": HI[:10] + "7" + HI[11:],
    "character 3 is 'l'": "0&l" + HI[3:],
    "begins with 1&": "1" + HI[1:],
    "character 13 is '%'": OURS[:12] + "%" + OURS[13:],
    "cut off, or has other text": OURS[:-5],
    "cut off or altered": OURS[:6],
    "checksum does not match": OURS.replace("8x6", "6x8"),
    "newer Earthworks .code version 3": "EW3-anything",
    "99999x6 cells, and the limits are 2x2 and 4097x4097": OURS.replace("8x6", "99999x6"),
    "1x1 cells": encode(HI_KINDS[:1, :1]),
    "does not hold 2x2": sealed("EW1-2x2-", zlib.compress(bytes(1 << 20), wbits=-15)),
    "does not hold 3x3": sealed("EW1-3x3-", zlib.compress(bytes(8), wbits=-15)),
    "does not hold 4x4": sealed("EW1-4x4-", b"\xff\xff"),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_code_says_what_is_wrong(cause):
    with pytest.raises(UserError, match=cause):
        decode(WRONG[cause])


def test_a_text_longer_than_any_code_is_refused_before_any_work():
    with pytest.raises(UserError, match="more than the code of the largest map"):
        next(map_code.decode(OURS.ljust(map_code.LONGEST_TEXT + 1, "A")))


@seeded
@given(st.integers(0, len(OURS)), st.integers(0, 3), st.text(max_size=2) | st.text("EWP0123&-x", max_size=2))
def test_a_changed_code_never_gives_another_map(place, removed, added):
    try:
        outcome = decode(OURS[:place] + added + OURS[place + removed :]).kinds.tolist() == HI_KINDS.tolist()
    except UserError as error:
        outcome = len(str(error).splitlines()) == 1
    assert outcome
