"""Making a puzzle, sending it to a friend, and watching the solution that comes back."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_sharing import copied_link, header
from tests.helpers.my_worlds import card, name_of, reload, second_tab
from tests.helpers.player import (
    SEEDED,
    click,
    download,
    drag,
    open_file,
    saved_world,
    type_into,
    wait_until_saved,
)
from tests.helpers.puzzle_making import PATIENT, in_frame, make_puzzle, result, solve

TITLE = "<img src=x> & co"


@pytest.fixture
def browser_of(open_page):
    return lambda hash="": open_page(hash, SEEDED, permissions=["clipboard-read", "clipboard-write"])


@pytest.mark.essential
def test_a_puzzle_is_made_solved_by_a_friend_and_watched_by_its_maker(browser_of):
    maker = browser_of()
    make_puzzle(maker)
    expect(maker.get_by_role("button", name="Share the puzzle")).to_be_disabled()
    maker.keyboard.press("e")
    solve(maker)
    type_into(maker, "World's name", TITLE)
    expect(maker.get_by_role("heading", name=TITLE)).to_be_visible()
    link = copied_link(maker, "Share it")
    made = header(maker)
    assert len(link) < 2000
    assert made["par"] > 0

    friend = browser_of(link.partition("#")[2])
    expect(friend.get_by_role("heading", name=TITLE)).to_be_visible()
    expect(friend.locator("img")).to_have_count(0)
    wait_until_saved(friend)
    reload(friend)
    solve(friend)
    expect(result(friend)).to_contain_text(f"par {made['par']}")
    expect(result(friend).get_by_role("button", name="Map")).to_be_visible()
    dug = result(friend).locator(".par").inner_text()
    answer = copied_link(friend, "Send my solution")
    click(friend, "My worlds")
    expect(card(friend, TITLE)).to_be_visible()

    maker.goto(answer)
    expect(maker.locator(".replay-brush .hand")).to_be_visible(**PATIENT)
    expect(result(maker)).to_contain_text("They did it!", **PATIENT)
    assert result(maker).locator(".par").inner_text() == dug
    click(maker, "Try it yourself")
    solve(maker)


def test_a_solution_lasts_until_an_edit_and_dig_keeps_its_world(browser_of):
    page = browser_of()
    before = saved_world(page)["cells"]
    make_puzzle(page)
    page.mouse.click(*in_frame(page, 0.5, 0.25))
    expect(page.get_by_text("Not there: the gem is in water")).to_be_visible()
    click(page, "Test")
    solve(page)
    page.keyboard.press("e")
    share = page.get_by_role("button", name="Share the puzzle")
    click(page, "Share the puzzle")
    file = download(page, lambda: click(page, "Download the file", **PATIENT))
    wait_until_saved(page)
    reload(page)
    other = second_tab(page)
    click(other, "My worlds")
    card(other, name_of(page).input_value()).get_by_role("button").first.click()
    expect(other.get_by_role("button", name="Share the puzzle")).to_be_enabled()

    page.bring_to_front()
    expect(share).to_be_enabled()
    page.keyboard.press("d")
    drag(page, in_frame(page, 0.1, 0.6), in_frame(page, 0.1, 0.7))
    expect(share).to_be_disabled()
    expect(other.get_by_role("button", name="Share the puzzle")).to_be_disabled()
    page.keyboard.press("Control+z")
    expect(share).to_be_enabled()

    open_file(page, *file)
    expect(page.get_by_text("A shared puzzle", exact=True)).to_be_visible()
    page.get_by_role("link", name="Dig", exact=True).click()
    expect(page.get_by_role("button", name="Generate")).to_be_visible()
    assert np.array_equal(saved_world(page)["cells"], before)
