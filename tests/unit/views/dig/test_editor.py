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
def desk():
    desk = DigHarness(make())
    desk.stroke((100, 240), (300, 240))
    return desk


def test_generating_at_another_size_is_one_step_that_undo_takes_back(desk):
    before = desk.ground.copy()
    desk.studio.generate(desk.studio.recipe._replace(seed=9, size=(200, 100)))
    desk.wait(0.1)
    assert (desk.ground.size, desk.ground.seed, desk.steps) == ((200, 100), 9, 2)
    desk.studio.undo()
    assert same(desk.ground, before)
    assert desk.studio.recipe.seed == 1


def test_a_drag_of_a_slider_is_one_step_and_a_drag_back_to_the_start_is_none():
    desk, drag, other_drag = DigHarness(make()), object(), object()
    for height in (50, 60, 70):
        desk.studio.adjust("height", height, drag)
        desk.wait(0.05)
    for hue in (100, 200, desk.ground.look.tint.hue):
        desk.studio.restyle({"hue": hue}, other_drag)
    assert desk.steps == 1


def test_a_cancelled_job_changes_nothing(desk):
    ground = desk.ground
    desk.studio.adjust("height", 90)
    desk.studio.jobs.advance(0)
    assert desk.studio.recipe.settings["height"] == 90
    desk.studio.jobs.cancel()
    desk.wait(0.1)
    assert desk.ground is ground
    assert desk.studio.recipe.settings["height"] == 45


def test_too_large_a_world_is_refused_before_it_is_made(desk):
    with pytest.raises(UserError, match="8192x4096"):
        desk.studio.generate(desk.studio.recipe._replace(size=(9000, 100)))


@pytest.mark.parametrize(
    "change",
    [
        *({"theme": name} for name in list(THEMES)[1:]),
        *({"palette": name} for name in PALETTES),
        {"hue": 200},
    ],
    ids=str,
)
def test_recolouring_keeps_the_shape_and_the_digging(desk, change):
    layers, colours = layers_of(desk.ground), desk.ground.materials
    desk.studio.restyle(change)
    assert np.array_equal(layers_of(desk.ground), layers)
    assert not np.array_equal(desk.ground.materials, colours)


def test_generating_keeps_the_name_colours_and_water_that_the_user_chose(desk):
    desk.studio.generate(desk.studio.recipe)
    desk.wait(0.1)
    desk.studio.rename("  My\nmine ")
    desk.studio.restyle({"theme": "arctic", "water": 30})
    desk.studio.switch(GENERATORS["canyon"])
    desk.wait(0.1)
    ground = desk.ground
    assert (ground.name, ground.look.theme, ground.water_level, ground.size) == (
        "My mine",
        "arctic",
        90,
        (400, 300),
    )


def test_a_classic_comes_with_its_own_size_and_colours(desk):
    desk.studio.restyle({"theme": "arctic"})
    desk.studio.switch(GENERATORS["hills"])
    desk.wait(0.1)
    assert same(desk.ground, make("hills", size=None))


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
