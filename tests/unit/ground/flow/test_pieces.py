"""Ground that is cut free falls whole."""

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Line, box
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.flow.pieces.cutting import Cuts
from earthworks.ground.flow.pieces.marks import marked
from earthworks.ground.flow.pieces.runs import Runs
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import FILL
from tests.helpers.flow_scenes import amount, at_rest, caves, empty, fingerprint, put, solid

FLOOR, CAP, STEM = box(0, 200, 320, 240), box(100, 40, 220, 80), box(150, 80, 170, 200)


def mushroom():
    return put(empty(), "earth", FLOOR, CAP, STEM)


def cut(flow, *shapes):
    for shape in shapes:
        carve(Edit(flow.ground, lambda rect, _: flow.disturb(rect)), shape)
    return flow


def after_cutting(ground, *shapes):
    assert cut(Flow(ground), *shapes).advance(30)
    return ground


def bounds_of(ground, name):
    return Rect.of(ground.mask(name))


def census(ground):
    return [amount(ground, name) for name in ("earth", "water", "oil", "sand", "gunpowder")]


def test_runs_hold_a_mask_and_its_components():
    mask = Rng(1, "mask").array(23 * 37).reshape(23, 37) < 0.4
    mask[:, 20] = False
    runs = Runs.of(mask)
    assert ((runs.paint(mask.shape) != 0) == mask).all()
    labels = runs.label()
    assert not set(labels[runs.columns < 20].tolist()) & set(labels[runs.columns > 20].tolist())


def test_a_piece_falls_whole_and_ever_faster_with_its_scorch():
    ground = mushroom()
    ground.cells[50:60, 110:130], ground.scorch[70:80, 200:220] = 13, 2
    cap, scorch = ground.cells[40:80].copy(), ground.scorch[40:80].copy()
    flow, tops = cut(Flow(ground), STEM), []
    while not flow.play(5):
        tops.append(Rect.of(ground.cells).top)
    assert 0 < tops[1] - tops[0] < tops[2] - tops[1] < tops[3] - tops[2]
    assert (ground.cells[160:200] == cap).all()
    assert (ground.scorch[160:200] == scorch).all()
    assert not np.concatenate([ground.cells[:160], ground.scorch[:160], ground.flow]).any()
    [landing] = flow.take_report().landings
    assert (landing.points[0], landing.points[-1]) == ((100, 200), (219, 200))
    assert (landing.points[-1][0] - landing.points[0][0], landing.liquid) == (119, None)
    assert landing.speed > 8


def test_rock_holds_it():
    ground = put(mushroom(), "rock", box(90, 50, 100, 60))
    assert after_cutting(ground, STEM).cells[40:80, 100:220].all()


@pytest.mark.parametrize("top", [box(0, 100, 140, 200), box(180, 100, 320, 200), box(0, 100, 320, 200)])
def test_a_cliff_at_the_side_of_the_world_falls_when_it_is_cut_through(top):
    ground = after_cutting(put(empty(), "earth", FLOOR, top), box(0, 150, 320, 170))
    assert bounds_of(ground, "earth").top == 120


def test_a_shelf_that_only_a_side_ever_held_keeps_its_part_at_that_side():
    ground = after_cutting(put(empty(), "earth", FLOOR, box(0, 40, 280, 60)), box(30, 30, 40, 70))
    assert ground.cells[40:60, :30].all()
    assert not ground.cells[:180, 30:].any()


def test_it_falls_when_its_rock_or_its_foot_is_taken():
    ground = put(put(empty(), "earth", CAP), "rock", box(90, 50, 100, 60))
    flow = Flow(ground)
    put(ground, "air", box(90, 50, 100, 60))
    flow.disturb(ground.bounds)
    assert flow.advance(5)
    assert bounds_of(ground, "earth") == Rect(100, 200, 220, 240)
    tower = after_cutting(put(empty(), "earth", box(100, 40, 140, 240)), box(90, 230, 150, 240))
    assert bounds_of(tower, "earth") == Rect(100, 50, 140, 240)


def test_an_island_stays_but_for_the_smaller_part_that_is_cut_off():
    ground = put(put(empty(), "earth", FLOOR), "stone", CAP, box(20, 20, 24, 24))
    assert not at_rest(ground).cells[80:200].any()
    after_cutting(ground, Disc(200, 40, 10), box(130, 0, 136, 100))
    assert ground.cells[50:80, 136:220].all()
    assert ground.cells[20:24, 20:24].all()
    assert ground.cells[160:200, 100:130].all()
    assert not ground.cells[40:160, 100:130].any()


