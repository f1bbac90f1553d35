"""Generating, long work, and what a long sitting leaves behind."""

from itertools import pairwise

from tests.bench import Figure
from tests.bench.meter import metered_page, take_frames, wait_until_idle
from tests.helpers.probe import run_python

_GENERATE = """
import statistics, time
from earthworks.core.work import finish
from earthworks.ground.generators import GENERATORS

def seconds(generator, seed):
    start = time.perf_counter()
    finish(generator.make(seed))
    return time.perf_counter() - start

def typical(generator):
    return statistics.median(seconds(generator, seed) for seed in range(7))

result = {name: typical(generator) for name, generator in GENERATORS.items()}
"""
# Every PyProxy is registered with this as it is made, and unregistered as it is destroyed.
COUNT_PROXIES = """{
    window.liveProxies = 0;
    const { register, unregister } = FinalizationRegistry.prototype;
    const Registry = FinalizationRegistry;
    window.FinalizationRegistry = function (cleanUp) {
        return new Registry((held) => { liveProxies -= 1; cleanUp(held); });
    };
    Registry.prototype.register = function (...all) { liveProxies += 1; return register.apply(this, all); };
    Registry.prototype.unregister = function (token) {
        const found = unregister.call(this, token);
        liveProxies -= found;
        return found;
    };
}"""
_MEMORY = """
import gc, pyodide_js
from earthworks.browser import dom
gc.collect()
history, heap = app.view.editor.document.history_size, pyodide_js._module.HEAPU8.length
result = history / 2**20, heap / 2**20, len(dom._bindings)
"""
_TICKS = (
    "window.ticks = []; (function tick() { ticks.push(performance.now()); requestAnimationFrame(tick); })()"
)


def longest_frame(page, action):
    """In milliseconds between the browser's frames, so that work outside our own frames counts too."""
    page.evaluate("ticks = []")
    action()
    wait_until_idle(page)
    return max(after - before for before, after in pairwise(page.evaluate("ticks")))


def long_work(browser, url):
    with metered_page(browser, url) as page:
        times = run_python(page, _GENERATE)
        yield Figure("Generating the default world", times["rolling-hills"], "s", most=0.2)
        yield Figure(
            f"The slowest generator ({max(times, key=times.get)})", max(times.values()), "s", most=0.2
        )

        def export():
            page.get_by_role("button", name="4x").click()
            with page.expect_download(timeout=120_000):
                page.get_by_role("button", name="Download").click()

        def enlarge():
            for label, length in (("Width", 8192), ("Height", 4096)):
                page.get_by_role("textbox", name=label).fill(str(length))
                page.keyboard.press("Enter")

        def save():
            with page.expect_download(timeout=120_000):
                page.keyboard.press("Control+s")

        page.get_by_role("button", name="Export").click()
        page.get_by_role("img", name="Preview").wait_for()
        page.evaluate(_TICKS)
        for what, action in (
            ("exporting at 4x", export),
            ("generating 8192x4096", enlarge),
            ("saving it", save),
        ):
            yield Figure(f"Longest frame while {what}", longest_frame(page, action), "ms", most=100)


def long_sitting(browser, url):
    with metered_page(browser, url, COUNT_PROXIES) as page:

        def play(worlds):
            for world in range(worlds):
                page.keyboard.press("g")
                page.keyboard.press("dxbk"[world % 4])
                wait_until_idle(page)
                for stroke in range(40):
                    page.mouse.move(100 + stroke * 21, 450 + stroke * 37 % 170)
                    page.mouse.down()
                    page.mouse.move(130 + stroke * 21, 460 + stroke * 53 % 170)
                    page.mouse.up()
                take_frames(page)
            wait_until_idle(page)
            memory = run_python(page, _MEMORY)
            for _ in range(3):
                page.request_gc()
                page.wait_for_timeout(300)
            return page.evaluate("liveProxies"), *memory

        proxies, _, heap, wirings = play(4)
        proxies_after, history, heap_after, wirings_after = play(50)
        assert proxies > 0, "the counter sees no proxies"
        yield Figure(
            "Growth in proxies over 2,000 strokes and 50 worlds", proxies_after - proxies, "", most=0
        )
        yield Figure("Growth in the page's handlers", wirings_after - wirings, "", most=0)
        yield Figure("History then", history, "MB", most=256)
        yield Figure("Growth in Python's heap", heap_after - heap, "MB", most=256)


def measure(browser, url):
    yield from long_work(browser, url)
    yield from long_sitting(browser, url)
