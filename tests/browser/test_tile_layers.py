import numpy as np
import pytest
from playwright.sync_api import expect

import earthworks
from earthworks.core.rect import Rect
from earthworks.land.tilesets import FLIP_X
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import (
    click,
    drag,
    open_file,
    pixels,
    saved_world,
    type_into,
    wait_until_saved,
    wait_until_still,
    world_file,
)
from tests.helpers.tiles_page import CLEAR, at, away, fill_stage, village_file
from tests.helpers.villages import TILES

ORANGE = (0xF0, 0xA0, 0x30)
BELOW_NOTICES = CLEAR | {"top": 192}


@pytest.fixture
def page(open_page):
    page = open_page("tiles", reduced_motion="reduce")
    open_file(page, "Village.earthworks", village_file())
    expect(page.get_by_role("textbox").first).to_have_value("Village")
    fill_stage(page)
    click(page, "Tiles")
    return page


@pytest.fixture
def content(page, tmp_path):
    def read():
        (tmp_path / "map.earthworks").write_bytes(world_file(page))
        return earthworks.load(tmp_path / "map.earthworks").content

    return read


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_orange(page, cell):
    x, y = at(*cell)
    return bool((pixels(page, x - 6, y - 6, x + 6, y + 6) == ORANGE).all(axis=2).any())


@pytest.mark.essential
def test_a_block_is_stamped_picked_hidden_undone_and_reloaded(page, content):
    before = pixels(page, **BELOW_NOTICES)
    box = page.locator(".tile-sheet").bounding_box()
    drag(page, *((box["x"] + tile * 16 + 8, box["y"] + 8) for tile in (6, 7)))
    page.mouse.move(*at(30, 10))
    expect(page.locator(".stamp-ghost")).to_be_visible()
    assert page.locator(".stamp-ghost").bounding_box() == {"x": 480, "y": 208, "width": 32, "height": 16}
    drag(page, at(30, 10), at(34, 10))
    drag(page, at(31, 10), at(32, 10), button="right")
    page.keyboard.press("x")
    page.mouse.click(*at(30, 20))
    away(page)
    tiles = content().layer(TILES).tiles
    assert tiles.read(Rect(29, 10, 37, 11)).tolist() == [[0, 7, 8, 7, 8, 7, 8, 0]]
    assert tiles.read(Rect(30, 20, 32, 21)).tolist() == [[7 | FLIP_X, 8 | FLIP_X]]
    assert is_orange(page, (31, 10))
    after = pixels(page, **BELOW_NOTICES)

    click(page, "Hide Props")
    assert not is_orange(page, (31, 10))
    page.mouse.click(*at(40, 30))
    expect(page.get_by_text("“Props” is hidden")).to_be_visible()
    away(page)
    for _ in range(3):
        page.keyboard.press("Control+z")
    assert np.array_equal(pixels(page, **BELOW_NOTICES), before)
    for _ in range(2):
        page.keyboard.press("Control+y")
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    assert np.array_equal(pixels(fill_stage(page), **BELOW_NOTICES), after)


def test_layers_are_added_named_and_moved_by_pointer_and_keyboard(page, content):
    def row(name):
        return page.get_by_role("list", name="Layers").get_by_role("button", name=name, exact=True)

    click(page, "Add a tile layer")
    row("Tiles").dblclick()
    page.keyboard.type("Roofs\n")
    x, y = middle(row("Things"))
    drag(page, middle(row("Roofs")), (x, y - 8))
    page.get_by_role("slider", name="Opacity").fill("40")
    page.get_by_role("switch", name="Solid layer").click()
    click(page, "Lock Roofs")
    stack = content().stack
    assert [layer.name for layer in stack] == ["Props", "Things", "Roofs"]
    assert (stack[2].opacity, stack[2].solid, stack[2].locked) == (0.4, True, True)
    row("Roofs").focus()
    for _ in range(2):
        page.keyboard.press("Alt+ArrowDown")
    expect(row("Roofs")).to_be_focused()
    click(page, "Remove the tileset")
    expect(page.get_by_role("dialog")).to_contain_text("3 tiles and 1 object")
    click(page, "Remove it")
    expect(page.get_by_text("Add a tile sheet")).to_be_visible()
    assert [layer.name for layer in content().stack] == ["Roofs", "Props", "Things"]


def test_a_kind_is_added_named_moved_painted_and_removed(page, content):
    before = content().kinds
    click(page, "Ground")
    click(page, "Edit kinds")
    click(page, "New kind")
    dialog = page.get_by_role("dialog")
    type_into(page, "Cost to cross", 3)
    dialog.get_by_role("textbox", name="Name", exact=True).fill("<b>moss</b>")
    click(page, "Move down")
    dialog.get_by_role("switch", name="Solid").click()
    click(page, "Close")
    drag(page, at(30, 20), at(36, 20))
    expect(page.locator(".readout")).to_have_text("36, 20 · <b>moss</b>")
    moss = content().kinds.ranked[-2]
    assert (moss.name, moss.cost, moss.solid) == ("<b>moss</b>", 3, True)
    click(page, "Edit kinds")
    click(page, "Remove this kind")
    click(page, "Close")
    assert content().kinds.ranked == before.ranked
    click(page, "Undo")
    page.mouse.move(*at(33, 20))
    expect(page.locator(".readout")).to_have_text("33, 20 · <b>moss</b>")


def test_a_pan_with_the_middle_button_pastes_nothing(page):
    page.evaluate("window.pastes = 0; document.addEventListener('paste', () => pastes++)")
    before = pixels(page, **BELOW_NOTICES)
    drag(page, at(30, 20), at(34, 22), button="middle")
    page.mouse.click(*at(30, 20), button="middle")
    away(page)
    assert page.evaluate("pastes") == 0
    assert not np.array_equal(pixels(page, **BELOW_NOTICES), before)


def test_a_blank_map_is_one_click_from_new(open_page):
    page = open_page("tiles")
    click(page, "New")
    click(page, "Blank grass")
    wait_until_still(page)
    expect(page.get_by_text("Choose what to paint")).to_be_visible()
    heights = saved_world(page)["height"]
    assert heights.min() == heights.max() > 0
