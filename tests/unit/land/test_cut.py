import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import header, same
from earthworks.ground import materials
from earthworks.ground.generators import DEFAULT
from earthworks.ground.model import DEFAULT_SIZE, skyline
from earthworks.ground.ponds import pools_of
from earthworks.ground.render import Picture
from earthworks.ground.serialization import restore
from earthworks.ground.styling import styled
from earthworks.ground.themes import THEMES
from earthworks.land import themes
from earthworks.land.cut import ground_of, profile, scale_of
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.land.model import Land
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.settings import BattleSettings
from tests.helpers.at_rest import assert_at_rest
from tests.helpers.format_helpers import read, write

COAST = [-300, -120, -30, 10, 15, 60, 90, 120, 110, 110, 110, 150, 220, 300, 450, 580, 470, 330, 250, 200]
LAKE, WOOD = slice(8, 11), slice(12, 14)


def strip(heights):
    """Three equal rows of grass."""
    height = np.array([heights] * 3, np.float32)
    moisture, paint = np.full(height.shape, 100, np.uint8), np.zeros(height.shape, np.uint8)
    return Land("Shore", height, moisture, np.zeros(height.shape, np.uint16), paint, cell_size=(200, 50))


def coast():
    land = strip(COAST)
    land.water[:, LAKE], land.moisture[:, WOOD] = 800, 255
    return land


def across(land):
    return finish(ground_of(land, (0, 1.5), (land.size[0], 1.5)))


@cache
def coast_cut():
    return across(coast())


def column(cell):
    return int((cell + 0.5) * DEFAULT_SIZE[0] / len(COAST))


def test_a_profile_meets_each_cells_height_and_kind_at_its_centre():
    land = coast()
    line = profile(land, (0.5, 1.5), (19.5, 1.5), 20)
    assert line.bed == pytest.approx(COAST, abs=0.01)
    assert line.top == pytest.approx(np.maximum(land.height[1] + land.water[1] / 100, 0), abs=0.01)
    assert np.array_equal(line.kinds, land.kinds()[1])
    assert set(line.kinds.tolist()) == {GRASS, SAND, WATER, FOREST, SNOW}


def test_a_profile_is_held_to_the_map_and_measured_in_metres_both_ways():
    assert profile(coast(), (-5, 1), (99, 1), 8).length == 4000
    assert profile(coast(), (1, -9), (1, 9), 8).length == 150
    assert profile(coast(), (4.5, 1), (4.5, 1), 8).bed.tolist() == [15] * 8


def test_a_profile_counts_paint_and_does_not_overshoot_at_a_cliff():
    land = strip([-50, -50, -50, 300, 300, 300])
    assert profile(land, (0, 1), (6, 1), 99).bed.min() == -50
    land.paint[:] = GRASS
    line = profile(land, (0, 1), (6, 1), 99)
    assert (line.bed.min(), line.bed.max()) == (12, 300)
    assert np.array_equal(line.top, line.bed)


@pytest.mark.parametrize(("start", "end"), [((3, 1), (3, 1)), ((-9, -9), (-2, -5))])
def test_a_line_of_no_length_is_refused(start, end):
    with pytest.raises(UserError, match="no length"):
        finish(ground_of(coast(), start, end))


def test_a_cut_is_the_same_on_every_machine():
    ground = coast_cut()
    assert (ground.name, ground.size) == ("Shore cut", DEFAULT_SIZE)
    assert zlib.crc32(ground.cells.tobytes() + ground.wall.tobytes()) == 31631580


def test_the_surface_follows_the_heights_from_the_start_on_the_left():
    land = coast()
    tops, scale = skyline(coast_cut().cells), scale_of(land, profile(land, (0, 1.5), (20, 1.5), 1920))
    assert scale.rows(np.array(COAST, np.float32)) == pytest.approx(tops[[*map(column, range(20))]], abs=40)
    backwards = finish(ground_of(land, (20, 1.5), (0, 1.5)))
    assert np.abs(skyline(backwards.cells)[::-1] - tops).max() < 6


def test_the_topsoil_follows_the_kinds():
    cells = coast_cut().cells
    soils = {1: materials.SAND, 3: materials.SAND, 6: materials.TURF, 9: materials.SAND}
    for cell, soil in (soils | {12: materials.MOSS, 15: materials.SNOW}).items():
        assert cells[skyline(cells)[column(cell)], column(cell)] == soil


