"""The service worker, installing as an app, and running in someone else's iframe."""

import io
import json
import re
from collections import Counter
from contextlib import contextmanager
from threading import Thread
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.cli import server
from earthworks.site_builder.app_icons import app_icons
from earthworks.site_builder.bundles import bundled, unbundled
from earthworks.site_builder.files import unzipped
from earthworks.site_builder.publish import publish_zip
from earthworks.site_builder.release import as_release
from earthworks.site_builder.sources import page_sources
from tests.helpers.browser import FLAGS, find_chromium
from tests.helpers.hosting import hosted
from tests.helpers.pages import VIEWPORT, wait_for_start, wait_until_ready
from tests.helpers.paths import SAMPLES
from tests.helpers.player import (
    WATCH_FRAMES,
    click,
    download,
    drag,
    image,
    open_file,
    saved_world,
    type_into,
    wait_until_saved,
    wait_until_still,
)
from tests.helpers.tiled_maps import meadow
from tests.helpers.tiles_page import sheet_file

PATIENCE = 60_000
TEN_MINUTES = [("Cache-Control", "max-age=600")]
INSTALL = """async () => {
    const { installing } = await navigator.serviceWorker.register("sw.js");
    while (installing.state !== "activated") await new Promise((done) => (installing.onstatechange = done));
}"""
WATCH_NEXT_INSTALL = """async () => {
    window.registration = await navigator.serviceWorker.ready;
    registration.onupdatefound = () => (window.newcomer = registration.installing);
}"""

# A fetch that reaches the old worker just as it stops starts it again, and Chromium then leaves the new one
# waiting for over a minute. On a busy machine the page is still preloading its views at that moment.
HOLD_FETCHES = """() => {
    const resumed = new Promise((resume) => (window.resumeFetches = resume));
    const realFetch = fetch;
    window.fetch = (...request) => resumed.then(() => realFetch(...request));
}"""


class Uploads(dict):
    """A host's files. It notes what is asked for, and can drop every connection."""

    def __init__(self, files):
        super().__init__(files)
        self.asked, self.is_down = [], False

    def __contains__(self, name):
        self.asked.append(name)
        if self.is_down:
            raise ConnectionResetError
        return super().__contains__(name)

    def replace(self, files):
        self.clear()
        self.update(files)
        self.asked.clear()


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=VIEWPORT) as context:
        context.add_init_script(WATCH_FRAMES)
        context.set_default_timeout(PATIENCE)
        yield context


@contextmanager
def profile(browser, folder, preferences=None):
    """An ordinary context is private browsing, with no disk cache, no settings and no installing."""
    (folder / "Default").mkdir(parents=True)
    (folder / "Default/Preferences").write_text(json.dumps(preferences or {}))
    kind = browser.browser_type
    program = find_chromium(kind)
    with kind.launch_persistent_context(
        folder, executable_path=program, args=FLAGS, viewport=VIEWPORT
    ) as context:
        context.add_init_script(WATCH_FRAMES)
        yield context


def visit(context, url):
    page = context.new_page()
    page.goto(url)
    wait_until_ready(page)
    return page


def wait_until_kept(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=PATIENCE)


def visited_earlier(context, url):
    """A tab at a site whose worker is installed, without the cost of starting the game."""
    page = context.new_page()
    page.goto(url + "licences.txt")
    page.evaluate(INSTALL)
    return page


def release_of(site):
    return re.search(rb'data-release="(.*?)"', site["index.html"])[1].decode()


def with_another_battle(site, number):
    """The next release, and the one hashed file that is new in it."""
    [old] = [name for name in site if name.startswith("static/battle.")]
    new = f"static/battle.{number:010}.bundle"
    files = {name: content for name, content in site.items() if name != old}
    files[new] = bundled(unbundled(site[old]) | {"news.txt": b"More weapons"})
    files["index.html"] = site["index.html"].replace(old.encode(), new.encode())
    return as_release(files, page_sources()["static/sw.js"]), new


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


