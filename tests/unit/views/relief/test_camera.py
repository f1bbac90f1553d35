import math
from dataclasses import asdict, replace

import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.editor.gestures import LEFT, RIGHT, Gestures, Pointer
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.covers import covers
from earthworks.land.render3d.frame import DETAILS, FULL, RenderFrame
from earthworks.land.render3d.sunlight import shadow_depth
from earthworks.land.render3d.texels import texels
from earthworks.land.render3d.uniforms import uniforms
from earthworks.land.render3d.view_settings import (
    CLASSIC,
    HEIGHT,
    PROJECTION,
    SKEW,
    ViewSettings,
    restore_settings,
)
from earthworks.views.relief.adaptive_detail import AdaptiveDetail
from earthworks.views.relief.camera_controls import CameraControls, grid_step
from tests.helpers.relief_harness import ReliefHarness, shaped
from tests.helpers.tiles_harness import make

FORMULAS = {
    "left": lambda x, y, z, k: (x + z, (z - y) * k),
    "centre": lambda x, y, z, k: (x + z, (z - y - x) * k),
    "right": lambda x, y, z, k: (x - z, (z - y) * k),
}
VIEW_SETTINGS = [
    *(
        ViewSettings(projection=name, turn=turn)
        for name in PROJECTION.options
        for turn in (0, 90, 137, 180, 301)
    ),
    ViewSettings(height=-120, water=False),
    ViewSettings(skew=-80, turn=20),
]


def orbit(land, settings=None):
    camera = OrbitCamera(land, settings or ViewSettings(), 1000, 700)
    camera.fit()
    return camera


def cone():
    z, x = np.mgrid[:48, :64]
    return shaped(np.maximum(580 - np.hypot(x - 30, z - 22) * 45, 20))


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize(("height", "skew"), [(100, 100), (-30, 70), (120, -10)])
def test_the_classic_peaks_land_where_the_formulas_say(name, height, skew):
    land = make("peaks", (50, 50))
    camera = orbit(land)
    CameraControls(camera).apply_preset(CLASSIC)
    camera.change_settings(projection=name, height=height, skew=skew)
    z, x = np.mgrid[:50, :50]
    found = np.array(camera.locate(x + 0.5, z + 0.5))
    wanted = np.array(FORMULAS[name](x * 5, land.height * height / 100, z * 5, skew / 100))
    assert np.ptp(found - wanted, axis=(1, 2)).max() < 1e-3


@pytest.mark.parametrize("settings", VIEW_SETTINGS)
def test_the_shaders_matrix_agrees_with_the_camera(settings):
    camera, window = orbit(make("peaks"), settings), Rect(100, 50, 400, 450)
    numbers = uniforms(RenderFrame(camera, FULL, 2), window)
    right, top = (np.dot(numbers[name][0], (7, 11, 40 + 10, 1)) for name in ("toRight", "toTop"))
    drawn = (window.left + (right + 1) * 150) / 2, (window.top + (1 - top) * 200) / 2
    assert drawn == pytest.approx(camera.locate(7, 11, 40))


@pytest.mark.parametrize("settings", VIEW_SETTINGS)
def test_the_pick_is_the_nearest_point_under_the_pointer(settings):
    camera = orbit(cone(), settings)
    nearer, hidden = camera.model.projection.nearer, 0
    for place in np.mgrid[2:62:4, 2:46:4].reshape(2, -1).T + 0.5:
        # A little under the point, since a line of sight only grazes one on an outline.
        pointer = np.add(camera.locate(*place), (0, math.copysign(2, settings.skew)))
        picked = np.array(camera.pick(*pointer))
        assert camera.locate(*picked) == pytest.approx(pointer, abs=1)
        assert np.dot(picked - place, nearer) > -0.15
        hidden += math.dist(picked, place) > 1
    assert 0 < hidden < 50
    if settings.height > 0:
        assert camera.pick(*camera.locate(30.5, 22.5, 570)) == pytest.approx((30.5, 22.5), abs=0.4)


def test_the_sky_and_the_plinth_pick_nothing_and_a_block_picks_its_own_cell():
    camera = orbit(cone())
    assert not camera.world.holds(*camera.pick(5, 5))
    assert not camera.world.holds(*camera.pick(*camera.locate(20, 48, -200)))
    camera.change_settings(style="blocks")
    assert np.floor(camera.pick(*camera.locate(*np.array((30.5, 22.5))))).tolist() == [30, 22]