def test_the_sea_becomes_the_water_level_and_land_without_it_is_dry():
    ground = coast_cut()
    under_water = skyline(ground.cells) > ground.water_line
    assert under_water[: column(2)].all()
    assert not under_water[column(3.5) :].any()
    assert finish(ground_of(coast(), (5, 1), (20, 1))).water_level == 0


def test_a_plain_stays_gentle_and_a_deep_sea_does_not_squash_a_mountain():
    assert np.ptp(skyline(across(strip([50, 55, 60, 52, 50] * 4)).cells)) < 20
    ground = across(strip([-9000] * 4 + [20, 150, 300, 450, 600, 450, 300, 150, 20]))
    assert ground.water_line - skyline(ground.cells).min() > 350


@pytest.mark.parametrize("name", GENERATORS)
def test_any_map_leaves_sky_above_earth_below_and_no_cliff(name):
    tops = skyline(finish(ground_of(finish(GENERATORS[name].make(2, size=(48, 32))), (0, 3), (48, 30))).cells)
    assert 200 < tops.min() <= tops.max() < 1000
    assert np.abs(np.diff(tops)).max() <= 2


def test_a_lake_stands_above_the_sea():
    ground = coast_cut()
    [lake] = ground.cut.ponds
    assert lake.left < column(9) < lake.right
    assert lake.row < ground.water_line


@pytest.mark.parametrize("name", ["island", "lakes", "continent"])
def test_lakes_rivers_and_the_sea_hold_water_at_rest(name):
    land, ponds = finish(GENERATORS[name].make(2, size=(96, 64))), []
    for row in range(8, 64, 12):
        ground = finish(ground_of(land, (row, row), (96, 64 - row)))
        assert_at_rest(ground)
        water, tops = ground.mask("water"), skyline(ground.cells)
        assert water[ground.water_line + 4 :, :][:1, tops > ground.water_line + 24].all()
        ponds += [water[: ground.water_line, left:right].any() for left, right, _ in ground.cut.ponds]
    assert ponds
    assert all(ponds)


def test_each_season_has_a_style_of_its_own():
    land = coast()
    cuts = [across(replace(land, style=replace(land.style, theme=season))) for season in themes.THEMES]
    assert len({ground.style.theme for ground in cuts}) == len(cuts)
    assert all(np.array_equal(ground.cells, cuts[0].cells) for ground in cuts)


@pytest.mark.parametrize("theme", THEMES)
def test_a_cut_keeps_its_soils_and_its_lake_in_any_theme_and_size(theme):
    ground = styled(coast_cut(), {"theme": theme}).resized((960, 540))
    assert tuple(ground.materials[materials.SAND, :3]) == THEMES[theme].sand[0]
    [lake] = pools_of(ground)
    picture, part = Picture(ground), Rect(lake.left + 9, lake.row - 20, lake.right + 30, lake.row + 20)
    assert np.array_equal(picture.paint(part), picture.paint(part.grown(50))[50:-50, 50:-50])


def test_a_cut_comes_back_from_its_stored_form_and_other_grounds_gain_nothing():
    ground = coast_cut()
    restored = read(write(ground))
    assert same(restored, ground)
    assert restored.cut == ground.cut
    plain = finish(DEFAULT.make(1, size=(64, 48)))
    assert "cut" not in header(plain)
    assert np.array_equal(plain.materials[materials.MOSS, :3], plain.materials[28, :3])


@pytest.mark.parametrize(
    "ponds", [3, [3], [[1, 2]], [[5, 2, 1]], [[0, 99, 1]], [[0, 2, "1"]], [[0, 1, 1]] * 999]
)
def test_stored_ponds_that_make_no_sense_are_refused(ponds):
    with pytest.raises(UserError, match="pond"):
        restore({"cut": {"ponds": ponds}}, {"cells": np.zeros((8, 8), np.uint8)})


def test_tanks_start_on_dry_land_however_much_of_the_line_is_sea():
    game_settings = BattleSettings.create([PlayerSlot("", "ace")] * 2, None)
    sea = across(strip([-200] * 8))
    for ground in across(strip([-200] * 8 + [2, 2] + [-200] * 8)), sea:
        field = finish(Match.begin(game_settings, 1, ground)).field
        assert all(tank.y < field.ground.water_line for tank in field.tanks)
    without_islets = BattleRuleset(2, RELEASED["battle"][2])
    with pytest.raises(UserError, match="room for 0 of the 2 tanks"):
        finish(Match.begin(game_settings, 1, sea, without_islets))