def test_the_last_crumb_of_an_island_falls():
    ground = after_cutting(put(empty(), "earth", CAP), box(100, 40, 220, 77), box(104, 70, 220, 80))
    assert bounds_of(ground, "earth") == Rect(100, 237, 104, 240)


def test_two_cuts_in_one_tick_free_what_lies_between():
    ground = put(empty(), "earth", box(0, 40, 320, 60))
    after_cutting(ground, box(20, 0, 30, 100), box(290, 0, 300, 100))
    assert ground.cells[220:, 30:290].all()


def test_nothing_falls_in_an_inert_flow():
    ground = mushroom()
    assert cut(Flow(ground, inert=True), STEM).advance(2)
    assert ground.cells[40:80, 100:220].all()


@pytest.mark.parametrize(("stem", "cause"), [("wood", "fire"), ("ice", "lava"), ("stone", "acid")])
def test_burning_melting_and_acid_cut_too(stem, cause):
    ground = put(
        put(empty(), "rock", FLOOR, box(120, 150, 128, 200), box(192, 150, 200, 200)),
        "drain",
        box(140, 40, 180, 60),
    )
    put(put(ground, stem, box(156, 60, 164, 200)), cause, box(128, 160, 192, 200))
    Flow(ground).advance(10)
    assert bounds_of(ground, "drain").top > 60


def test_it_rests_on_sand_and_falls_again_when_the_sand_runs_out():
    ground = put(empty(), "rock", box(80, 100, 96, 160), box(224, 100, 240, 160), box(80, 160, 140, 168))
    put(put(ground, "earth", box(140, 160, 240, 168)), "sand", box(96, 120, 224, 160))
    put(put(ground, "stone", box(150, 40, 190, 60)), "earth", box(190, 40, 320, 44))
    after_cutting(ground, box(190, 30, 320, 50))
    assert bounds_of(ground, "stone").bottom == 120
    after_cutting(ground, box(140, 160, 224, 168))
    assert bounds_of(ground, "stone").bottom > 180


@pytest.mark.parametrize("name", ["sand", "water"])
def test_what_is_sealed_inside_rides_down(name):
    pocket = Disc(130, 60, 14)
    ground = put(put(put(mushroom(), "air", pocket), name, pocket), "air", Disc(190, 60, 14))
    before = at_rest(ground).mask(name)
    assert (after_cutting(ground, STEM).mask(name) == np.roll(before, 120, axis=0)).all()


def test_sand_on_top_rides_down():
    ground = at_rest(put(mushroom(), "sand", Disc(160, 20, 14)))
    flow = cut(Flow(ground), STEM)
    while not flow.play(1):
        assert bounds_of(ground, "earth").top - bounds_of(ground, "sand").bottom <= 8


def test_it_splashes_sinks_slowly_and_raises_the_water():
    ground = at_rest(put(mushroom(), "water", box(0, 120, 320, 200)))
    water, flow, ticks = amount(ground, "water"), cut(Flow(ground), STEM), 0
    while ground.cells[:160].any():
        flow.play(1)
        ticks += 1
    assert ticks > 40
    assert flow.advance(20)
    assert amount(ground, "water") == water
    assert bounds_of(ground, "water").top < 116
    assert flow.take_report().landings[0].liquid == MATERIALS["water"]


def test_water_passes_a_piece_that_fills_its_shaft():
    ground = put(solid(), "air", box(100, 100, 200, 200), box(240, 100, 300, 200))
    water = amount(put(ground, "water", box(100, 100, 200, 200)), "water")
    after_cutting(ground, box(100, 40, 101, 100), box(199, 40, 200, 100), box(100, 40, 200, 45))
    assert ground.cells[145:200, 101:199].all()
    assert amount(ground, "water") == water == np.count_nonzero(ground.mask("water")[:, :200])


def test_a_piece_crushes_the_point_that_it_lands_on_and_loses_nothing():
    ground = put(put(empty(), "earth", FLOOR, STEM), "stone", CAP, box(100, 80, 106, 96))
    stone = amount(ground, "stone")
    after_cutting(ground, STEM)
    assert ground.mask("stone")[160:200, 100:220].all()
    assert amount(ground, "stone") == stone
    assert not ground.flow.any()


