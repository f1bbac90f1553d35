import numpy as np
import pytest

from earthworks.core.document import Document
from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc, Oval, box
from earthworks.ground.catalogue import HEAT
from earthworks.ground.edit.placing import lay_turf
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import GREENS, LAWN, SUBSOIL, TURF
from earthworks.ground.plant_marks import MARK_DEPTH, Mark
from earthworks.ground.render.vegetation import Vegetation
from tests.helpers.flow_scenes import at_rest, empty, fingerprint, put

FLOOR = 200


def lawn(trees=(), width=320):
    ground = put(empty(width, 280), "earth", box(0, FLOOR, width, 280))
    lay_turf(Edit(ground), box(-50, 0, width + 50, 280), LAWN)
    for x in trees:
        ground.cells[FLOOR : FLOOR + MARK_DEPTH, x] = Mark(0, 0).numbers
    return ground


def green(ground):
    return np.isin(ground.cells, (TURF, SUBSOIL, *GREENS))


def feet(ground):
    return {instance.x for instance in Vegetation(ground).plants}


@pytest.mark.parametrize("name", HEAT)
def test_heat_chars_the_turf_that_it_touches_and_no_more(name):
    ground = put(lawn(), "rock", box(120, 150, 128, FLOOR), box(192, 150, 200, FLOOR))
    was_solid = ground.cells != 0
    at_rest(put(ground, name, box(128, 160, 192, FLOOR) if name != "lava" else Disc(160, 150, 24)))
    assert not green(ground)[:, 150:170].any()
    assert (ground.scorch[FLOOR, 150:170] >= 2).all()
    assert green(ground)[FLOOR, :100].all()
    assert np.array_equal(ground.cells != 0, was_solid)


def test_a_tree_whose_foot_is_charred_goes_up_in_flames_of_its_size():
    ground = put(lawn([160]), "lava", Disc(160, 184, 10))
    flow = Flow(ground)
    assert any(flow.play(1) or not feet(ground) for _ in range(60))
    assert ground.mask("embers")[100:150, 130:190].mean() > 0.8
    assert flow.advance(60)


def test_fire_in_a_crown_lights_the_tree_but_not_a_forest():
    ground = lawn(range(40, 1000, 30), 1000)
    at_rest(put(ground, "fire", Disc(490, 130, 30)))
    assert 490 not in feet(ground)
    assert {*range(40, 300, 30), *range(700, 1000, 30)} <= feet(ground)


def test_water_makes_charred_earth_green_again():
    ground = put(put(empty(), "drain", box(0, 228, 320, 240)), "earth", Oval(160, 240, 130, 90))
    lay_turf(Edit(ground), box(0, 0, 320, 200))
    at_rest(put(ground, "lava", Disc(160, 120, 20)))
    assert not green(ground)[:, 140:180].any()
    ground.flow[...] = 0
    at_rest(put(ground, "water", box(120, 40, 200, 140)))
    assert green(ground)[156, 140:180].all()
    assert not ground.scorch[156, 140:180].any()


def test_an_inert_flow_burns_nothing():
    ground = put(lawn([160]), "lava", Disc(160, 150, 24))
    before = ground.cells.copy()
    assert Flow(ground, inert=True).advance(60)
    assert np.array_equal(ground.cells, before)


def test_burning_is_the_same_in_any_slices_and_when_opened_again_midway():
    whole = put(put(lawn([60, 160, 230]), "lava", Disc(130, 150, 24)), "fire", Disc(240, 130, 20))
    sliced, reopened = whole.copy(), whole.copy()
    assert 160 not in feet(at_rest(whole))
    flow = Flow(sliced)
    assert any(flow.play(1) for _ in range(3600))
    assert any(Flow(reopened).play(37) for _ in range(100))
    assert fingerprint(sliced) == fingerprint(reopened) == fingerprint(whole)


def test_undo_takes_burning_back():
    document = Document(put(lawn([160]), "lava", Disc(160, 150, 24)))
    before, edit = fingerprint(document.world), document.begin()
    edit.touch(document.world.bounds._replace(right=4, bottom=4))
    document.world.scorch[0, 0] = 1
    document.commit(edit)
    assert Flow(document.world, document.follow_up).advance(60)
    assert not feet(document.world)
    document.undo()
    assert fingerprint(document.world) == before
    assert not document.world.scorch.any()
