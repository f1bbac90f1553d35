import numpy as np
import pytest

from earthworks.core.components import connected_component
from earthworks.core.work import finish
from earthworks.land.art_tiles import plain_tile
from earthworks.land.content import Content
from earthworks.land.kinds.art import PATTERNS
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.sheets.adding import with_offers, with_sheet_art
from earthworks.land.sheets.cutting import cut_terrain
from earthworks.land.sheets.grid import Grid
from earthworks.land.sheets.layouts import LAYOUTS, PATCH
from earthworks.land.sheets.making import terrain_of_block
from earthworks.land.sheets.offers import NEW_KIND, offers_of_sheet, offers_of_tileset, offers_of_world
from earthworks.land.sheets.recognition import recognise
from earthworks.land.sheets.terrain import PatternPicture
from earthworks.land.tilesets import Tile, Tileset, WangSet, pixels_of
from tests.helpers.sheets import BLUE, BROWN, GREEN, NAMED, block, texture

GRID, DUAL, BLOB = Grid(16, 16), NAMED["Dual grid, 4×4"], NAMED["Blob, 12×4"]


def cells(*rows):
    return np.pad(np.array([[cell == "#" for cell in row] for row in rows], np.bool_), 2)


def terrain(layout, **how):
    return terrain_of_block(block(layout, **how), GRID, layout.at(0, 0))


def accepted(content, sheet):
    reading = finish(recognise(sheet))
    offers = finish(offers_of_sheet(reading, content.kinds))
    return with_offers(content, reading.grid.tileset("sheet", reading.sheet), offers)[0]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
def test_every_layout_gives_complete_art_with_the_lower_terrain_cleared(layout):
    over, clear = terrain(layout, colour=BROWN, lower=BLUE), terrain(layout, colour=BROWN)
    assert tuple(sorted(over.pieces)) == PATTERNS[over.match]
    shape = cells("###.#", "#.###", "####.")
    differing = over._replace(lower=None).painted(shape) != clear.painted(shape)
    assert differing.mean() < 0.02
    assert np.abs(np.subtract(over.lower.colour, BLUE)).max() < 8


@pytest.mark.parametrize("name", ["Five minitiles", "RPG Maker, 2×3", "3×3 and inner corners"])
def test_tiles_composed_from_quarters_are_those_that_an_artist_would_draw(name):
    composed, drawn = terrain(NAMED[name]), terrain(BLOB)
    for pattern in PATTERNS["blob"]:
        assert np.array_equal(composed.pieces[pattern][0].pixels, drawn.pieces[pattern][0].pixels)


@pytest.mark.parametrize(("inset", "match"), [(0.08, "blob"), (0.48, "corners")])
def test_a_painted_cell_covers_about_one_cell(inset, match):
    made = terrain(PATCH, inset=inset)
    assert made.match == match
    assert 0.7 < np.count_nonzero(made.painted(cells("##", "##"))) / (4 * 16 * 16) < 1.3


@pytest.mark.parametrize("size", [8, 16, 32])
def test_edges_cut_from_pixel_art_keep_its_colours_and_join_on_a_diagonal(size):
    tile = texture(GREEN, size)
    picture = cut_terrain([PatternPicture(tile)]).painted(cells("###..", "###..", "###..", "...#.", "....#"))
    assert set(picture.ravel().tolist()) == {0, *tile.ravel().tolist()}
    assert np.array_equal(picture[2 * size : 3 * size, 2 * size : 3 * size], tile)
    assert connected_component(picture != 0, 2 * size, 2 * size)[size * 11 // 2, size * 11 // 2]


def test_cut_tiles_that_can_meet_have_the_same_edge():
    pieces = cut_terrain([PatternPicture(texture(GREEN, 64, painted=True))]).pieces
    for left in PATTERNS["corners"]:
        for right in (each for each in PATTERNS["corners"] if each & 5 == left >> 1 & 5):
            ends = pieces[left][0].pixels[:, -1] >> 31, pieces[right][-1].pixels[:, 0] >> 31
            assert np.count_nonzero(ends[0] != ends[1]) <= 4


def test_water_over_grass_dresses_both_natural_kinds_and_ranks_water_above():
    content = accepted(Content(), block(BLOB, colour=BLUE, lower=GREEN))
    kinds = content.kinds
    assert [kind.number for kind in kinds if kind.art] == [GRASS, WATER]
    assert kinds.ranks[WATER] > kinds.ranks[GRASS]
    assert np.array_equal(plain_tile(content.tilesets, kinds[WATER].art), texture(BLUE, 16, 1))
    assert [each.derived for each in content.tilesets] == [False, True, True]


def test_a_second_sheet_makes_new_kinds_and_the_same_sheet_is_stored_once():
    sheet = block(DUAL, colour=BLUE, inset=0.48)
    content = accepted(accepted(Content(), sheet), sheet)
    assert content.kinds.named("water 2").wet
    assert content.kinds.named("water 2").solid
    assert len(content.tilesets) == 1


def test_another_world_takes_the_art_and_drops_what_that_replaces():
    source = accepted(accepted(Content(), block(BLOB)), block(PATCH, colour=BROWN))
    own = accepted(Content(), texture(GREEN, 16, 4))
    offers = finish(offers_of_world(source, own.kinds))
    assert [offer.target for offer in offers] == [GRASS, NEW_KIND]
    taken = with_offers(own, None, offers)[0]
    assert sum(each.derived for each in taken.tilesets) == 2
    for name in ("grass", "dirt"):
        for pattern, (choice,) in source.kinds.named(name).art.choices.items():
            copy = taken.kinds.named(name).art.choices[pattern][0]
            assert np.array_equal(pixels_of(taken.tilesets, copy.gid), pixels_of(source.tilesets, choice.gid))


def test_one_tile_gives_art_and_a_large_texture_is_scaled_down():
    content, art = finish(with_sheet_art(Content(), texture(GREEN, 256, painted=True), "moss"))
    assert (art.match, content.tile_size) == ("corners", (128, 128))


@pytest.mark.parametrize(
    ("type", "name", "used", "match"),
    [
        ("corner", "Dual grid, 4×4", 0xAA, "corners"),
        ("edge", "Sides, 4×4", 0x55, "blob"),
        ("mixed", "Blob, 12×4", 0xFF, "blob"),
    ],
)
def test_a_wang_colour_gives_art_with_its_probabilities(type, name, used, match):
    layout = NAMED[name]
    sheet, columns = block(layout, colour=BROWN, inset=0.48 if type == "corner" else 0.2), layout.size[0]
    ids = {
        y * columns + x: tuple((bits & used) >> n & 1 for n in range(8))
        for (x, y), bits in layout.patterns.items()
    }
    full, variant = max(ids, key=lambda tile: sum(ids[tile])), columns * layout.size[1]
    wang_set = WangSet("Paths", type, ({"name": "Mud"},), ids | {variant: ids[full]})
    sheet = np.concatenate([sheet, np.tile(texture(BROWN, 16, 8), (1, columns))])
    tileset = Tileset("t", 1, sheet, (16, 16), tiles={variant: Tile(0.25)}, wang_sets=(wang_set,))
    offers = finish(offers_of_tileset(tileset, Content().kinds))
    content, (number,) = with_offers(Content(), tileset, offers)
    art = content.kinds[number].art
    assert (art.match, tuple(sorted(art.choices))) == (match, PATTERNS[match])
    assert art.choices[max(art.choices)] == ((full + 1, 1), (variant + 1, 0.25))
    assert content.kinds[number].name == "Mud"
