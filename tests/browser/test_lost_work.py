"""One test for each way in which a returning user could lose work."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.helpers.my_worlds import backed_up, card, name_of, press, reload, second_tab
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import (
    SEEDED,
    click,
    drag,
    saved_world,
    type_into,
    wait_until_saved,
    wait_until_still,
    world_file,
)
from tests.helpers.probe import run_python

pytestmark = pytest.mark.essential

# Every transaction waits for this one, as on a machine that is too busy to write.
_HOLD_THE_STORE = """() => new Promise((held) => {
    indexedDB.open("earthworks").onsuccess = ({ target }) => {
        const store = target.result.transaction("worlds", "readwrite").objectStore("worlds");
        window.holding = true;
        const again = () => { if (holding) store.count().onsuccess = again; };
        again();
        held();
    };
})"""
_WAIT_FOR_WRITES = """() => new Promise((written) => {
    indexedDB.open("earthworks").onsuccess = ({ target }) => {
        target.result.transaction("worlds").objectStore("worlds").count().onsuccess = () => written();
    };
})"""
# The browser may run any number of events before it starts a new task.
_HOLD_NEW_TASKS = "held = []; app.loop.spawn = lambda work, **_: held.append(work)"
_START_HELD_TASKS = "del app.loop.spawn; [app.loop.spawn(work) for work in held]"


def dig(page, x=300):
    drag(page, (x, 580), (x + 100, 580))
    wait_until_still(page)


def dig_mine(page):
    dig(page)
    type_into(page, "World's name", "Mine")
    wait_until_saved(page)
    return saved_world(page)["cells"]


def drag_slider(page, name, start=0.5, end=0.9):
    slider = page.get_by_role("slider", name=name)
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    drag(page, *((box["x"] + box["width"] * share, box["y"] + box["height"] / 2) for share in (start, end)))


def test_generating_after_a_reload_goes_on_in_one_new_world_and_can_go_back(page):
    cells = dig_mine(page)
    reload(page)
    drag_slider(page, "Bumps")
    expect(name_of(page)).to_have_value("Mine 2")
    wait_until_still(page)
    click(page, "Go back")
    expect(name_of(page)).to_have_value("Mine")
    assert list(backed_up(page)) == ["Mine"]

    page.keyboard.press("g")
    expect(page.get_by_text("Mine is kept in My worlds")).to_be_visible()
    drag_slider(page, "Bumps")
    wait_until_still(page)
    wait_until_saved(page)
    reload(page)
    worlds = backed_up(page)
    assert len(worlds) == 2
    assert np.array_equal(worlds["Mine"]["cells"], cells)


def test_a_tab_follows_what_another_digs_and_deletes_and_a_copy_is_named(page):
    dig_mine(page)
    other = second_tab(page)
    dig(other, 600)
    wait_until_saved(other)
    cells = saved_world(other)["cells"]
    page.bring_to_front()
    assert np.array_equal(backed_up(page)["Mine"]["cells"], cells)
    assert np.array_equal(saved_world(page)["cells"], cells)

    page.evaluate(_HOLD_THE_STORE)
    for tab, x in ((page, 100), (other, 800)):
        tab.bring_to_front()
        dig(tab, x)
    page.evaluate("holding = false")
    expect(name_of(other)).to_have_value("Mine copy")
    wait_until_saved(other)
    file = world_file(page)

    click(other, "My worlds")
    press(other, "Mine", "Delete")
    expect(card(other, "Mine")).to_be_hidden()
    page.bring_to_front()
    expect(name_of(page)).to_have_value("Mine copy")
    click(page, "Bring it back")
    wait_until_saved(page)
    reload(page)
    assert world_file(page) == file


def test_the_open_world_is_stored_again_when_the_browser_clears_its_storage(page, site_url):
    cells = dig_mine(page)
    click(page, "My worlds")
    press(page, "Mine", "Duplicate")
    expect(card(page, "Mine copy")).to_be_visible()
    click(page, "Close")
    origin = page.evaluate("location.origin")
    page.context.new_cdp_session(page).send(
        "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb,local_storage"}
    )
    expect(page.get_by_text("Restore a backup to get back Mine copy")).to_be_visible()
    assert np.array_equal(backed_up(page)["Mine"]["cells"], cells)
    dig(page, 600)
    wait_until_saved(page)
    file = world_file(page)
    reload(page)
    assert world_file(page) == file


def test_a_slow_page_asks_before_leaving_unless_all_is_stored_and_keeps_a_typed_name(page):
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    before = saved_world(page)["cells"]
    wait_until_saved(page)
    page.evaluate(_HOLD_THE_STORE)
    throttle = page.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    drag(page, (300, 580), (400, 580), steps=2)
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    page.evaluate("holding = false")
    name_of(page).click()
    page.keyboard.press("Control+a")
    page.keyboard.type("No Enter")
    wait_until_saved(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    reload(page)
    assert questions == ["beforeunload"]
    expect(name_of(page)).to_have_value("No Enter")
    assert not np.array_equal(saved_world(page)["cells"], before)


def test_saving_goes_on_after_a_write_that_ends_before_its_task_starts(page):
    dig_mine(page)
    run_python(page, _HOLD_NEW_TASKS)
    drag(page, (500, 580), (600, 580))
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    page.evaluate(_WAIT_FOR_WRITES)
    run_python(page, _START_HELD_TASKS)
    wait_until_saved(page)
    dig(page, 700)
    wait_until_saved(page)
    cells = saved_world(page)["cells"]
    reload(page)
    worlds = backed_up(page)
    assert list(worlds) == ["Mine"]
    assert np.array_equal(worlds["Mine"]["cells"], cells)


def test_an_undelete_asks_before_leaving_full_storage_lets_delete_and_a_name_stays_with_its_world(open_page):
    page = open_page("tiles")
    type_into(page, "World's name", "Map")
    page.get_by_role("link", name="Dig").click()
    expect(name_of(page)).not_to_have_value("Map")
    name_of(page).fill("Cave")
    page.go_back()
    expect(name_of(page)).to_have_value("Map")
    assert sorted(backed_up(page)) == ["Cave", "Map"]

    click(page, "My worlds")
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
    }""")
    press(page, "Cave", "Delete")
    expect(card(page, "Cave")).to_be_hidden()
    page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    page.evaluate(_HOLD_THE_STORE)
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    page.evaluate("holding = false")
    expect(card(page, "Cave")).to_be_visible()


