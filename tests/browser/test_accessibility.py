"""Every view and dialog, for a screen reader, a keyboard and a phone."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.land.edit.reshaping import ACTIONS
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.pins import Pin
from tests.browser.test_import_export import HILL, encoded
from tests.helpers.paths import SAMPLES
from tests.helpers.player import SEEDED, click, open_file, pixels, saved_world
from tests.helpers.probe import run_python
from tests.helpers.puzzle_making import make_puzzle, solve
from tests.helpers.puzzle_page import FIRST, make_strokes
from tests.helpers.tiled_maps import meadow
from tests.helpers.tiles_page import sheet_file, village_file

AXE = Pin("npm", "axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")
_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html.slice(0, 120)}`))"""
_CRAMPED = """() => [...document.querySelectorAll("#app :is(button, nav a, input, select)")]
    .filter((each) => {
        const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
        let inside = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
        for (let up = each; up.id !== "app"; up = up.parentElement)
            inside ||= /auto/.test(getComputedStyle(up).overflow);
        return width && (Math.min(width, height) < 43.5 || !inside);
    }).map((each) => each.outerHTML.slice(0, 120))"""
_COVERED = """() => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("#app :is(button, nav a, input, select)")]
    .filter((each) => {
        const { left, top, width, height } = each.getBoundingClientRect();
        const [x, y] = [left + width / 2, top + height / 2];
        for (let up = each.parentElement; up.id !== "app"; up = up.parentElement)
            if (/auto/.test(getComputedStyle(up).overflow)) {
                const box = up.getBoundingClientRect();
                if (x < box.left || x > box.right || y < box.top || y > box.bottom) return false;
            }
        const over = document.elementFromPoint(x, y)?.closest(".panel, .palette, .invitation");
        return width && over && !over.contains(each) && !over.closest(".notices, [aria-label=Result]");
    }).map((each) => `covered: ${each.outerHTML.slice(0, 120)}`)"""
"""Lists the controls that lie under another panel. A notice passes, and a result takes their place."""
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 844}}


