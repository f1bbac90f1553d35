"""A Ground of format 1 opens with the same cells, and with water where it showed water, at rest."""

from dataclasses import replace

import numpy as np
import pytest

from earthworks import migrations
from earthworks.core.work import finish
from earthworks.core.world import arrays, header, same
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Cut, Pond
from earthworks.ground.serialization import restore
from earthworks.views.battle.rules import serialization as battle
from tests.helpers.old_worlds import first_version, in_format_1
from tests.unit.views.battle.test_saves import begin


def field():
    """Level at row 180."""
    return first_version("flat", 1, (400, 300))


def opened(old_header, old_arrays):
    return restore(*finish(migrations.upgrade_world(old_header, old_arrays)))


def stays_as_it_is(ground):
    after = ground.copy()
    return Flow(after).play(10) and same(after, ground)


@pytest.mark.parametrize("generator", ["rolling-hills", "caves", "floating-islands", "canyon", "hills"])
@pytest.mark.parametrize("level", [0, 1, 98, 301])
def test_all_the_air_under_the_water_level_is_water_and_nothing_moves(generator, level):
    old = replace(first_version(generator, 3, (402, 301)), water_level=level)
    old.cells[260:280, 100:160] = 0
    ground = opened(*in_format_1(old))
    water, hollow = ground.mask("water"), ~old.cells[:300, :400].reshape(75, 4, 100, 4).any(axis=(1, 3))
    assert np.array_equal(ground.cells, old.cells)
    assert water[260:280, 100:160].all() == (level > 1)
    assert not water[: max(0, 299 - level)].any()
    first = (304 - level) // 4
    assert np.array_equal(water[:300:4, :400:4][first:], hollow[first:])
    assert stays_as_it_is(ground)


def with_a_pond():
    ground = replace(field(), cut=Cut(1, (Pond(100, 200, 186),)))
    ground.cells[170:220, 100:200] = ground.wall[170:220, 100:200] = 0
    return ground


def test_a_pond_is_water_with_the_tunnel_that_leads_from_it_and_a_sealed_one_is_dry():
    old = with_a_pond()
    old.cells[220:260, 120:140] = old.cells[240:260, 120:300] = old.cells[272:290, 120:300] = 0
    water = (ground := opened(*in_format_1(old))).mask("water")
    assert water[188:220, 100:200].all()
    assert water[240:260, 120:300].all()
    assert not water[:186].any()
    assert not water[270:].any()
    assert stays_as_it_is(ground)


def test_a_pond_is_only_as_high_as_its_banks():
    old = with_a_pond()
    old.cells[170:200, 200:] = old.wall[170:200, 200:] = 0
    ground = opened(*in_format_1(old))
    assert ground.mask("water").sum() == ground.mask("water")[200:220, 100:200].sum() == 2000
    assert stays_as_it_is(ground)


def test_a_pond_with_an_outlet_does_not_flood_the_valley_below_it():
    old = with_a_pond()
    old.cells[220:260, 120:140] = old.cells[240:260, 120:300] = 0
    old.cells[170:280, 300:] = old.wall[170:280, 300:] = 0
    water = opened(*in_format_1(old)).mask("water")
    assert water[188:220, 100:200].all()
    assert not water[:, 200:].any()


@pytest.mark.parametrize("has_table", [True, False])
def test_a_number_in_use_stays_earth_of_its_colour_and_the_others_become_materials(has_table):
    old_header, old_arrays = in_format_1(field())
    old_arrays["cells"][20:60, 20:60], old_arrays["wall"][299, 399] = 33, 49
    colours = old_arrays["materials"][[33, 49], :3]
    if not has_table:
        del old_arrays["materials"]
    ground = opened(old_header, old_arrays)
    assert np.array_equal(ground.materials[[33, 49], :3], colours)
    assert ground.mask("earth")[20:60, 20:60].all()
    assert stays_as_it_is(ground)
    assert np.array_equal(ground.materials[34:49], field().materials[34:49])


def test_cells_alone_make_a_world_in_both_formats_and_only_format_2_has_sand_and_sealed_air():
    cells = np.full((40, 40), 64, np.uint8)
    cells[:20], cells[:4, :4], cells[28:32, 8:16] = 0, 33, 0
    for format, sand, sealed in (1, False, True), (2, True, False):
        ground = opened({"format": format, "kind": "ground", "water_level": 24}, {"cells": cells})
        assert ground.mask("water")[16:20].all()
        assert (ground.mask("sand").any(), ground.mask("water")[30, 10]) == (sand, sealed)


def test_both_grounds_of_a_match_are_migrated():
    home = replace(field(), water_level=60)
    home.cells[260:280, 100:200] = 0
    record = battle.BattleRecord.of(begin(home=home), "Old")
    old_header = header(record) | {key: header(home) | {"format": 1} for key in ("ground", "home")}
    old_arrays = {name: array for name, array in arrays(record).items() if "flow" not in name}
    again = battle.restore(*finish(migrations.upgrade_world(old_header, old_arrays)))
    assert again.scene.mask("water")[260:280, 100:200].all()
    assert again.source_world.mask("water")[260:280, 100:200].all()
