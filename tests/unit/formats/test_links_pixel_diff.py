import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.formats.links import TooLongError, pixel_diff, range_coder
from earthworks.formats.links.range_coder import Decoder, Encoder
from tests.helpers.flow_scenes import caves


@given(st.lists(st.integers(-(2**32) + 1, 2**32 - 1) | st.integers(-3, 3), max_size=40))
def test_numbers_come_back(numbers):
    encoder = Encoder()
    assert [encoder.number(number, "n") for number in numbers] == numbers
    decoder = Decoder(encoder.data)
    assert [decoder.number(0, "n") for _ in numbers] == numbers


def test_both_sides_stop_at_the_limit_of_work(monkeypatch):
    monkeypatch.setattr(range_coder, "MOST_BITS", 10)
    with pytest.raises(TooLongError):
        Encoder().below(0, 1 << 11)
    with pytest.raises(UserError, match="too much work"):
        Decoder(bytes(9)).below(0, 1 << 11)


def there_and_back(old, new, cells):
    encoder, written, read = Encoder(), old.copy(), old.copy()
    finish(pixel_diff.code(encoder, written, cells, new))
    finish(pixel_diff.code(Decoder(encoder.data), read, cells))
    assert np.array_equal(written, new)
    assert np.array_equal(read, new)


@pytest.mark.parametrize("size", [(1, 1), (3, 17), (17, 2), (12, 16)])
@pytest.mark.parametrize("values", [2, 256])
def test_noise_comes_back(size, values):
    rng = Rng(values, "noise")
    there_and_back(
        *((rng.array(size[0] * size[1]) * values).astype(np.uint8).reshape(size) for _ in range(3))
    )


@pytest.mark.parametrize("size", [(120, 100), (122, 99)])
def test_one_ground_becomes_another(size):
    old, new = (caves(seed, ("water", "sand", "wood"), size) for seed in (1, 2))
    for name in "cells", "flow":
        there_and_back(old.layers[name], new.layers[name], new.cells)
