"""The Place tool."""

from itertools import pairwise

import numpy as np
import pytest

from earthworks.editor.gestures import RIGHT
from earthworks.ground.render.vegetation import Vegetation
from earthworks.ground.styling import styled
from earthworks.ground.themes import THEMES
from earthworks.views.dig.placing import PlantItem, items, thumbnail
from tests.helpers.dig_harness import SURFACE, DigHarness, field, make


def bare():
    ground = make("flat", top=50, finds=0)
    ground.cells[...] = ground.wall
    return ground


def plants(harness):
    return Vegetation(harness.ground).plants


@pytest.mark.parametrize("chosen", range(len(items(field()))))
def test_each_thing_is_placed_in_one_step_and_removed_by_the_right_button(chosen):
    harness = DigHarness(bare(), tool="place")
    harness.editor.placing.chosen = chosen
    harness.stroke((200, 230))
    assert harness.steps == 1
    if isinstance(items(harness.ground)[chosen], PlantItem):
        assert [plant[2:] for plant in plants(harness)] == [(200, SURFACE)]
        harness.stroke((200, SURFACE - 6), buttons=RIGHT)
        assert not plants(harness)
    else:
        row, column = np.argwhere(harness.changed)[0].tolist()
        harness.stroke((column, row), buttons=RIGHT)
        assert not harness.changed.any()
    assert harness.steps == 2


def test_a_drag_plants_a_row_of_different_flowers():
    harness = DigHarness(bare(), tool="place")
    harness.editor.placing.chosen = [item.label for item in items(harness.ground)].index("Flower")
    harness.stroke((50, 60), (350, 60))
    assert len(plants(harness)) > 6
    assert len({plant.plant for plant in plants(harness)}) > 2


def test_remove_takes_wild_plants_with_the_left_button_and_undo_brings_them_back():
    harness = DigHarness(tool="place")
    harness.editor.placing.chosen, before = None, plants(harness)
    harness.stroke((0, SURFACE - 8), (399, SURFACE - 8))
    assert before
    assert not plants(harness)
    harness.editor.undo()
    assert plants(harness) == before


def test_a_placed_tree_falls_with_the_piece_that_it_stands_on():
    harness = DigHarness(bare(), tool="place")
    harness.stroke((200, 60))
    [tree] = plants(harness)
    harness.choose("dig")
    harness.editor.set_radius(16)
    for start, end in pairwise([(120, SURFACE - 20), (120, 230), (280, 230), (280, SURFACE - 20)]):
        harness.stroke(start, end)
    harness.wait(3)
    [fallen] = plants(harness)
    assert fallen[:3] == tree[:3]
    assert fallen.row > SURFACE + 20


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_offers_as_many_things_each_with_a_picture_of_its_own(theme):
    ground = styled(field(), {"theme": theme})
    pictures = {thumbnail(item.drawing(ground, 0), 24).tobytes() for item in items(ground)}
    assert len(pictures) == len(items(field()))


@pytest.mark.parametrize("chosen", range(len(items(field()))))
def test_a_double_click_places_one_thing(chosen):
    harness = DigHarness(bare(), tool="place")
    harness.editor.placing.chosen = chosen
    harness.stroke((200, 230))
    harness.stroke((202, 231))
    assert harness.steps == 1
