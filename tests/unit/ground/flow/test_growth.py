from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.document import Document
from earthworks.core.shapes import Disc, Line, Oval, box
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import DAMP, FILL, GREENS, LAWN, PICTURED, SEEDLING, SUBSOIL, TURF
from earthworks.ground.model import skyline
from earthworks.ground.render.plants import FLORA, FLOWERS
from earthworks.ground.render.vegetation import Vegetation
from tests.helpers.flow_scenes import at_rest, caves, empty, fingerprint, put, solid


def hill(liquid="water"):
    """A bare hill with a liquid over its top, which runs off into drains."""
    ground = put(empty(), "drain", box(0, 228, 320, 240))
    return put(put(ground, "earth", Oval(160, 240, 130, 90)), liquid, box(120, 40, 200, 140))


def basin():
    """A lake with a bare bed, at rest."""
    ground = put(solid(), "air", box(0, 0, 320, 60), Oval(160, 60, 140, 90))
    ground.wall[...] = ground.cells
    return put(ground, "water", box(0, 72, 320, 240))


def tops(ground):
    return ground.cells[skyline(ground.cells), np.arange(ground.bounds.width)]


def grown(ground):
    return np.isin(ground.cells, (DAMP, SUBSOIL, *GREENS)).any()


def test_watered_earth_turns_damp_then_grows_turf_then_flowers():
    ground, first_seen = hill(), {}
    flow, was_solid = Flow(ground), ground.cells != 0
    for batch in range(150):
        flow.play(4)
        for number in (DAMP, LAWN, SEEDLING):
            if (ground.cells == number).any():
                first_seen.setdefault(number, batch)
    assert flow.at_rest
    assert first_seen[DAMP] < first_seen[LAWN] < first_seen[SEEDLING]
    assert np.isin(tops(ground)[70:250], GREENS).all()
    assert not np.isin(ground.cells[:, 70:250], (DAMP, SEEDLING)).any()
    assert np.array_equal(ground.cells != 0, was_solid)
    plants = {instance.plant for instance in Vegetation(ground).plants}
    assert plants & {*FLOWERS["woodland"]}
    assert plants <= {*FLOWERS["woodland"], FLORA["woodland"][-1]}


def test_grown_topsoil_is_scalloped_and_has_no_steps():
    depths = np.isin(at_rest(hill()).cells, (SUBSOIL, *GREENS)).sum(axis=0)[110:210]
    assert 18 <= depths.min() < depths.max() - 4 <= 26
    assert np.abs(np.diff(depths)).max() <= 2


@pytest.mark.parametrize("name", [name for name, each in MATERIALS.items() if each.state == "liquid"])
def test_only_a_liquid_that_waters_makes_turf_grow(name):
    assert grown(at_rest(hill(name))) == MATERIALS[name].waters


@pytest.mark.parametrize("name", ["rock", "wood", "stone"])
def test_turf_grows_only_on_earth(name):
    assert not grown(at_rest(put(hill(), name, Oval(160, 240, 131, 91))))


def test_nothing_grows_in_a_tunnel_but_it_does_under_an_island():
    sheltered = put(hill(), "rock", box(0, 10, 320, 11))
    tunnel = replace(sheltered.copy(), wall=np.full_like(sheltered.wall, FILL))
    assert grown(at_rest(sheltered))
    assert not grown(at_rest(tunnel))


def test_turf_that_is_there_stays_as_it_is():
    ground = hill()
    ground.cells[skyline(ground.cells), np.arange(320)] = TURF
    before = ground.cells.copy()
    assert np.array_equal(at_rest(ground).cells, before)


def test_a_lake_at_rest_grows_nothing():
    ground = basin()
    before = fingerprint(ground)
    assert Flow(ground).play(0)
    assert fingerprint(at_rest(ground)) == before


def test_damp_earth_waits_under_a_lake_and_grows_when_it_is_drained():
    ground = basin()
    ground.flow[...] = 0
    at_rest(put(ground, "water", box(30, 0, 90, 70)))
    assert (tops(ground)[140:180] == DAMP).all()
    assert Flow(ground).play(0)
    ground.flow[...] = 0
    assert np.isin(tops(at_rest(ground))[140:180], GREENS).all()


def test_an_inert_flow_grows_nothing():
    ground = hill()
    ground.cells[150:160, 150:170] = DAMP
    before = ground.cells.copy()
    assert Flow(ground, inert=True).advance(60)
    assert np.array_equal(ground.cells, before)


def test_a_picture_whose_colours_take_the_numbers_of_growth_is_left_alone():
    ground = hill().copy()
    ground.materials[DAMP, 3] = PICTURED
    ground.cells[150:160, 150:170] = DAMP
    before = ground.cells.copy()
    assert np.array_equal(at_rest(ground).cells, before)


@pytest.mark.parametrize("seed", range(4))
def test_growth_is_the_same_in_any_slices_and_when_opened_again_midway(seed):
    whole = put(caves(seed, ["water", "sand"]), "air", box(0, 0, 322, 60), Disc(160, 60, 70))
    put(whole, "water", box(0, 0, 322, 24))
    sliced, reopened = whole.copy(), whole.copy()
    assert grown(at_rest(whole))
    flow = Flow(sliced)
    assert any(flow.play(1) for _ in range(3600))
    assert any(Flow(reopened).play(37) for _ in range(100))
    assert fingerprint(sliced) == fingerprint(reopened) == fingerprint(whole)


def test_every_write_is_announced_so_that_undo_takes_growth_back():
    document = Document(hill())
    before, edit = fingerprint(document.world), document.begin()
    edit.touch(box(0, 0, 4, 4).bounds & document.world.bounds)
    document.world.scorch[0, 0] = 1
    document.commit(edit)
    flow, cells = Flow(document.world, document.follow_up), document.world.cells.copy()
    assert flow.advance(60)
    changed = cells != document.world.cells
    assert changed.any()
    for rect in flow.take_report().recoloured:
        changed[rect.slices] = False
    assert not changed.any()
    document.undo()
    assert fingerprint(document.world) == before


def test_a_shaft_through_damp_earth_grows_no_turf_on_its_wall():
    ground = put(solid(), "air", box(0, 0, 320, 60))
    ground.cells[100:130] = DAMP
    at_rest(put(ground, "air", Line((140, 50), (180, 190), 40)))
    assert not np.isin(ground.cells, (SUBSOIL, *GREENS)).any()
