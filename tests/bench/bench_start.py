"""A first and a second visit, from navigation to `ready`, against those of the baseline."""

import gzip
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tests.bench import Figure
from tests.bench.baseline import BASELINE, baseline_site
from tests.helpers.browser import FLAGS, find_chromium
from tests.helpers.hosting import hosted
from tests.helpers.pages import VIEWPORT
from tests.helpers.player import drag

ROUNDS = 5
_NOTE_MOMENTS = """new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
    if (window.readyAt && !document.getElementById("poster")) window.paintedAt ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) if (entry.id === "poster") window.posterAt ??= entry.startTime;
}).observe({ type: "element" });
document.addEventListener("readystatechange", () => {
    document.getElementById("poster")?.setAttribute("elementtiming", "poster");
}, { once: true });"""
_URLS_BEFORE_READY = """[location.href, ...performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < readyAt).map((entry) => entry.name)]"""


@contextmanager
def visit(browser, profile, url):
    """Start the browser afresh on a profile, and open the site in it."""
    chromium = browser.browser_type
    with chromium.launch_persistent_context(
        profile, executable_path=find_chromium(chromium), args=FLAGS, viewport=VIEWPORT
    ) as context:
        context.add_init_script(_NOTE_MOMENTS)
        page = context.pages[0]
        page.wait_for_timeout(2500)  # for the browser's own start
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.paintedAt", polling=500)
        yield page


def two_visits(browser, url):
    """Return the seconds to each moment of a first and a second visit, and what the first downloaded."""
    with TemporaryDirectory() as profile:
        with visit(browser, profile, url) as page:
            moments = page.evaluate(
                "({ first: readyAt, painted: paintedAt, poster: window.posterAt ?? null })"
            )
            urls = set(page.evaluate(_URLS_BEFORE_READY))
            drag(page, (200, 600), (400, 620))
            page.wait_for_function("document.documentElement.dataset.offline === 'ready'", polling=500)
            page.wait_for_timeout(4000)
        with visit(browser, profile, url) as page:
            moments["second"] = page.evaluate("readyAt")
    return {name: moment / 1000 for name, moment in moments.items() if moment}, urls


def gzipped_megabytes(urls):
    return sum(len(gzip.compress(urlopen(url).read(), compresslevel=6)) for url in urls) / 1e6


def measure(browser, url):
    old, new = [], []
    with hosted(baseline_site()) as old_url:
        # Taking turns spreads whatever else the machine is doing over both.
        for _ in range(ROUNDS):
            old.append(two_visits(browser, old_url)[0])
            moments, urls = two_visits(browser, url)
            new.append(moments)
    for name in ("first", "second"):
        before, now = (median(each[name] for each in rounds) for rounds in (old, new))
        yield Figure(f"The {name} visit to ready at {BASELINE}", before, "s")
        yield Figure("Today's", now, "s")
        yield Figure("Their ratio", now / before, "x", most=0.7)
    yield Figure("The first visit shows the poster after", median(each["poster"] for each in new), "s")
    yield Figure("Python's sharp picture replaces it after", median(each["painted"] for each in new), "s")
    yield Figure("Download before ready, gzipped", gzipped_megabytes(urls), "MB", most=7)
