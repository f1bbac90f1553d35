import hashlib
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from earthworks.core.colour import channels, pack
from earthworks.core.raster import extent
from earthworks.core.rect import Rect
from earthworks.land.kinds.natural import GRASS, NATURAL, SAND, SNOW, WATER
from earthworks.land.kinds.table import CLASSIC
from earthworks.land.render2d import Picture, overview
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.decorations import CELL, HABITATS
from earthworks.land.render2d.palette import palette_of
from earthworks.land.render2d.samples import kind_sample, theme_sample
from earthworks.land.render2d.tiles import draw_tiles
from earthworks.land.styling import COLOURS, styled
from earthworks.land.themes import THEMES, LandStyle
from tests.helpers.tiles_harness import make, painted, picture

CORNERS = np.array(list(product(NATURAL, repeat=4)), np.uint8)


def jumble(size=(14, 11)):
    return painted(np.random.default_rng(4).integers(1, 6, size[::-1]))


def tiles_of(corners, side):
    variants = np.arange(len(corners), dtype=np.intp) % len(VARIANTS)
    return draw_tiles(corners, variants, side, palette_of(CLASSIC, LandStyle()), range(5))


def test_all_625_tiles_differ_and_show_each_corners_own_kind_at_that_corner():
    tiles = tiles_of(CORNERS, 24)
    assert len({tile.tobytes() for tile in tiles}) == 625
    shown = tiles[:, [0, 0, -1, -1], [0, -1, 0, -1]]
    assert np.array_equal(shown, pack(np.array(LandStyle().colours))[CORNERS - 1])


@pytest.mark.parametrize(("first", "last"), [((0, 1), (2, 3)), ((0, 2), (1, 3))])
def test_tiles_that_may_meet_match_along_their_sides(first, last):
    """No more than neighbouring lines inside a tile do."""
    tiles = channels(tiles_of(CORNERS, 40)).astype(np.int16)
    tiles = tiles if first == (0, 1) else tiles.swapaxes(1, 2)
    usual = np.abs(tiles[:, 1] - tiles[:, 0]).mean(axis=(1, 2)).max()
    for pair in product(NATURAL, repeat=2):
        ends = tiles[(CORNERS[:, last] == pair).all(axis=1), -1]
        starts = tiles[(CORNERS[:, first] == pair).all(axis=1), 0]
        assert np.abs(ends[:, None] - starts).mean(axis=(2, 3)).max() <= usual * 1.5, pair


@pytest.mark.parametrize("pair", list(permutations(NATURAL, 2)))
def test_where_two_kinds_cross_water_or_else_the_higher_one_joins_up(pair):
    one, other = pair
    corners = np.array([[one, other, other, one]] * len(VARIANTS), np.uint8)
    centres = channels(tiles_of(corners, 32))[:, 16, 16, :3].astype(int)
    lower, higher = sorted(pair, key=lambda kind: (kind == WATER, CLASSIC.ranks[kind]))
    assert not (centres == LandStyle().colour(lower)).all(axis=1).any()
    if higher != WATER:
        assert (centres == LandStyle().colour(higher)).all(axis=1).any()


@pytest.mark.parametrize("kind", NATURAL)
@pytest.mark.parametrize("tile", [1, 3, 8, 33])
def test_equal_kinds_join_with_no_seam(kind, tile):
    pixels = picture(painted(np.full((4, 5), kind)), tile, decorated=False)
    assert pixels.shape == (4 * tile, 5 * tile)
    assert (pixels == pack(LandStyle().colour(kind))).all()


@pytest.mark.parametrize("coast", [SAND, GRASS])
def test_a_coast_has_foam_and_then_shallows(coast):
    column = channels(picture(painted([[coast] * 2, [WATER] * 2]), 64, decorated=False))[:, 32, :3].astype(
        int
    )
    foam = np.flatnonzero(column.min(axis=1) > 225)
    assert len(foam) >= 2
    assert column[foam[0] + 16].sum() > sum(LandStyle().colour(WATER)) + 20


def test_a_higher_kind_casts_a_shadow_southwards():
    pixels = channels(picture(painted("22 55 22"), 64, decorated=False))[..., :3].astype(int)
    darkened = (pixels < LandStyle().colour(SAND)).all(axis=2) & (pixels[..., 0] > pixels[..., 2] + 20)
    assert darkened[96:].sum() > 3 * darkened[:96].sum() > -1
    assert darkened[96:].any(axis=0).all()


@pytest.mark.parametrize("tile", [1, 2, 4, 7, 16, 64])
def test_the_picture_is_the_same_however_it_is_cut_up(tile):
    land = make("island", (18, 12))
    whole, area = picture(land, tile), land.bounds.scaled(tile)
    for piece in area.chunks(5 * tile + 3):
        piece &= area
        assert np.array_equal(Picture(land).paint(piece, tile), whole[piece.slices])


@pytest.mark.parametrize("tile", [4, 16, 64])
def test_an_edit_changes_only_the_cells_beside_it(tile):
    land = styled(jumble(), {"decorations": 100})
    for kind in NATURAL:
        before, land.paint[5, 6] = picture(land, tile), kind
        changed = Rect.of(picture(land, tile) != before)
        assert changed & Picture(land).affected(Rect(6, 5, 7, 6)).scaled(tile) == changed


def test_density_only_adds_decorations_and_a_new_seed_moves_them():
    land = painted(np.full((20, 20), GRASS))
    bare, few, many = (picture(styled(land, {"decorations": density})) for density in (0, 20, 80))
    assert (bare == bare[0, 0]).all()
    assert 0 < (few != bare).sum() < (many != bare).sum() / 2
    assert (many != bare)[few != bare].all()
    assert not np.array_equal(picture(styled(land, {"decorations": 20, "decoration-seed": 2})), few)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("habitat", HABITATS)
def test_each_habitat_has_five_decorations_that_stay_beside_their_cell(habitat, theme):
    drawings = [each.draw(LandStyle(theme, THEMES[theme].colours)) for each in HABITATS[habitat].decorations]
    assert len(set(map(repr, drawings))) >= 5
    for drawing in drawings:
        assert extent(drawing) & Rect.around(0, 0, CELL * 1.25) == extent(drawing)


def test_every_theme_and_every_colour_shows():
    land = jumble()
    changes = [*({"theme": theme} for theme in THEMES), *({p.name: "#ff00ff"} for p in COLOURS.values())]
    assert len({picture(styled(land, change)).tobytes() for change in changes}) == len(changes)
    assert len({theme_sample(theme, 12).tobytes() for theme in THEMES}) == len(THEMES)
    assert all(
        kind_sample(CLASSIC[kind], LandStyle(), 40)[0, 0] == pack(LandStyle().colour(kind))
        for kind in NATURAL
    )


def test_shading_shows_depths_and_hills_but_not_under_paint():
    land = make("island")
    assert len(np.unique(picture(land, 1))) > 20
    assert len(np.unique(picture(replace(land, style=LandStyle(shading=False)), 1))) <= 5
    land.paint[:] = SNOW
    assert len(np.unique(picture(land, 1))) == 1


@pytest.mark.parametrize("size", [(2, 2), (90, 3), (3, 301)])
def test_an_overview_fits_its_room(size):
    assert 20 < max(overview(make(size=size), 64).shape) <= 64


def test_the_page_and_the_command_draw_the_same_pixels():
    """This runs natively and in the browser's Python. A change to the art changes the hash."""
    digest = hashlib.sha256(b"".join(picture(jumble(), tile).tobytes() for tile in (3, 16, 50)))
    assert digest.hexdigest()[:16] == "556da75d1c2ced98"
