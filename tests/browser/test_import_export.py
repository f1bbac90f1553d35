"""Other programs' files, in and out through the page."""

import io
import zipfile

import numpy as np
import pytest
import tifffile
from PIL import Image
from playwright.sync_api import expect

from earthworks import formats
from earthworks.core.work import finish
from tests.helpers.format_helpers import files_of
from tests.helpers.paths import SAMPLES
from tests.helpers.player import click, download, image, open_file, saved_world, world_file
from tests.helpers.probe import leaked_bindings

Y, X = np.mgrid[:65, :65]
HILL = (900 - (X - 40) ** 2 // 3 - (Y - 20) ** 2 // 5).astype(np.int16)


def encoded(array, format="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(array).save(file, format, **options)
    return file.getvalue()


def opens(page, name, data):
    open_file(page, name, data)
    expect(page.get_by_role("textbox", name="World's name")).to_have_value(
        name.partition(".")[0], timeout=30_000
    )


def exported(page, *choices):
    click(page, "Export")
    for choice in choices:
        click(page, choice)
    return download(page, page.get_by_role("button", name="Download").click)


def test_pictures_open_as_ground_or_after_a_choice_and_leave_for_games(page):
    picture = np.zeros((200, 320, 4), np.uint8)
    picture[120:], picture[120:, :100] = (200, 90, 30, 255), (10, 160, 70, 255)
    opens(page, "level.webp", encoded(picture, "WEBP", lossless=True))
    world = saved_world(page)
    assert np.array_equal(world["cells"] != 0, picture[..., 3] == 255)
    assert world["materials"][world["cells"][150, 50], :3].tolist() == [10, 160, 70]
    _, mask = exported(page, "Physics engine", "Collision mask")
    assert np.array_equal(np.asarray(Image.open(io.BytesIO(mask)).convert("L")) > 0, world["cells"] != 0)

    photo = encoded(np.random.default_rng(1).integers(0, 255, (96, 96, 3), np.uint8), "JPEG")
    opens(page, "half.jpg", photo[: len(photo) // 2])
    expect(page.get_by_text("it may be cut off")).to_be_visible()
    click(page, "Add room above")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled(timeout=30_000)
    assert saved_world(page)["cells"].shape[0] > 96

    before = world_file(page)
    for name, data, cause in (
        ("a.jpg", b"\xff\xd8\xff" + bytes(40), "damaged"),
        ("a.r16", bytes(2003), "2003 bytes"),
    ):
        open_file(page, name, data)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    grey = encoded((HILL // 4 + 30).astype(np.uint8))
    open_file(page, "grey.png", grey)
    expect(page.get_by_role("img", name="Preview")).to_be_visible()
    click(page, "Close")
    assert world_file(page) == before

    open_file(page, "grey.png", grey)
    ways = page.get_by_role("navigation", name="Read it as").get_by_role("button")
    expect(ways).to_have_count(2)
    expect(ways.first).to_contain_text("eights")
    page.get_by_role("dialog").get_by_role("button", name="Open").click()
    page.wait_for_url("**#relief")
    expect(page.get_by_role("textbox", name="World's name")).to_have_value("grey")
    assert np.array_equal(saved_world(page)["height"], HILL // 4 + 30)


@pytest.mark.essential
def test_a_survey_comes_in_with_its_faults_told_and_leaves_for_every_destination(open_page):
    page, fetched = open_page("tiles"), []
    page.on("request", lambda request: fetched.append(request.url))
    faulty, file = HILL.copy(), io.BytesIO()
    faulty[5, 5:8], faulty[30, 30] = -32768, 20_000
    tifffile.imwrite(file, faulty, compression="zlib", extratags=[(42113, "s", 0, "-32768")])
    opens(page, "survey.tif", file.getvalue())
    assert sum("tifffile" in url for url in fetched) == 1
    expect(page.get_by_text("3 voids")).to_be_visible()
    click(page, "Remove spikes")
    expect(page.get_by_text("1 spike was removed")).to_be_visible()
    assert np.abs(saved_world(page)["height"] - HILL).max() < 3

    page.get_by_role("link", name="Tiles").click()
    land = finish(formats.read("it", world_file(page)))
    name, raw = exported(page, "Unity")
    assert (name, raw) == ("survey.raw", files_of(land, "r16", engine="unity")["survey.r16"])
    name, data = exported(page, "Godot")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [
        f"survey/{each}" for each in files_of(land, "tscn")
    ]
    name, data = exported(page, "Tiled")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == list(files_of(land, "tmx"))
    opens(page, "survey.zip", data)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert np.array_equal(finish(formats.read("it", world_file(page))).kinds(), land.kinds())

    click(page, "Export")
    for place in page.get_by_role("navigation", name="Where to").get_by_role("button").all():
        place.click()
        expect(place).to_have_attribute("aria-pressed", "true")
        for tab in page.get_by_role("group", name="File").get_by_role("button").all() or [place]:
            tab.click()
            expect(tab).to_have_attribute("aria-pressed", "true")
            expect(page.locator(".preview > *")).to_be_visible()
            expect(page.get_by_role("button", name="Download")).to_be_enabled()


@pytest.mark.essential
def test_an_export_that_is_closed_in_mid_drag_leaves_nothing_behind(open_page):
    page = open_page("tiles")
    click(page, "Export")
    click(page, "Tiled")
    page.get_by_role("slider", name="Tile size").click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.wait_for_timeout(1000)  # the preview waits for a pause in the drag
    assert leaked_bindings(page) == []


def test_a_doubtful_file_asks_with_a_preview_and_a_noisy_canvas_gives_no_heights(page):
    def misread(name):
        open_file(page, name, (SAMPLES / "misread" / name).read_bytes())

    def blue_share(answer):
        click(page, answer)
        expect(page.get_by_role("button", name=answer)).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_role("dialog").get_by_role("button", name="Open")).to_be_enabled()
        picture = image(page.get_by_role("img", name="Preview").screenshot())
        return (picture[..., 2] > picture[..., 0] + 60).mean()

    misread("polder.npy")
    assert blue_share("Sea bed, under water") > 0.4
    assert blue_share("Dry land below sea level") == 0
    page.get_by_role("dialog").get_by_role("button", name="Open").click()
    expect(page.get_by_text("Opened polder.npy")).to_be_visible()
    land = finish(formats.read("it", world_file(page)))
    assert land.climate.sea_level < land.height.min() == -6

    misread("terrarium-lossless.webp")
    expect(page.get_by_text("Opened terrarium-lossless.webp")).to_be_visible()
    assert saved_world(page)["height"].max() == pytest.approx(965.53, abs=0.01)
    page.evaluate("""() => {
        const read = CanvasRenderingContext2D.prototype.getImageData;
        CanvasRenderingContext2D.prototype.getImageData = function (...given) {
            const image = read.apply(this, given);
            image.data[400] ^= 1;
            return image;
        };
    }""")
    misread("terrarium-lossless.webp")
    expect(page.get_by_role("alert")).to_contain_text("adds noise")


def test_a_map_tile_of_two_meanings_is_a_question_and_a_tiff_takes_its_world_file(page):
    number = (HILL.astype(np.int32) + 850) * 100 + X * 7
    colours = np.dstack([number >> 16, number >> 8 & 255, number & 255]).astype(np.uint8)
    open_file(page, "6463.png", encoded(colours))
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Its colours fit two encodings", timeout=30_000)
    dialog.get_by_text("GSI heights").click()
    expect(dialog.get_by_role("button", name="Open", exact=True)).to_be_enabled(timeout=30_000)
    dialog.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_role("textbox", name="World's name")).to_have_value("6463", timeout=30_000)
    assert saved_world(page)["height"] == pytest.approx(number / 100)

    files = {
        "dem.tfw": b"8\n6\n6\n-8\n500000\n5000000\n",
        "dem.tif": encoded(HILL.astype(np.float32), "TIFF"),
    }
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_role("textbox", name="World's name")).to_have_value("dem", timeout=30_000)
    assert saved_world(page)["height"].shape == (91, 91)
