import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Line
from earthworks.core.world import same
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.generators import GENERATORS
from earthworks.ground.sea import with_sea
from tests.helpers.at_rest import assert_at_rest
from tests.helpers.dig_harness import SURFACE, DigHarness, field, make
from tests.helpers.format_helpers import read, write

SIZE = 640, 360


def field_with_pools():
    """A field with an open pool of each liquid."""
    ground = field()
    for x, name in ((60, "water"), (150, "oil"), (240, "lava"), (330, "acid")):
        carve(Edit(ground), Disc(x, SURFACE, 36))
        if name != "acid":
            pour(Edit(ground), Disc(x, SURFACE + 16, 20), MATERIALS[name])
    assert Flow(ground).advance(30)
    return ground


def test_it_fills_what_is_open_to_the_sky_or_a_side_and_leaves_a_sealed_cave_dry():
    ground = field()
    for shape in (Line((100, 100), (140, 260), 12), Disc(250, 250, 25), Line((340, 250), (400, 250), 12)):
        carve(Edit(ground), shape)
    flooded = with_sea(ground, 100)
    water = flooded.mask("water")
    assert [bool(water[250, x]) for x in (138, 250, 350)] == [True, False, True]
    assert not water[:200].any()
    assert not ground.flow.any()
    assert_at_rest(flooded)


@pytest.mark.parametrize(
    "make_ground", [field_with_pools, lambda: make(size=SIZE), lambda: make("volcano", size=SIZE)]
)
def test_a_ground_depends_only_on_the_last_level_and_is_at_rest(make_ground):
    ground = moved = make_ground()
    rng = Rng(1)
    for level in (ground.bounds.height, *(rng.integer(0, ground.bounds.height) for _ in range(8)), 0):
        moved = read(write(with_sea(moved, level)))
        assert same(moved, with_sea(ground, level))
        assert_at_rest(moved)
    assert same(moved, ground)


def test_lava_under_the_sea_has_a_crust():
    ground = make("volcano", size=SIZE)
    drowned = with_sea(ground, 350)
    lava = ground.mask("lava")
    assert np.array_equal(drowned.mask("lava") | drowned.mask("stone") & lava, lava)
    assert np.count_nonzero(drowned.mask("lava")) > 0.9 * np.count_nonzero(lava)


def test_a_drag_is_one_step_and_one_that_ends_where_it_began_is_none():
    harness = DigHarness(ground := make(size=SIZE))
    for levels, steps in (((20, 90, 0), 0), ((20, 90, 40), 1)):
        drag = object()
        for level in levels:
            harness.editor.restyle({"water": level}, drag)
        assert harness.steps == steps
    harness.document.undo()
    assert harness.ground is ground


@pytest.mark.parametrize("edited", [False, None])
@pytest.mark.parametrize("name", ["rolling-hills", "canyon", "volcano"])
def test_the_sea_is_not_the_users_work_and_outlasts_generating(name, edited):
    harness = DigHarness(make(name, size=SIZE))
    editor, branches = harness.editor, []
    harness.document.edited, editor.branch = edited, lambda *world, **_: branches.append(world)
    editor.restyle({"water": 95})
    harness.wait(0.1)
    editor.generate(editor.recipe._replace(seed=2, size=(500, 400)))
    harness.wait(0.1)
    assert not branches
    assert same(harness.ground, with_sea(make(name, 2, (500, 400)), 380))


def test_the_sea_outlasts_choosing_flat():
    harness = DigHarness(make(size=SIZE))
    harness.editor.restyle({"water": 50})
    harness.editor.choose_generator(GENERATORS["flat"])
    harness.wait(0.1)
    assert harness.editor.style["water"] == 50
    assert harness.ground.mask("water")[260].sum() > 540