@pytest.mark.parametrize("left", [100, 208])
def test_a_piece_that_lands_on_one_end_breaks_there_and_falls_on(left):
    ground = put(put(empty(), "earth", FLOOR, box(left, 80, left + 12, 200)), "stone", CAP)
    stone = amount(ground, "stone")
    after_cutting(ground, box(0, 80, 320, 110))
    assert ground.mask("stone")[70:110, left : left + 12].all()
    assert ground.mask("stone")[160:200, 130:190].all()
    assert amount(ground, "stone") == stone
    assert not ground.flow.any()


@pytest.mark.parametrize("left", [100, 140])
def test_no_back_wall_is_left_in_the_sky(left):
    ground = put(empty(), "earth", FLOOR, STEM, box(left, 40, 320 - left, 80))
    ground.wall[:] = ground.cells
    ground.wall[80:200] = 0
    assert not after_cutting(ground, STEM).wall[:160].any()


def test_the_wall_of_a_cut_through_an_island_goes_with_the_part_that_falls():
    ground = put(empty(320, 400), "earth", CAP)
    ground.wall[:] = ground.cells
    assert Rect.of(after_cutting(ground, box(120, 0, 150, 100)).wall[:300]) == Rect(150, 40, 220, 80)


def test_a_cave_keeps_its_back_wall():
    ground = mushroom()
    ground.wall[:] = FILL
    assert after_cutting(ground, STEM).wall.all()


def test_digging_reads_only_around_the_cut(monkeypatch):
    ground, areas, read = solid(2000, 1000), [], Cuts.now
    monkeypatch.setattr(Cuts, "now", lambda cuts, rect: areas.append(rect.area) or read(cuts, rect))
    flow = Flow(ground)
    for x in range(500, 900, 20):
        cut(flow, Line((x, 500), (x + 20, 500), 20)).play(1)
    assert 0 < max(areas) < 70 * 50


def shattered(seed):
    """Random caves with liquids and powders, and their flow just after many cuts."""
    rng, ground = Rng(seed, "cuts"), at_rest(caves(seed, ["water", "sand", "oil", "gunpowder"][: seed % 5]))
    ground.wall[60:] = FILL
    flow = Flow(ground)
    for _ in range(14):
        start, end = ((rng.between(0, 322), rng.between(0, 243)) for _ in range(2))
        cut(flow, Line(start, end, rng.between(0.8, 7)))
    flow.play(0)
    return flow


@pytest.mark.parametrize("seed", range(10))
def test_amounts_are_exact_and_everything_comes_to_rest_with_something_under_it(seed):
    flow = shattered(seed)
    ground, before = flow.ground, census(flow.ground)
    assert marked(ground.flow).any()
    for _ in range(20):
        flow.play(3)
        assert census(ground) == before
    assert flow.advance(60)
    assert census(ground) == before
    assert not (marked(ground.flow) & (ground.cells == 0)).any()
    assert fingerprint(at_rest(ground.copy())) == fingerprint(ground)


@pytest.mark.parametrize("seed", range(5))
def test_a_copy_in_mid_fall_goes_on_the_same_at_any_frame_rate(seed):
    flow = shattered(seed)
    flow.play(7 + seed)
    copy = Flow(flow.ground.copy())
    flow.play(60)
    for _ in range(60):
        copy.play(1)
    assert all((layer == copy.ground.layers[name]).all() for name, layer in flow.ground.layers.items())


@pytest.mark.parametrize("width", [400, 1500])
def test_a_large_piece_moves_less_often_but_as_fast_and_a_copy_keeps_step(width):
    ground = put(empty(1600, 400), "earth", box(40, 20, 40 + width, 220), box(100, 220, 110, 400))
    flow, tops = cut(Flow(ground), box(100, 220, 110, 400)), []
    while not flow.at_rest:
        copy = ground.copy()
        flow.play(1)
        if tops:
            Flow(copy).play(1)
            assert fingerprint(copy) == fingerprint(ground)
        tops.append(Rect.of(ground.cells).top)
    assert ground.cells[200:, 40 : 40 + width].all()
    assert len(set(tops)) < 18 < tops.index(200) < 36


def test_falls_are_the_same_on_every_machine():
    flows = [shattered(seed) for seed in (0, 5, 10)]
    assert all(flow.advance(5) for flow in flows)
    assert [fingerprint(flow.ground) for flow in flows] == [1656426759, 3255072611, 999297648]
