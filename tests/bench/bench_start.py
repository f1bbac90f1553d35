"""Cold start to `ready`, against an untrimmed PyScript page that only imports numpy."""

import gzip
from statistics import median
from urllib.request import urlopen

from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import read_folder, zipped
from earthworks.site_builder.pins import NUMPY, PYODIDE, PYSCRIPT
from earthworks.site_builder.runtime import NUMPY_WHEEL, numpy_only_lock
from tests.bench import Figure
from tests.helpers.hosting import hosted
from tests.helpers.pages import VIEWPORT, wait_until_ready

ROUNDS = 5
UNTRIMMED_PAGE = b"""<!doctype html>
<html data-state="loading">
<script type="module" src="pyscript/core.js"></script>
<py-config>
interpreter = "./pyodide/pyodide.mjs"
packages = ["numpy"]
packages_cache = "passthrough"
</py-config>
<script type="py">
import js, numpy
js.document.documentElement.dataset.state = "ready"
</script>
</html>"""
NOTE_READY = """new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""
URLS_BEFORE_READY = """[location.href, ...performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < readyAt).map((entry) => entry.name)]"""


def untrimmed_site():
    pyodide = package_folder(PYODIDE)
    wheel = zipped(read_folder(package_folder(NUMPY)))
    runtime = read_folder(pyodide) | {
        NUMPY_WHEEL: wheel,
        "pyodide-lock.json": numpy_only_lock(pyodide, wheel),
    }
    files = {f"pyodide/{name}": content for name, content in runtime.items()}
    for name, content in read_folder(package_folder(PYSCRIPT) / "dist").items():
        files[f"pyscript/{name}"] = content
    return files | {"index.html": UNTRIMMED_PAGE}


def cold_start(browser, url):
    """Seconds from navigation to `ready` with empty caches and storage, and the URLs asked for by then."""
    with browser.new_context(service_workers="block", viewport=VIEWPORT) as context:
        context.add_init_script(NOTE_READY)
        page = context.new_page()
        page.goto(url)
        wait_until_ready(page)
        return page.evaluate("readyAt") / 1000, set(page.evaluate(URLS_BEFORE_READY))


def gzipped_megabytes(urls):
    return sum(len(gzip.compress(urlopen(url).read(), compresslevel=6)) for url in urls) / 1e6


def measure(browser, url):
    game_times, baseline_times = [], []
    with hosted(untrimmed_site()) as baseline_url:
        # Taking turns spreads whatever else the machine is doing over both.
        for _ in range(ROUNDS):
            baseline_times.append(cold_start(browser, baseline_url)[0])
            seconds, urls = cold_start(browser, url)
            game_times.append(seconds)
    game, baseline = median(game_times), median(baseline_times)
    yield Figure("Untrimmed PyScript page imports numpy", baseline, "s")
    yield Figure("Cold start to ready", game, "s")
    yield Figure("Cold start against the untrimmed page", game / baseline, "x", most=0.5)
    yield Figure("Download before ready, gzipped", gzipped_megabytes(urls), "MB", most=8)
