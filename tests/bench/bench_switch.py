"""The first switch to each view, from the click on its tab to the first picture of its world."""

from statistics import median

from tests.bench import Figure
from tests.bench.baseline import BASELINE, baseline_site
from tests.bench.meter import metered_page
from tests.helpers.hosting import hosted
from tests.helpers.probe import run_python

ROUNDS = 3
_IN_THE_BASELINE = "Battle", "Tiles", "Relief", "Campaign"
_NOTE_CLICK = "addEventListener('click', () => { window.clickedAt = performance.now(); }, true)"
_NOTE_PICTURE = """
import js
first_view = app.view
def frame(seconds, inner=app.loop._frame):
    lively = inner(seconds)
    if app.view is not first_view and app.view.drawn:
        js.window.drawnAt = js.performance.now()
        app.loop._frame = inner
    return lively
app.loop._frame = frame
"""


def first_switch(browser, url, tab, *, warm=False):
    with metered_page(browser, url, _NOTE_CLICK, warm=warm) as page:
        run_python(page, _NOTE_PICTURE)
        page.get_by_role("link", name=tab).click()
        page.wait_for_function("window.drawnAt", polling=500)
        return page.evaluate("drawnAt - clickedAt") / 1000


def measure(browser, url):
    with hosted(baseline_site()) as old_url:
        for tab in _IN_THE_BASELINE:
            rounds = [[first_switch(browser, each, tab) for each in (old_url, url)] for _ in range(ROUNDS)]
            before, now = map(median, zip(*rounds, strict=True))
            yield Figure(f"First switch to {tab} straight after the start, at {BASELINE}", before, "s")
            yield Figure("Today's against it", now / before, "x", most=0.5)
    yield Figure("First switch to Puzzles, likewise", first_switch(browser, url, "Puzzles"), "s")
    for tab in ("Puzzles", *_IN_THE_BASELINE):
        seconds = first_switch(browser, url, tab, warm=True)
        yield Figure(f"First switch to {tab} once the page has been idle", seconds, "s", most=0.5)
