"""Retakes the pictures in docs/pictures from the built site. Arguments choose some of them by name."""

import io
import math
import sys
from pathlib import Path

from PIL import Image

from earthworks.core.work import finish
from earthworks.turns.settings import PlayerSlot
from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.puzzles.levels import LEVELS
from tests.helpers.browser import chromium
from tests.helpers.campaign_page import attacks_in, click_cell, point_at
from tests.helpers.format_helpers import write
from tests.helpers.hosting import served_site
from tests.helpers.pages import VIEWPORT, wait_until_ready
from tests.helpers.player import (
    SEEDED,
    WATCH_FRAMES,
    click,
    drag,
    open_file,
    wait_until_saved,
    wait_until_still,
)
from tests.helpers.puzzle_page import FIRST, SECOND, make_strokes, win

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def photograph(page):
    return Image.open(io.BytesIO(page.screenshot()))


def world_alone(page):
    wait_until_still(page)
    page.evaluate("for (const part of document.querySelectorAll('.panels, .notices')) part.style.opacity = 0")
    page.mouse.move(700, 20)
    wait_until_still(page)
    box = page.locator(".tiled-canvas:visible").bounding_box()
    return photograph(page).crop((box["x"], max(box["y"], 48), box["x"] + box["width"], VIEWPORT["height"]))


def choose(page, *buttons):
    for name in buttons:
        click(page, name)
        wait_until_still(page)


def dig(page):
    page.keyboard.press("p")
    drag(page, (700, 545), (620, 505), (560, 470), (545, 420))
    page.mouse.move(700, 20)
    for _ in range(24):
        page.keyboard.press("n")
        wait_until_still(page)
    wait_until_saved(page)
    return photograph(page)


def themes(page):
    pairs = (
        ("Canyon", "Desert"),
        ("Mountains", "Arctic"),
        ("Caves", "Undersea"),
        ("Floating islands", "Volcano"),
    )
    sheet = Image.new("RGB", (1280, 672))
    for place, (terrain, theme) in enumerate(pairs):
        choose(page, "Terrain", terrain, "Colours", theme)
        sheet.paste(world_alone(page).resize((640, 336), Image.LANCZOS), (place % 2 * 640, place // 2 * 336))
    return sheet


def layers(page):
    choose(page, "Terrain", "Layers")
    return world_alone(page)


def polygon(page):
    choose(page, "Terrain", "Hills")
    return world_alone(page)


def melt(page):
    choose(page, "Terrain", "Flat", "Melt")
    for x in range(420, 860, 2):
        page.mouse.move(x, 640)
        page.wait_for_timeout(40 * max(0, math.sin(x / 28)))
    return world_alone(page)


def set_up_four(page):
    page.evaluate(SEEDED)
    page.get_by_role("link", name="Battle").click()
    choose(page, "Set up a match", "Add a player", "Add a player")


def battle(page):
    set_up_four(page)
    choose(page, "Start")
    for weapon, power in (("Cluster", 0), ("Fork", -6), ("Heavy shell", 5)):
        choose(page, "Weapons: *")
        page.locator(".menu").get_by_role("button", name=weapon).click()
        for _ in range(abs(power)):
            page.keyboard.press("ArrowUp" if power > 0 else "ArrowDown")
        wait_until_still(page)
        click(page, "Fire")
    page.mouse.move(700, 20)
    page.locator(".sprites .heavy").wait_for(state="attached")
    page.wait_for_function("() => !document.querySelector('.sprites .heavy')")
    return photograph(page)


def shop(page):
    set_up_four(page)
    page.get_by_role("slider", name="Starting money").fill("3000")
    choose(page, "Start", "Equipment", "Buy *: Shield")
    return photograph(page)


def visit(page, view):
    page.get_by_role("link", name=view).click()
    page.locator(f".{view.lower()} .toolbar").wait_for()
    wait_until_still(page)


def tiles(page):
    visit(page, "Tiles")
    page.mouse.move(450, 380)
    page.mouse.wheel(0, -200)
    wait_until_still(page)
    for kind, points in ("Farmland", ((690, 530), (790, 530))), ("Paving", ((870, 510), (940, 510))):
        click(page, kind)
        drag(page, *points)
    click(page, "Road")
    page.keyboard.press("[")
    drag(page, (440, 425), (960, 425))
    drag(page, (900, 490), (900, 425))
    click(page, "Objects")
    for name, at in ("Inn", (700, 365)), ("Windmill", (650, 480)), ("House", (800, 380)):
        click(page, name)
        page.mouse.click(*at)
    click(page, "Ground")
    page.mouse.move(1100, 600)
    wait_until_saved(page)
    wait_until_still(page)
    return photograph(page)


def relief(page):
    visit(page, "Relief")
    return photograph(page)


def styles(page):
    visit(page, "Relief")
    choose(page, "View")
    sheet = Image.new("RGB", (1280, 800))
    for place, style in enumerate(("Heights", "Tiles", "Blocks", "Classic 50×50")):
        choose(page, style)
        alone = page.screenshot(
            clip={"x": 6, "y": 48, "width": 1075, "height": 672}, style=".panels, .notices { opacity: 0 }"
        )
        sheet.paste(
            Image.open(io.BytesIO(alone)).resize((640, 400), Image.LANCZOS),
            (place % 2 * 640, place // 2 * 400),
        )
    return sheet


def open_campaign(page):
    """Some turns into a game that bots began, with a piece that can attack."""
    war = finish(Campaign.begin(CampaignSettings.create([PlayerSlot(""), PlayerSlot("", "normal")]), 5))
    while True:
        war.submit(finish(BOTS["hard"].decide(war)))
        finish(war.run_to_rest())
        if war.round > 4 and war.turn == 0 and attacks_in(war):
            break
    open_file(page, "it.earthworks", write(CampaignRecord.of(war, "Red v Blue")))
    page.get_by_role("region", name="Standings").wait_for()
    return war


def campaign(page):
    page.get_by_role("link", name="Campaign").click()
    page.get_by_role("button", name="Quick campaign").wait_for()
    piece, foe = attacks_in(open_campaign(page))[0]
    click_cell(page, piece.cell)
    point_at(page, foe.cell)
    wait_until_saved(page)
    wait_until_still(page)
    page.wait_for_timeout(2000)  # for the turn's banner to fade
    return photograph(page)


def puzzles(page):
    click(page, "Play puzzles")
    win(page, FIRST)
    click(page, "Next")
    make_strokes(page, SECOND.solution)
    page.locator(".seedling:not([data-state=thirsty])").first.wait_for(state="attached")
    return photograph(page)


def puzzle_map(page):
    click(page, "Play puzzles")
    for level in list(LEVELS.values())[:3]:
        win(page, level)
        click(page, "Next")
    page.keyboard.press("m")
    wait_until_still(page)
    return photograph(page)


SCENES = [
    dig,
    puzzles,
    puzzle_map,
    themes,
    layers,
    polygon,
    melt,
    battle,
    shop,
    tiles,
    relief,
    styles,
    campaign,
]


def main(names):
    with served_site() as url, chromium() as browser:
        for scene in SCENES:
            if not names or scene.__name__ in names:
                with browser.new_context(
                    service_workers="block", viewport=VIEWPORT, bypass_csp=True
                ) as context:
                    context.add_init_script(WATCH_FRAMES)
                    page = context.new_page()
                    page.goto(url)
                    wait_until_ready(page)
                    scene(page).convert("RGB").save(PICTURES / f"{scene.__name__}.webp", quality=90)


if __name__ == "__main__":
    main(sys.argv[1:])
