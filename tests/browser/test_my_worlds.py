"""The gallery, and the faults that stored work must survive."""

import io
import json
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from playwright.sync_api import Error, expect

from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc
from earthworks.core.world import named
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import lay
from tests.helpers.dig_harness import make
from tests.helpers.format_helpers import write
from tests.helpers.my_worlds import card, name_of, press, reload, second_tab
from tests.helpers.pages import wait_until_ready
from tests.helpers.paths import SAMPLES
from tests.helpers.player import (
    SEEDED,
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

pytestmark = pytest.mark.essential

_IN_STORE = """async ([store, action]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("earthworks"));
    const transaction = database.transaction(store, "readwrite");
    const result = await done(eval(action)(transaction.objectStore(store)));
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    database.close();
    return result;
}"""
# Writes fail once `roomLeft` of them have been made, which can be in the middle of a save.
_FILLING_UP = """{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        if (window.roomLeft-- <= 0) throw new DOMException("full", "QuotaExceededError");
        return put.apply(this, given);
    };
}"""


def in_store(page, store, action):
    return page.evaluate(_IN_STORE, [store, action])


def test_worlds_are_renamed_copied_deleted_backed_up_and_restored(page, open_page):
    drag(page, (300, 580), (500, 580))
    wait_until_still(page)
    type_into(page, "World's name", "First")
    first = saved_world(page)["cells"]
    click(page, "New")
    expect(name_of(page)).not_to_have_value("First")
    type_into(page, "World's name", "Second")
    click(page, "My worlds")
    thumbnail = image(card(page, "First").locator("canvas").screenshot())
    assert thumbnail[35, -5, 2] > 200 > thumbnail[-5, 5, 2]  # sky over earth

    press(page, "First", "Duplicate")
    type_into(page, "Name of First copy", "<i>Twin</i>")
    press(page, "First", "Delete")
    expect(card(page, "First")).to_be_hidden()
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(card(page, "First")).to_be_visible()
    press(page, "Second", "Delete")  # the open one, which gives way to the latest
    expect(page.get_by_role("listitem")).to_have_count(2)
    name, backup = download(page, lambda: click(page, "Back up all"))
    assert name.startswith("Earthworks backup")
    member = zipfile.ZipFile(io.BytesIO(backup)).read("2 First.earthworks")
    assert np.array_equal(np.load(io.BytesIO(member))["cells"], first)

    elsewhere = open_page()
    for news in ("Restored 2 of 2.", "Restored 0 of 2. 2 were here already."):
        open_file(elsewhere, name, backup)
        expect(elsewhere.get_by_text(news)).to_be_visible()
    click(elsewhere, "Open <i>Twin</i>")
    expect(name_of(elsewhere)).to_have_value("<i>Twin</i>")
    assert np.array_equal(saved_world(elsewhere)["cells"], first)


def test_deleting_the_last_world_opens_another_and_undo_opens_it_again(open_page):
    page = open_page(init_script=SEEDED)
    drag(page, (300, 580), (400, 580))
    wait_until_still(page)
    name, cells = name_of(page).input_value(), saved_world(page)["cells"]
    click(page, "My worlds")
    press(page, name, "Delete")
    expect(name_of(page)).not_to_have_value(name)
    expect(page.get_by_text("Open now")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(name_of(page)).to_have_value(name)
    click(page, "Close")
    assert np.array_equal(saved_world(page)["cells"], cells)


def test_a_spring_causes_no_saves_and_no_question_and_its_water_is_there_after_a_reload(page):
    ground = make("flat", size=(1920, 1080))
    lay(Edit(ground), Disc(900, 200, 12), MATERIALS["spring"])
    open_file(page, "spring.earthworks", write(named(ground, "Spring")))
    expect(name_of(page)).to_have_value("Spring")
    wait_until_saved(page)

    def water():
        return np.count_nonzero(saved_world(page)["flow"])

    def revision():
        entries = in_store(page, "worlds", "(store) => store.getAll()")
        return next(entry["saved"] for entry in entries if entry["name"] == "Spring")

    stored, first = revision(), water()
    for _ in range(200):
        assert page.locator(".status").text_content() == "saved"
        if (amount := water()) > first + 8000:
            break
    assert amount > first + 8000
    assert revision() == stored

    click(page, "Export")
    expect(page.get_by_role("dialog")).to_be_visible()
    wait_until_still(page)  # which it never is while the spring runs
    click(page, "Close")

    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog), dialog.accept()))
    reload(page)
    assert not questions
    [kept] = in_store(page, "worlds", "(store) => store.getAll()")
    assert kept["flowed_from"] == stored
    assert water() >= amount


