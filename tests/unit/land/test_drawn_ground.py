import hashlib
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from earthworks.core.colour import OPAQUE, channels, lay_over, pack
from earthworks.core.rect import Rect
from earthworks.land.content import Content
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import MOST_KINDS, Kind
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.render2d import Picture, directions
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.decorations import CELL, HABITATS, NAMED
from earthworks.land.render2d.ground import DrawnGround
from earthworks.land.render2d.looks import LOOKS
from earthworks.land.render2d.samples import kind_sample
from earthworks.land.render2d.scatter import DECORATIONS, scattered_in
from earthworks.land.render2d.tile_variants import corner_kinds, keys_of, variants_of
from earthworks.land.themes import THEMES, LandStyle
from tests.helpers.villages import meadow


def every_built_in():
    table = CLASSIC
    for name in BUILT_IN:
        table = table.with_built_in(name)[0]
    return table


TABLE = every_built_in()
NUMBER = {kind.name: kind.number for kind in TABLE}
REVERSED = KindTable(TABLE.ranked[::-1])


def land_of(paint, table=TABLE):
    land = replace(meadow(*np.shape(paint)[::-1]), content=Content(table))
    land.paint[:] = paint
    return land


def jumble(table=TABLE, size=(12, 9)):
    return land_of(np.random.default_rng(7).integers(1, len(table) + 1, size[::-1]), table)


def ground(land, tile, ranks=None):
    return DrawnGround(land).paint(land.bounds.scaled(tile), tile, ranks)


def differences(one, other):
    return np.abs(channels(one).astype(np.int16) - channels(other)).max(axis=-1)


def crossing(step_x, step_y, width=1):
    """Make a lake with a bridge through its middle."""
    y, x = np.mgrid[-8:9, -8:9]
    aside = x * step_y - y * step_x
    return land_of(np.where((aside >= 0) & (aside < width), NUMBER["bridge"], WATER))


def test_every_built_in_kind_has_a_look_a_habitat_that_exists_and_a_colour_in_each_theme():
    for kind in BUILT_IN.values():
        assert kind.look in LOOKS
        assert not kind.decorations or kind.decorations in HABITATS
        assert kind.number or all(kind.look in theme.looks for theme in THEMES.values())


def test_64_kinds_in_any_order_each_show_their_own_colour():
    table = CLASSIC
    while len(table) < MOST_KINDS:
        table = table.added(Kind(0, f"kind {len(table)}", "no such look", (len(table) * 4, 90, 200)))[0]
    table = KindTable(tuple(table.ranked[rank] for rank in np.random.default_rng(1).permutation(MOST_KINDS)))
    land = land_of(np.arange(1, 65).reshape(8, 8), table)
    middles = ground(land, 16)[8::16, 8::16]
    assert np.array_equal(middles.ravel(), pack(np.array([land.colour(number) for number in range(1, 65)])))


@pytest.mark.parametrize("table", [TABLE, REVERSED])
def test_a_picture_is_made_of_the_tiles_of_its_keys(table):
    land, tiles = jumble(table), Rect(0, 0, 13, 10)
    drawn = DrawnGround(land)
    keys = drawn.canonical(drawn.keys(tiles))
    whole = drawn.tiles(keys, 16).transpose(0, 2, 1, 3).reshape(160, 208)
    assert np.array_equal(whole[8:-8, 8:-8], ground(land, 16))
    assert (whole >= OPAQUE).all()
    assert np.array_equal(corner_kinds(keys)[:-1, :-1, 3], land.paint)


@pytest.mark.parametrize("table", [TABLE, REVERSED])
@pytest.mark.parametrize("split", [1, 4, 7, 12])
def test_spans_of_ranks_add_up_to_the_whole(table, split):
    land = jumble(table)
    pixels, upper = ground(land, 16, range(split)), ground(land, 16, range(split, len(table)))
    is_lower = table.ranks[land.paint] <= split
    assert (pixels[8::16, 8::16][is_lower] >= OPAQUE).all()
    assert (upper[8::16, 8::16][is_lower] < OPAQUE).all()
    lay_over(pixels, upper)
    assert (pixels >> 24 >= 250).all()
    assert (differences(pixels, ground(land, 16)) > 24).mean() < 0.02


