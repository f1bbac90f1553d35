import numpy as np
import pytest

from earthworks.core.arrays import any_among, looked_up, repeat_in_squares
from earthworks.core.rect import NOWHERE, Rect

GRID = (np.arange(48, dtype=np.int32) * 37 % 256).astype(np.uint8).reshape(6, 8)


@pytest.mark.parametrize("codes", [GRID, GRID.T[::2], GRID[2, 3], GRID[:0], GRID.astype(np.int32)])
def test_looking_up_is_indexing(codes):
    table = np.arange(256, dtype=np.int32) % 3 == 0
    found = looked_up(table, codes)
    assert found.dtype == table.dtype
    assert np.array_equal(found, table[codes])
    assert any_among(table, np.asarray(codes, np.uint8)) == table[codes].any()


def test_enlarging_is_repeating():
    assert np.array_equal(repeat_in_squares(GRID[1:, 2:], 3), GRID[1:, 2:].repeat(3, 0).repeat(3, 1))


def test_a_masks_rectangle_holds_just_its_pixels_however_it_is_laid_out():
    mask = np.zeros((6, 8), np.bool_)
    assert Rect.of(mask) == Rect.of(mask[:, :0]) == NOWHERE
    mask[1, 5] = mask[4, 2] = True
    assert Rect.of(mask) == Rect(2, 1, 6, 5)
    assert Rect.of(mask.T) == Rect(1, 2, 5, 6)
