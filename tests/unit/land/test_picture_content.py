from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.colour import OPAQUE, channels
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.formats.images import land_picture
from earthworks.land.art_tiles import art_gids
from earthworks.land.edit.content import put_objects, write_tiles
from earthworks.land.kinds.art import PATTERNS, Art, Choice
from earthworks.land.kinds.natural import FOREST, NATURAL, WATER
from earthworks.land.render2d import Picture, overview, thumbnail
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.tilesets import FLIP_X, Frame, Tile, Tileset
from earthworks.views.tiles.playback import TilePlayback
from tests.helpers.layered_maps import COLUMNS, ROWS, layered_map, noise_tileset, random_layer
from tests.helpers.villages import meadow, village

SQUARE = 16, 16
HOUSE = next(iter(PROPS))


def whole(land, cell=SQUARE, **how):
    return Picture(land, **how).paint(Rect(0, 0, land.size[0] * cell[0], land.size[1] * cell[1]), cell)


def in_art(match, size=16):
    """Make a map of random natural kinds, each with art of two flat colours that stops short of its edge."""
    land = meadow(COLUMNS, ROWS)
    land.paint[:] = Rng(3).array(land.paint.size, 1, 6).reshape(ROWS, -1)
    content, half = land.content, size // 2
    for number in NATURAL:
        tiles = np.zeros((2, len(PATTERNS[match]), size, size), np.uint32)
        for index, pattern in enumerate(PATTERNS[match]):
            tile = tiles[0, index]
            if match == "corners":
                for bit in range(4):
                    tile[bit // 2 * half :, bit % 2 * half :][:half, :half] = pattern >> bit & 1
            else:
                top, right, bottom, left = (3 * (not pattern >> bit & 1) for bit in (0, 2, 4, 6))
                tile[top : size - bottom, left : size - right] = 1
        tiles[1], tiles[0] = tiles[0] * (0xFF000100 | number), tiles[0] * (0xFF000000 | number)
        content, tileset = content.with_tileset(Tileset("art", 0, tiles.reshape(-1, size), (size, size)))
        count = len(PATTERNS[match])
        choices = {
            pattern: (Choice(tileset.first + index, 3), Choice(tileset.first + count + index))
            for index, pattern in enumerate(PATTERNS[match])
        }
        kind = content.kinds[number]._replace(art=Art(match, choices), decorations="")
        content = replace(content, kinds=content.kinds.changed(kind))
    return replace(land, content=content)


def crowded():
    """Make a map with a forest, oversized and translucent tiles, and objects of every sort."""
    tilesets = noise_tileset(SQUARE, (0, 120, 255)), noise_tileset((24, 40), (0, 90, 255), offset=(-5, 3))
    objects = [
        MapObject(1, "sprite", 3.3, 4.4, *PROPS[HOUSE].size, sprite=HOUSE),
        MapObject(2, "sprite", 8, 7, *PROPS[HOUSE].size, sprite=HOUSE, gid=FLIP_X, rotation=20),
        *(MapObject(3 + n, "tile", 1.3 * n, 8 - n / 3, 2, 1.5, gid=5, rotation=n * 30) for n in range(8)),
    ]
    stack = (
        random_layer(1, 1, 0.3),
        random_layer(2, 5, 0.1, opacity=0.7, offset=(0.3, -1.2)),
        ObjectLayer(3, "Things", objects=ObjectList(objects), offset=(1, 0)),
        ImageLayer(4, "Fog", gid=6, repeats=(True, False), offset=(0.5, 2), opacity=0.3),
    )
    land = layered_map(SQUARE, tilesets, stack, shows_kinds=True)
    land.paint[2:7] = FOREST
    return land


def changed_cells(before, after):
    return Rect.of(whole(before) != whole(after)).divided(16)


@pytest.mark.parametrize("cell", [(1, 1), (2, 2), (5, 5), SQUARE, (18, 12), (48, 48)])
@pytest.mark.parametrize("make", [crowded, village, lambda: in_art("blob")])
def test_a_picture_is_the_same_however_it_is_cut_up(make, cell):
    land = make()
    picture = whole(land, cell)
    bounds = Rect(0, 0, *picture.shape[::-1])
    for piece in bounds.chunks(bounds.width // 4 + 1):
        assert np.array_equal(Picture(land).paint(piece & bounds, cell), picture[piece.slices])


@pytest.mark.parametrize("size", [16, 18, 24])
@pytest.mark.parametrize("match", ["corners", "blob"])
def test_only_the_art_shows_when_every_kind_has_some(match, size):
    land = in_art(match, size)
    picture = whole(land, (size, size))
    assert set(picture.ravel().tolist()) == {0xFF000000 | odd << 8 | n for n in NATURAL for odd in (0, 1)}
    assert np.array_equal(picture[size // 2 :: size, size // 2 :: size] & 255, land.paint)
    assert np.array_equal(whole(land, (3 * size, 3 * size)), picture.repeat(3, axis=0).repeat(3, axis=1))
    assert np.array_equal(Picture(land).paint_far(land.bounds, 1), land.paint | OPAQUE)


def test_a_kinds_art_runs_on_under_its_higher_neighbours_and_under_a_bridge():
    land = in_art("blob")
    land.paint[:], land.paint[:, 6:] = WATER, FOREST
    kinds, bridge = land.content.kinds.with_built_in("bridge")
    land.paint[2:7, :5] = bridge.number
    land = replace(land, content=replace(land.content, kinds=kinds))
    assert (art_gids(land, kinds[WATER], land.bounds) != 0).all(axis=0).tolist() == [True] * 7 + [False] * 5


def test_painting_a_kind_changes_only_the_affected_cells():
    for match in PATTERNS:
        land = in_art(match)
        for number in NATURAL:
            after = land.copy()
            after.paint[4, 6] = number
            changed = changed_cells(land, after)
            assert not changed or changed & Picture(after).affected(Rect(6, 4, 7, 5)) == changed


def test_an_edit_of_a_layer_changes_only_the_affected_cells():
    land, cell = crowded(), Rect(5, 5, 6, 6)
    moved = land.content.layer(3).objects.get(4)._replace(x=5)
    for change in (
        lambda edit: write_tiles(edit, 1, cell, np.array([[5]], np.uint32)),
        lambda edit: write_tiles(edit, 2, cell, np.array([[6 | 1 << 29]], np.uint32)),
        lambda edit: put_objects(edit, 3, [moved]),
        lambda edit: put_objects(edit, 3, [], [1]),
    ):
        change(edit := Edit(land))
        changed = changed_cells(land, edit.world)
        assert changed
        for old, new in (land, edit.world), (edit.world, land):
            assert changed & Picture(new).affected(edit.extent, old.content) == changed


def test_a_plain_tile_affects_its_own_cell_even_beside_oversized_ones():
    tilesets = noise_tileset(SQUARE), noise_tileset((64, 64))
    land, cell = layered_map(SQUARE, tilesets, [random_layer(1, 1)]), Rect(5, 5, 6, 6)
    write_tiles(edit := Edit(land), 1, cell, np.zeros((1, 1), np.uint32))
    assert Picture(edit.world).affected(cell, land.content) == cell


def test_a_tree_hides_only_the_objects_that_are_farther():
    def seen(y):
        sheet = np.full((16, 16), 0xFFFF00FF, np.uint32)
        item = MapObject(1, "tile", 2, y, 8, y - 2, gid=1)
        stack = [ObjectLayer(1, "Things", objects=ObjectList([item]))]
        land = layered_map(SQUARE, [Tileset("wall", 0, sheet, SQUARE)], stack, shows_kinds=True)
        land.paint[:] = FOREST
        return (whole(land)[4 * 16 + 8 : 5 * 16, 2 * 16 : 10 * 16] == 0xFFFF00FF).mean()

    assert seen(5) < 0.9
    assert seen(8) == 1


def test_a_map_without_kinds_has_its_background_or_none():
    hidden = [Layer(5, "Group", visible=False), random_layer(1, 1, group=5)]
    assert not whole(layered_map(SQUARE, [noise_tileset(SQUARE)], hidden)).any()
    assert (overview(layered_map(SQUARE, [], []), 64) >= OPAQUE).all()
    coloured = whole(layered_map(SQUARE, [], [], backgroundcolor="#102030"))
    assert (channels(coloured) == (16, 32, 48, 255)).all()


def test_an_image_layer_repeats_from_its_offset():
    tileset = noise_tileset((10, 7))
    land = layered_map(SQUARE, [tileset], [ImageLayer(1, "Sky", gid=1, offset=(1, 2), repeats=(True, False))])
    picture, image = whole(land), tileset.sheet[:, :10]
    assert Rect.of(picture != 0) == Rect(0, 32, COLUMNS * 16, 39)
    assert np.array_equal(picture[32:39, 6:26], np.hstack([image, image]))


def test_from_afar_a_tile_is_its_mean_colour():
    tileset = Tileset("stripes", 0, np.tile(np.array([0xFF000000, 0xFF6464C8], np.uint32), (16, 32)), SQUARE)
    land = layered_map(SQUARE, [tileset], [random_layer(1, 1)])
    for stride in 1, 2, 4:
        assert (Picture(land).paint_far(Rect(0, 0, 2, 2), stride) == 0xFF323264).all()


def test_the_png_has_the_size_and_proportions_of_the_art():
    land = layered_map((24, 12), [noise_tileset((24, 12))], [random_layer(1, 1)])
    assert land_picture.defaults(land) == {"tile": 24}
    assert land_picture.bounds_at(land, 24) == Rect(0, 0, COLUMNS * 24, ROWS * 12)
    assert thumbnail(land, 96).shape == (ROWS * 4, COLUMNS * 8)


def test_playback_repaints_the_animated_tiles_in_view_when_a_frame_is_due():
    tileset = noise_tileset(SQUARE, tiles={0: Tile(animation=(Frame(1, 200), Frame(2, 300)))})
    edit = Edit(layered_map(SQUARE, [tileset], [random_layer(1, 1, share=0)]))
    write_tiles(edit, 1, Rect(3, 4, 4, 5), np.array([[1 | FLIP_X]], np.uint32))
    land, playback = edit.world, TilePlayback()
    assert (playback.advance(land, land.bounds, 100), playback.due) == ([], 200)
    assert (playback.advance(land, land.bounds, 210), playback.due) == ([Rect(3, 4, 4, 5)], 500)
    assert np.array_equal(whole(land, milliseconds=210)[64:80, 48:64], tileset.sheet[:, 47:31:-1])
    assert (playback.advance(land, Rect(6, 0, 12, 9), 600), playback.due) == ([], None)
