"""`pour`, `advance` and `mask`, as a program uses them."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

import earthworks
from earthworks.core.world import same
from earthworks.ground.catalogue import MATERIALS

pytestmark = pytest.mark.usefixtures("scratch_folder")


def field():
    """Level at row 150."""
    return earthworks.generate_ground("flat", size=(400, 300), top=50)


def reloaded(ground):
    earthworks.save(ground, "it.earthworks")
    return earthworks.load("it.earthworks")


def mushroom():
    """A field with a cap over column 200 on a thin stem, and a ledge in the air."""
    ground = field()
    ground.cells[80:150, 196:204] = ground.cells[60:80, 160:240] = ground.cells[20:30, 20:90] = 64
    return ground


def busy():
    ground = reloaded(mushroom())
    for x, material in (60, "water"), (110, "lava"), (290, "sand"), (340, "oil"), (370, "fire"):
        earthworks.pour(ground, (x, 70), 22, material)
    earthworks.blast(ground, (200, 125), 30)
    return ground


@pytest.mark.parametrize("material", MATERIALS)
def test_any_material_fills_only_the_air_in_its_circle(material):
    ground = field()
    solid, before = ground.cells != 0, ground.mask(material)
    earthworks.pour(ground, (200, 140), 30, material)
    poured = ground.mask(material) & ~before
    assert (poured.dtype, poured.shape) == (bool, ground.cells.shape)
    assert poured[130, 200]
    assert not (poured & solid).any()
    assert not poured[:106].any()
    assert (ground.cells[130, 200] == 0) == MATERIALS[material].fluid


@pytest.mark.parametrize("calls", [30, 144])
def test_the_result_does_not_depend_on_how_the_time_is_divided(calls):
    whole, divided = busy(), busy()
    for _ in range(2):
        earthworks.advance(whole, 1)
        for _ in range(calls):
            earthworks.advance(divided, 1 / calls)
        assert same(whole, divided)
    assert not same(whole, busy())


@pytest.mark.parametrize("seconds", [0, 0.1, 0.5])
def test_a_world_that_was_saved_in_mid_flow_goes_on_exactly(seconds):
    ground = busy()
    assert not earthworks.advance(ground, seconds)
    copies = reloaded(ground), earthworks.restyle(ground)
    for each in ground, *copies:
        earthworks.advance(each, 1)
    assert all(same(each, ground) for each in copies)


def cut_by_writing(ground):
    ground.cells[100:130, 190:210] = 0


@pytest.mark.parametrize(
    "cut",
    [
        lambda ground: earthworks.dig(ground, (200, 115), 15),
        lambda ground: earthworks.blast(ground, (200, 115), 15),
        cut_by_writing,
    ],
)
@pytest.mark.parametrize("advanced", [False, True])
def test_what_is_cut_free_falls_and_what_was_built_in_the_air_stays(cut, advanced):
    ground = mushroom() if advanced else reloaded(mushroom())
    if advanced:
        assert earthworks.advance(ground, 1)
    cut(ground)
    earthworks.build(ground, (340, 40), 15)
    assert ground.cells[62, 170]
    assert earthworks.advance(ground, 10)
    assert not ground.cells[62, 170]
    assert ground.cells[80:150, 170].any()
    assert ground.cells[25, 50]
    assert ground.cells[40, 340]


def test_what_was_built_and_then_dug_free_falls_with_no_advance_between():
    ground = mushroom()
    earthworks.dig(ground, (200, 115), 15)
    assert earthworks.advance(ground, 10)
    assert not ground.cells[62, 170]


def test_a_program_that_never_advances_saves_its_floating_earth_as_it_is():
    ground = field()
    ground.cells[180:260] = 0
    ground.cells[:, :50] = ground.cells[:, -50:] = 0
    again = reloaded(ground)
    assert earthworks.advance(again, 1)
    assert same(again, ground)


def test_water_finds_a_hole_that_was_written_after_it_came_to_rest():
    ground = field()
    earthworks.pour(ground, (200, 80), 60, "water")
    amount = ground.mask("water").sum()
    assert earthworks.advance(ground, 60)
    ground.cells[140:240, 100:140] = 0
    assert earthworks.advance(ground, 60)
    assert ground.mask("water")[160:240, 100:140].all()
    assert ground.mask("water").sum() == amount


@pytest.mark.parametrize("advanced", [False, True])
def test_fluid_that_was_written_fills_whole_squares_and_is_pushed_out_of_the_earth(advanced):
    ground = field()
    if advanced:
        earthworks.advance(ground, 1)
    ground.flow[10:50, 10:50] = ground.flow[140:180, 200:240] = 1
    assert earthworks.advance(ground, 60)
    assert ground.mask("water")[120:].sum() == np.count_nonzero(ground.flow) == 2 * 40 * 40


def test_a_ground_in_mid_flow_can_be_resized_drawn_and_exported():
    ground = busy()
    earthworks.advance(ground, 0.1)
    cells = ground.cells.copy()
    for size in (801, 599), (3, 3):
        assert not (resized := earthworks.resize(ground, size)).mask("water")[:, 800:].any()
        assert earthworks.advance(reloaded(resized), 120)
    assert not np.array_equal(earthworks.draw(ground), earthworks.draw(replace(ground, flow=ground.flow * 0)))
    for format in "outlines", "layers":
        earthworks.save(ground, f"{format}.json", format)
    assert np.array_equal(ground.cells, cells)


def test_an_advanced_ground_is_freed_with_its_arrays():
    ground = busy()
    earthworks.advance(ground, 0.1)
    cells = weakref.ref(ground.cells)
    del ground
    gc.collect()
    assert cells() is None


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "change", [read_only, np.asfortranarray, lambda flow: flow[:8], lambda flow: flow.astype(int)]
)
def test_a_flow_array_that_cannot_be_written_is_refused(change):
    ground = field()
    ground = replace(ground, flow=change(ground.flow))
    with pytest.raises(earthworks.UserError, match="flow must be a writable uint8 array in C order"):
        earthworks.advance(ground, 1)
    with pytest.raises(earthworks.UserError, match="flow must be"):
        earthworks.pour(ground, (9, 9), 9, "water")


@pytest.mark.parametrize("change", [read_only, np.asfortranarray])
def test_saving_neither_needs_nor_changes_the_layout_of_the_flow_array(change):
    ground = field()
    ground.flow[8:10, 8:10] = 1
    ground = replace(ground, flow=change(ground.flow))
    assert reloaded(ground).mask("water").sum() == 16
    assert ground.flow.sum() == 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *((lambda ground, s=s: earthworks.advance(ground, s), "seconds") for s in (-1, np.nan, np.inf, None)),
        (lambda _: earthworks.advance(earthworks.generate_land(size=(9, 9)), 1), "Only a Ground"),
        (lambda ground: earthworks.pour(ground, (9, 9), 9, "milk"), "no material 'milk'.*water"),
        (lambda ground: earthworks.pour(ground, (9, 9), -1, "water"), "radius"),
        (lambda ground: ground.mask("milk"), "no material 'milk'"),
        (lambda ground: (ground.flow.fill(30), earthworks.advance(ground, 1)), "holds 30"),
        (lambda ground: (ground.flow.fill(30), reloaded(ground)), "Cannot write.*holds 30"),
    ],
)
def test_a_wrong_argument_gets_a_message(call, message):
    with pytest.raises(earthworks.UserError, match=message):
        call(field())
