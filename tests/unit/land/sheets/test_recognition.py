import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.land.kinds.art import PATTERNS
from earthworks.land.sheets.grid import Grid
from earthworks.land.sheets.layouts import LAYOUTS, PATCH, TEXTURE
from earthworks.land.sheets.recognition import recognise, with_block
from tests.helpers import sheets
from tests.helpers.sheets import BLUE, BROWN, GREEN, NAMED, block, padded, pasted, photo, props, spaced

BLOB, DUAL = NAMED["Blob, 12×4"], NAMED["Dual grid, 4×4"]


def read(sheet, grid=None):
    return finish(recognise(sheet, grid))


@pytest.mark.parametrize(
    "layout", [each for each in LAYOUTS if each.name.startswith("Blob")], ids=lambda x: x.name
)
def test_a_blob_layout_has_each_pattern_once(layout):
    assert sorted(layout.patterns.values()) == list(PATTERNS["blob"])


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
@pytest.mark.parametrize(
    ("size", "lower", "painted"), [(16, None, False), (20, GREEN, False), (32, BLUE, True)]
)
def test_every_layout_is_found_among_props(layout, size, lower, painted):
    around = props(layout.size[0] + 8, layout.size[1] + 6, size, seed=size)
    reading = read(pasted(around, block(layout, size, BROWN, lower, painted=painted), 5 * size, 2 * size))
    assert reading.grid == Grid(size, size)
    (found,) = reading.blocks
    assert found.patterns.items() >= layout.at(5, 2).patterns.items()


@pytest.mark.parametrize(
    "layout", [BLOB, DUAL, NAMED["3×3 and inner corners"]], ids=lambda layout: layout.name
)
@pytest.mark.parametrize(
    ("change", "grid"),
    [
        (lambda sheet: spaced(sheet, 16, 0, 1), Grid(16, 16, 0, 0, 1)),
        (lambda sheet: spaced(sheet, 16, 3, 2), Grid(16, 16, 3, 3, 2)),
        (lambda sheet: spaced(sheet, 16, 1, 2, extruded=True), Grid(16, 16, 1, 1, 2)),
        (lambda sheet: padded(sheet, 5, 11, 9, 3), Grid(16, 16, 5, 11)),
        (lambda sheet: sheet.repeat(3, axis=0).repeat(3, axis=1), Grid(48, 48)),
    ],
)
def test_the_grid_is_found_and_the_tileset_has_the_same_tiles(layout, change, grid):
    reading = read(change(block(layout, 16, BROWN, GREEN)))
    assert (reading.grid, len(reading.blocks)) == (grid, 1)
    tileset = grid.tileset("", reading.sheet)
    assert tileset.grid == grid.tiles_in(reading.sheet)
    assert np.array_equal(
        tileset.sheet[tileset.rect_of(tileset.grid[0] + 1).slices], grid.tile(reading.sheet, (1, 1))
    )


@pytest.mark.parametrize("name", ["Blob, 12×4", "Blob, 7×7", "Dual grid, 4×4", "Sides, 4×4"])
def test_a_complete_set_is_read_in_any_order(name):
    layout = sheets.shuffled(NAMED[name], seed=5)
    (found,) = read(block(layout, 16, inset=0.25)).blocks
    assert found.patterns == layout.patterns


def test_inner_corners_and_variants_are_taken_from_nearby():
    whole = block(NAMED["3×3 and inner corners"], 16, BROWN, GREEN)
    sheet = pasted(padded(whole[:, :48], 0, 32, 16, 0), whole[:32, 48:], 16, 0)
    sheet = pasted(pasted(sheet, sheets.texture(BROWN, 16, 9), 48, 48), sheets.texture(GREEN, 16, 2), 48, 64)
    (found,) = read(sheet).blocks
    assert len(set(found.patterns.values())) == 13
    assert (found.patterns[1, 0], found.patterns[3, 3], list(found.lower)) == (247, 255, [(3, 4)])


@pytest.mark.parametrize("seed", range(4))
def test_props_and_photos_have_no_blocks(seed):
    assert not read(props(20, 16, 16 << seed % 2, seed)).blocks
    assert not read(photo(220 + seed * 16, 220, seed)).blocks


def test_one_tile_is_a_texture_and_is_not_clearly_a_sheet():
    reading = read(sheets.texture(GREEN, 48, painted=True))
    assert (reading.grid, reading.blocks[0].layout, reading.is_clear) == (Grid(48, 48), TEXTURE, False)


@pytest.mark.parametrize("shape", [(4, 4), (5, 300), (300, 7), (9, 9), (70, 70)])
@pytest.mark.parametrize("colour", [0, 0xFF336699])
def test_a_blank_picture_has_no_layout(shape, colour):
    assert all(each.layout is TEXTURE for each in read(np.full(shape, colour, np.uint32)).blocks)


def test_a_sheet_that_is_too_large_is_refused():
    with pytest.raises(UserError, match="8192 a side"):
        read(np.zeros((8, 8193), np.uint32))


def test_tiles_that_are_not_square_are_read_with_a_given_grid():
    (found,) = read(block(BLOB).repeat(2, axis=1), Grid(32, 16)).blocks
    assert found.patterns == BLOB.patterns


def test_an_outline_replaces_the_blocks_under_it_and_must_fit():
    reading = with_block(read(block(BLOB)), PATCH, 1, 0)
    assert [each.rect for each in reading.blocks] == [Rect(1, 0, 4, 3)]
    with pytest.raises(UserError, match="larger than the sheet"):
        with_block(reading, NAMED["Blob, 7×7"], 0, 0)
