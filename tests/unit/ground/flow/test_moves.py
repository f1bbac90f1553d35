"""How liquids and powders move, and what they never do."""

import math

import numpy as np
import pytest

from earthworks.core.components import connected_to
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, Line, Polygon, box, covered, path
from earthworks.core.world import arrays, header
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import build
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import ROCK
from earthworks.ground.model import skyline
from earthworks.ground.sea import with_sea
from earthworks.ground.serialization import restore
from earthworks.ground.squares import SIDE
from tests.helpers.flow_scenes import amount, at_rest, caves, empty, fingerprint, put, solid

LIQUIDS = [name for name, material in MATERIALS.items() if material.state == "liquid" and material.help]
POWDERS = [name for name, material in MATERIALS.items() if material.state == "powder" and material.help]
PEACEFUL = [["water"], ["water", "oil", "sand"], ["lava", "sand"], ["oil", "snow", "gunpowder"]]
"""Materials that do not react with each other, or with earth."""


def surface(ground, name, x):
    return int(skyline(ground.mask(name))[x])


def rocky(ground):
    ground.cells[ground.mask("earth")] = ROCK
    return ground


@pytest.mark.parametrize("names", PEACEFUL, ids="+".join)
@pytest.mark.parametrize("seed", range(6))
def test_in_random_caves_amounts_are_exact_nothing_leaks_and_all_comes_to_rest(seed, names):
    ground = caves(seed, names)
    hollow = ~ground.mask("earth")

    def amounts():
        """Count each material in each separate cave."""
        found, left = [], hollow.copy()
        while left.any():
            first = np.zeros_like(left)
            first.reshape(-1)[left.argmax()] = True
            cave = connected_to(hollow, first)
            found.append([int(np.count_nonzero(ground.mask(name) & cave)) for name in names])
            left &= ~cave
        return found

    before = amounts()
    assert any(map(any, before))
    at_rest(ground)
    assert amounts() == before
    squares = ground.squares(Rect(0, 0, 80, 60))
    moving = np.logical_or.reduce([ground.mask(name) for name in names])[:240:SIDE, :320:SIDE]
    assert not (moving[:-1] & (squares[1:] == 0)).any(), "something rests on air"
    rested = fingerprint(ground)
    assert Flow(ground).advance(0)
    assert fingerprint(at_rest(ground)) == rested


@pytest.mark.parametrize("name", LIQUIDS)
def test_joined_vessels_reach_one_level_through_a_u_bend(name):
    ground = put(solid(), "air", box(20, 0, 120, 150), box(240, 0, 280, 150))
    rocky(put(ground, "air", *path([(70, 140), (100, 215), (230, 215), (260, 140)], 9, 9)))
    at_rest(put(ground, name, box(20, 10, 120, 150)))
    assert surface(ground, name, 260) < 130
    assert abs(surface(ground, name, 70) - surface(ground, name, 260)) <= SIDE


@pytest.mark.parametrize("name", ["water", "sand", "snow"])
def test_a_symmetric_scene_stays_symmetric(name):
    ground = put(empty(640, 400), "earth", Polygon([(320, 250), (400, 400), (240, 400)]))
    at_rest(put(ground, name, Disc(320, 100, 80)))
    left = np.count_nonzero(ground.mask(name)[:, :320])
    assert left / amount(ground, name) == pytest.approx(0.5, abs=0.04)


def test_sand_that_falls_into_water_sinks_and_raises_it():
    ground = at_rest(put(empty(120, 240), "water", box(0, 160, 120, 240)))
    at_rest(put(ground, "sand", box(20, 20, 100, 80)))
    assert surface(ground, "water", 60) == 160 - 80 * 60 // 120
    assert ground.mask("sand")[-1].all()
    assert ground.cells[ground.mask("sand")].all(), "sand is ground"


def test_oil_floats_on_water():
    ground = put(put(empty(120, 240), "oil", box(0, 200, 120, 240)), "water", box(0, 40, 120, 120))
    at_rest(ground)
    assert ground.mask("oil")[120:160].all()
    assert ground.mask("water")[160:].all()


@pytest.mark.parametrize("name", POWDERS)
def test_a_powder_heaps_at_its_own_angle(name):
    tops = skyline(at_rest(put(empty(640, 400), name, box(300, 0, 340, 400))).mask(name))
    width = np.count_nonzero(tops < 400)
    assert math.degrees(math.atan2(400 - tops.min(), width / 2)) == pytest.approx(
        MATERIALS[name].angle, abs=4
    )


def test_a_hole_dug_beside_a_lake_fills_and_a_sealed_one_stays_dry():
    ground = put(put(solid(), "air", box(100, 0, 220, 160)), "water", box(100, 20, 220, 160))
    flow = Flow(ground)
    assert flow.advance(1)
    put(ground, "air", Disc(85, 150, 25), Disc(250, 150, 28))
    flow.disturb(ground.bounds)
    assert flow.advance(30)
    assert ground.mask("water")[150, 80]
    assert not ground.mask("water")[:, 221:].any()


