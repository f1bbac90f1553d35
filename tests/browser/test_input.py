"""Second presses, keyboard layouts, held keys, and sound and canvases that the browser takes away."""

import io
import json
import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_campaign import PATIENT, SMALL
from tests.helpers.player import (
    SEEDED,
    click,
    download,
    drag,
    pixels,
    saved_world,
    type_into,
    wait_until_saved,
    wait_until_still,
)

pytestmark = pytest.mark.essential

ALT, CTRL = 1, 2
_KEY_CODES = {"Enter": 13, "Space": 32}
_BLUR = "window.dispatchEvent(new Event('blur'))"  # a headless window never loses the focus
# Only iOS interrupts sound, so this puts a suspended context in that state.
_INTERRUPTIBLE = """{
    const state = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state").get;
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
        get state() { return state.call(this).replace("suspended", "interrupted"); }
    };
}"""
# No page can make the browser drop a 2D context, so this does what the browser then does.
_LOSE_CANVASES = """(canvases) => canvases.forEach((canvas) => {
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
})"""


class Devices:
    """Sends real input with its own timestamps, so that a busy machine cannot pull two presses apart."""

    def __init__(self, page):
        self._page, self._session, self._time = page, page.context.new_cdp_session(page), time.time()

    def pause(self):
        """Make the next press a new one."""
        self._time += 1

    def click(self, point, count):
        for kind in ("mousePressed", "mouseReleased"):
            self._send("Mouse", type=kind, button="left", clickCount=count, **point)

    def tap(self, point, _count):
        self._send("Touch", type="touchStart", touchPoints=[point])
        self._send("Touch", type="touchEnd", touchPoints=[])

    def hold(self, key, code, modifiers=0, *, repeat=False):
        text = {"text": key.replace("Enter", "\r")} if code in _KEY_CODES else {}
        self._key("keyDown", key, code, modifiers=modifiers, autoRepeat=repeat, **text)

    def release(self, key, code):
        self._key("keyUp", key, code)

    def press(self, key, code, modifiers=0):
        self.hold(key, code, modifiers)
        self.release(key, code)

    def twice(self, press, target, between=None):
        """Press twice in one place, with time between for the page to show what the first press did."""
        target.click(trial=True, **PATIENT)
        box = target.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.pause()
        press(point, 1)
        if between:
            between()
        wait_until_still(self._page)
        press(point, 2)

    def _key(self, kind, key, code, **fields):
        self._send(
            "Key", type=kind, key=key, code=code, windowsVirtualKeyCode=_KEY_CODES.get(code, 0), **fields
        )

    def _send(self, device, **fields):
        self._time += 0.05
        self._session.send(f"Input.dispatch{device}Event", fields | {"timestamp": self._time})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def header(page):
    wait_until_still(page)
    return json.loads(saved_world(page)["world.json"])


def start_with_two_people(page, noun):
    click(page, f"Set up a {noun}")
    page.get_by_role("combobox", name="Player 2 is").select_option("")
    click(page, "Start")


def test_a_second_press_of_fire_does_not_play_the_next_turn_and_driving_stops_with_its_key(open_page):
    page = open_page("battle", SEEDED, has_touch=True)
    devices, fire = Devices(page), button(page, "Fire")
    start_with_two_people(page, "match")

    def twice_by_key(key, code):
        devices.pause()
        devices.press(key, code)
        wait_until_still(page)
        devices.press(key, code)

    def hold_enter_on_the_button():
        fire.focus()
        devices.pause()
        devices.hold("Enter", "Enter")
        wait_until_still(page)
        fire.focus()
        devices.pause()
        devices.hold("Enter", "Enter", repeat=True)
        devices.release("Enter", "Enter")

    ways = (
        lambda: devices.twice(devices.click, fire),
        lambda: devices.twice(devices.tap, fire),
        lambda: twice_by_key(" ", "Space"),
        hold_enter_on_the_button,
    )
    for turns, way in enumerate(ways, 1):
        click(page, "Weapons: *", **PATIENT)
        click(page, "Spade*")
        way()
        assert len(header(page)["commands"]) == turns

    before = page.get_by_role("slider", name="Power").input_value()
    devices.twice(devices.click, button(page, "More power"))
    expect(page.get_by_role("slider", name="Power")).to_have_value(str(int(before) + 2))

    devices.hold("в", "KeyD")
    devices.release("d", "KeyD")  # the layout changed meanwhile
    assert header(page)["commands"][-1].startswith("drive")


def test_a_second_press_of_end_turn_does_not_end_the_next_turn(open_page):
    page = open_page("campaign", SEEDED, **SMALL)
    devices = Devices(page)
    start_with_two_people(page, "campaign")
    devices.twice(devices.click, button(page, "End turn"))
    assert header(page)["commands"] == ["e"]
    for _ in range(2):
        devices.press("e", "KeyE")
    assert header(page)["commands"] == ["e"] * 2
    devices.pause()
    devices.press("у", "KeyE")
    assert header(page)["commands"] == ["e"] * 3