@pytest.mark.essential
def test_after_one_visit_it_can_be_installed_and_all_of_it_works_with_no_network(
    browser, site, watch, tmp_path
):
    uploads = Uploads(site)
    with hosted(uploads, headers=TEN_MINUTES) as url, profile(browser, tmp_path) as context:
        watch.follow(context, url)
        context.add_init_script("""if (isSecureContext) {
            const { register } = ServiceWorkerContainer.prototype;
            ServiceWorkerContainer.prototype.register = function (url) {
                window.registeredWhen ??= document.documentElement.dataset.state;
                return register.call(this, url);
            };
        }""")
        page = visit(context, url)
        wait_until_kept(page)
        assert page.evaluate("registeredWhen") == "ready"
        assert {name for name, times in Counter(uploads.asked).items() if times > 1} <= {
            "index.html",
            "sw.js",
        }
        tools = context.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        assert tools.send("Page.getAppManifest")["errors"] == []
        tools.send("Network.clearBrowserCache")
        page.close()

        uploads.is_down = True
        uploads.asked.clear()
        page = visit(context, url + "index.html?from=a-friend#relief")
        click(page, "Terrain")
        click(page, "Jacksboro fault")
        expect(page.get_by_label("World's name")).to_have_value("Jacksboro fault", timeout=PATIENCE)
        assert saved_world(page)["height"].shape == (344, 403)
        click(page, "New")
        click(page, "Blank grass")
        expect(page.get_by_text("80 × 80 cells")).to_be_visible(timeout=PATIENCE)
        drag(page, (500, 330), (700, 360))
        click(page, "Shape")
        type_into(page, "Columns", 96)
        for action in ("Resample", "Rain", "Crumble"):
            click(page.get_by_role("group", name="Action"), action)
            click(page, f"Apply {action}")
        wait_until_still(page)
        expect(page.get_by_role("alert")).to_be_hidden()
        assert saved_world(page)["height"].shape == (96, 96)
        for file, data, answer in (
            ("polder.npy", (SAMPLES / "misread" / "polder.npy").read_bytes(), "Sea bed, under water"),
            ("meadow.tmx", meadow()["meadow.tmx"].encode(), "Choose file…"),
        ):
            open_file(page, file, data)
            expect(page.get_by_role("button", name=answer, exact=True)).to_be_visible(timeout=PATIENCE)
            click(page, "Close")
        page.get_by_role("link", name="Tiles").click()
        open_file(page, "town.png", sheet_file())
        for name in ("Use this art", "Objects", "Walk", "Stop"):
            click(page, name, timeout=PATIENCE)
        page.get_by_role("link", name="Battle").click()
        click(page, "The ladder*", timeout=PATIENCE)
        expect(page.get_by_role("button", name="Fight")).to_be_visible()
        page.get_by_role("link", name="Puzzles").click()
        expect(page.get_by_role("button", name="Retry")).to_be_visible(timeout=PATIENCE)
        page.get_by_role("link", name="Dig").click()
        expect(page.get_by_role("button", name="Play puzzles")).to_be_visible()
        click(page, "Terrain")
        click(page, "Make a puzzle")
        expect(page.get_by_role("button", name="Seedling", exact=True)).to_be_visible(timeout=PATIENCE)
        names = ["licences.txt", *json.loads(page.locator("#archives").text_content()).values()]
        size_of = "async (name) => (await (await fetch(name)).blob()).size"
        assert [page.evaluate(size_of, name) for name in names] == [len(site[name]) for name in names]
        assert set(uploads.asked) <= {"sw.js"}  # which is the look for a new release


@pytest.mark.essential
def test_a_release_arrives_whole_asks_first_and_leaves_an_older_tab_its_own_files(context, site, watch):
    uploads, (newer, battle) = Uploads(site), with_another_battle(site, 1)
    with_stale_page = with_another_battle(site, 2)[0] | {"index.html": site["index.html"]}
    with hosted(uploads, headers=TEN_MINUTES) as url:
        watch.follow(context, url)
        page = visit(context, url)
        wait_until_kept(page)
        first, second = (f"{release_of(each)} {url}" for each in (site, newer))
        neighbours = [f"earthworks-0123456789 {url}beta/", "someone-else"]
        page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", neighbours)
        notice = page.get_by_text("A new version is ready")

        page.evaluate(HOLD_FETCHES)
        page.evaluate(WATCH_NEXT_INSTALL)
        for faulty in (with_stale_page, newer | {battle: newer[battle][:-1]}):
            uploads.replace(faulty)
            page.evaluate("window.newcomer = null")
            reconnect(page)
            page.wait_for_function("() => window.newcomer?.state === 'redundant'", polling=50)
            assert set(page.evaluate("caches.keys()")) == {first, *neighbours}
            expect(notice).to_have_count(0)

        uploads.replace(newer)
        reconnect(page)
        expect(notice).to_be_visible(timeout=PATIENCE)
        assert set(uploads.asked) <= {"sw.js", "index.html", battle}
        page.evaluate("resumeFetches()")

        other = visit(context, url)
        wait_until_kept(other)
        assert other.locator("html").get_attribute("data-release") == release_of(newer)
        expect(other.get_by_text("A new version is ready")).to_have_count(0)
        other.close()

        # Saving loads the formats, and with them Battle, which the host no longer has.
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        before = saved_world(page)["cells"]
        drag(page, (300, 580), (500, 580))
        wait_until_saved(page)  # until then the page asks before it closes, and Playwright answers "Leave"
        reconnect(page)  # the drag took the notice away
        with page.expect_navigation():
            click(page, "Reload")
        wait_until_ready(page)
        wait_until_kept(page)
        assert page.locator("html").get_attribute("data-release") == release_of(newer)
        assert set(page.evaluate("caches.keys()")) == {second, *neighbours}
        assert (saved_world(page)["cells"] != before).any()


