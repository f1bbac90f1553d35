"""The levels of Puzzles, by mouse, keyboard and touch."""

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.views.puzzles.levels import LEVELS
from tests.browser.test_accessibility import PHONE, swipe
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import click, drag, pixels, wait_until_still
from tests.helpers.probe import run_python
from tests.helpers.puzzle_page import FIRST, FOURTH, SECOND, THIRD, on_screen, win

_AREA = ((0, 0), (800, 880))
_MAP_OVER_AN_UNPAINTED_LEVEL = f"""
from earthworks.views.puzzles.levels import LEVELS
app.view.play_level(LEVELS[{THIRD.name!r}])
was_drawn = app.view.drawn
app.view.show_map()
result = app.view.drawn and not was_drawn
"""


def green_share(picture):
    red, green, blue = picture.transpose(2, 0, 1)
    return ((green > red + 40) & (green > blue + 40)).mean()


@pytest.mark.essential
def test_three_levels_are_won_from_digs_first_screen_and_a_reload_resumes_at_the_fourth(page):
    click(page, "Play puzzles")
    expect(page.locator(".finger .hand")).to_be_visible()
    x, y, _ = FIRST.seedlings[0]
    crown = np.int32(on_screen(page, [(x - 40, y - 105), (x + 10, y - 80)])).ravel().tolist()
    assert green_share(pixels(page, *crown)) < 0.05
    for level in (FIRST, SECOND, THIRD):
        result = win(page, level)
        if level is FIRST:
            expect(result.get_by_role("img", name="3 of 3 gems")).to_be_visible()
            expect(page.locator("[aria-live]")).to_contain_text("3 of 3 gems")
            page.wait_for_function("!document.querySelector('.puzzle-sprites .tree').getAnimations().length")
            assert green_share(pixels(page, *crown)) > 0.3
        click(page, "Next")
    expect(page.get_by_role("heading", name=FOURTH.title)).to_be_visible()

    page.reload()
    wait_until_ready(page)
    expect(page.get_by_role("heading", name=FOURTH.title)).to_be_visible()
    click(page, "Map")
    titles = [level.title for level in LEVELS.values()]
    expect(page.get_by_role("button", name=f"1 {titles[0]}: 3 gems")).to_be_enabled()
    expect(page.get_by_role("button", name=f"7 {titles[6]}: locked")).to_be_disabled()
    click(page, f"6 {titles[5]}: not won")
    expect(page.get_by_role("heading", name=titles[5])).to_be_visible()


def test_retry_restores_the_picture_and_two_failures_offer_a_hint(open_page):
    page = open_page("puzzles", reduced_motion="reduce")
    assert run_python(page, _MAP_OVER_AN_UNPAINTED_LEVEL), "jobs wait until the view is drawn"
    click(page, f"2 {SECOND.title}: not won")
    wait_until_still(page)
    area = np.int32(on_screen(page, _AREA)).ravel().tolist()
    before = pixels(page, *area)
    for _ in range(2):
        expect(page.get_by_role("button", name="Hint")).to_be_hidden()
        drag(page, *on_screen(page, SECOND.solution[0].points[:2]))
        page.mouse.move(5, 5)
        assert (pixels(page, *area) != before).any(axis=2).mean() > 0.01
        page.keyboard.press("r")
        assert np.abs(pixels(page, *area) - before).max() < 8
    click(page, "Hint")
    expect(page.locator(".finger .hand")).to_be_visible()
    assert (pixels(page, *area) != before).any(axis=2).mean() > 0.01


def test_the_keyboard_alone_wins_a_level_and_chooses_another_on_the_map(open_page):
    page = open_page("puzzles")
    (x, top), *_, (_, bottom) = FIRST.solution[0].points
    step = 16

    def move(keys, distance):
        for _ in range(round(abs(distance) / step)):
            page.keyboard.press(keys[distance > 0])

    wait_until_still(page)
    move(("ArrowLeft", "ArrowRight"), x - 400)
    move(("ArrowUp", "ArrowDown"), top - 440)
    page.keyboard.down("Enter")
    move(("ArrowUp", "ArrowDown"), bottom - top)
    page.keyboard.up("Enter")
    expect(page.get_by_role("region", name="Result")).to_be_visible(timeout=90_000)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=SECOND.title)).to_be_visible()
    for key in ("m", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name=THIRD.title)).to_be_visible()


def test_a_finger_wins_on_an_upright_phone_and_no_panel_covers_the_level_in_any_window(open_page):
    page = open_page("puzzles", reduced_motion="reduce", **PHONE)
    wait_until_still(page)
    start, *_, end = on_screen(page, FIRST.solution[0].points)
    swipe(page, start, end, seconds=0.5)
    expect(page.get_by_role("region", name="Result")).to_be_visible(timeout=90_000)
    page.get_by_role("button", name="Retry").tap()
    swipe(page, start, end, seconds=0.5)
    expect(page.get_by_role("region", name="Result")).to_be_visible(timeout=90_000)
    for width, height in ((360, 640), (390, 844), (844, 390), (768, 1024), (1024, 640), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        wait_until_still(page)
        picture = page.locator(".tiled-canvas:visible").bounding_box()
        zoom = picture["height"] / 880
        left, top = picture["x"] + 560 * zoom, picture["y"]
        right, bottom = left + 800 * zoom, top + picture["height"]
        assert min(left, top - 44, width - right, height - bottom) > -1
        for panel in page.locator(".puzzle-hud :is(.panel, .group):visible").all():
            box = panel.bounding_box()
            across = min(right, box["x"] + box["width"]) - max(left, box["x"])
            down = min(bottom, box["y"] + box["height"]) - max(top, box["y"])
            assert min(across, down) < 1, (width, height, panel.inner_text())
