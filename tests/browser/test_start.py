"""The loading screen, and starts that fail."""

import json
import re
from contextlib import contextmanager
from fnmatch import fnmatch
from threading import Event

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.cli.server import content_type
from earthworks.site_builder.files import write_folder
from earthworks.site_builder.sources import page_sources
from tests.helpers.hosting import hosted
from tests.helpers.pages import VIEWPORT, wait_for_start, wait_until_ready
from tests.helpers.player import WATCH_FRAMES, drag, pixels, wait_until_saved

NEVER_READY = b"import asyncio\nawait asyncio.Event().wait()\n"


@pytest.fixture
def tab(browser):
    """A blank page that is allowed to log errors."""
    with browser.new_context(viewport=VIEWPORT) as context:
        yield context.new_page()


def file_like(site, pattern):
    [name] = [name for name in site if fnmatch(name, pattern)]
    return name


def failure_at(tab, url):
    tab.goto(url)
    assert wait_for_start(tab) == "failed"
    alert = tab.locator("#boot").get_by_role("alert")
    expect(alert).to_be_visible()
    return alert.inner_text()


def failure_of(tab, files, **hosting):
    with hosted(files, **hosting) as url:
        return failure_at(tab, url)


@contextmanager
def hosted_with_a_late_interpreter(site):
    """Give the site's URL, and the event that its interpreter's download waits for."""
    released = Event()

    def hold_back(name):
        if name.endswith(".wasm"):
            released.wait(120)
        return content_type(name)

    with hosted(site, content_type=hold_back) as url:
        yield url, released


@pytest.mark.essential
def test_the_game_starts_under_a_sub_path_with_no_warning_and_leaves_no_loading_screen(tab, site_url, watch):
    watch.follow(tab.context, site_url)
    messages = []
    tab.on("console", lambda message: messages.append(message))
    tab.goto(site_url)
    wait_until_ready(tab)
    expect(tab.locator("#boot")).to_have_count(0)
    assert [message.text for message in messages if message.type != "debug"] == []
    assert tab.evaluate("String(fetch).includes('[native code]')")


@pytest.mark.essential
def test_a_start_downloads_each_file_once_and_no_lazy_archive(tab, site_url):
    requested = []
    tab.on("request", lambda request: requested.append(request.url.removeprefix(site_url)))
    tab.goto(site_url)
    wait_until_ready(tab)
    lazy = json.loads(tab.locator("#archives").text_content())
    early = tab.evaluate("JSON.parse(document.getElementById('downloads').textContent)")
    assert "formats" in lazy
    assert not set(lazy.values()) & set(early)
    assert [requested.count(url) for url in early] == [1] * len(early)


def test_the_policy_refuses_inline_scripts(page, watch):
    watch.expect("Content Security Policy")
    page.evaluate("""() => {
        const script = document.createElement("script");
        script.textContent = "window.inlineScriptRan = true";
        document.body.append(script);
    }""")
    assert page.evaluate("window.inlineScriptRan") is None


def test_the_bar_shows_the_share_of_bytes_that_has_arrived(tab, site):
    with hosted_with_a_late_interpreter(site) as (url, released):
        tab.goto(url, wait_until="domcontentloaded")
        sizes = json.loads(tab.locator("#downloads").text_content())
        arrived = 1 - sizes[file_like(sizes, "*.wasm")] / sum(sizes.values())
        # Downloads take up 70% of the bar.
        shows = "share => Math.abs(document.getElementById('boot-progress').value - share) < 0.001"
        tab.wait_for_function(shows, arg=0.7 * arrived)
        expect(tab.locator("#poster")).to_be_visible()
        released.set()
        wait_until_ready(tab)


def test_strokes_on_the_poster_are_dug_on_a_first_visit_and_never_in_a_stored_world(browser, site):
    first, held, later = (350, 600), (420, 620), (560, 570)

    def colours():
        screen = pixels(tab)
        return np.array([screen[y, x] for x, y in (first, held, later)])

    with (
        hosted_with_a_late_interpreter(site) as (url, released),
        browser.new_context(viewport=VIEWPORT, service_workers="block") as context,
    ):
        context.add_init_script(WATCH_FRAMES)
        tab = context.new_page()
        tab.goto(url, wait_until="domcontentloaded")
        tab.wait_for_function("poster.complete")
        on_the_poster = colours()
        drag(tab, (320, 600), first)
        tab.mouse.move(470, 620)
        tab.mouse.down()
        released.set()
        wait_until_ready(tab)
        expect(tab.locator("#poster")).to_have_count(0)
        tab.mouse.move(400, 620, steps=4)
        tab.mouse.up()
        tab.mouse.move(640, 200)
        dug = colours()
        assert (abs(dug - on_the_poster).sum(axis=1) > 40).tolist() == [True, True, False]
        wait_until_saved(tab)

        released.clear()
        tab.reload(wait_until="domcontentloaded")
        drag(tab, (540, 570), later)
        released.set()
        wait_until_ready(tab)
        tab.mouse.move(640, 200)
        assert (colours() == dug).all()