def test_a_damaged_copy_is_dropped_but_only_once_the_host_can_replace_it(context, site):
    uploads = Uploads(site)
    [wheel] = [name for name in site if name.endswith(".whl")]
    with hosted(uploads) as url:
        page = visited_earlier(context, url)
        damage = "async ([cache, file]) => (await caches.open(cache)).put(file, new Response('cut'))"
        page.evaluate(damage, [f"{release_of(site)} {url}", wheel])
        uploads.is_down = True
        page.goto(url)
        expect(page.locator("#boot")).to_contain_text("is damaged", timeout=PATIENCE)
        with page.expect_navigation():
            click(page, "Reload")
        expect(page.locator("#boot")).to_contain_text("is damaged", timeout=PATIENCE)
        uploads.is_down = False
        with page.expect_navigation():
            click(page, "Reload")
        wait_until_ready(page)
        wait_until_kept(page)


def test_the_local_server_takes_its_port_back_from_a_built_sites_worker(context, site, monkeypatch):
    # Compiling the game once more would be slow. tests/install checks that the real server gives these two.
    unreleased = site["index.html"].replace(release_of(site).encode(), b"")
    local_site = site | {"index.html": unreleased, "sw.js": page_sources()["static/sw-retire.js"]}
    monkeypatch.setattr(server, "assemble_site", lambda offline: local_site)
    with hosted(site, sub_path="/") as url:
        page = visited_earlier(context, url)
    with server.GameServer(urlsplit(url).port) as local:
        local.refresh()
        Thread(target=local.serve_forever, args=[0.02], daemon=True).start()
        try:
            page.goto(url + "#dig", wait_until="commit")
            expect(page.locator("html")).to_have_attribute("data-release", "", timeout=PATIENCE)
            wait_until_ready(page)
            assert page.url.endswith("#dig")
            assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
            assert page.evaluate("caches.keys()") == []
        finally:
            local.shutdown()


@pytest.mark.parametrize("storage", ["partitioned", "blocked"])
def test_the_zip_plays_in_another_sites_iframe(browser, site, watch, tmp_path, storage):
    publish_zip(site, tmp_path / "game.zip")
    files = unzipped((tmp_path / "game.zip").read_bytes())
    cookies = {"default_content_setting_values": {"cookies": 2 if storage == "blocked" else 1}}
    settings = {"profile": cookies | {"cookie_controls_mode": 0, "block_third_party_cookies": False}}
    with hosted(files) as url:
        # Some hosts add a script of their own to the page.
        other_origin = url.replace("127.0.0.1", "localhost")
        files["index.html"] += f'<script defer src="{other_origin}host.js"></script>'.encode()
        watch.expect(r"host\.js")
        shop = f"""<link rel="icon" href="data:,"><body style="margin: 0; height: 200vh">
            <iframe src="{url}index.html?v=1" width="1280" height="720" frameborder="0"></iframe>""".encode()
        with (
            hosted({"index.html": shop}) as shop_url,
            profile(browser, tmp_path / "profile", settings) as context,
        ):
            shop_url = shop_url.replace("127.0.0.1", "localhost")
            watch.follow(context, url, shop_url)
            page = context.new_page()
            page.goto(shop_url)
            [game] = page.main_frame.child_frames
            assert wait_for_start(game) == "ready", game.locator("body").inner_text()

            def cells():
                return np.load(io.BytesIO(download(page, lambda: page.keyboard.press("Control+s"))[1]))[
                    "cells"
                ]

            drag(page, (300, 580), (500, 580))
            dug = cells()
            page.keyboard.press("Control+z")
            assert np.count_nonzero(cells()) > np.count_nonzero(dug)
            page.keyboard.press("Space")
            expect(game.get_by_text("Tap Space")).to_be_visible()
            assert page.evaluate("scrollY") == 0
            if storage == "blocked":
                expect(game.locator(".status")).to_contain_text("not saved", timeout=PATIENCE)
            else:
                wait_until_saved(game)
                wait_until_kept(game)


def test_the_apps_icon_is_the_favicon(context):
    page = context.new_page()
    svg = page_sources()["static/favicon.svg"]
    page.set_content(svg.decode().replace("<svg", '<svg width="192"'))
    expected = image(page.locator("svg").screenshot(omit_background=True), "RGBA")
    drawn = image(app_icons(svg)["static/icon-192.png"], "RGBA")
    assert np.abs(drawn[..., 3] - expected[..., 3]).mean() < 1
    assert np.abs(drawn - expected)[expected[..., 3] == 255].mean() < 1
