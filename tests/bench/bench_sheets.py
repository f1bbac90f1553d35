"""Recognising a tile sheet of 1024 pixels a side."""

from pathlib import Path

from tests.bench import Figure
from tests.bench.meter import metered_page
from tests.helpers import sheets
from tests.helpers.probe import run_python

_LOAD = """
import asyncio
from earthworks.browser import archives
loading = asyncio.ensure_future(archives.load("earthworks.land.sheets.recognition", "earthworks.core.noise"))
loading.add_done_callback(lambda _: __import__("js").document.body.setAttribute("data-loaded", ""))
result = None
"""
_TIME = f"""{Path(sheets.__file__).read_text()}
import time
from earthworks.land.sheets.recognition import recognise

def timed(sheet):
    times = [time.perf_counter()]
    times += [time.perf_counter() for _ in recognise(sheet)] + [time.perf_counter()]
    return times[-1] - times[0], max(after - before for before, after in zip(times, times[1:]))

def town(size):
    sheet = props(1024 // size, 1024 // size, size, 1)
    for number, layout in enumerate(LAYOUTS[: 6 if size > 16 else None]):
        left, top = number % 2 * 13 * size, number // 2 * 8 * size
        sheet = pasted(sheet, block(layout, size, BROWN, GREEN), left, top)
    return sheet

result = {{
    "16 px tiles": timed(town(16)),
    "32 px tiles": timed(town(32)),
    "no terrain": timed(photo(1024, 1024, 1)),
}}
"""


def measure(browser, url):
    with metered_page(browser, url) as page:
        run_python(page, _LOAD)
        page.wait_for_selector("body[data-loaded]", state="attached")
        times = run_python(page, _TIME)
    for name, (seconds, _) in times.items():
        yield Figure(f"Recognising a 1024 px sheet with {name}", seconds, "s", most=1)
    yield Figure("Its longest slice", max(longest for _, longest in times.values()) * 1000, "ms")
