"""Random clicks and keys in Battle: nothing may raise, and the match must always save and reopen."""

import random

import pytest

from earthworks import formats
from earthworks.core.work import finish
from tests.helpers.browser import chromium
from tests.helpers.hosting import served_site
from tests.helpers.pages import VIEWPORT, Watch, wait_until_ready
from tests.helpers.player import SEEDED, click, drag, world_file

KEYS = [
    *"adqewigfs",
    "ArrowDown",
    "Space",
    "Space",
    "Enter",
    "Escape",
    "ArrowLeft",
    "Shift+ArrowUp",
    "Control+0",
]
_BUTTONS = """() => [...document.querySelectorAll(".battle button:enabled")]
    .map((button) => button.getBoundingClientRect())
    .filter((box) => box.width)
    .map((box) => [box.x + box.width / 2, box.y + box.height / 2])"""


@pytest.mark.parametrize("seed", range(2))
def test_random_input_raises_nothing(seed):
    chance, watch = random.Random(seed), Watch()
    with (
        served_site() as url,
        chromium() as browser,
        browser.new_context(service_workers="block", viewport=VIEWPORT) as context,
    ):
        watch.follow(context, url)
        context.add_init_script(SEEDED)
        page = context.new_page()
        page.goto(f"{url}#battle")
        wait_until_ready(page)
        click(page, "Set up a match")
        page.get_by_role("slider", name="Starting money").fill("9000")
        page.get_by_role("combobox", name="Player 2 is").select_option("ace")
        for _ in range(seed * 3):
            click(page, "Add a player")
        click(page, "Start")

        def somewhere():
            return chance.uniform(0, 1280), chance.uniform(50, 720)

        def press_a_button():
            page.mouse.click(
                *chance.choice(page.evaluate(_BUTTONS) or [somewhere()]), click_count=chance.randint(1, 2)
            )

        def visit_dig():
            for view in ("Dig", "Battle"):
                page.get_by_role("link", name=view).click()

        actions = [
            *[press_a_button, lambda: page.keyboard.press(chance.choice(KEYS))] * 12,
            *[lambda: drag(page, somewhere(), somewhere(), button=chance.choice(["left", "middle"]), steps=2)]
            * 3,
            *[lambda: page.wait_for_timeout(300)] * 3,
            lambda: page.mouse.wheel(0, chance.uniform(-300, 300)),
            visit_dig,
        ]
        for _ in range(8):
            for _ in range(150):
                chance.choice(actions)()
                assert not page.get_by_role("alert").inner_text()
            page.wait_for_function("() => document.querySelector('.battle:not([hidden])')")
            assert finish(formats.read("it", world_file(page))).kind == "battle"
    watch.check()
