"""Campaigns, with the real pointer and keyboard. A test knows a game only from its saved file."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks import formats
from earthworks.core.work import finish
from earthworks.views.battle.aim_input import handle_distance
from earthworks.views.campaign.rules.commands import Buy, Move, Undo, parse
from earthworks.views.campaign.rules.serialization import state_hash
from tests.helpers.campaign_page import attacks_in, click_cell, in_window
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import SEEDED, click, drag, wait_until_saved, world_file
from tests.helpers.probe import run_python

PATIENT = {"timeout": 90_000}
# Software draws the board, so its time goes with the number of pixels.
SMALL = {"viewport": {"width": 1024, "height": 640}, "device_scale_factor": 0.5, "reduced_motion": "reduce"}
_GUN = "result = app.view.gestures.camera.to_screen(*app.view.controller.duel_controller.tank.pivot)"


def record(page):
    return finish(formats.read("it", world_file(page)))


def my_turn(page):
    """Waits for it, or for the end."""
    ready = page.locator("button.end:enabled:visible").or_(page.get_by_role("region", name="Result"))
    expect(ready).to_be_visible(**PATIENT)
    return record(page).resume()


def advance(page, war):
    """Every piece goes for the foe's base."""
    ways = war.board.costs([cell for cell, side in war.bases.items() if side])
    for piece in filter(war.can_move, war.army(0)):
        if (routes := war.routes(piece)) and not attacks_in(war):
            click_cell(page, piece.cell)
            war.submit(Move(piece.id, *click_cell(page, *sorted(routes, key=ways.get))))
            page.keyboard.press("Escape")


def attack(page, war):
    """Aimed by a drag, as the crew would."""
    piece, foe = attacks_in(war)[0]
    click_cell(page, piece.cell)
    click_cell(page, foe.cell)
    fire = page.get_by_role("button", name="Fire", exact=True)
    expect(fire).to_be_visible(**PATIENT)
    aim = record(page).resume().duel.crew_aim
    (x, y), reach, turn = (
        in_window(page, run_python(page, _GUN)),
        handle_distance(aim.power),
        math.radians(aim.angle),
    )
    drag(page, (x, y), (x + reach * math.cos(turn), y - reach * math.sin(turn)), steps=2)
    fire.click()
    expect(fire).to_be_hidden()
    return aim


@pytest.mark.essential
def test_a_small_campaign_is_played_to_its_end_with_the_mouse(open_page):
    page = open_page("campaign", SEEDED, **SMALL)
    click(page, "Set up a campaign")
    page.get_by_role("textbox", name="Player 1's name").fill("<b>Ada")
    page.get_by_role("combobox", name="Player 2 is").select_option("easy")
    page.get_by_role("slider", name="Board size").fill("24")
    page.get_by_role("slider", name="Turn limit").fill("4")
    click(page, "Start")
    war, aims = my_turn(page), []
    first_heights = war.land.height
    expect(page.get_by_text("Click one of your pieces")).to_be_visible()
    click(page, "Fast-forward")
    click(page, "Buy Engineer *")
    click_cell(page, *war.spawn_cells(0))
    click(page, "Undo")
    while not (war := my_turn(page)).over:
        advance(page, war)
        if attacks_in(war) and not aims:
            aims.append(attack(page, war))
        click(page, "End turn", **PATIENT)
        following = page.get_by_text(f"Turn {war.round + 1} of").or_(
            page.get_by_role("region", name="Result")
        )
        expect(following.first).to_be_visible(**PATIENT)

    expect(page.get_by_role("region", name="Result")).to_contain_text(war.outcome.text)
    expect(page.get_by_role("status").filter(has_text=war.outcome.text)).to_have_count(1)
    expect(page.get_by_role("region", name="Result").locator("th small")).to_contain_text(["Easy"])
    click(page, "See the map")
    expect(page.get_by_role("region", name="Result")).to_be_hidden()
    click(page, "Show the result")
    expect(page.get_by_role("region", name="Result")).to_be_visible()
    commands = [parse(line) for line in war.log]
    assert [type(command) for command in commands[:3]] == [Buy, Undo, Move]
    assert aims[0] in commands
    assert not np.array_equal(war.land.height, first_heights)
    replayed = finish(finish(record(page).rewind()).play_queued())
    assert state_hash(replayed.resume()) == state_hash(war)


def test_a_turn_by_keyboard_survives_a_reload_goes_by_link_and_replays(open_page):
    page = open_page("campaign", SEEDED, permissions=["clipboard-read", "clipboard-write"], **SMALL)
    click(page, "Play a friend by link")
    war = my_turn(page)
    for key in ("2", "Enter", "e"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Copy your link")).to_be_visible(**PATIENT)
    wait_until_saved(page)
    sent = record(page)
    assert parse(sent.commands[0]) == Buy("tank", *war.spawn_cells(0)[0])
    page.reload()
    wait_until_ready(page)
    click(page, "Copy your link", **PATIENT)
    expect(page.get_by_text("Copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    page.close()

    friend = open_page(link.partition("#")[2], **SMALL)
    assert state_hash(my_turn(friend)) == state_hash(sent.resume())
    click(friend, "Watch the replay")
    expect(friend.get_by_role("group", name="Replay")).to_contain_text("End", **PATIENT)
    click(friend, "4×")
    expect(friend.get_by_role("button", name="4×")).to_have_attribute("aria-pressed", "true")
    click(friend, "Leave the replay")
    expect(friend.locator(".card")).to_contain_text("Your turn, Blue")


def test_on_a_phone_the_hint_keeps_off_the_board_and_a_castle_shows_behind_its_piece(open_page):
    page = open_page("campaign", SEEDED, **SMALL | {"viewport": {"width": 390, "height": 844}})
    click(page, "Quick campaign")
    click(page, "Buy Tank *", **PATIENT)
    page.keyboard.press("Enter")
    expect(page.locator(".occupied[data-kind=base]")).to_have_count(1)
    hint, dock = (page.locator(each).bounding_box() for each in (".hint:not(.news)", ".orders"))
    assert abs(hint["y"] + hint["height"] - dock["y"]) <= 2
    figures = [each.bounding_box() for each in page.locator(".unit[data-side='0'] .body .solid-art").all()]
    assert len(figures) == 4
    assert all(box["y"] + box["height"] < hint["y"] for box in figures)
    castle = page.locator(".occupied[data-kind=base] .body .solid-art").bounding_box()
    assert figures[-1]["y"] - castle["y"] > castle["height"] / 2
