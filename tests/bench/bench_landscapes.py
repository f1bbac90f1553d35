"""Generating landscapes: the default size, a slider's first picture, and 1025x1025."""

from statistics import median

from tests.bench import Figure
from tests.bench.meter import metered_page, wait_until_idle
from tests.helpers.player import click
from tests.helpers.probe import run_python
from tests.helpers.realism import LANDSCAPES

GENERATE = """
import time
from earthworks.land.generators import GENERATORS

def generate(name, seed, size=None):
    start = last = time.perf_counter()
    longest = 0
    for _ in GENERATORS[name].make(seed, None, size):
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    return time.perf_counter() - start, longest * 1000
"""
# It notes the seconds from each move of a slider to the end of the frame that first draws its preview.
_TIME_PREVIEWS = """
waits, asked = [], []

def adjust(*args, inner=app.view.editor.adjust):
    asked[:] = [time.perf_counter()]
    inner(*args)

def frame(seconds, view=app.view, inner=app.view.frame):
    lively = inner(seconds)
    if asked and view.editor.coarse_world and view.drawn:
        waits.append(time.perf_counter() - asked.pop())
    return lively

app.view.editor.adjust, app.view.frame = adjust, frame
"""


def sliders(browser, url, view):
    with metered_page(browser, f"{url}#{view}") as page:
        run_python(page, _TIME_PREVIEWS)
        click(page, "Terrain")
        for relief in range(800, 1300, 100):
            page.get_by_role("slider", name="Relief").fill(str(relief))
            wait_until_idle(page)
        wait = median(run_python(page, "result = waits"))
        yield Figure(f"From a slider to its first picture in {view.title()}", wait, "s", most=0.15)


def sizes(browser, url):
    with metered_page(browser, f"{url}#tiles") as page:
        run_python(page, GENERATE)
        for name in LANDSCAPES:
            times = run_python(page, f"result = [generate({name!r}, seed)[0] for seed in range(3)]")
            yield Figure(f"Generating {name}", median(times), "s", most=0.5)
            seconds, longest = run_python(page, f"result = generate({name!r}, 1, (1025, 1025))")
            yield Figure("At 1025x1025", seconds, "s", most=6)
            yield Figure("Its longest slice", longest, "ms", most=100)


def measure(browser, url):
    for view in ("relief", "tiles"):
        yield from sliders(browser, url, view)
    yield from sizes(browser, url)
