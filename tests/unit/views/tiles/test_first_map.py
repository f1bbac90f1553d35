import pytest

from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.land.generators import DEFAULT
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, WATER
from earthworks.views.tiles.camera import TileCamera
from earthworks.views.tiles.first_map import opening_place


def opened(place):
    camera = TileCamera(Rect(0, 0, *DEFAULT.size), 1280, 672, closest=256, close_up=place)
    camera.fit()
    return camera


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_new_island_opens_near_enough_to_paint_on_a_wooded_coast(seed):
    land = finish(DEFAULT.make(seed))
    camera = opened(opening_place(land))
    assert camera.zoom == 16
    assert camera.visible & land.bounds == camera.visible
    kinds = land.kinds(camera.visible.slices)
    assert all((kinds == kind).mean() > 0.02 for kind in (WATER, SAND, GRASS, FOREST))
    camera.show_all()
    assert camera.visible & land.bounds == land.bounds


def test_another_map_is_shown_whole_unless_the_user_has_moved_the_view():
    assert opening_place(finish(DEFAULT.make(1, None, (40, 30)))) is None
    left, moved = opened((44, 68)), opened((44, 68))
    moved.pan(5, 5)
    for camera in left, moved:
        camera.end_close_up()
    assert left.zoom < 5
    assert moved.zoom == 16
