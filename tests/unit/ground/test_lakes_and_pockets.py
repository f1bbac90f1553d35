"""What the generators put into a world: lakes, pockets, the volcano's lava and the dam's reservoir."""

import numpy as np
import pytest

from earthworks.core.components import connected_component
from earthworks.core.edit import Edit
from earthworks.core.params import IntParam
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Line
from earthworks.ground.edit.carving import carve
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.generators import GENERATORS
from earthworks.ground.generators.pockets import POCKETS
from earthworks.ground.materials import FIND, SAND
from earthworks.ground.model import LARGEST, skyline
from earthworks.ground.sea import with_sea
from tests.helpers.at_rest import assert_at_rest
from tests.helpers.dig_harness import ENTRY, DigHarness, make

LANDSCAPES = [name for name, generator in GENERATORS.items() if not generator.classic]
SIZES = ((1, 1), (7, 300), (900, 6), (64, 64), (203, 117), (300, 900), (642, 361), (2600, 300), (1280, 720))
NO_POCKETS = {kind.setting: 0 for kind in POCKETS}


def extreme_settings(name, rng):
    return {
        param.name: rng.pick(
            (param.low, param.default, param.high) if isinstance(param, IntParam) else [*param.options]
        )
        for param in GENERATORS[name].params
    }


def open_water(ground):
    """Bound the water that lies above the skyline."""
    rows = np.arange(ground.bounds.height, dtype=np.intp)[:, None]
    return Rect.of(ground.mask("water") & (rows < skyline(ground.cells)))


def middle(rect):
    return (rect.left + rect.right) // 2, (rect.top + rect.bottom) // 2


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", LANDSCAPES)
def test_a_new_world_is_at_rest_at_any_size_with_any_settings_and_any_sea(name, size):
    rng = Rng(size[0], name)
    for _ in range(3):
        ground = make(name, rng.word(), size, **extreme_settings(name, rng))
        assert_at_rest(ground)
        assert_at_rest(with_sea(ground, rng.integer(0, size[1])))


@pytest.mark.parametrize("name", LANDSCAPES)
def test_a_new_world_of_the_usual_size_is_at_rest_and_has_water(name):
    for seed in range(1, 5):
        ground = make(name, seed, None)
        assert ground.mask("water").any()
        assert_at_rest(ground)


@pytest.mark.slow
@pytest.mark.parametrize("name", LANDSCAPES)
def test_the_largest_world_is_at_rest(name):
    ground = make(name, 3, LARGEST, finds=0)
    assert ground.flow.any()
    assert Flow(ground).advance(0)


@pytest.mark.parametrize("kind", POCKETS, ids=lambda kind: kind.setting)
@pytest.mark.parametrize("name", LANDSCAPES)
def test_each_kind_of_pocket_has_its_control(name, kind):
    none, many = (make(name, 1, (1280, 720), **NO_POCKETS | {kind.setting: count}) for count in (0, 6))
    assert np.count_nonzero(many.mask(kind.material)) > np.count_nonzero(none.mask(kind.material))


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_lake_lies_on_sand_and_pockets_are_sealed_and_clear_of_fossils(seed):
    ground = make(seed=seed, size=None)
    lake, tops = open_water(ground), skyline(ground.cells)
    columns = np.arange(lake.left, lake.right, dtype=np.intp)
    assert (ground.cells[tops[columns], columns] == SAND).all()
    caves = (ground.cells == 0) & ~connected_component(ground.cells == 0, 0, 0)
    assert (caves >= ground.mask("lava") | ground.mask("oil")).all()
    finds = ground.has_flag(FIND)[ground.cells]
    assert not any((np.roll(caves, step, axis) & finds).any() for step in (-6, 6) for axis in (0, 1))


def test_most_hills_have_a_large_lake_above_a_cave_of_lava():
    paired = 0
    for seed in range(1, 13):
        ground = make(seed=seed, size=None, finds=0)
        lake, lava = open_water(ground), Rect.of(ground.mask("lava"))
        paired += lake.width > 300 and lava.top > lake.bottom and abs(middle(lake)[0] - middle(lava)[0]) < 450
    assert paired >= 10


def test_one_stroke_sends_the_first_screens_lake_onto_its_lava():
    ground = make(size=None)
    lake, lava = open_water(ground), Rect.of(ground.mask("lava"))
    # A phone shows the middle third, and the dock covers the lowest tenth.
    assert all(640 < x < 1280 and y < 970 for x, y in (middle(lake), middle(lava)))
    before = np.count_nonzero(ground.mask("lava"))
    carve(Edit(ground), Line(middle(lake), middle(lava), 20))
    Flow(ground).advance(8)
    assert np.count_nonzero(ground.mask("lava")) < before / 2
    assert np.count_nonzero(ground.mask("water")[lake.slices]) < lake.area / 5


def test_the_volcanos_crater_is_joined_to_its_chamber():
    ground = make("volcano", size=None)
    lava = ground.mask("lava")
    whole = Rect.of(lava)
    x = int(lava[whole.top].argmax())
    assert whole.top < skyline(ground.cells)[x]
    assert whole.height > 600
    assert np.array_equal(connected_component(lava, x, whole.top), lava)


@pytest.mark.parametrize("wall", ["stone", "wood", "ice"])
def test_a_breached_dam_floods_its_valley(wall):
    ground = make("dam", size=(960, 540), wall=wall, **NO_POCKETS)
    reservoir = open_water(ground)
    x, y = reservoir.right, reservoir.bottom - 30
    assert ground.mask(wall)[y, x + 10]
    carve(Edit(ground), Line((x - 10, y), (x + 120, y), 14))
    Flow(ground).advance(5)
    assert np.count_nonzero(ground.mask("water")[:, x + 120 :]) > 10_000


def test_a_level_cut_through_a_dam_leaves_its_top_on_its_pier_and_stays_open():
    harness = DigHarness(make("dam", size=(960, 540), **NO_POCKETS))
    ground, reservoir = harness.ground, open_water(harness.ground)
    x, y = reservoir.right, reservoir.bottom - 40
    top = ground.cells[: y - 30].copy()
    harness.stroke((x - 30, y), (x + 120, y))
    harness.wait(3)
    assert np.array_equal(ground.cells[: y - 30, x : x + 60], top[:, x : x + 60])
    assert ground.wall[y, x + 10]
    assert not ground.cells[y, x + 10]

    harness.editor.choose_entry(ENTRY["earth"])
    harness.stroke((x + 10, y))
    assert ground.mask("earth")[y, x + 10]
