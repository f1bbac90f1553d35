"""What must work whatever a Land's table of kinds holds."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.params import validate
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import arrays
from earthworks.formats import links
from earthworks.formats.meshes import weights
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.text import kinds_csv, kinds_json, map_code
from earthworks.land.cut import ground_of
from earthworks.land.generators import DEFAULT
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.kind import MOST_KINDS, Kind
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.render3d.covers import covers
from earthworks.land.render3d.texels import texels
from earthworks.land.styling import styled
from earthworks.views.campaign.rules.board import Board
from earthworks.views.campaign.rules.ruleset import current_rules
from tests.helpers.villages import meadow, village


def patchwork():
    """Make a map with every number of kind but 7."""
    land = meadow()
    table = land.content.kinds
    while len(table) < MOST_KINDS:
        table, _ = table.added(Kind(0, f"kind/{len(table)}", colour=(len(table), 20, 30), cost=3))
    land.paint[:] = np.arange(land.paint.size, dtype=np.intp).reshape(land.paint.shape) % MOST_KINDS + 1
    land.paint[land.paint == 7] = 0
    return replace(land, content=replace(land.content, kinds=table.without(7)))


def recoloured():
    land = meadow()
    table = land.content.kinds
    table = table.changed(table[GRASS]._replace(name="heath", colour=(120, 60, 140)))
    return replace(land, content=replace(land.content, kinds=table))


@pytest.mark.parametrize("module", [map_code, kinds_json])
@pytest.mark.parametrize("make", [village, patchwork, recoloured])
def test_a_code_or_a_list_brings_back_every_kind(module, make):
    land = make()
    again = finish(module.FORMAT.read(Source("map.txt", finish(module.write(land, {})))))
    assert np.array_equal(again.kinds(), land.kinds())
    assert again.content.kinds.ranked == tuple(kind._replace(art=None) for kind in land.content.kinds.ranked)


def test_a_code_of_natural_kinds_is_of_the_first_version():
    assert finish(map_code.write(meadow(), {})).startswith(b"EW1-")
    assert finish(map_code.write(village(), {})).startswith(b"EW2-")


def test_tables_hold_numbers_of_two_digits():
    land = patchwork()
    table = np.loadtxt(io.BytesIO(finish(kinds_csv.write(land, {}))), np.uint8, delimiter=",")
    assert np.array_equal(table, land.kinds())
    assert json.loads(finish(kinds_json.write(land, {})))["kinds"] == land.kinds().ravel().tolist()


def test_a_map_from_kinds_follows_its_heights_and_its_sea():
    kinds = finish(DEFAULT.make(1)).kinds()
    land = finish(land_from_kinds(kinds, "Code"))
    assert np.array_equal(land.kinds(), kinds)
    assert not land.paint.any()
    assert (styled(land, {"sea": 70}).kinds() == WATER).sum() > (kinds == WATER).sum()


def test_a_link_holds_art_layers_and_objects():
    land = village()
    again = finish(links.read(finish(links.write(land))))
    assert again.content.kinds == land.content.kinds
    assert all(np.array_equal(array, arrays(again)[name]) for name, array in arrays(land).items())


@pytest.mark.parametrize(("layout", "count"), [("splat", 16), ("four", 1), ("grey", 64)])
def test_weight_maps_have_a_channel_for_each_kind(layout, count):
    land, settings = patchwork(), validate(weights.FORMAT.params, {"layout": layout, "points": 100})
    files = finish(weights.write(land, settings))
    assert len(files) == count
    assert not any("/" in name for name in files)
    assert weights.preview(land, settings).size


def test_relief_shows_a_kind_in_its_own_colour():
    land = patchwork()
    painted = texels(land, Rect(0, 0, 10, 1), covers(land)).painted[0]
    assert painted[:, 3].tolist() == [0] * 5 + [255, 0, 255, 255, 255]
    assert tuple(painted[8, :3]) == land.colour(9)


def test_a_cut_takes_each_kind_as_the_natural_one_that_it_acts_as():
    land, plain = patchwork(), meadow()
    land.paint[(land.paint > 0) & (land.paint <= 5)], plain.paint[:] = 9, GRASS
    one, other = (finish(ground_of(each, (2, 2), (30, 20))) for each in (land, plain))
    assert np.array_equal(one.cells, other.cells)


def test_a_board_is_crossed_by_a_bridge_and_barred_by_a_wall():
    land = village()
    assert (30, 12) in Board(land, current_rules().constants).costs([(10, 12)])
    table, wall = land.content.kinds.with_built_in("wall")
    land = replace(land, content=replace(land.content, kinds=table))
    land.paint[:, 25] = wall.number
    assert (30, 12) not in Board(land, current_rules().constants).costs([(10, 12)])
