"""The quick ways to measure ground agree with the plain ones."""

import numpy as np
import pytest

from earthworks.core.arrays import repeat_in_squares
from earthworks.core.components import connected_component
from earthworks.core.edit import Edit
from earthworks.core.masks import BitMask, box_counts
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.ground.flow.reshaping import reshape
from earthworks.ground.model import skyline
from earthworks.ground.serialization import restore
from earthworks.ground.squares import CODES, SIDE


@pytest.mark.parametrize("lowest", [0, 200, 900])
def test_the_skyline_is_the_first_counted_row_of_each_column(lowest):
    tops = np.arange(300, dtype=np.intp) * lowest // 299
    cells = (np.arange(700, dtype=np.intp)[:, None] >= tops) * np.uint8(64)
    assert np.array_equal(skyline(cells), np.minimum(tops, 700))
    cells[0, tops > 0] = 33
    assert np.array_equal(skyline(cells, np.arange(256, dtype=np.intp) == 64), np.minimum(tops, 700))


def test_new_solid_follows_a_blur_of_its_squares_up_to_the_worlds_sides():
    solid = Rng(1, "squares").array(12 * 40).reshape(12, 40) < 0.7
    ground = restore({}, {"cells": np.zeros((12 * SIDE, 40 * SIDE), np.uint8)})
    grid = solid * np.uint8(CODES["stone"])
    list(reshape(Edit(ground), Rect(0, 0, 40, 12), np.zeros_like(grid), grid))
    blurred = box_counts(repeat_in_squares(np.pad(solid, 1, "edge"), SIDE), SIDE) > 0.66 * 81
    pebbles = np.tile([[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 0]], solid.shape) != 0
    assert np.array_equal(ground.cells != 0, repeat_in_squares(solid, SIDE) & (blurred | pebbles))


def test_the_quick_test_for_one_part_accepts_the_end_of_a_tunnel_and_never_two_parts():
    masks = Rng(1).array(300 * 35).reshape(300, 5, 7) < 0.8
    masks[0], masks[0, 1:-1, :4] = True, False
    masks[:, :, -1] = False
    accepted = [mask for mask in masks if BitMask.of(mask).is_surely_connected()]
    assert BitMask.of(masks[0]).is_surely_connected()
    assert 20 < len(accepted) < 280
    for mask in accepted:
        y, x = divmod(int(mask.argmax()), 7)
        assert (connected_component(mask, x, y) == mask).all()
