"""The ladder, with the real pointer."""

from playwright.sync_api import expect

from earthworks.views.battle.ladder.rungs import RUNGS
from tests.browser.test_battle import button, drag_aim, record
from tests.helpers.ladder_player import aim
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import click, open_file, wait_until_saved, world_file


def test_a_win_outlives_a_reload_carries_its_money_on_and_is_nobody_elses(open_page):
    page = open_page("battle")
    click(page, "The ladder*")
    click(page, "Fight")
    expect(page.locator(".coach")).to_contain_text(RUNGS[0].steps[0].words, timeout=60_000)
    expect(page.get_by_role("button", name="Weapons: Tracer")).to_be_visible()
    while not (match := record(page).resume()).over:
        if len(match.log) == 1:
            expect(page.locator(".coach")).to_contain_text("Your last shot was on target")
            expect(page.get_by_role("button", name="Weapons: Heavy shell")).to_be_visible()
        shot = aim(match, "shell", match.field.tanks[1].centre)
        drag_aim(page, match, shot.angle, shot.power)
        click(page, "Fire")
        if match.field.tanks[1].health <= 30:
            wait_until_saved(page)
            page.reload()
            wait_until_ready(page)
        if button(page, "Fast-forward").get_attribute("aria-pressed") == "false":
            page.keyboard.press("f")
    expect(page.get_by_role("heading", name="You beat Private Pip")).to_be_visible()
    won, money = world_file(page), f"${match.players[0].money:,}"
    page.reload()
    wait_until_ready(page)
    click(page, "Next battle")
    expect(page.get_by_role("region", name="The ladder")).to_contain_text("1 of 12 won")
    click(page, "Fight")
    expect(page.locator(".shop .money")).to_have_text(money, timeout=60_000)
    page.close()

    stranger = open_page("battle")
    open_file(stranger, "won.earthworks", won)
    click(stranger, "New match")
    click(stranger, "The ladder*")
    expect(stranger.get_by_role("region", name="The ladder")).to_contain_text("0 of 12 won")
