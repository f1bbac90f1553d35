"""The preview of a Land that is being generated."""

import numpy as np
from playwright.sync_api import expect

from tests.helpers.player import click, image, pixels, type_into

MIDDLE = np.s_[260:460, 400:700]
# Jobs run in frames, so this one cannot end while the test looks at it.
HOLD_FRAMES_AT_THE_PREVIEW = """() => {
    const request = requestAnimationFrame;
    const shown = (css) => [...document.querySelectorAll(css)].filter((each) => each.checkVisibility());
    window.requestAnimationFrame = (draw) => {
        if (!shown(".map-preview").length || !shown("button").some((each) => each.textContent === "Cancel"))
            return request(draw);
        window.resumeFrames = () => { (window.requestAnimationFrame = request)(draw); };
    };
}"""


def is_sandy(window):
    red, green, blue = window[MIDDLE].mean(axis=(0, 1))
    return red > green + 15 > blue + 30


def test_a_large_map_shows_coarsely_at_once_and_cancel_brings_the_last_one_back(open_page):
    page = open_page("tiles")
    click(page, "Terrain")
    click(page, "Dunes")
    for side in ("Columns", "Rows"):
        type_into(page, side, "600")
    expect(page.get_by_text("600 × 600 cells")).to_be_visible(timeout=90_000)
    assert is_sandy(pixels(page))
    page.evaluate(HOLD_FRAMES_AT_THE_PREVIEW)
    click(page, "Highlands")
    page.wait_for_function("'resumeFrames' in window", polling=50)
    assert not is_sandy(image(page.screenshot()))
    click(page, "Cancel")
    page.evaluate("resumeFrames()")
    assert is_sandy(pixels(page))
    expect(page.get_by_role("button", name="Dunes")).to_have_attribute("aria-pressed", "true")
