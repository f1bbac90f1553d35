"""The first switch to each view, from the click on its tab to the first picture of its world."""

from statistics import median

from tests.bench import Figure
from tests.bench.meter import metered_page
from tests.helpers.probe import run_python

ROUNDS = 3
TABS = "Puzzles", "Battle", "Tiles", "Relief", "Campaign"
_WATCH = """
import js
from pyodide.ffi import create_proxy
moments = {}
js.addEventListener("click", create_proxy(lambda _: moments.update(clicked=time.perf_counter())), True)
def frame(seconds, inner=app.loop._frame):
    lively = inner(seconds)
    if app.tab.name != "dig" and app.view.drawn:
        moments.setdefault("drawn", time.perf_counter())
    return lively
app.loop._frame = frame
"""


def first_switch(browser, url, tab, *, warm):
    with metered_page(browser, url, warm=warm) as page:
        run_python(page, _WATCH)
        page.get_by_role("link", name=tab).click()
        while not (moments := run_python(page, "result = moments")).get("drawn"):
            page.wait_for_timeout(500)
        return moments["drawn"] - moments["clicked"]


def measure(browser, url):
    for tab in TABS:
        seconds = median(first_switch(browser, url, tab, warm=True) for _ in range(ROUNDS))
        yield Figure(f"First switch to {tab}", seconds, "s", most=0.5)
        yield Figure(
            "The same before the page has been idle", first_switch(browser, url, tab, warm=False), "s"
        )
