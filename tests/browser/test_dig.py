"""Digging, with the real pointer and keyboard."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.views.dig.tools import TOOLS
from tests.helpers.dig_harness import dry
from tests.helpers.format_helpers import write
from tests.helpers.my_worlds import name_of, reload
from tests.helpers.player import click, drag, open_file, pixels, saved_world, type_into, wait_until_still

FIELD = (80, 300, 980, 640)
"""Clear of every panel."""


def field(page):
    page.mouse.move(700, 20)  # takes the brush's ring away
    return pixels(page, *FIELD)


def without_liquids(page):
    """Open hills in which nothing flows, so that only the stroke changes the picture."""
    open_file(page, "dry.earthworks", write(dry(size=(1920, 1080), finds=0)))
    expect(page.get_by_role("slider", name="Treasure")).to_have_value("0")
    return page


def middle_of(changed):
    rows, columns = changed.nonzero()
    return (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2


def test_the_panel_starts_folded_and_stays_as_it_was_left_and_back_closes_a_dialog(open_page):
    page = open_page(open_panels=False)
    generate = page.get_by_role("button", name="Generate")
    expect(generate).to_be_hidden()
    click(page, "Terrain")
    reload(page)
    expect(generate).to_be_visible()

    page.get_by_role("link", name="Tiles").click()
    expect(page.get_by_role("button", name="Fill all")).to_be_visible()
    click(page, "Export")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(generate).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.get_by_role("link", name="Tiles").click()
    click(page, "Cut")
    drag(page, (400, 300), (700, 400))
    click(page, "Open in Dig")
    expect(name_of(page)).to_have_value(re.compile(" cut$"))
    wait_until_still(page)
    expect(page.get_by_role("button", name="Go back")).to_be_hidden()  # to a world that nobody asked for


@pytest.mark.essential
def test_a_first_drag_digs_a_dark_tunnel_and_takes_the_hint_away_and_undo_restores_every_pixel(page):
    hint = page.get_by_text("Drag to dig from the lake to the lava")
    expect(hint).to_be_visible()
    before = field(page)
    drag(page, (300, 580), (600, 580), steps=1)
    dug = field(page)
    along = np.s_[580 - FIELD[1], 300 - FIELD[0] : 600 - FIELD[0]]
    assert (dug[along].sum(axis=1) < before[along].sum(axis=1)).mean() > 0.9  # a fossil stays bright
    expect(hint).to_have_count(0)
    page.keyboard.press("Control+z")
    assert np.array_equal(field(page), before)
    click(page, "Redo")
    assert np.array_equal(field(page), dug)


def test_every_tool_is_on_the_toolbar_and_changes_the_picture_in_one_step(page):
    before = field(page)
    for tool in (tool for tool in TOOLS if not tool.stroke_class.picks):
        click(page, tool.label)
        drag(page, (245, 350), (300, 600), (340, 600), steps=14)
        assert (field(page) != before).any(axis=2).sum() > 150, tool.name
        click(page, "Undo")
        assert np.array_equal(field(page), before), tool.name
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_an_edit_lands_under_the_pointer_after_a_resize_a_zoom_and_a_pan(open_page, ratio):
    page = without_liquids(open_page(device_scale_factor=ratio))
    page.set_viewport_size({"width": 1100, "height": 800})
    page.mouse.move(500, 760)
    page.mouse.wheel(0, -300)
    drag(page, (500, 600), (460, 470), button="middle")
    before = field(page)
    page.mouse.click(520, 560)
    x, y = middle_of(np.abs(field(page) - before).sum(axis=2) > 60)
    assert (x / ratio + FIELD[0], y / ratio + FIELD[1]) == pytest.approx((520, 560), abs=3)


def test_loose_earth_falls_into_a_tunnel_within_the_strokes_step(page):
    before = saved_world(without_liquids(page))["cells"]
    page.get_by_role("switch", name="Loose earth").click()
    drag(page, (300, 590), (500, 590))
    wait_until_still(page)
    solid = saved_world(page)["cells"] != 0
    assert solid.sum() < (before != 0).sum() - 10_000
    assert not (solid[:-1] & ~solid[1:]).any()
    page.keyboard.press("Control+z")
    assert np.array_equal(saved_world(page)["cells"], before)


def test_escape_takes_a_stroke_back_and_a_tool_key_completes_one(page):
    before = field(page)
    for key, changes in (("Escape", False), ("b", True)):
        page.mouse.move(300, 580)
        page.mouse.down()
        page.mouse.move(400, 580, steps=3)
        page.keyboard.press(key)
        page.mouse.move(400, 330, steps=3)
        page.mouse.up()
        changed = (field(page) != before).any(axis=2)
        assert changed.any() == changes
        assert not changed[:200].any()


def test_a_pinch_zooms_and_digs_nothing(open_page):
    page = open_page(has_touch=True)
    before, touch = field(page), page.context.new_cdp_session(page)

    def fingers(kind, *xs):
        points = [{"x": x, "y": 580, "id": finger} for finger, x in enumerate(xs)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    fingers("touchStart", 450)
    fingers("touchStart", 450, 550)
    for spread in range(10, 110, 20):
        fingers("touchMove", 450 - spread, 550 + spread)
    fingers("touchEnd")
    assert (field(page) != before).any(axis=2).mean() > 0.5
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.keyboard.press("Control+0")
    assert np.array_equal(field(page), before)


def test_keys_work_on_the_stage_and_not_in_a_text_field(page):
    dig, size = page.get_by_role("button", name="Dig", exact=True), page.get_by_role("slider", name="Size")
    page.get_by_role("textbox", name="World's name").click()
    page.keyboard.type("b ] x")
    page.keyboard.press("Enter")
    expect(dig).to_have_attribute("aria-pressed", "true")
    click(page, "Dig")
    page.keyboard.press("]")
    expect(size).to_have_value("48")
    page.keyboard.press("Space")
    expect(size).to_be_hidden()
    page.keyboard.press("Space")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Picker")


def test_a_theme_keeps_the_digging_and_a_sliders_drag_is_one_step(page):
    drag(without_liquids(page), (300, 580), (400, 580))
    cells, before = saved_world(page)["cells"], field(page)
    click(page, "Colours")
    box = page.get_by_role("slider", name="Hue").bounding_box()
    drag(page, (box["x"] + 60, box["y"] + 9), (box["x"] + 160, box["y"] + 9))
    assert (field(page) != before).any(axis=2).mean() > 0.3
    page.keyboard.press("Control+z")
    assert np.array_equal(field(page), before)
    click(page, "Arctic")
    assert (field(page) != before).any(axis=2).mean() > 0.95
    assert np.array_equal(saved_world(page)["cells"], cells)


def test_digging_makes_a_sound_until_it_is_muted(open_page):
    page = open_page(
        init_script="""window.sounds = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () {
            sounds += this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
            start.call(this);
        };"""
    )
    drag(page, (300, 580), (400, 580))
    wait_until_still(page)
    heard = page.evaluate("sounds")
    assert heard > 0
    click(page, "Mute")
    drag(page, (500, 580), (600, 580))
    wait_until_still(page)
    assert page.evaluate("sounds") == heard


def test_a_wrong_size_is_refused_with_the_limit(page):
    type_into(page, "Width", 9000)
    expect(page.get_by_role("alert")).to_contain_text("from 64 to 8192")
    expect(page.get_by_role("textbox", name="Width")).to_have_value("1920")


def test_a_tree_is_previewed_placed_on_built_ground_and_removed(page):
    click(page, "Build")
    drag(page, (400, 330), (560, 330))
    before = field(page)
    click(page, "Place")
    click(page, "Pine")
    sky = (400, 190, 560, 280)
    bare = pixels(page, *sky)
    page.mouse.move(480, 295)
    faint = pixels(page, *sky)
    page.mouse.click(480, 295)
    page.mouse.move(700, 20)
    placed = pixels(page, *sky)
    assert np.abs(placed - bare).sum() > np.abs(faint - bare).sum() > 10_000
    page.mouse.click(480, 270, button="right")
    page.mouse.move(700, 20)
    assert np.array_equal(pixels(page, *sky), bare)
    click(page, "Undo")
    click(page, "Undo")
    assert np.array_equal(field(page), before)