def test_rain_survives_a_change_of_view_and_later_actions_wait_for_it(open_page):
    page = open_page("relief")
    click(page, "Shape")
    for side in ("Columns", "Rows"):
        type_into(page, side, 400)  # large enough that the presses come while it rains
    click(page, "Apply Resample")
    before = saved_world(page)
    for name in ("Rain", "Apply Rain", "Rivers"):
        click(page, name)
    page.get_by_role("slider", name="Amount").fill("90")  # the live rivers' own amount would change nothing
    click(page, "Apply Rivers")
    page.get_by_role("link", name="Tiles").click()
    expect(page.get_by_role("button", name="Bucket")).to_be_visible()  # Relief has a Terrain too
    click(page, "Terrain")
    sea = page.get_by_role("slider", name="Sea level")
    sea.fill(str(int(sea.input_value()) - 10))
    hurried = saved_world(page)

    for _ in range(3):
        page.keyboard.press("Control+z")
    assert np.array_equal(saved_world(page)["height"], before["height"])
    page.keyboard.press("Control+Shift+z")
    rained = saved_world(page)
    assert not np.array_equal(rained["height"], before["height"])
    assert not np.array_equal(rained["water"], hurried["water"])
    sea_levels = [json.loads(each["world.json"])["climate"]["sea_level"] for each in (hurried, before)]
    assert sea_levels[0] < sea_levels[1]


def test_a_link_with_additions_opens_once_and_share_leaves_the_query_out(open_page, site_url):
    page = open_page(init_script=SEEDED, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}?visitor=secret")
    wait_until_ready(page)
    cells = dig_mine(page)
    click(page, "Share")
    expect(page.get_by_text("Copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{site_url}#w1.")

    friend = open_page(link.partition("#")[2] + "?utm_source=chat")
    wait_until_saved(friend)
    worlds = backed_up(second_tab(friend, link + "&fbclid=1"))
    assert list(worlds) == ["Mine"]
    assert np.array_equal(worlds["Mine"]["cells"], cells)
