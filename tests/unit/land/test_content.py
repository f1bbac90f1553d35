from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.document import Document
from earthworks.core.edit import TABLES
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import header, same
from earthworks.formats.source import Source
from earthworks.formats.world import world_file
from earthworks.land import serialization
from earthworks.land.collision import solid_cells
from earthworks.land.edit.content import built_in_kind, put_objects, write_tiles
from earthworks.land.kinds.art import PATTERNS
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import WATER
from earthworks.land.kinds.table import CLASSIC
from earthworks.land.stack.layers import TileLayer
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.storage.chunks import DirtyChunks, unpack
from tests.helpers.villages import OBJECTS, TILES, meadow, village


def test_a_land_is_of_format_1_until_it_has_content():
    assert header(meadow())["format"] == 1
    assert header(village())["format"] == 3


def test_content_survives_a_file():
    land = village()
    again = finish(world_file.read(Source("a.earthworks", finish(world_file.write(land, {})))))
    assert finish(world_file.write(again, {})) == finish(world_file.write(land, {}))
    assert again.content.kinds == land.content.kinds
    assert again.content.layer(OBJECTS).objects.items == land.content.layer(OBJECTS).objects.items


def test_a_stroke_on_content_is_one_step_that_repaints_only_its_cells():
    document, heard = Document(before := village()), []
    document.watchers.append(lambda rect, layers: heard.append((rect, tuple(layers))))
    edit = document.begin()
    write_tiles(edit, TILES, Rect(30, 1, 34, 2), np.full((1, 4), 2, np.uint32))
    put_objects(edit, OBJECTS, [MapObject(9, "point", 3, 3)], removed=[1])
    built_in_kind(edit, "wall")
    document.commit(edit)
    after = document.world
    assert after.content.layer(TILES).tiles.read(Rect(29, 1, 35, 2)).tolist() == [[0, 2, 2, 2, 2, 0]]
    assert not after.content.layer(OBJECTS).objects.get(1)
    document.undo()
    assert same(document.world, before)
    document.redo()
    assert same(document.world, after)
    assert all(rect and layers == (TABLES,) for rect, layers in heard)


def test_autosave_writes_only_the_layer_that_changed_and_drops_one_that_emptied():
    document = Document(village())
    dirty = DirtyChunks(document.world)
    stored = finish(dirty.pack())
    edit = document.begin()
    write_tiles(edit, TILES, document.world.bounds, np.zeros(document.world.paint.shape, np.uint32))
    put_objects(edit, OBJECTS, [MapObject(9, "point", 3, 3)])
    dirty.exchange_later(document.world)
    assert dirty.behind
    batch = finish(dirty.pack())
    assert ("tiles0" in batch.dropped, list(batch.chunks)) == (True, ["objects1/0/0"])
    stored = stored.then(batch)
    again = serialization.restore(*finish(unpack(stored.record, stored.chunks)))
    assert not again.content.layer(TILES).tiles
    assert again.content.layer(OBJECTS).objects.get(9)


def test_autosave_writes_only_the_changed_part_of_a_large_layer():
    land = meadow(1024, 512)
    tiles = TileGrid().written(land.bounds, np.ones(land.paint.shape, np.uint32))
    document = Document(replace(land, content=land.content.with_layer(TileLayer(1, "Floor", tiles=tiles))))
    dirty = DirtyChunks(document.world)
    stored = finish(dirty.pack())
    write_tiles(document.begin(), 1, Rect(700, 300, 702, 301), np.zeros((1, 2), np.uint32))
    dirty.exchange_later(document.world)
    batch = finish(dirty.pack())
    assert (batch.dropped, len(batch.chunks), batch.edited, dirty.behind) == ([], 1, True, False)
    stored = stored.then(batch)
    assert same(serialization.restore(*finish(unpack(stored.record, stored.chunks))), document.world)


def test_built_in_kinds_take_their_own_rank_and_the_next_number():
    table, road = CLASSIC.with_built_in("road")
    table, dirt = table.with_built_in("dirt")
    assert (road.number, dirt.number) == (6, 7)
    assert [kind.name for kind in table.ranked] == [
        "sand",
        "dirt",
        "water",
        "grass",
        "forest",
        "snow",
        "road",
    ]
    with pytest.raises(UserError, match="already"):
        table.changed(road._replace(name="Dirt"))
    with pytest.raises(UserError, match="cannot be removed"):
        table.without(WATER)


def test_a_blob_has_47_patterns():
    assert len(PATTERNS["blob"]) == 47


def test_water_and_solid_tiles_block_the_way_and_a_bridge_does_not():
    solid = solid_cells(village(), Rect(0, 0, 40, 24))
    assert solid[:, 20].nonzero()[0].tolist() == [row for row in range(24) if row != 12]
    assert solid[2, 2:5].tolist() == [False, True, False]


def test_a_steep_kind_follows_the_slope():
    land = meadow()
    land.height[:, 10:] += 300
    table, cliff = CLASSIC.with_built_in("cliff")
    land = replace(land, content=replace(land.content, kinds=table.changed(cliff._replace(steeper_than=1))))
    assert (land.kinds()[5] == cliff.number).nonzero()[0].tolist() == [9, 10]
    assert np.array_equal(land.kinds(Rect(9, 3, 12, 6).slices), land.kinds()[3:6, 9:12])


@pytest.mark.parametrize("look", ["rock", "plain"])
def test_a_built_in_kind_that_shares_a_look_stays_apart_from_the_others_of_that_look(monkeypatch, look):
    gravel = Kind(0, "gravel", look, colour=(150, 140, 130))
    monkeypatch.setitem(BUILT_IN, "gravel", gravel)
    table, own = CLASSIC.added(Kind(0, "mine", colour=(1, 2, 3)))
    table, first = table.with_built_in("gravel")
    table = table.changed(first._replace(name="shingle"))
    table, rock = table.with_built_in("rock")
    assert [own.number, first.number, rock.number] == [6, 7, 8]
    assert table.built_in("gravel").name == "shingle"
    assert table.ranks[rock.number] < table.ranks[first.number]