@pytest.mark.parametrize("lean", [0, 0.3, 1, -1])
@pytest.mark.parametrize("shift", range(SIDE))
def test_nothing_passes_a_wall_of_one_pixel(lean, shift):
    ground, rows = empty(400, 160), np.arange(160)
    columns = (200 + shift + rows * lean).astype(np.intp)
    ground.cells[rows, columns] = ROCK
    beyond = np.arange(400) > columns[:, None]
    for name, left in (("water", 0), ("sand", 16), ("oil", 28)):
        put(ground, name, box(left, 0, left + 12, 160), box(0, 60 - left, 120, 76 - left))
    at_rest(ground)
    assert not (ground.flow | ground.cells)[beyond].any()


def test_no_drops_are_left_on_a_gentle_slope():
    ground = put(empty(640, 200), "rock", Polygon([(0, 100), (560, 160), (560, 200), (0, 200)]))
    at_rest(put(ground, "water", Disc(40, 40, 24)))
    assert not ground.mask("water")[:, :560].any()


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_result_is_the_same_at_any_frame_rate(rate):
    names = ["water", "lava", "acid", "sand", "fire", "oil"]
    whole, sliced = caves(3, names), caves(3, names)
    assert not Flow(whole).advance(1.5)
    flow = Flow(sliced)
    for _ in range(rate * 3 // 2):
        flow.advance(1 / rate)
    assert fingerprint(sliced) == fingerprint(whole)


@pytest.mark.parametrize("seed", range(3))
def test_a_world_that_is_stored_in_mid_flow_goes_on_as_it_would_have(seed):
    ground = caves(seed, ["water", "oil", "sand", "steam"])
    flow = Flow(ground)
    assert not flow.advance(0.25)
    stored = restore(header(ground), {name: array.copy() for name, array in arrays(ground).items()})
    assert flow.advance(60)
    assert fingerprint(at_rest(stored)) == fingerprint(ground)


def test_earth_built_in_a_lake_pushes_the_water_aside():
    ground = put(empty(), "water", box(0, 120, 320, 240))
    flow = Flow(ground)
    assert flow.advance(1)
    build(Edit(ground, lambda rect, _: flow.disturb(rect)), Line((100, 220), (200, 200), 30))
    assert flow.advance(30)
    assert amount(ground, "water") == 320 * 120
    assert surface(ground, "water", 10) < 110


def test_a_sea_is_endless_at_the_side_and_takes_whatever_is_poured_in():
    ground = with_sea(put(solid(), "air", box(0, 0, 320, 80), box(0, 0, 100, 160)), 120)
    at_rest(put(ground, "air", Line((80, 150), (250, 200), 12), Disc(260, 190, 40)))
    assert ground.mask("water")[165, 260]
    assert surface(ground, "water", 50) == 120
    at_rest(put(ground, "water", Disc(50, 40, 36)))
    assert (skyline(ground.mask("water"))[:96] == 120).all()


def test_a_flood_wakes_only_its_own_part_of_a_large_world():
    ground = put(solid(4000, 2000), "air", box(100, 100, 400, 400), box(3000, 1600, 3400, 1800))
    at_rest(put(ground, "water", box(3000, 1700, 3400, 1800)))
    touched = []
    flow = Flow(ground, lambda rect, _: touched.append(rect))
    assert flow.advance(1)
    assert not touched
    put(ground, "water", Disc(200, 200, 50))
    flow.disturb(Rect(150, 150, 250, 250))
    assert flow.advance(30)
    assert touched
    assert all(rect.right <= 512 and rect.bottom <= 512 for rect in touched)


@pytest.mark.parametrize("size", [(1, 1), (3, 50), (50, 3), (4, 4), (9, 7)])
def test_a_tiny_world_comes_to_rest(size):
    at_rest(put(with_sea(empty(*size), 1), "water", box(0, 0, *size)))


@pytest.mark.parametrize("shape", [box(101, 51, 142, 90), box(33, 20, 34, 120), Disc(70, 70, 23)])
def test_powder_that_is_written_off_the_grid_keeps_its_amount_to_the_nearest_squares(shape):
    ground = empty()
    ground.cells[shape.bounds.slices][covered(shape, shape.bounds)] = MATERIALS["sand"].number
    written = amount(ground, "sand")
    assert amount(at_rest(ground), "sand") == pytest.approx(written, abs=16)


def test_a_world_keeps_the_part_of_a_tick_that_has_passed():
    whole, sliced = (put(empty(), "water", Disc(160, 40, 30)) for _ in range(2))
    Flow(whole).advance(0.25)
    for _ in range(36):
        Flow(sliced).advance(1 / 144)
        sliced = restore(header(sliced), arrays(sliced))
    assert fingerprint(sliced) == fingerprint(whole)
