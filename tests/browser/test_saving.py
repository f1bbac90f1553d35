"""Autosave, files and exports, and what happens when they go wrong."""

import base64
import io
import json
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks import formats
from earthworks.core.work import finish
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import (
    click,
    download,
    drag,
    image,
    open_file,
    saved_world,
    type_into,
    wait_until_saved,
    wait_until_still,
    world_file,
)
from tests.helpers.probe import run_python

_DROP = """(encoded) => {
    const transfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    transfer.items.add(new File([bytes], "dropped.earthworks"));
    return transfer;
}"""


def reload(page):
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)


def test_a_reload_brings_the_world_back_and_its_name_stays_text(page):
    name = '<img src=x> & "a/b"'
    drag(page, (300, 580), (500, 400))
    wait_until_still(page)
    type_into(page, "World's name", name)
    before = world_file(page)
    reload(page)
    assert download(page, lambda: click(page, "Save")) == ("-img src=x- & -a-b-.earthworks", before)
    click(page, "My worlds")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(name)
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.essential
def test_a_saved_file_opens_again_by_choosing_and_by_dropping(page):
    drag(page, (300, 580), (500, 580))
    wait_until_still(page)
    type_into(page, "World's name", "Mine")
    name, data = page.get_by_role("textbox", name="World's name"), world_file(page)
    transfer = page.evaluate_handle(_DROP, base64.b64encode(data).decode())
    for opening in (
        lambda: open_file(page, "mine.earthworks", data),
        lambda: page.dispatch_event("#stage", "drop", {"dataTransfer": transfer}),
    ):
        click(page, "New")
        expect(name).not_to_have_value("Mine")
        opening()
        expect(name).to_have_value("Mine")
        assert world_file(page) == data


@pytest.mark.essential
def test_a_bad_file_gets_its_cause_and_the_world_stays(page):
    good, newer = world_file(page), io.BytesIO()
    with zipfile.ZipFile(newer, "w") as archive:
        archive.writestr("world.json", json.dumps({"format": 99, "kind": "ground"}))
    for data, cause in ((good[:5000], "cut short"), (newer.getvalue(), "newer"), (b"hello", "not an")):
        open_file(page, "bad.earthworks", data)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert world_file(page) == good


def test_the_page_exports_the_picture_that_the_command_makes(page):
    click(page, "Hills")
    expect(page.get_by_role("textbox", name="Width")).to_have_value("700")
    wait_until_still(page)
    drag(page, (500, 300), (600, 560))
    wait_until_still(page)
    world = finish(formats.read("it", world_file(page)))
    for scale, sky in ((1, True), (2, False)):
        click(page, "Export")
        click(page, f"{scale}x")
        if not sky:
            page.get_by_role("switch", name="Sky").click()
        _, data = download(page, lambda: click(page, "Download PNG picture"))
        ours = image(data, "RGBA")
        theirs = image(
            finish(formats.write(world, formats.named("png"), {"scale": scale, "sky": sky})), "RGBA"
        )
        assert ours.shape == (450 * scale, 700 * scale, 4)
        assert ours[0, 0, 3] == 255 * sky
        assert np.abs(ours - theirs).max() <= 2  # the scenery's sines differ in their last bit


def test_long_work_shows_progress_and_cancel_stops_it(page):
    downloads = []
    page.on("download", lambda started: downloads.append(started))
    click(page, "Export")
    click(page, "4x")
    click(page, "Download PNG picture")
    expect(page.get_by_role("progressbar")).to_be_visible()
    click(page, "Cancel")
    wait_until_still(page)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert not downloads


def test_an_unexpected_error_is_told_and_the_world_goes_on(page, watch):
    watch.expect("ZeroDivisionError")
    before = saved_world(page)["cells"]
    run_python(page, "from earthworks.views.dig import tools; tools.BlastStroke.dab = lambda *_: 1 / 0")
    page.keyboard.press("x")
    page.mouse.click(400, 580)
    expect(page.get_by_role("alert")).to_contain_text("Your world is still here")
    assert np.array_equal(saved_world(page)["cells"], before)
    page.keyboard.press("d")
    page.mouse.click(400, 580)
    assert not np.array_equal(saved_world(page)["cells"], before)
