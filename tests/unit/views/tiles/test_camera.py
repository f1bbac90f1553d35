import pytest

from earthworks.core.rect import Rect
from earthworks.views.tiles.camera import TileCamera

PANELS = Rect(14, 14, 66, 460), Rect(994, 14, 1266, 658), Rect(410, 602, 870, 658), Rect(14, 530, 194, 658)


def fitted(columns, rows, **more):
    camera = TileCamera(Rect(0, 0, columns, rows), 1280, 672, closest=256, panels=lambda: PANELS, **more)
    camera.fit()
    return camera


@pytest.mark.parametrize("stretch", [1, 0.5, 2])
@pytest.mark.parametrize("size", [(80, 42), (10, 90), (1024, 1024), (300, 4)])
def test_a_fitted_map_is_large_and_under_no_panel(size, stretch):
    camera = fitted(*size, stretch=stretch)
    shown = Rect.covering(*camera.to_screen(0, 0), *camera.to_screen(*size))
    assert not any(shown & panel for panel in PANELS)
    assert shown.width > 780 or shown.height > 500
    assert camera.to_world(*camera.to_screen(3, 2)) == pytest.approx((3, 2))


def test_each_notch_zooms_to_the_next_even_size_of_pixel():
    camera, zooms = fitted(40, 24, even_zoom=18), []
    for factor in [1.17] * 3 + [1 / 1.17] * 4:
        zooms.append(camera.zoom)
        camera.zoom_at(640, 300, factor)
    assert zooms == pytest.approx([18, 36, 54, 72, 54, 36, 18])
    assert camera.zoom < 18


def test_small_steps_add_up_and_keep_their_place():
    camera, zooms = fitted(40, 24, even_zoom=16), set()
    place = camera.to_world(500, 200)
    for _ in range(200):
        camera.zoom_at(500, 200, 1.02)
        zooms.add(round(camera.zoom, 6))
    assert zooms == set(range(16, 257, 16))
    assert camera.to_world(500, 200) == pytest.approx(place)


def test_a_large_step_from_far_away_goes_the_whole_way():
    camera = fitted(80, 42, even_zoom=16)
    assert camera.zoom < 16
    camera.zoom_at(0, 0, 48 / camera.zoom)
    assert camera.zoom == pytest.approx(48)


def test_a_quick_pinch_zooms_by_as_much_as_the_fingers_spread():
    camera = fitted(40, 24, even_zoom=16)
    for _ in range(8):
        camera.pinch_at(500, 200, 3 ** (1 / 8))
    assert camera.zoom == pytest.approx(48)
