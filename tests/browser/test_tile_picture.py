"""How the stage shows a map with art of its own."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.core.colour import channels
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.formats.world import world_file
from earthworks.land.render2d import Picture
from earthworks.land.stack.layers import TileLayer
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import Frame, Tile, Tileset
from tests.helpers.layered_maps import EVERYWHERE, layered_map, noise_tileset
from tests.helpers.player import image, open_file, pixels, wait_until_still
from tests.helpers.probe import run_python
from tests.helpers.tiles_page import open_small_island
from tests.helpers.villages import meadow


def at(page, column, row):
    """Return the window's pixel in the middle of a cell, wherever the camera is."""
    x, y = run_python(page, f"result = app.view.gestures.camera.to_screen({column} + 0.5, {row} + 0.5)")
    stage = page.locator("#stage").bounding_box()
    return round(stage["x"] + x), round(stage["y"] + y)


def show(page, land):
    open_file(page, "map.earthworks", finish(world_file.write(land, {})))
    expect(page.locator(".readout:visible")).to_contain_text(
        f"{land.size[0]} \u00d7 {land.size[1]}", timeout=60_000
    )
    page.mouse.move(700, 20)


@pytest.mark.parametrize(("size", "ratio"), [((18, 18), 1), ((24, 16), 1.5)])
def test_pixel_art_has_even_pixels_of_its_own_colours_and_no_seams(open_page, size, ratio):
    page, bounds = open_page("tiles", device_scale_factor=ratio), Rect(0, 0, 44, 26)
    gids = (np.arange(bounds.area, dtype=np.uint32) % 3 + 1).reshape(bounds.height, -1)
    layer = TileLayer(1, "Floor", tiles=TileGrid().written(bounds, gids))
    land = replace(meadow(44, 26), content=layered_map(size, [noise_tileset(size)], [layer]).content)
    art = channels(Picture(land).paint(Rect(0, 0, 44 * size[0], 26 * size[1]), size))[..., :3]
    show(page, land)
    for times in 1, 2, 3:
        shown = pixels(page, 240, 180, 800, 440)
        large = art.repeat(times, axis=0).repeat(times, axis=1)
        places = np.argwhere((large == shown[0, 0]).all(axis=2))
        assert any(np.array_equal(large[y:, x:][: len(shown), : shown.shape[1]], shown) for y, x in places)
        page.mouse.move(520, 310)
        page.mouse.wheel(0, -120)
        page.mouse.move(700, 20)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_animated_tile_plays_unless_motion_is_reduced(open_page, motion):
    page = open_page("tiles", reduced_motion=motion)
    sheet = np.array([[0xFF0000FF, 0xFFFF0000]], np.uint32).repeat(16, axis=0).repeat(16, axis=1)
    tileset = Tileset("lamp", 0, sheet, (16, 16), tiles={0: Tile(animation=(Frame(0, 400), Frame(1, 400)))})
    layer = TileLayer(1, "Lamps", tiles=TileGrid().written(EVERYWHERE, np.ones((9, 12), np.uint32)))
    show(page, layered_map((16, 16), [tileset], [layer]))
    wait_until_still(page)
    x, y = at(page, 5, 5)
    seen = set()
    for _ in range(4 if motion == "reduce" else 200):
        seen.add(tuple(image(page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1}))[0, 0]))
        if len(seen) == 2:
            break
        page.wait_for_timeout(150)
    assert seen == ({(255, 0, 0)} if motion == "reduce" else {(255, 0, 0), (0, 0, 255)})


def test_fit_leaves_the_map_under_no_panel(open_page):
    page = open_small_island(open_page("tiles"))
    for width, height in (1280, 720), (1024, 640), (844, 390), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        page.mouse.move(width / 2, height / 2)
        page.mouse.wheel(0, -240)
        wait_until_still(page)
        page.keyboard.press("Control+0")
        wait_until_still(page)
        shown = Rect(*at(page, -0.5, -0.5), *at(page, 79.5, 41.5))
        assert shown & Rect(0, 0, width, height) == shown
        assert shown.width > 0.4 * width
        for panel in page.locator(".tiles .panel:visible").all():
            x, y, across, down = panel.bounding_box().values()
            assert not shown & Rect.covering(x, y, x + across, y + down)
