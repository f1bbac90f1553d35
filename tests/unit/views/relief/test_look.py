from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.land.kinds.natural import FOREST
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.covers import covers
from earthworks.land.render3d.frame import DETAILS, RenderFrame
from earthworks.land.render3d.stale_cells import StaleCells
from earthworks.land.render3d.sunlight import light_map
from earthworks.land.render3d.texels import texels
from earthworks.land.render3d.trees import trees
from earthworks.land.render3d.uniforms import overhead, uniforms
from earthworks.land.render3d.view_settings import ViewSettings
from tests.helpers.relief_harness import shaped

Z, X = np.mgrid[:64, :64]


def fitted(land, *, crops_sea):
    camera = OrbitCamera(land, ViewSettings(), 1000, 700)
    camera.crops_sea = crops_sea
    camera.fit()
    return camera


@pytest.mark.parametrize("turn", [0, 45, 200])
def test_fit_makes_an_island_large_and_keeps_all_of_it_in_sight(turn):
    land = shaped(500 - np.hypot(X - 34, Z - 30) * 20)
    camera = fitted(land, crops_sea=True)
    assert camera.zoom > 1.25 * fitted(land, crops_sea=False).zoom
    assert camera.reframed(1000, 700).zoom == fitted(land, crops_sea=False).zoom
    camera.turn(turn)
    camera.fit()
    right, down = camera.locate(X[land.height > 0] + 0.5, Z[land.height > 0] + 0.5)
    assert 50 <= right.min() < right.max() <= 950
    assert 49 <= down.min() < down.max() <= 651


def test_the_view_from_above_spans_the_map_and_follows_the_sun_but_not_the_camera():
    camera = fitted(shaped(X + 10.0), crops_sea=False)

    def from_above():
        frame = RenderFrame(camera, DETAILS[4])
        return overhead(uniforms(frame, frame.bounds), camera.land.size, 1)

    first = from_above()
    corners = np.array([[0.5, 0.5, 70, 1], [63.5, 63.5, 0, 1]])
    assert np.allclose(corners @ np.transpose(first["toRight"] + first["toTop"]), [[-1, -1], [1, 1]])
    camera.turn(70)
    camera.zoom_at(300, 200, 3)
    assert from_above() == first
    camera = OrbitCamera(camera.land, ViewSettings(sun_bearing=10), 1000, 700)
    assert from_above() != first


def test_a_fitted_camera_makes_room_for_land_that_reaches_the_corners():
    camera, plain = fitted(shaped(500 - np.hypot(X - 32, Z - 32) * 20), crops_sea=True), shaped(X + 10.0)
    camera.show(plain)
    assert camera.zoom == fitted(plain, crops_sea=False).zoom


def test_streams_lead_to_the_middle_of_a_river_and_only_a_sloping_one_falls():
    land = shaped(np.where(X < 32, 900 - Z * 10.0, 100))
    land = replace(land, cell_size=(20, 20))
    land.water[:, 10], land.water[20:30, 40:50] = 50, 300
    land.height[22:28, 42:48], land.water[22:28, 42:48] = 60, 4300
    streams = texels(land, land.bounds, covers(land)).streams.astype(np.float32)
    east, south, amount, fall = np.moveaxis(streams[30, 9:12] - (120, 120, 0, 0), -1, 0)
    assert ((east / amount).tolist(), south.any()) == ([1, 0, -1], False)
    assert fall / amount == pytest.approx(0.5, abs=0.07)
    assert not streams[:, 32:, 3].any()


def test_woods_leave_cliffs_and_thin_out_towards_the_snow_unless_they_are_painted():
    land = shaped(np.where(Z < 32, 60 + X * 5.2, 100 + abs(X % 8 - 4) * 70.0))
    land = replace(land, cell_size=(30, 30))
    land.moisture[:] = 255
    x, z = trees(land)[:, :2].T
    assert ((z < 30) & (x < 16)).sum() > 3 * ((z < 30) & (x > 48) & (x < 64)).sum() / 2 > 0
    assert not ((z > 34) & (x.astype(np.intp) % 4 != 0)).any()
    land.paint[:] = FOREST
    assert (trees(land)[:, 1] > 34).mean() > 0.4


def test_a_valley_is_less_open_to_the_sky_than_a_ridge():
    camera = fitted(shaped(100 + abs(X % 32 - 16) * 20.0), crops_sea=False)
    openness = light_map(camera.model, 64 * 64)[32, :, 1]
    assert openness[16] < 100 < 156 < openness[32]


def test_stale_cells_merge_only_near_rectangles_and_lose_none():
    stale, rects = StaleCells(Rect(0, 0, 60, 60)), [Rect(900, 900, 910, 910), Rect(10, 10, 70, 70)]
    for rect in rects:
        stale.add(rect)
    taken = np.zeros((1000, 1000), np.bool_)
    while stale:
        taken[stale.take(1000).slices] = True
    assert taken[:70, :70].all()
    assert taken[900:910, 900:910].all()
    assert taken.sum() == 5000
