import numpy as np

from earthworks.core.work import finish
from earthworks.land.edit import kind_edits
from earthworks.land.generators import DEFAULT
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.kinds.table import CLASSIC
from tests.helpers.villages import village


def test_removing_a_kind_hands_its_cells_back_and_leaves_the_old_land_alone():
    land = village()
    road = land.content.kinds.named("road").number
    without = kind_edits.without_kind(land, road)
    assert (land.kinds()[12, 3], without.kinds()[12, 3]) == (road, GRASS)
    assert road not in without.content.kinds


def test_new_kinds_differ_in_name_and_colour():
    table = CLASSIC
    for _ in range(20):
        table, _ = table.added(kind_edits.new_kind(table))
    assert len({kind.colour for kind in table if kind.colour}) == 20


def test_any_kind_can_be_recoloured():
    land = village()
    for number in WATER, land.content.kinds.named("road").number:
        assert kind_edits.with_colour(land, number, (1, 2, 3)).colour(number) == (1, 2, 3)


def test_cliffs_take_about_a_tenth_of_the_land_and_go_again():
    land = finish(DEFAULT.make(1))
    steep = kind_edits.with_cliffs(land, True)
    share = np.count_nonzero(steep.kinds() != land.kinds()) / np.count_nonzero(land.kinds() != WATER)
    assert 0.07 < share < 0.13
    assert np.array_equal(kind_edits.with_cliffs(steep, False).kinds(), land.kinds())