def test_a_double_click_deletes_one_world_and_digs_in_none(page):
    devices, dialog = Devices(page), page.get_by_role("dialog")
    for name in ("First", "Second", "Third"):
        if name != "First":
            click(page, "New")
            expect(page.get_by_role("textbox", name="World's name")).not_to_have_value(
                re.compile("First|Second")
            )
        drag(page, (300, 580), (500, 580))
        type_into(page, "World's name", name)
        wait_until_saved(page)
    cells, deletes = saved_world(page)["cells"], dialog.get_by_role("button", name="Delete", exact=True)
    devices.twice(devices.click, button(page, "My worlds"), lambda: expect(deletes).to_have_count(3))
    devices.twice(devices.click, deletes.nth(1), lambda: expect(deletes).to_have_count(2))
    wait_until_still(page)
    dialog.get_by_role("button", name="Undo").click()
    expect(deletes).to_have_count(3)
    expect(dialog.get_by_role("button", name="Undo")).to_have_count(0)

    # The backdrop closes the dialog, which leaves the world under the pointer.
    devices.pause()
    for count in (1, 2):
        devices.click({"x": 120, "y": 640}, count)
        expect(dialog).to_be_hidden()
    assert np.array_equal(saved_world(page)["cells"], cells)

    for row in (620, 660):
        drag(page, (600, row), (700, row))
    devices.twice(devices.click, button(page, "Undo"))
    assert np.array_equal(saved_world(page)["cells"], cells)


def test_changing_seats_asks_first_and_undo_changes_them_back(open_page):
    page = open_page("battle", SEEDED)
    devices = Devices(page)
    click(page, "Play a friend by link")
    click(page, "Fast-forward", **PATIENT)
    click(page, "Fire")
    devices.twice(devices.click, button(page, "Play Blue here"))
    click(page, "Keep my seat")
    assert header(page)["post"]["mine"] == [0]
    click(page, "Play Blue here")
    click(page, "Change seats")
    expect(button(page, "Fire")).to_be_enabled()
    assert header(page)["post"]["mine"] == [1]
    click(page, "Undo")
    expect(button(page, "Copy your link")).to_be_visible()
    assert header(page)["post"]["mine"] == [0]


def test_shortcuts_work_on_other_layouts(open_page):
    page = open_page("tiles")
    devices, before = Devices(page), saved_world(page)["paint"]

    def paint():
        return np.load(io.BytesIO(download(page, lambda: devices.press("σ", "KeyS", CTRL))[1]))["paint"]

    for kind, key in ((2, "é"), (5, "(")):  # AZERTY
        devices.press(key, f"Digit{kind}")
        page.mouse.click(500, 400)
        assert set(paint()[paint() != before]) == {kind}
    for ignored in ((";", "KeyZ", CTRL), ("ż", "KeyZ", CTRL | ALT)):  # Dvorak, and Polish AltGr
        devices.press(*ignored)
    assert paint().max() == 5
    devices.press("я", "KeyZ", CTRL)  # Russian
    assert paint().max() == 2
    devices.press("z", "KeyY", CTRL)  # QWERTZ
    assert np.array_equal(paint(), before)
    devices.press("ε", "KeyE")  # Greek
    expect(button(page, "Eraser")).to_have_attribute("aria-pressed", "true")


def test_a_held_key_lets_go_on_a_blur_and_under_cmd(open_page):
    page = open_page("relief", **SMALL)
    devices, heights = Devices(page), saved_world(page)["height"]
    for lose_the_release in (lambda: page.evaluate(_BLUR), lambda: devices.press("Meta", "MetaLeft")):
        devices.hold("Enter", "Enter")
        expect(button(page, "Undo")).to_be_enabled()
        lose_the_release()
        wait_until_still(page)  # a stroke that went on would ask for frames for ever
        assert (saved_world(page)["height"] > heights).any()
        click(page, "Undo")
        expect(button(page, "Undo")).to_be_disabled()

    devices.hold(" ", "Space")
    devices.press("Meta", "MetaLeft")
    drag(page, (480, 320), (520, 340))
    assert (saved_world(page)["height"] > heights).any()


def test_a_key_starts_the_sound_and_a_press_resumes_it_after_an_interruption(open_page):
    page = open_page(init_script=_INTERRUPTIBLE)
    for press in (lambda: page.keyboard.press("d"),) * 2 + (lambda: click(page, "Fit to window"),):
        press()
        page.wait_for_function("() => window.audio?.state === 'running'")
        page.evaluate("audio.suspend()")


def test_canvases_are_repainted_when_their_contexts_come_back(page):
    for view, tool in (("Dig", "Melt"), ("Tiles", "Bucket")):
        page.get_by_role("link", name=view).click()
        expect(button(page, tool)).to_be_visible()
        wait_until_saved(page)
        before = pixels(page, top=60)
        page.locator("canvas:not(.overlay)").evaluate_all(_LOSE_CANVASES)
        assert np.abs(pixels(page, top=60) - before).max() < 16  # round corners are smoothed unevenly
