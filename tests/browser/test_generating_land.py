"""The preview of a Land that is being generated."""

from playwright.sync_api import expect

from tests.helpers.player import click, pixels, type_into, wait_until_still

MIDDLE = {"left": 400, "top": 260, "right": 700, "bottom": 460}


def is_sandy(page):
    red, green, blue = pixels(page, **MIDDLE).mean(axis=(0, 1))[:3]
    return red > green + 15 > blue + 30


def test_a_large_map_shows_coarsely_at_once_and_cancel_brings_the_last_one_back(open_page):
    page = open_page("tiles")
    click(page, "Terrain")
    click(page, "Dunes")
    for side in ("Columns", "Rows"):
        type_into(page, side, "2200")
    expect(page.get_by_text("2200 × 2200 cells")).to_be_visible(timeout=90_000)
    wait_until_still(page)
    assert is_sandy(page)
    click(page, "Highlands")
    expect(page.locator(".map-preview")).to_be_visible()
    click(page, "Cancel")
    wait_until_still(page)
    assert is_sandy(page)
    expect(page.get_by_role("button", name="Dunes")).to_have_attribute("aria-pressed", "true")
