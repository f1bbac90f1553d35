import numpy as np
import pytest

from earthworks.core.camera import Camera
from earthworks.core.rect import Rect
from earthworks.editor.gestures import MIDDLE
from earthworks.editor.wheel import Scroll, Wheel
from tests.helpers.dig_harness import DigHarness


def test_the_point_under_the_pointer_stays_there_through_every_zoom_level():
    camera = Camera(Rect(0, 0, 1920, 1080))
    camera.fit()
    point, zooms = camera.to_world(333, 444), set()
    for factor in [1.3] * 20 + [0.7] * 30:
        camera.zoom_at(333, 444, factor)
        zooms.add(camera.zoom)
        assert camera.to_world(333, 444) == pytest.approx(point)
    assert len(zooms) > 10


def test_no_pan_loses_the_world():
    camera = Camera(Rect(0, 0, 1920, 1080))
    for push in (1e6, -1e6):
        camera.pan(push, push)
        assert camera.visible & camera.world


def test_an_edit_lands_under_the_pointer_after_a_resize_a_zoom_and_a_pan():
    harness = DigHarness(radius=6)
    harness.camera.resize(900, 500)
    harness.gestures.zoom(450, 400, 1.5)
    harness.stroke((300, 300), (340, 280), buttons=MIDDLE)
    assert not harness.changed.any()
    harness.stroke((500, 420))
    rows, columns = harness.changed.nonzero()
    assert harness.camera.to_screen(np.mean(columns) + 0.5, np.mean(rows) + 0.5) == pytest.approx(
        (500, 420), abs=1
    )


def test_space_is_a_tap_unless_it_was_held_or_used_to_pan():
    harness = DigHarness()
    harness.gestures.space_down(0)
    assert harness.gestures.space_up(0.1)
    harness.gestures.space_down(1)
    assert not harness.gestures.space_up(2)
    harness.gestures.space_down(3)
    harness.stroke((200, 200), (230, 200))
    assert not harness.gestures.space_up(3.1)
    assert harness.camera.x == pytest.approx(30)
    assert not harness.changed.any()


def test_space_is_not_stuck_after_alt_tab():
    harness = DigHarness()
    harness.gestures.space_down(0)
    harness.gestures.release_all()
    harness.stroke((200, 200))
    assert harness.steps == 1


def test_a_wheel_and_a_pinch_zoom_and_two_fingers_pan_however_fast_they_get():
    wheel = Wheel()
    assert wheel.zoom_factor(Scroll(0, -100, 120, False, 0)) > 1
    assert wheel.zoom_factor(Scroll(0, 2, -6, False, 1)) is None
    assert wheel.zoom_factor(Scroll(0, 80, -240, False, 1.1)) is None
    assert wheel.zoom_factor(Scroll(0, 2, -6, True, 1.2)) < 1
    assert wheel.zoom_factor(Scroll(60, 60, -180, False, 2)) is None
    assert wheel.zoom_factor(Scroll(0, 4, -120, False, 3)) < 1


def test_an_upright_window_is_filled_with_the_world_until_the_user_asks_to_see_it_all():
    camera = Camera(Rect(0, 0, 1920, 1080), 400, 720, least_height=0.75)
    camera.fit()
    assert (camera.zoom, camera.to_world(200, 720)) == (0.5, (960, 1080))
    camera.resize(960, 540)
    assert camera.visible == camera.world
    camera.resize(480, 720)
    camera.show_all()
    assert camera.zoom == 0.25