@pytest.mark.parametrize(
    "pattern",
    [
        "pyscript.toml",
        "py/main.py",
        "static/app.*.bundle",
        "static/game.*.css",
        "*/pyscript/core.js",
        "*/pyscript/core-*.js",
        "*/pyodide.asm.mjs",
        "*.wasm",
        "*/python_stdlib.zip",
        "*.whl",
    ],
)
def test_a_missing_file_is_named(tab, site, pattern):
    missing = file_like(site, pattern)
    message = failure_of(tab, {name: content for name, content in site.items() if name != missing})
    assert f"{missing} is missing" in message
    assert "upload" in message


@pytest.mark.parametrize(
    ("suffix", "needed"),
    [(".wasm", "application/wasm"), (".mjs", "text/javascript"), (".css", "text/css")],
)
def test_a_wrong_mime_type_is_named_with_the_right_one(tab, site, suffix, needed):
    def careless_type(name):
        return "application/octet-stream" if name.endswith(suffix) else content_type(name)

    message = failure_of(tab, site, content_type=careless_type)
    assert "wrong MIME type (application/octet-stream)" in message
    assert f"send {suffix} files as {needed}" in message


def test_a_file_that_was_cut_short_is_named(tab, site):
    wheel = file_like(site, "*.whl")
    assert f"{wheel} is damaged" in failure_of(tab, site | {wheel: site[wheel][:1000]})


def test_a_game_without_its_stylesheet_does_not_pass_for_ready(tab, site):
    files = {name: content for name, content in site.items() if name != file_like(site, "static/game.*.css")}
    failure_of(tab, files | {"py/main.py": NEVER_READY})
    tab.evaluate("document.documentElement.dataset.state = 'ready'")
    assert wait_for_start(tab) == "failed"
    expect(tab.locator("#boot").get_by_role("alert")).to_be_visible()


def test_a_dropped_connection_is_told_from_a_missing_file(tab, site_url):
    tab.route("**/*.wasm", lambda route: route.abort())
    assert "pyodide.asm.wasm could not be downloaded" in failure_at(tab, site_url)


def test_the_page_speaks_up_when_its_own_script_is_missing(tab, site):
    script = file_like(site, "static/boot.*.js")
    files = {name: content for name, content in site.items() if name != script}
    with hosted(files | {"py/main.py": NEVER_READY}) as url:
        tab.goto(url)
        expect(tab.get_by_text("script has not run")).to_be_visible(timeout=60_000)


def test_a_page_opened_as_a_file_says_to_serve_it(tab, site, tmp_path):
    write_folder(site, tmp_path)
    message = failure_at(tab, (tmp_path / "index.html").as_uri())
    assert "file://" in message
    assert "make run" in message


def test_the_unbuilt_checkout_says_to_build_it(tab):
    message = failure_of(tab, page_sources())
    assert "has not been built" in message
    assert "make run" in message


def test_a_browser_without_webassembly_is_told_so(tab, site_url):
    tab.add_init_script("delete window.WebAssembly")
    assert "no WebAssembly" in failure_at(tab, site_url)


@pytest.mark.essential
def test_a_python_exception_is_shown_with_the_games_file_and_line(tab, site):
    main = b"from earthworks.core.rect import Rect\nRect(None, None, None, None).width\n"
    message = failure_of(tab, site | {"py/main.py": main})
    assert "An error stopped it: TypeError" in message
    assert re.search(r'File "earthworks/core/rect.py", line \d+', message)


def test_a_stall_is_reported_and_taken_back_if_the_game_then_starts(tab, site):
    tab.clock.install()
    with hosted(site | {"py/main.py": NEVER_READY}) as url:
        tab.goto(url)
        expect(tab.locator("#boot-step")).to_have_text("Opening the world", timeout=120_000)
        tab.clock.run_for(46_000)
        expect(tab.get_by_role("alert")).to_contain_text("Nothing has happened for 45 seconds")
        assert wait_for_start(tab) == "failed"
        tab.evaluate("document.documentElement.dataset.state = 'ready'")
        expect(tab.locator("[role=alert]")).to_have_count(0)
