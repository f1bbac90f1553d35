from dataclasses import replace

import numpy as np

from earthworks.views.relief.resample_form import ResampleForm
from tests.helpers.relief_harness import shaped


def form_of(columns, rows, cell_size=(100, 100)):
    return ResampleForm(replace(shaped(np.zeros((rows, columns))), cell_size=cell_size))


def test_a_sketch_is_offered_a_large_map_of_the_same_proportions_with_detail():
    form = form_of(80, 42)
    assert (form.size, form.enlarges, form.detail) == ((1025, 538), True, 50)
    assert "7.8 m" in form.summary()


def test_the_proportions_are_those_in_metres_and_stay_within_the_limits():
    assert form_of(80, 80, (30, 60)).size == (512, 1025)
    form = form_of(400, 2)
    form.set_side(1, 100)
    assert form.size == (4097, 100)
    form.set_side(0, 20)
    assert form.size == (20, 2)


def test_without_square_cells_the_sides_are_free_and_a_handy_size_is_square():
    form = form_of(80, 42)
    form.set_square_cells(False)
    form.set_longer_side(513)
    assert form.size == (513, 513)
    form.set_side(0, 40)
    assert form.size == (40, 513)
    form.set_square_cells(True)
    assert form.size == (513, 269)


def test_a_large_map_and_one_just_resampled_are_offered_no_change():
    form = form_of(80, 42)
    form.set_longer_side(257)
    form.reset(shaped(np.zeros(form.size[::-1])))
    assert not form.changes
    assert not form_of(1100, 3).changes