@pytest.mark.parametrize("table", [TABLE, REVERSED])
def test_no_two_kinds_leave_a_seam_between_tiles(table):
    """The lines on each side of a seam differ no more than those beside them do."""
    drawn, side = DrawnGround(jumble(table)), 24
    for pair in combinations(sorted(set(NUMBER.values()) - {NUMBER["bridge"]}), 2):
        corners = np.array(list(product(pair, repeat=4)), np.uint8)
        tiles = channels(drawn.tiles(keys_of(corners, np.arange(16, dtype=np.intp) % 4), side)).astype(
            np.int16
        )
        for lines, first, last in ((tiles, (0, 1), (2, 3)), (tiles.swapaxes(1, 2), (0, 2), (1, 3))):
            meet = (corners[:, None, last] == corners[:, first]).all(axis=2)
            jumps = np.abs(lines[:, None, -1] - lines[:, 0]).mean(axis=(2, 3))[meet]
            assert jumps.max() <= np.abs(lines[:, 1:] - lines[:, :-1]).mean(axis=(2, 3)).max(), pair


@pytest.mark.parametrize("table", [TABLE, REVERSED])
@pytest.mark.parametrize("name", ["water", "lava", "road", "paving", "wall"])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_line_one_cell_wide_is_unbroken_on_a_diagonal(table, name, mirrored):
    paint = np.where(np.eye(12, dtype=np.bool_), NUMBER[name], GRASS)
    land = land_of(paint[:, ::-1] if mirrored else paint, table)
    pixels = ground(land, 32)
    # Recolouring the grass shows where it is.
    red = replace(land, style=LandStyle(colours=((255, 0, 0), *land.style.colours[1:])))
    grassy = differences(pixels, ground(red, 32)) > 0
    grassy = grassy[:, ::-1] if mirrored else grassy
    assert not any(np.diagonal(grassy, offset).any() for offset in range(-3, 4))


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize(
    ("step", "direction"),
    [
        ((1, 0), directions.EAST),
        ((0, 1), directions.SOUTH),
        ((1, 1), directions.SOUTH_EAST),
        ((-1, 1), directions.SOUTH_WEST),
    ],
)
def test_a_bridge_runs_one_way_from_side_to_side(step, direction, width):
    keys = DrawnGround(crossing(*step, width)).keys(Rect(0, 0, 18, 18))
    on_bridge = (corner_kinds(keys) == NUMBER["bridge"]).any(axis=-1)
    assert set(variants_of(keys)[on_bridge].tolist()) == {direction}


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("river_width", [1, 2, 4])
@pytest.mark.parametrize(
    ("step", "direction"),
    [
        ((1, 0), directions.EAST),
        ((0, 1), directions.SOUTH),
        ((1, 1), directions.SOUTH_EAST),
        ((-1, 1), directions.SOUTH_WEST),
    ],
)
def test_a_bridge_follows_its_road_however_the_river_slants(step, direction, river_width, width):
    y, x = np.mgrid[-12:13, -12:13]

    def band(step_x, step_y, width):
        aside = x * step_y - y * step_x
        return (aside >= 0) & (aside < width * max(abs(step_x), abs(step_y)))

    for flow in {(1, 0), (0, 1), (1, 1), (-1, 1), (1, 2), (-2, 1)} - {step}:
        road, river = band(*step, width), band(*flow, river_width)
        paint = np.where(
            river, np.where(road, NUMBER["bridge"], WATER), np.where(road, NUMBER["road"], GRASS)
        )
        keys = DrawnGround(land_of(paint)).keys(Rect(1, 1, 25, 25))
        on_bridge = (corner_kinds(keys) == NUMBER["bridge"]).any(axis=-1)
        assert set(variants_of(keys)[on_bridge].tolist()) <= {direction}, flow
        assert on_bridge.any() == (road & river).any()


@pytest.mark.parametrize("river_width", [1, 2, 5])
def test_a_bridge_between_two_quays_crosses_the_river(river_width):
    paint = np.full((12, 12), NUMBER["paving"])
    paint[3 : 3 + river_width] = WATER
    paint[3 : 3 + river_width, 5:7] = NUMBER["bridge"]
    keys = DrawnGround(land_of(paint)).keys(Rect(0, 0, 13, 13))
    on_bridge = (corner_kinds(keys) == NUMBER["bridge"]).any(axis=-1)
    assert set(variants_of(keys)[on_bridge].tolist()) == {directions.SOUTH}


