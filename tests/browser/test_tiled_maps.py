"""A map from Tiled, in the page."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.helpers import tiled_maps as maps
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import click, drag, pixels, wait_until_saved
from tests.helpers.probe import run_python

_FILES = """(files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) {
        transfer.items.add(new File([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], name));
    }
    return transfer;
}"""
MIDDLE = 500, 280, 780, 480


def drop(page, files):
    listed = [[name, base64.b64encode(data).decode()] for name, data in files.items()]
    page.dispatch_event("#stage", "drop", {"dataTransfer": page.evaluate_handle(_FILES, listed)})


def colours(page):
    page.mouse.move(700, 20)
    return set(map(tuple, np.unique(pixels(page, *MIDDLE).reshape(-1, 3), axis=0).tolist()))


def test_a_dropped_map_asks_for_its_picture_and_its_terrain_is_painted_and_kept(open_page):
    page, files, sign = open_page("tiles"), maps.meadow(), io.BytesIO()
    Image.new("RGB", (8, 8)).save(sign, "BMP")
    text = files["meadow.tmx"].replace(
        "</map>", '<imagelayer><image source="art/sign.bmp"/></imagelayer></map>'
    )
    drop(page, {"meadow.tmx": text.encode()})
    expect(page.get_by_role("list", name="Missing files")).to_contain_text("sign.bmp")
    # A request that another dialog has replaced takes no more files.
    assert run_python(page, "app.dialog.show('Another')\nresult = app.files.interceptor is None")
    drop(page, {"sign.bmp": sign.getvalue(), "meadow.tmx": text.encode()})
    expect(page.get_by_role("list", name="Missing files")).to_have_text("terrain.png")
    drop(page, {"notes.txt": b"not this one"})
    expect(page.get_by_role("dialog")).to_contain_text("It does not ask for notes.txt")
    with page.expect_file_chooser() as chooser:
        click(page, "Choose file…")
    chooser.value.set_files({"name": "terrain.png", "mimeType": "", "buffer": files["terrain.png"]})
    expect(page.get_by_role("textbox", name="World's name")).to_have_value("meadow")
    assert colours(page) == {maps.MEADOW}

    click(page, "Water")
    drag(page, (600, 380), (680, 380))
    assert colours(page) >= {maps.WATER, maps.BEACH}
    page.keyboard.press("Control+z")
    assert colours(page) == {maps.MEADOW}
    page.keyboard.press("Control+Shift+z")
    assert colours(page) >= {maps.WATER, maps.BEACH}
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    assert colours(page) >= {maps.WATER, maps.BEACH}
    click(page, "Meadow")
    page.keyboard.press("u")
    drag(page, (420, 200), (860, 560))
    assert colours(page) == {maps.MEADOW}
