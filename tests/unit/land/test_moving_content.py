from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.polygons import box_round
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.land.edit.crop_rotate import crop, flip, rotate
from earthworks.land.edit.moving_content import cut_off
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.stack.layers import ImageLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.outlines import corners
from earthworks.land.stack.tile_grid import TileGrid
from tests.helpers.tiles_harness import picture
from tests.helpers.villages import OBJECTS, TILES, village


@pytest.fixture
def land():
    land = village()
    cleared = TileGrid().written(Rect(35, 3, 36, 4), np.ones((1, 1), np.uint32))
    content = land.content.with_layer(ImageLayer(3, "Sign", gid=12, offset=(30, 20)))
    return replace(land, content=replace(content, cleared=cleared))


def cleared(land):
    return land.content.cleared.read(land.bounds)


def objects(land):
    return land.content.layer(OBJECTS).objects


@pytest.mark.parametrize(
    ("change", "turn"),
    [
        (lambda land: flip(land, 0), np.flipud),
        (lambda land: flip(land, 1), np.fliplr),
        (rotate, lambda a: np.rot90(a, -1)),
    ],
)
def test_tiles_images_and_tile_objects_turn_as_their_picture_does(land, change, turn):
    tiles = ObjectList(
        [MapObject(1, "tile", 8, 8, 1, 1, gid=14), MapObject(2, "tile", 12, 8, 2, 1, gid=8, rotation=90)]
    )
    content = land.content.with_layer(replace(land.content.layer(OBJECTS), objects=tiles))
    land = replace(land, content=replace(content, shows_kinds=False))
    assert np.array_equal(picture(change(land), 16), turn(picture(land, 16)))
    assert np.array_equal(cleared(change(land)), turn(cleared(land)))


def test_shapes_cover_the_same_ground_after_a_turn_or_a_flip(land):
    spawn, shop, field, _ = objects(rotate(land))
    assert (spawn[2:4], shop[2:6], shop.rotation) == ((11.5, 10.5), (18, 25, 2, 3), 0)
    assert (field[2:4], field.points) == ((9, 30), ((0, 0), (-1, 4), (-3, 1)))
    assert objects(flip(land, 1)).get(2)[2:6] == (12, 4, 3, 2)
    assert objects(rotate(rotate(rotate(rotate(land))))).items == objects(land).items


def test_cropping_removes_what_it_counted_and_extending_loses_nothing(land):
    frame = Rect(3, 0, 26, 24)
    cropped = finish(crop(land, frame))
    assert cut_off(land, frame) == (1, 1)
    assert [(item.id, item.x) for item in objects(cropped)] == [(1, 7.5), (2, 22), (4, 5)]
    assert np.count_nonzero(cropped.content.layer(TILES).tiles.read(Rect(-9, 0, 50, 24))) == 2
    extended = finish(crop(land, Rect(-37, -5, 50, 30)))
    back = finish(crop(extended, land.bounds.moved(37, 5)))
    assert (objects(back).items, back.content.layer(3).offset) == (objects(land).items, (30, 20))
    assert np.array_equal(picture(back), picture(land))


def test_resampling_repeats_tiles_and_stretches_shapes(land):
    large = finish(resample_land(land, (80, 72)))
    old, new = (each.content.layer(TILES).tiles.read(each.bounds) for each in (land, large))
    assert np.array_equal(new, old.repeat(3, axis=0).repeat(2, axis=1))
    assert (objects(large).get(2)[2:6], cleared(large).sum()) == ((50, 12, 6, 6), 6)
    assert len(objects(finish(resample_land(land, (2, 2))))) == 4


@pytest.mark.parametrize("alignment", ["center", "topleft", "bottomright"])
def test_a_tile_object_is_flipped_and_cropped_by_its_tilesets_alignment(land, alignment):
    tileset = replace(land.content.tilesets[0], extra={"objectalignment": alignment})
    item = MapObject(1, "tile", 6, 5, 4, 2, gid=tileset.first)
    layer = replace(land.content.layer(OBJECTS), objects=ObjectList([item]))
    land = replace(land, content=replace(land.content, tilesets=(tileset,)).with_layer(layer))
    left, top, right, bottom = box_round(corners(item, [tileset]))
    width, height = land.size
    across, down = (box_round(corners(objects(flip(land, axis)).get(1), [tileset])) for axis in (1, 0))
    assert across == (width - right, top, width - left, bottom)
    assert down == (left, height - bottom, right, height - top)
    assert cut_off(land, land.bounds._replace(right=int(left) + 1))[1] == 0
    assert cut_off(land, land.bounds._replace(left=int(right) + 1))[1] == 1
