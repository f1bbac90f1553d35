import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, box, covered
from earthworks.core.work import finish
from earthworks.ground.edit.burying import bury, dig_out
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.placing import lay_turf, turf_over
from earthworks.ground.edit.planting import foothold, plant, uproot
from earthworks.ground.generators import GENERATORS
from earthworks.ground.generators.buried_objects import BURIED, stamp_of
from earthworks.ground.materials import FILL, FIRST_BAND, PICTURED, ROOT, SUBSOIL, TURF
from earthworks.ground.plant_marks import VARIANTS, Mark, marks_in
from earthworks.ground.render.garden import garden, marked_plant
from earthworks.ground.render.plants import LAKE_BED
from earthworks.ground.render.vegetation import Vegetation
from earthworks.ground.styling import styled
from earthworks.ground.themes import THEMES
from tests.helpers.flow_scenes import empty, put

TREE = Mark(0, 1)


def floor(name="earth", top=200):
    ground = put(empty(480, 400), name, box(0, top, 480, 400))
    ground.wall[...] = ground.cells
    return ground


def lawn():
    ground = floor()
    lay_turf(Edit(ground), box(-99, 0, 999, 400))
    return ground


def hills(**settings):
    dry = dict.fromkeys(("lakes", "lava", "groundwater", "oil", "sand", "gunpowder"), 0)
    return finish(GENERATORS["rolling-hills"].make(1, dry | settings, (640, 480)))


def planted(ground, point=(240, 50), mark=TREE):
    plant(Edit(ground), foothold(ground, point), mark)
    return ground


def feet(ground):
    return {(instance.x, instance.row) for instance in Vegetation(ground).plants}


def test_turf_is_laid_inside_a_shape_and_leaves_the_ground_its_outline():
    ground = put(floor(), "rock", box(200, 200, 210, 260))
    before = ground.cells.copy()
    area = lay_turf(Edit(ground), Disc(240, 200, 60))
    assert area == Rect.of(ground.cells != before)
    assert 180 <= area.left < area.right <= 300
    assert np.array_equal(ground.cells != 0, before != 0)
    assert np.array_equal(ground.cells[:, 200:210], before[:, 200:210])
    assert ground.cells[[200, 217], 240].tolist() == [TURF, SUBSOIL]
    assert not lay_turf(Edit(ground), Disc(240, 200, 60))


@pytest.mark.parametrize("shape", [Disc(-99, -99, 9), Disc(0, 0, 50), Disc(240, 90, 20), Disc(240, 399, 9)])
def test_no_turf_is_laid_where_there_is_no_surface(shape):
    assert not lay_turf(Edit(floor()), shape)


def test_built_earth_takes_the_turf_from_under_it_to_its_top():
    ground, area = lawn(), Rect(200, 120, 280, 200)
    built = covered(box(*area), area)
    ground.cells[area.slices][built] = FILL
    turf_over(Edit(ground), area, built)
    assert (ground.cells[120, 210:270] == TURF).all()
    assert not np.isin(ground.cells[160:, 200:280], (TURF, SUBSOIL)).any()
    assert (ground.cells[200, :200] == TURF).all()


@pytest.mark.parametrize("name", ["earth", "rock", "wood", "sand", "ice"])
def test_a_tree_stands_on_any_ground_and_can_be_removed(name):
    ground = floor(name)
    kept = ground.mask(name)
    [tree] = Vegetation(planted(ground)).plants
    assert (tree.plant, tree.x) == (marked_plant(ground, TREE), 240)
    assert 190 <= tree.row <= 200
    assert ground.mask(name)[kept].all()
    uproot(Edit(ground), tree.x, tree.row)
    assert not feet(ground)


def test_a_foothold_is_the_floor_under_the_point_or_the_top_of_the_ground_around_it():
    ground = put(floor(), "air", box(100, 280, 200, 340))
    points = (150, -30), (150, 250), (150, 300), (-1, 100), (150, 400)
    assert [foothold(ground, point) for point in points] == [(150, 200), (150, 200), (150, 340), None, None]
    assert foothold(empty(), (9, 9)) is None
    ground.materials[ROOT, 3] = PICTURED
    assert foothold(ground.copy(), (150, 50)) is None


@pytest.mark.parametrize("theme", THEMES)
def test_every_plant_of_a_garden_is_read_back_from_its_mark(theme):
    ground = styled(floor(), {"theme": theme})
    marks = {
        (40 + 90 * place, 200): Mark(kind, place % VARIANTS) for place, kind in enumerate(garden(ground))
    }
    for foot, mark in marks.items():
        plant(Edit(ground), foot, mark)
    assert marks_in(ground, ground.bounds) == marks
    assert len({instance.plant for instance in Vegetation(ground).plants}) == len(marks)


def test_a_wild_plant_is_removed_alone_and_leaves_the_ground_as_it_looked():
    ground = lawn()
    before, colours = feet(ground), ground.materials[ground.cells]
    uproot(Edit(ground), *min(before))
    assert feet(ground) == before - {min(before)}
    assert np.array_equal(ground.materials[ground.cells], colours)