@pytest.mark.parametrize("settings", VIEW_SETTINGS)
def test_an_area_of_the_picture_gets_every_patch_that_shows_in_it(settings):
    camera = orbit(make("island", (150, 130)), settings)
    shot, (z, x) = RenderFrame(camera, FULL), np.mgrid[:130, :150] + 0.5
    right, down = camera.locate(x, z)
    inside = (right >= 450) & (right < 520) & (down >= 250) & (down < 330)
    drawn = {tuple(first) for first in shot.patches(Rect(450, 250, 520, 330)).tolist()}
    assert set(zip(x[inside] // 16 * 16, z[inside] // 16 * 16, strict=True)) <= drawn
    assert 0 < len(drawn) < 45
    area = shot.area_of(Rect(60, 50, 70, 60))
    assert all(map(area.holds, right[50:60, 60:70].ravel(), down[50:60, 60:70].ravel()))


def test_texels_are_the_same_however_they_are_cut():
    land = make("island", (60, 40))
    land.paint[3:9, 3:9], land.paint[20, 20:40] = 1, 3
    whole = texels(land, land.bounds, covers(land))
    for piece in land.bounds.chunks(7):
        piece &= land.bounds
        assert all(
            map(
                np.array_equal,
                texels(land, piece, covers(land)),
                (layer[piece.slices] for layer in whole[:-1]),
            )
        )


@pytest.mark.parametrize(("east", "south"), [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1)])
def test_a_post_casts_a_shadow_of_the_right_length_away_from_the_sun(east, south):
    heights = np.zeros((21, 21), np.float32)
    heights[10, 10] = 4.5
    shaded = np.argwhere(shadow_depth(heights, east, south, 1) > 0).tolist()
    assert sorted(shaded) == sorted([10 - south * step, 10 - east * step] for step in range(1, 5))


@pytest.mark.parametrize("scale", [HEIGHT, SKEW])
def test_the_scales_step_by_tenths_and_skip_zero(scale):
    controls, seen = CameraControls(orbit(cone(), ViewSettings(height=30, skew=30))), []
    for direction in (-1, -1, -1, -1, 1, 1):
        controls.step(scale, direction)
        seen.append(getattr(controls.camera.settings, scale.name))
    assert seen == [20, 10, -10, -20, -10, 10]


def test_quarter_turns_are_exact_and_the_arrows_follow_them():
    controls = CameraControls(orbit(cone()))
    for turn in (90, 180, 270, 0):
        controls.quarter_turn(1)
        while controls.tick(0.017):
            pass
        assert controls.camera.settings.turn == turn
        step = grid_step(controls.camera, 1, 0)
        assert controls.camera.locate(9 + step[0], 9 + step[1], 0)[0] > controls.camera.locate(9, 9, 0)[0]
        assert len({grid_step(controls.camera, *way) for way in ((1, 0), (0, 1), (-1, 0), (0, -1))}) == 4


def test_the_right_button_and_two_fingers_turn_and_zoom_keeps_its_point():
    harness = ReliefHarness(cone())
    camera = orbit(harness.land)
    gestures, under = Gestures(camera, harness.editor), camera.pick(520, 300)
    gestures.zoom(520, 300, 3)
    assert camera.pick(520, 300) == pytest.approx(under, abs=0.01)
    gestures.down(Pointer(500, 300, RIGHT))
    gestures.move(Pointer(400, 340, RIGHT))
    gestures.move(Pointer(400, 290, RIGHT, shift=True))
    gestures.up(Pointer(400, 290))
    assert (camera.settings.turn, camera.settings.skew, camera.settings.height) == pytest.approx(
        (35, 56, 100)
    )
    for finger in (Pointer(400, 300, LEFT, 1, True), Pointer(600, 300, LEFT, 2, True)):
        gestures.down(finger)
    gestures.move(Pointer(400, 500, LEFT, 2, True))
    assert camera.settings.turn == pytest.approx(125)
    assert (harness.changed.any(), harness.steps) == (False, 0)


def test_a_gpu_keeps_full_detail_through_hiccups_and_software_finds_its_level():
    pace = AdaptiveDetail(accelerated=True)
    for frame in range(200):
        pace.record_frame(0.1 if frame % 20 == 5 else 0.016)
        assert pace.detail is FULL
    for accelerated, slowness in ((True, 1), (False, 4), (False, 0.01)):
        pace, times = AdaptiveDetail(accelerated=accelerated), []
        for _ in range(300):
            times.append(max(0.016, slowness * 0.4 / 2 ** DETAILS.index(pace.detail)))
            pace.record_frame(times[-1])
        assert np.mean(times[50:]) < 0.05
    assert pace.detail is FULL


def test_remembered_view_settings_come_back_and_nonsense_gives_the_defaults():
    settings = replace(CLASSIC, turn=33.0, contours=True)
    assert restore_settings(asdict(settings)) == settings
    assert {restore_settings(junk) for junk in (None, [], {"skew": 0}, {"style": 3, "height": "x"})} == {
        ViewSettings()
    }


def test_soil_that_holds_better_shows_rock_and_scree_only_on_steeper_ground():
    cameras = (orbit(make("peaks"), ViewSettings(soil_hold=hold)) for hold in (1, 2))
    usual, held = (uniforms(RenderFrame(camera, FULL, 1), Rect(0, 0, 9, 9)) for camera in cameras)
    for name in ("rockSlopes", "terrain"):
        assert held[name][0][:2] == pytest.approx([slope * 2 for slope in usual[name][0][:2]])