@pytest.mark.essential
def test_every_screen_passes_axe_and_fits_a_phone_both_ways_up(open_page):
    page = open_page(init_script=SEEDED, reduced_motion="reduce", **PHONE)
    page.evaluate((package_folder(AXE) / "axe.min.js").read_text("utf-8"))
    faults = {}

    def inspect(screen, landmark, *, turned=True):
        expect(page.get_by_role("button", name=landmark, exact=True)).to_be_visible(timeout=60_000)
        found = page.evaluate(_FAULTS) + page.evaluate(_CRAMPED) + page.evaluate(_COVERED)
        if turned:
            size = page.viewport_size
            page.set_viewport_size({"width": size["height"], "height": size["width"]})
            found += page.evaluate(_CRAMPED) + page.evaluate(_COVERED)
        faults.update({screen: sorted(set(found))} if found else {})

    def dialog(name, landmark, *, in_menu=True):
        if in_menu:
            click(page, "More")
        click(page, name)
        inspect(name, landmark, turned=False)
        click(page, "Close")

    def asked(file, data, landmark):
        open_file(page, file, data)
        inspect(file, landmark, turned=False)
        click(page, "Close")

    def view(name, page_of_panel, landmark):
        page.get_by_role("link", name=name).tap()
        if page_of_panel:
            click(page, page_of_panel)
        inspect(name, landmark)

    view("Dig", "Terrain", "Generate")
    click(page, "Place")
    inspect("Things to place", "Remove", turned=False)
    dialog("Help", "Close")
    dialog("Share", "Copy the link")
    open_file(page, "grey.png", encoded((HILL // 4).astype(np.uint8)))
    inspect("Choice", "Close")
    click(page, "Close")
    asked("polder.npy", (SAMPLES / "misread" / "polder.npy").read_bytes(), "Sea bed, under water")
    asked("meadow.tmx", meadow()["meadow.tmx"].encode(), "Choose file…")
    view("Puzzles", "", "Map")
    make_strokes(page, FIRST.solution)
    inspect("Result", "Next")
    page.keyboard.press("m")
    inspect("Map", "Close the map")
    page.get_by_role("link", name="Dig", exact=True).tap()
    expect(page.get_by_role("button", name="Generate")).to_be_visible()
    make_puzzle(page)
    inspect("Puzzle editor", "Share the puzzle")
    click(page, "Test")
    solve(page)
    inspect("Solved puzzle", "Share it")
    dialog("Share it", "Copy the link", in_menu=False)
    view("Battle", "", "Quick match")
    click(page, "The ladder*")
    inspect("Ladder", "Fight")
    click(page, "Back")
    click(page, "Set up a match")
    page.get_by_role("slider", name="Starting money").fill("3000")
    inspect("Set-up", "Start")
    click(page, "Start")
    inspect("Shop", "Done")
    click(page, "Done")
    inspect("Turn", "Fire")
    click(page, "More")
    click(page, "New")
    click(page, "The ladder*")
    click(page, "Fight")
    expect(page.locator(".coach")).to_be_visible(timeout=60_000)
    inspect("Coach", "Fire", turned=False)
    view("Tiles", "", "Fill all")
    dialog("Resize", "Close", in_menu=False)
    dialog("Code", "Close", in_menu=False)
    click(page, "Edit kinds")
    click(page, "New kind")
    click(page, "Add a property")
    inspect("Kinds", "Remove this kind", turned=False)
    click(page, "Close")
    dialog("Add art", "Choose a file…", in_menu=False)
    asked("town.png", sheet_file(), "Use this art")
    dialog("Export", "Unity")
    click(page, "Select")
    inspect("Select", "Paste")
    expect(page.get_by_role("button", name="Cut", exact=True)).to_have_count(1)
    click(page, "Objects")
    click(page, "House")
    inspect("Objects", "Walk")
    click(page, "Walk")
    inspect("Walk", "Stop")
    click(page, "Stop")
    click(page, "Tiles")
    inspect("No tileset", "Choose a file")
    open_file(page, "Village.earthworks", village_file())
    click(page, "Random tiles")
    page.get_by_role("application", name="Tiles of props").press("Shift+ArrowRight")
    inspect("Palette of tiles", "Solid tiles")
    dialog("Remove the tileset", "Keep it", in_menu=False)
    click(page, "Layers")
    inspect("Layers", "Hide Props")
    dialog("My worlds", "Back up all")
    view("Relief", "View", "Diorama view")
    click(page, "Shape")
    page.get_by_role("textbox", name="Columns").fill("160")  # a larger map is offered detail
    inspect("Resample", "Apply Resample", turned=False)
    page.set_viewport_size(PHONE["viewport"])
    page.locator(".relief .body").evaluate("body => body.scrollTop = 0")
    detail = page.get_by_role("slider", name="Detail")
    expect(detail).to_be_in_viewport(ratio=0.5)
    slider, apply = detail.bounding_box(), page.locator(".action-settings .primary").bounding_box()
    assert slider["x"] + slider["width"] <= apply["x"], "Apply Resample lies over the detail"
    for action in ACTIONS:
        click(page.get_by_role("group", name="Action"), action.label)
        inspect(action.label, f"Apply {action.label}", turned=False)
    click(page, "Terrain")
    inspect("Landscapes", "Highlands")
    click(page, "Pacific north-west coast")
    inspect("Place", "Go back", turned=False)
    expect(page.get_by_role("button", name="Highlands")).to_be_hidden()  # or the panel would cover the place
    click(page, "Paint")  # whose swatches must move no panel of another view
    view("Campaign", "", "Quick campaign")
    click(page, "Quick campaign")
    inspect("Board", "End turn")
    page.set_viewport_size(PHONE["viewport"])
    assert page.locator(".campaign .camera-panel").bounding_box()["height"] < 60
    assert not faults, "\n".join(f"{screen}: {fault}" for screen in faults for fault in faults[screen])


def swipe(page, start, end, seconds):
    """The events carry their own times, so the machine's load does not decide whether it is a flick."""
    fingers, now = page.context.new_cdp_session(page), time.time()
    points = [[{"x": x, "y": y}] for x, y in np.linspace(start, end, 6).tolist()]
    kinds = ["touchStart", *["touchMove"] * 5, "touchEnd"]
    for kind, touching, at in zip(kinds, [*points, []], np.linspace(now - seconds, now, 7), strict=True):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching, "timestamp": at})


def test_on_a_phone_a_finger_digs_the_menu_saves_and_scrolling_moves_no_slider(open_page):
    page = open_page(**PHONE)
    page.get_by_role("button", name="More").tap()
    before = saved_world(page)["cells"]
    expect(page.get_by_role("button", name="Save")).to_be_hidden()
    swipe(page, (60, 640), (330, 600), seconds=0.1)
    page.get_by_role("button", name="More").tap()
    assert (saved_world(page)["cells"] != before).sum() > 10_000

    page.wait_for_timeout(600)  # Save lay over Terrain, so a tap at once would be half of a double one
    page.get_by_role("button", name="Terrain").tap()
    hills = page.get_by_role("slider").nth(1)
    hills.scroll_into_view_if_needed()
    box, value = hills.bounding_box(), hills.input_value()
    x, y = box["x"] + box["width"] * 0.9, box["y"] + box["height"] / 2
    swipe(page, (x, y), (x, y - 70), seconds=2)
    expect(hills).to_have_value(value)
    hills.scroll_into_view_if_needed()
    hills.tap(position={"x": box["width"] * 0.9, "y": box["height"] / 2})
    expect(page.get_by_text("This is a new world")).to_be_visible()
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_the_keyboard_alone_reaches_the_world_moves_over_it_and_digs(page):
    page.get_by_role("button", name="Help").focus()
    edge = pixels(page, 0, 400, 2, 500)
    page.keyboard.press("Tab")
    expect(page.locator("#stage")).to_be_focused()
    assert pixels(page, 0, 400, 2, 500).min() > 220 > edge.min(), "no ring shows the focus"
    for _ in range(3):
        page.keyboard.press("+")
    before = pixels(page, 300, 400, 600, 600)
    page.keyboard.press("ArrowRight")
    assert np.abs(pixels(page, 260, 400, 560, 600) - before).mean() < 1
    for _ in range(8):
        page.keyboard.press("ArrowDown")
    page.keyboard.down("Enter")
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    page.keyboard.up("Enter")
    dug = saved_world(page)["cells"]
    page.keyboard.press("Control+z")
    rows, columns = np.nonzero(dug != saved_world(page)["cells"])
    assert np.ptp(columns) > 2 * np.ptp(rows) > 100


def test_a_page_left_alone_gets_the_other_views_ready_and_then_needs_no_network(page):
    for _ in range(120):
        if run_python(page, "import sys; result = 'earthworks.views.campaign.ui.lobby' in sys.modules"):
            break
        page.wait_for_timeout(500)
    page.context.set_offline(True)
    page.get_by_role("link", name="Campaign").click()
    expect(page.get_by_role("button", name="Quick campaign")).to_be_visible()
