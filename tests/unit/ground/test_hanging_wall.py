import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc, box
from earthworks.ground.edit.carving import carve, clear_hanging_wall
from earthworks.ground.materials import band
from tests.helpers.flow_scenes import empty


def dug_island(*shapes):
    ground = empty()
    ground.cells[60:180, 40:280] = ground.wall[60:180, 40:280] = band(0)
    edit = Edit(ground)
    for shape in shapes:
        clear_hanging_wall(edit, carve(edit, shape).area)
    return ground


def test_a_cut_right_through_an_island_leaves_no_wall_in_the_sky():
    ground = dug_island(box(140, 40, 180, 130), box(140, 130, 180, 200))
    assert np.array_equal(ground.wall, ground.cells)


def test_a_tunnel_in_an_island_keeps_its_wall():
    assert dug_island(Disc(100, 120, 20), box(140, 40, 180, 130)).wall[60:180, 40:280].all()
