"""What a user does with a page: the real pointer and keyboard in, pixels and files out."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

WATCH_FRAMES = """{
    const request = (window.plainRequest = requestAnimationFrame.bind(window));
    Object.assign(window, { framesWaiting: 0, lastFrameWanted: 0 });
    window.requestAnimationFrame = (draw) => {
        framesWaiting += 1;
        return request((now) => { framesWaiting -= 1; lastFrameWanted = performance.now(); draw(now); });
    };
}"""
"""An init script, without which `wait_until_still` cannot tell."""
OPEN_PANELS = """try {
    for (const view of ["dig", "relief"]) localStorage[`earthworks:${view}-panel-open`] ??= "true";
} catch {} // a blank page has no storage
"""
"""An init script that starts the side panels open, as for a user who has left them so."""
SEEDED = "{ let rolls = 0; Math.random = () => (++rolls * 0.618) % 1; }"
"""A script that fixes the seeds of new worlds and matches."""
_TWO_FRAMES = "new Promise((done) => plainRequest(() => plainRequest(done)))"
_STILL = """() => framesWaiting === 0 && performance.now() - lastFrameWanted > 150
    && [...document.querySelectorAll(".flights > *")].every((find) => !find.getAnimations().length)"""


def drag(page, *points, button="left", steps=8):
    page.mouse.move(*points[0])
    page.mouse.down(button=button)
    for point in points[1:]:
        page.mouse.move(*point, steps=steps)
    page.mouse.up(button=button)


def button_name(name):
    return re.compile(f"^{re.escape(name)}$".replace(r"\*", ".*")) if "*" in name else name


def click(page, name, **how):
    """Click the button with this name, which is exact but for any `*` in it."""
    page.get_by_role("button", name=button_name(name), exact=True).click(**how)


def type_into(page, name, text):
    page.get_by_role("textbox", name=name).fill(str(text))
    page.keyboard.press("Enter")


def wait_until_saved(page):
    page.evaluate(_TWO_FRAMES)
    expect(page.locator(".status")).to_have_text("saved", timeout=60_000)


def wait_until_still(page):
    """Wait until the game asks for no more frames, and no find is flying."""
    page.evaluate(_TWO_FRAMES)
    page.wait_for_function(_STILL, polling=50, timeout=90_000)


def pixels(page, left=0, top=0, right=None, bottom=None):
    """Return part of the window once it is still, in device pixels."""
    wait_until_still(page)
    size = page.viewport_size
    width, height = (right or size["width"]) - left, (bottom or size["height"]) - top
    return image(page.screenshot(clip={"x": left, "y": top, "width": width, "height": height}))


def image(data, mode="RGB"):
    return np.asarray(Image.open(io.BytesIO(data)).convert(mode)).astype(int)


def download(page, action):
    """Run an action, and return the name and the bytes of the file that it downloads."""
    with page.expect_download(timeout=120_000) as started:
        action()
    return started.value.suggested_filename, started.value.path().read_bytes()


def world_file(page):
    return download(page, lambda: click(page, "Save"))[1]


def saved_world(page):
    """Save the world, and return its file as numpy reads it."""
    return np.load(io.BytesIO(world_file(page)))


def open_file(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
