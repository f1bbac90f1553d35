"""Baking: plain content that looks as the Land does, with its kinds and collision."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from earthworks.core.colour import channels
from earthworks.core.work import finish
from earthworks.formats.tilemaps.baking import bake, marks
from earthworks.formats.tilemaps.baking.brush_sets import MOST_BRUSH_TILES, brush_corners
from earthworks.land.collision import solid_cells
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import NATURAL, WATER
from earthworks.land.render2d import Picture
from earthworks.land.stack.layers import ObjectLayer
from tests.helpers.exported_maps import busy_village
from tests.helpers.villages import meadow, village


@cache
def baked_village():
    return finish(bake(busy_village(), 16))


def layer_for(baked, role):
    return next(each for each in baked.content.stack if marks.role_of(each.properties) == role)


def differences(land, tile, **options):
    """Compare our picture of the baked map with that of the Land, by pixel."""
    baked = finish(bake(land, tile, **options))
    (across, down), (width, height) = baked.frame.tile_size, land.size
    rect = land.bounds._replace(right=width * across, bottom=height * down)
    plain = Picture(replace(meadow(*baked.size), content=baked.content))
    drawn = plain.paint(rect.moved(across // 2, down // 2), (across, down))
    ours = Picture(land, decorated=options.get("decorations", True)).paint(rect, (across, down))
    return np.abs(channels(drawn).astype(np.int32) - channels(ours)).max(axis=2)


@pytest.mark.parametrize(("art", "tile"), [((16, 16), 16), ((16, 16), 32), ((16, 16), 13), ((16, 12), 16)])
def test_the_baked_map_looks_as_the_land_does(art, tile):
    land = busy_village()
    land = replace(land, content=replace(land.content, tile_size=art))
    assert (differences(land, tile, decorations=False) > 2).mean() < 0.001


def test_trees_stay_in_front_of_the_houses_that_they_stand_before():
    assert layer_for(baked_village(), marks.FOREGROUND).objects
    assert (differences(busy_village(), 16) > 24).mean() < 0.002


def test_natural_kinds_with_art_leave_a_terrain_that_still_has_their_collision():
    land = village()
    kinds, art = land.content.kinds, land.content.kinds.named("heather").art
    for number in NATURAL:
        kinds = kinds.changed(kinds[number]._replace(art=art))
    land = replace(land, content=replace(land.content, kinds=kinds))
    assert differences(land, 16, decorations=False).max() <= 2
    assert finish(bake(land, 16)).content.tilesets[0].tiles[WATER - 1].solid


def test_the_hidden_layers_have_each_cells_kind_and_collision():
    land, baked = busy_village(), baked_village()
    kinds, collision = layer_for(baked, marks.KINDS), layer_for(baked, marks.COLLISION)
    assert kinds.offset == collision.offset == (0.5, 0.5)
    assert np.array_equal(kinds.tiles.read(land.bounds), land.kinds())
    solid = collision.tiles.read(land.bounds) != 0
    assert np.array_equal(solid, solid_cells(land, land.bounds))
    assert (solid[11, 20], solid[12, 20], solid[2, 3]) == (True, False, True)
    for kind in land.content.kinds:
        known = {
            each.name: each.value for each in baked.content.tilesets[0].tiles[kind.number - 1].properties
        }
        own = {each.name: each.value for each in kind.properties}
        assert known == {"kind": kind.name, "cost": kind.cost, "solid": kind.solid, **own}


def test_the_shapes_of_the_terrains_tiles_cover_exactly_the_solid_kinds():
    land, baked = busy_village(), baked_village()
    covered = np.zeros(np.multiply(baked.size[::-1], 2), np.bool_)
    for (y, x), gid in np.ndenumerate(layer_for(baked, marks.TERRAIN).tiles.read(baked.frame.bounds)):
        for box in baked.content.tilesets[0].tiles[gid - 1].extra.get("objectgroup", {}).get("objects", ()):
            left, top = 2 * x + box["x"] // 8, 2 * y + box["y"] // 8
            covered[top : top + box["height"] // 8, left : left + box["width"] // 8] = True
    solid = land.content.kinds.solid[land.kinds()]
    assert np.array_equal(covered[1:-1, 1:-1], solid.repeat(2, axis=0).repeat(2, axis=1))


def test_the_users_ids_and_names_stay_and_ours_give_way():
    own, plain = busy_village().content, baked_village().content
    assert all(plain.layer(layer.id).name == layer.name for layer in own.stack)
    assert layer_for(baked_village(), marks.COLLISION).name == "Collision 2"
    ids = [item.id for layer in plain.layers_of(ObjectLayer) for item in layer.objects]
    assert len(set(ids)) == len(ids)
    owners = [item.properties[0].value for item in layer_for(baked_village(), marks.OBSTACLES).objects]
    assert owners == [2, 5, 6, 7, 10]


@pytest.mark.parametrize("count", [5, 7])
def test_a_brush_of_up_to_seven_kinds_has_every_meeting(count):
    kinds = list(range(1, count + 1))
    assert brush_corners(kinds, [], 128) == [*product(kinds, repeat=4)]


def test_a_brush_of_many_kinds_can_paint_any_kind_on_the_natural_ones_and_nearly_all_others():
    land = finish(GENERATORS["island"].make(2, size=(30, 20)))
    table = land.content.kinds
    for row, name in enumerate(("road", "bridge", "farmland", "wall", "paving"), 8):
        table, kind = table.with_built_in(name)
        land.paint[row, 12:17] = kind.number
    baked = finish(bake(replace(land, content=replace(land.content, kinds=table)), 4, decorations=False))
    ids = baked.content.tilesets[0].wang_sets[0].tiles
    known = {id[1::2] for id in ids.values()}
    assert len(known) < len(table) ** 4 * 0.6
    tiles = [ids[gid - 1][1::2] for gid in baked.content.stack[0].tiles.read(baked.frame.bounds).flat]
    served = [
        all((*corners[:at], kind, *corners[at + 1 :]) in known for at in range(4) for kind in table.names)
        for corners in tiles
    ]
    assert all(each for each, corners in zip(served, tiles, strict=True) if max(corners) in NATURAL)
    assert np.mean(served) > 0.95


def test_a_brush_of_all_kinds_stays_within_its_limit():
    corners = brush_corners(list(range(1, 65)), [frozenset((60, 61, 1))], 16)
    assert len(corners) <= MOST_BRUSH_TILES
    assert set(corners) >= {*product((60, 61, 1), repeat=4), *product((64, WATER), repeat=4)}
