"""Generating, recolouring and history."""

import numpy as np
import pytest

from earthworks.core.document import Document
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.world import same
from earthworks.ground.generators import GENERATORS
from earthworks.ground.themes import PALETTES, THEMES
from tests.helpers.dig_harness import DigHarness, layers_of, make


@pytest.fixture
def harness():
    harness = DigHarness(make())
    harness.stroke((100, 240), (300, 240))
    return harness


def test_generating_at_another_size_is_one_step_that_undo_takes_back(harness):
    before = harness.ground.copy()
    harness.editor.generate(harness.editor.recipe._replace(seed=9, size=(200, 100)))
    harness.wait(0.1)
    assert (harness.ground.size, harness.ground.seed, harness.steps) == ((200, 100), 9, 2)
    harness.editor.undo()
    assert same(harness.ground, before)
    assert harness.editor.recipe.seed == 1


def test_a_drag_of_a_slider_is_one_step_and_a_drag_back_to_the_start_is_none():
    harness, drag, other_drag = DigHarness(make()), object(), object()
    for height in (50, 60, 70):
        harness.editor.adjust("height", height, drag)
        harness.wait(0.05)
    for hue in (100, 200, harness.ground.style.tint.hue):
        harness.editor.restyle({"hue": hue}, other_drag)
    assert harness.steps == 1


def test_a_cancelled_job_changes_nothing(harness):
    ground = harness.ground
    harness.editor.adjust("height", 90)
    harness.editor.jobs.advance(0)
    assert harness.editor.recipe.settings["height"] == 90
    harness.editor.jobs.cancel()
    harness.wait(0.1)
    assert harness.ground is ground
    assert harness.editor.recipe.settings["height"] == 45


def test_too_large_a_world_is_refused_before_it_is_made(harness):
    with pytest.raises(UserError, match="8192x4096"):
        harness.editor.generate(harness.editor.recipe._replace(size=(9000, 100)))


@pytest.mark.parametrize(
    "change",
    [
        *({"theme": name} for name in list(THEMES)[1:]),
        *({"palette": name} for name in PALETTES),
        {"hue": 200},
    ],
    ids=str,
)
def test_recolouring_keeps_the_shape_and_the_digging(harness, change):
    layers, colours = layers_of(harness.ground), harness.ground.materials
    harness.editor.restyle(change)
    assert np.array_equal(layers_of(harness.ground), layers)
    assert not np.array_equal(harness.ground.materials, colours)


def test_generating_keeps_the_name_colours_and_water_that_the_user_chose(harness):
    harness.editor.generate(harness.editor.recipe)
    harness.wait(0.1)
    harness.editor.rename("  My\nmine ")
    harness.editor.restyle({"theme": "arctic", "water": 30})
    harness.editor.choose_generator(GENERATORS["canyon"])
    harness.wait(0.1)
    ground = harness.ground
    assert (ground.name, ground.style.theme, ground.water_level, ground.size) == (
        "My mine",
        "arctic",
        90,
        (400, 300),
    )


def test_a_classic_comes_with_its_own_size_and_colours(harness):
    harness.editor.restyle({"theme": "arctic"})
    harness.editor.choose_generator(GENERATORS["hills"])
    harness.wait(0.1)
    assert same(harness.ground, make("hills", size=None))


@pytest.mark.parametrize(("cap", "kept"), [(60_000, 3), (10, 1)])
def test_history_drops_its_oldest_steps_and_always_keeps_the_latest(cap, kept):
    document = Document(make(), history_bytes=cap)
    for material in range(100, 110):
        edit = document.begin()
        edit.touch(Rect(0, 0, 1, 1))
        document.world.cells[0, 0] = material
        document.commit(edit)
    for _ in range(10):
        document.undo()
    assert document.world.cells[0, 0] == 109 - kept