def test_a_bridge_has_planks_across_it_and_a_shadow_but_no_foam():
    pixels = channels(ground(crossing(1, 0), 48))[..., :3].astype(np.int16)
    water = np.array(LandStyle().colour(WATER), np.int16)
    along, across = pixels[8 * 48 + 18, 240:480, 0], pixels[8 * 48 + 10 : 8 * 48 + 26, 240, 0]
    assert np.ptp(along) > 20 > np.ptp(across)
    assert (pixels[9 * 48 + 11] < water).all()
    assert (pixels[7 * 48 + 30] == water).all()


def test_another_editors_brush_gets_each_variant_that_differs_and_a_bridge_in_its_direction():
    drawn, bridge = DrawnGround(jumble()), NUMBER["bridge"]
    assert len(drawn.brush_keys((GRASS,) * 4)) == 1
    assert len(drawn.brush_keys((NUMBER["paving"],) * 4)) == len(VARIANTS)
    (key,) = drawn.brush_keys((bridge, WATER, bridge, WATER))
    assert variants_of(key) == directions.SOUTH


def test_an_edit_changes_nothing_outside_the_affected_cells():
    rng = np.random.default_rng(3)
    choices = np.array([WATER, WATER, GRASS, NUMBER["bridge"], NUMBER["road"], NUMBER["lava"]], np.uint8)
    land = replace(land_of(choices[rng.integers(0, 6, (16, 16))]), style=LandStyle(density=100))
    before = Picture(land).paint(land.bounds.scaled(8), 8)
    for x, y, choice in rng.integers(0, 16, (25, 3)).tolist():
        land.paint[y, x] = choices[choice % 6]
        after, affected = Picture(land).paint(land.bounds.scaled(8), 8), Rect(x, y, x + 1, y + 1)
        affected = DrawnGround(land).affected(affected).scaled(8) & land.bounds.scaled(8)
        before[affected.slices] = Picture(land).paint(affected, 8)
        assert np.array_equal(before, after)


@pytest.mark.parametrize("theme", THEMES)
def test_each_look_has_its_own_swatch_which_follows_the_kinds_colour(theme):
    style = LandStyle(theme, THEMES[theme].colours)
    assert len({kind_sample(kind, style, 24).tobytes() for kind in BUILT_IN.values()}) == len(BUILT_IN)
    for look in LOOKS:
        red, blue = (
            kind_sample(Kind(0, "mine", look, colour), style, 24) for colour in ((220, 40, 40), (40, 40, 220))
        )
        assert (red != blue).any(), look


def test_a_name_stands_for_one_decoration():
    for habitat in HABITATS.values():
        for each in habitat.decorations:
            assert repr(each.draw(LandStyle())) == repr(NAMED[each.name].draw(LandStyle())), each.name


def test_a_kind_grows_the_decorations_of_its_habitat_and_a_road_none():
    table, grove = TABLE.added(Kind(0, "grove", decorations="forest"))
    land = land_of(np.full((12, 12), grove.number), table)
    names = {each.name for each in scattered_in(land, land.bounds)}
    assert {"oak"} < names <= {each.name for each in HABITATS["forest"].decorations}
    land.paint[:] = NUMBER["road"]
    assert not scattered_in(land, land.bounds)


def test_a_cell_tells_its_decoration_until_it_is_cleared():
    land = jumble()
    numbers, xs, ys = Picture(land).decorations(land.bounds, CELL)
    x, y = int(xs[0]) // CELL, int(ys[0]) // CELL
    cell = Rect(x, y, x + 1, y + 1)
    [found] = scattered_in(land, cell)
    assert (found.name, round(found.x * CELL), round(found.y * CELL)) == (
        DECORATIONS[numbers[0]].name,
        xs[0],
        ys[0],
    )
    cleared = land.content.cleared.written(cell, np.ones((1, 1), np.uint32))
    land = replace(land, content=replace(land.content, cleared=cleared))
    assert not scattered_in(land, cell)
    assert not scattered_in(land, Rect(-1, 0, 0, 1))
    assert len(scattered_in(land, land.bounds)) == len(numbers) - 1


def test_the_page_and_the_command_draw_every_look_alike():
    """This runs natively and in the browser's Python. A change to the art changes the hash."""
    land = jumble()
    pictures = (Picture(land).paint(land.bounds.scaled(tile), tile) for tile in (5, 32))
    assert (
        hashlib.sha256(b"".join(each.tobytes() for each in pictures)).hexdigest()[:16] == "d6f27650f7012a08"
    )
