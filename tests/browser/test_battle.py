"""Battles, with the real pointer and keyboard. What a test knows of a match, it reads from the saved file."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks import formats
from earthworks.core.work import finish
from earthworks.views.battle.aim_input import handle_distance
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.first_aim import first_aim
from earthworks.views.battle.rules.commands import Drive, parse
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import state_hash
from earthworks.views.battle.rules.weapons import WEAPONS
from tests.helpers.battle_harness import BANK, LEVEL, lake_beside_a_pit, shot_at
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import (
    SEEDED,
    click,
    drag,
    open_file,
    pixels,
    saved_world,
    wait_until_saved,
    wait_until_still,
    world_file,
)
from tests.helpers.probe import run_python


def record(page):
    wait_until_still(page)
    return finish(formats.read("it", world_file(page)))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def start(page, way):
    click(page, way)
    expect(page.get_by_text("Round 1 of")).to_be_visible(timeout=30_000)
    wait_until_still(page)


def on_screen(page, field, point):
    box = page.locator(".tiled-canvas:visible").bounding_box()
    return box["x"] + point[0] * box["width"] / field.width, box["y"] + point[1] * box["width"] / field.width


def drag_aim(page, match, angle, power):
    x, y = on_screen(page, match.field, match.tank.pivot)
    reach, turn = handle_distance(power), math.radians(angle)
    drag(page, (x, y), (x + reach * math.cos(turn), y - reach * math.sin(turn)), steps=3)


def play_turn(page, match):
    """As the best bot would, by the mouse."""
    command = finish(BOTS["ace"].decide(match))
    if isinstance(command, Drive):
        page.keyboard.press("ad"[command.direction > 0])
        return
    if hasattr(command, "item"):
        click(page, "Items")
        page.get_by_role("button", name=command.item.replace("-", " ")).click()
        return
    click(page, "Weapons: *")
    page.locator(".menu").get_by_role("button").filter(has_text=WEAPONS[command.weapon].help).click()
    drag_aim(page, match, command.angle, command.power)
    click(page, "Fire")


@pytest.mark.essential
def test_a_whole_match_with_the_mouse_through_the_shop_to_the_winners_screen(open_page):
    page = open_page(init_script=SEEDED)
    page.get_by_role("link", name="Battle").click()
    click(page, "Set up a match")
    page.get_by_role("textbox", name="Player 1's name").fill("<b>Ada")
    page.get_by_role("combobox", name="Player 2 is").select_option("rookie")
    page.get_by_role("slider", name="Rounds").click(position={"x": 22, "y": 9})
    start(page, "Start")
    click(page, "Fast-forward")
    while (match := record(page).resume()).phase != "over":
        if match.phase == "fighting":
            play_turn(page, match)
            continue
        expect(page.get_by_role("region", name="Scores")).to_contain_text("<b>Ada wins round 1")
        click(page, "To the shop")
        expect(page.get_by_role("region", name="Shop")).to_be_visible()
        expect(button(page, "Fast-forward")).to_be_hidden()
        wait_until_saved(page)
        page.reload()
        wait_until_ready(page)
        click(page, "Buy *: Needle")
        click(page, "Equipment")
        click(page, "Buy *: Shield")
        click(page, "Sell *: Parachute")
        expect(page.locator(".money")).to_have_text(f"${record(page).resume().player.money:,}")
        click(page, "Done")
        click(page, "Fast-forward")
    expect(page.get_by_role("heading", name="<b>Ada wins the match")).to_be_visible()
    assert {"buy needle", "buy shield", "sell parachute", "use shield"} <= set(match.log)

    native = finish(Match.begin(match.settings, match.seed))
    for command in match.log:
        native.submit(parse(command))
        finish(native.run_to_rest())
    assert state_hash(native) == state_hash(match)
    start(page, "Rematch")
    assert "needle" not in record(page).resume().player.stock


def test_two_clicks_start_a_match_and_the_keyboard_can_play_it(open_page):
    page = open_page(init_script=SEEDED)
    page.get_by_role("link", name="Battle").click()
    start(page, "Quick match")
    before = record(page).resume()
    assert [bool(seat.bot) for seat in before.settings.seats] == [False, True]
    x, y = on_screen(page, before.field, before.tank.centre)
    tank = pixels(page, int(x) - 20, int(y) - 20, int(x) + 20, int(y) + 20)
    assert (np.abs(tank - (244, 87, 79)).sum(axis=2) < 30).sum() > 60
    for key in ("d", "ArrowLeft", "Shift+ArrowLeft", "ArrowDown", "e", "w", "ArrowRight", "Enter", "f"):
        page.keyboard.press(key)
        wait_until_still(page)
    page.keyboard.press("Space")
    after = record(page)
    assert after.commands[0] == "drive 1"
    aim = first_aim(before.field, before.tank)
    assert after.commands[-2] == f"fire fork {aim.angle + 6} {aim.power - 1}"
    assert after.state["turns"] == 2
    expect(page.get_by_role("slider", name="Power")).to_have_value(str(aim.power - 1))


def test_a_drag_aims_buttons_fine_tune_escape_takes_a_drag_back_and_a_held_arrow_drives(open_page):
    page = open_page("battle", SEEDED)
    start(page, "Quick match")
    match, angle = record(page).resume(), page.get_by_role("slider", name="Angle")
    drag_aim(page, match, 80, 25)
    click(page, "Aim left")
    click(page, "More power")
    expect(page.get_by_role("slider", name="Power")).to_have_value("26")
    expect(angle).to_have_value("81")
    x, y = on_screen(page, match.field, match.tank.pivot)
    page.mouse.move(x + 90, y)
    page.mouse.down()
    expect(angle).to_have_value("0")
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(angle).to_have_value("81")
    button(page, "Drive left").hover()
    page.mouse.down()
    expect(page.get_by_role("img", name="Fuel")).to_have_text(re.compile(r"^(1[0-6]|\d)$"))
    page.mouse.up()
    assert record(page).resume().tank.x <= match.tank.x - 40


def test_a_match_resumes_after_a_reload_even_in_mid_flight_and_from_its_file(open_page):
    page = open_page("battle", SEEDED)
    page.get_by_role("combobox", name="Opponent").select_option("")
    start(page, "Classic duel")
    first = world_file(page)
    click(page, "Fire")
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    resumed = record(page)
    assert (resumed.commands, resumed.state["turn"]) == (("fire shell 50 60",), 1)
    assert [tank["x"] for tank in resumed.state["tanks"]] == [42, 628]
    page.get_by_role("link", name="Dig").click()
    open_file(page, "duel.earthworks", first)
    expect(page.locator(".current-player")).to_have_text("Red")
    assert world_file(page) == first
    click(page, "New")
    expect(page.get_by_role("combobox", name="Opponent")).to_have_value("")


def test_battle_here_plays_on_a_copy_and_a_round_of_bots_can_be_skipped(open_page):
    page = open_page(init_script=SEEDED)
    drag(page, (300, 580), (600, 580))
    cells = saved_world(page)["cells"]
    click(page, "Battle here")
    expect(page.locator("button.mode b")).to_have_text(
        ["Quick match", "Play a friend by link", "Set up a match"]
    )
    click(page, "Set up a match")
    page.get_by_role("combobox", name="Player 1 is").select_option("ace")
    click(page, "Start")
    click(page, "Skip the round")
    expect(button(page, "Next round")).to_be_visible(timeout=90_000)
    fought = record(page)
    assert np.array_equal(fought.source_world.cells, cells)
    assert not fought.settings.loose
    assert (fought.scene.cells != cells).sum() > 3000
    page.get_by_role("link", name="Dig").click()
    expect(button(page, "Generate")).to_be_visible()
    assert np.array_equal(saved_world(page)["cells"], cells)
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    click(page, "Battle here")
    click(page, "Set up a match")
    expect(page.get_by_role("combobox", name="Player 1 is")).to_have_value("ace")


def test_a_lake_that_is_shot_open_is_seen_to_run_out_and_a_reload_keeps_it(open_page):
    page, ground = open_page(init_script=SEEDED), lake_beside_a_pit(left=200)
    open_file(page, "lake.earthworks", finish(formats.write(ground, formats.named("earthworks"))))
    wait_until_saved(page)
    click(page, "Battle here")
    click(page, "Set up a match")
    page.get_by_role("combobox", name="Player 2 is").select_option("")
    start(page, "Start")
    match = record(page).resume()

    def pit_shows_water():
        x, y = map(int, on_screen(page, match.field, (BANK + 80, LEVEL + 192)))
        _, green, blue = pixels(page, x - 3, y - 3, x + 3, y + 3).mean(axis=(0, 1))
        return blue > green + 10

    assert not pit_shows_water()
    shot = shot_at(match.field, match.tank, BANK, "shell")
    drag_aim(page, match, shot.angle, shot.power)
    click(page, "Fire")
    water = record(page).scene.mask("water")
    assert water.sum() == ground.mask("water").sum()
    assert pit_shows_water()
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    assert np.array_equal(record(page).scene.mask("water"), water)
    assert pit_shows_water()


def test_matches_that_were_left_give_their_memory_back(open_page):
    page = open_page("battle", init_script=SEEDED)
    run_python(page, "import gc; gc.disable()")  # or Python's own collector might pass this by luck
    for _ in range(3):
        click(page, "New")
        start(page, "Quick match")
    page.wait_for_timeout(5500)
    click(page, "Fire")
    wait_until_still(page)
    alive = "result = sum(type(each) is type(app.view.controller) for each in gc.get_objects())"
    assert run_python(page, alive) == 1