def test_a_tab_killed_in_mid_stroke_keeps_all_but_the_last_moment(page):
    before = saved_world(page)["cells"]
    wait_until_saved(page)
    [stored] = in_store(page, "worlds", "(store) => store.getAll()")
    page.mouse.move(200, 600)
    page.mouse.down()
    page.mouse.move(300, 600, steps=5)
    # The stroke goes on, and is stored without waiting for its end.
    for step in range(1000):
        page.mouse.move(300 + step % 400, 600)
        if in_store(page, "worlds", "(store) => store.getAll()")[0]["saved"] > stored["saved"]:
            break
    page.mouse.move(800, 450, steps=3)
    with suppress(Error), page.expect_event("crash"):
        page.goto("chrome://crash")
    world = saved_world(second_tab(page))
    dug = world["cells"] != before
    assert dug[:, 300:450].sum() > 5000
    assert not world["cells"][dug].any()


def test_full_storage_says_so_writes_no_half_and_catches_up(open_page):
    page = open_page(init_script=_FILLING_UP)
    wait_until_saved(page)
    chunks = "(store) => store.getAll()"
    before = in_store(page, "chunks", chunks)
    page.evaluate("roomLeft = 1")
    drag(page, (100, 580), (900, 580))
    wait_until_still(page)
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("storage is full")
    expect(page.locator(".status")).to_have_text("not saved")
    assert in_store(page, "chunks", chunks) == before
    _, file = download(page, alert.get_by_role("button", name="Download").click)
    assert file == world_file(page)

    page.evaluate("roomLeft = Infinity")
    wait_until_saved(page)  # it tries again by itself
    expect(alert).to_have_text("")
    file = world_file(page)
    page.reload()
    wait_until_ready(page)
    assert world_file(page) == file


def test_blocked_storage_still_plays_and_holds_worlds_while_the_page_lasts(open_page):
    page = open_page(
        init_script="IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"
    )
    expect(page.get_by_role("alert")).to_contain_text("storage is blocked")
    drag(page, (300, 580), (400, 580))
    wait_until_still(page)
    type_into(page, "World's name", "Mine")
    file = world_file(page)
    click(page, "New")
    expect(name_of(page)).not_to_have_value("Mine")
    click(page, "My worlds")
    expect(card(page, "Mine")).to_contain_text("Not saved")
    click(page, "Open Mine")
    expect(name_of(page)).to_have_value("Mine")
    assert world_file(page) == file


def test_damaged_and_newer_worlds_are_named_left_alone_and_can_be_downloaded(page):
    type_into(page, "World's name", "Hurt")
    wait_until_saved(page)
    [hurt] = in_store(page, "worlds", "(store) => store.getAll()")
    record = json.loads(hurt["record"])
    record["header"]["format"] = 99
    newer = hurt | {"id": "newer", "name": "Tomorrow", "saved": 5, "record": json.dumps(record), "more": 1}
    in_store(page, "worlds", f"(store) => store.put({json.dumps(newer)}, 'newer')")
    in_store(page, "worlds", "(store) => store.put('rubbish', 'shapeless')")
    in_store(page, "chunks", f"(store) => store.put(new Uint8Array([1, 2, 3]), '{hurt['id']}/cells/2/2')")
    page.reload()
    wait_until_ready(page)
    expect(page.get_by_role("alert")).to_contain_text("Cannot open Hurt: its stored copy is damaged")

    open_file(page, "it.zip", (SAMPLES / "backup-1.zip").read_bytes())
    expect(card(page, "Hurt")).to_contain_text("Damaged")
    expect(card(page, "Damaged world").get_by_role("button", name="Duplicate")).to_be_disabled()
    click(page, "Open Tomorrow")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Tomorrow: it comes from a newer")
    _, data = download(page, lambda: press(page, "Hurt", "Download"))
    assert zipfile.ZipFile(io.BytesIO(data)).read("1 Hurt/cells/2/2") == bytes([1, 2, 3])
    click(page, "Open Sample ground")
    expect(name_of(page)).to_have_value("Sample ground")
    wait_until_still(page)
    assert in_store(page, "worlds", "(store) => store.get('newer')") == newer
