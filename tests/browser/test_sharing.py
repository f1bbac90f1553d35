"""Links of worlds, replays, and a match by link between two browsers."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.helpers.dig_harness import make
from tests.helpers.format_helpers import write
from tests.helpers.my_worlds import backed_up, second_tab
from tests.helpers.player import (
    SEEDED,
    click,
    download,
    drag,
    open_file,
    saved_world,
    type_into,
    wait_until_still,
    world_file,
)

PATIENT = {"timeout": 90_000}


@pytest.fixture
def browser_of(open_page):
    return lambda hash="": open_page(hash, SEEDED, permissions=["clipboard-read", "clipboard-write"])


def copied_link(page, button="Share"):
    click(page, button, **PATIENT)
    expect(page.get_by_text("Copied.")).to_be_visible()
    click(page, "Close")
    return page.evaluate("navigator.clipboard.readText()")


def header(page):
    return json.loads(saved_world(page)["world.json"])


def test_a_world_goes_by_link_and_a_bad_link_is_explained(browser_of):
    page = browser_of()
    assert len(copied_link(page)) < 200
    drag(page, (300, 400), (500, 600))
    wait_until_still(page)
    type_into(page, "World's name", "<img src=x> & co")
    link = copied_link(page)
    friend = browser_of(link.partition("#")[2])
    assert world_file(friend) == world_file(page)
    assert friend.url.endswith("#dig")
    expect(friend.locator("img")).to_have_count(0)
    for bad, cause in ((link[:-30], "cut off"), (link[:-20] + link[-19:], "changed on the way")):
        friend.goto(bad)
        expect(friend.get_by_role("alert")).to_contain_text(cause)
    assert world_file(friend) == world_file(page)

    ground = make("flat", size=(300, 200))
    ground.cells[100:130] = np.random.default_rng(1).integers(64, 99, (30, 300))
    open_file(page, "noise.earthworks", write(ground))
    expect(page.get_by_role("textbox", name="Width")).to_have_value("300")
    click(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("too long for chat programs")
    assert download(page, lambda: click(page, "Download the file"))[1] == world_file(page)


@pytest.mark.essential
def test_two_browsers_play_through_the_shop_by_link_and_watch_the_replay(browser_of):
    red = browser_of("battle")
    click(red, "Set up a match")
    red.get_by_role("combobox", name="Player 2 is").select_option("")
    red.get_by_role("combobox", name="Terrain").select_option("flat")
    red.get_by_role("slider", name="Starting money").fill("3000")
    red.get_by_role("switch", name="People play by link").click()
    click(red, "Start")
    click(red, "Buy *: Heavy shell")
    click(red, "Done")
    first = copied_link(red, "Copy your link")

    blue = browser_of(first.partition("#")[2])
    expect(blue.get_by_role("heading", name="Shop: Blue")).to_be_visible()
    click(blue, "Done")
    link = copied_link(blue, "Copy your link")
    for page in red, blue:
        page.goto(link)
        expect(page.get_by_role("button", name="Copy your link")).to_be_hidden()
        click(page, "Fast-forward")
        click(page, "Fire", **PATIENT)
        link = copied_link(page, "Copy your link")
    # A click in a chat opens a new tab, and the first one follows it.
    new_tab = second_tab(red, link)
    for page in new_tab, red:
        page.bring_to_front()
        expect(page.get_by_role("button", name="Fast-forward")).to_be_visible(**PATIENT)  # Dig has a Fire too
        expect(page.get_by_role("button", name="Fire")).to_be_enabled(**PATIENT)
    new_tab.close()
    assert len(backed_up(red)) == 1
    ours, theirs = saved_world(red), saved_world(blue)
    assert np.array_equal(ours["cells"], theirs["cells"])
    assert header(red)["commands"][:3] == ["buy heavy-shell", "done", "done"]
    assert header(red)["state"] == header(blue)["state"]

    blue.goto(first)
    expect(blue.get_by_text("That link is old")).to_be_visible()
    assert header(blue)["state"]["turns"] == 2

    click(red, "Watch the replay")
    click(red, "Pause")
    bar = red.get_by_role("group", name="Replay")
    red.get_by_role("slider", name="Turn").fill("1")
    expect(bar).to_contain_text("2 of 2")
    expect(red.locator(".replay-caption")).to_contain_text("BluefiresShell")
    expect(red.get_by_role("progressbar")).to_have_count(0)
    click(red, "4×")
    expect(bar).to_contain_text("End", **PATIENT)
    click(red, "Leave the replay")
    expect(red.get_by_role("button", name="Fire")).to_be_enabled()
    assert np.array_equal(saved_world(red)["cells"], ours["cells"])