def test_placed_and_removed_plants_go_with_their_ground():
    ground = planted(lawn())
    uproot(Edit(ground), *min(feet(ground)))
    before = feet(ground)
    ground.cells[70:], ground.cells[:70] = ground.cells[:-70].copy(), 0
    assert feet(ground) == {(x, row + 70) for x, row in before}


def test_plants_grow_on_each_floor_of_turf_that_has_headroom():
    ground = floor(top=380)
    for top in (150, 190):
        put(ground, "earth", box(0, top, 480, top + 32))
    lay_turf(Edit(ground), box(-99, 0, 999, 400))
    columns = {top: {x for x, row in feet(ground) if row == top} for top in (150, 190, 380)}
    assert columns[150] == columns[380] != columns[190] == set()


@pytest.mark.parametrize("name", ["water", "sand"])
def test_plants_stand_through_whatever_flows_over_them(name):
    ground = planted(lawn())
    before = Vegetation(ground).plants
    assert Vegetation(put(ground, name, box(0, 150, 480, 200))).plants == before


def test_a_generated_lake_has_water_plants_and_no_trees():
    ground = finish(GENERATORS["rolling-hills"].make(1))
    water = ground.mask("water")
    sunken = {each.plant for each in Vegetation(ground).plants if water[each.row - 12, each.x]}
    assert sunken
    assert sunken <= {*LAKE_BED}


def test_a_plant_is_found_where_it_is_drawn():
    vegetation = Vegetation(planted(floor()))
    assert vegetation.plant_at((240, 190)) == vegetation.plant_at((270, 130)) == vegetation.plants[0]
    assert vegetation.plant_at((280, 195)) is None


def test_plants_that_are_kept_up_to_date_are_those_of_a_fresh_look():
    ground, rng = lawn(), Rng(3)
    vegetation = Vegetation(ground)
    for _ in range(60):
        edit, point = Edit(ground), (rng.between(0, 480), rng.between(120, 260))
        match rng.integer(0, 3):
            case 0:
                carve(edit, Disc(*point, 25))
            case 1:
                lay_turf(edit, Disc(*point, 70))
            case 2 if foot := foothold(ground, point):
                plant(edit, foot, TREE)
            case _ if vegetation.plants:
                uproot(edit, *rng.pick(vegetation.plants)[2:])
        vegetation.update(edit.extent)
        assert vegetation.plants == Vegetation(ground).plants


@pytest.mark.parametrize("kind", BURIED, ids=lambda kind: kind.stream)
def test_a_buried_object_is_dug_out_whole_and_its_neighbour_stays(kind):
    ground, (stamp, rect) = floor(top=50), stamp_of(kind, 0)
    bury(Edit(ground), stamp, rect.moved(240, 110 - rect.top), imprint=kind.imprint)
    before = ground.cells.copy(), ground.wall.copy()
    area = bury(Edit(ground), stamp, rect.moved(240, 120 - rect.top + rect.height), imprint=kind.imprint)
    assert np.array_equal(ground.cells[area.slices][stamp != 0], stamp[stamp != 0])
    row, column = np.argwhere(stamp)[-1].tolist()
    assert len(dig_out(Edit(ground), (area.left + column, area.top + row))[1]) == np.count_nonzero(stamp)
    for layer, earlier in zip((ground.cells, ground.wall), before, strict=True):
        assert np.array_equal(layer // 2, earlier // 2)  # but for the stripes


def test_a_stone_in_the_air_leaves_air_and_a_fossil_cannot_lie_there():
    ground = empty()
    (stone, rect), (bones, place) = stamp_of(BURIED[-1], 0), stamp_of(BURIED[0], 0)
    assert not bury(Edit(ground), bones, place.moved(160, 120), imprint=True)
    assert bury(Edit(ground), stone, rect.moved(160, 120), imprint=False)
    assert dig_out(Edit(ground), (160, 120))[0]
    assert not ground.cells.any()


def test_everything_that_a_generator_buried_can_be_dug_out():
    ground = hills(finds=200)
    deep = ground.cells[400:]
    assert deep.min() < FIRST_BAND
    for row, column in np.argwhere(deep < FIRST_BAND).tolist():
        if deep[row, column] < FIRST_BAND:
            dig_out(Edit(ground), (column, row + 400))
    assert deep.min() >= FIRST_BAND


def test_the_strata_close_over_a_fossil_that_is_dug_out():
    ground = hills(finds=0)
    before, (stamp, rect) = ground.cells.copy(), stamp_of(BURIED[0], 0)
    area = bury(Edit(ground), stamp, rect.moved(320, 410), imprint=True)
    row, column = np.argwhere(stamp)[0].tolist()
    assert dig_out(Edit(ground), (area.left + column, area.top + row))[0]
    assert np.array_equal(ground.cells, before)
