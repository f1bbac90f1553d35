"""Live rivers: how soon they follow a stroke, and what they cost a frame."""

from itertools import pairwise
from statistics import median

from tests.bench import Figure
from tests.bench.meter import generate, metered_page, sweep, take_frames, wait_until_idle
from tests.helpers.probe import run_python

_METERS = """
from earthworks.land.hydrology.surface_water import find_water
editor, arrivals, releases = app.view.editor, [], []
meter(editor._rivers, "advance", "rivers")
def now():
    return time.perf_counter()
def update(land, inner=editor._rivers._update):
    began = now()
    yield from inner(land)
    arrivals.append((began, now()))
editor._rivers._update = update
editor.document.step_watchers.append(lambda: releases.append(now()))
"""
_FIND_WATER = """
land, times = editor.land, [now()]
for _ in find_water(land.height, land.cell_size, land.climate.sea_level, 50):
    times.append(now())
result = times[-1] - times[0], max(b - a for a, b in zip(times, times[1:])) * 1000
"""


def measure(browser, url):
    with metered_page(browser, f"{url}#relief") as page:
        run_python(page, _METERS)
        for side, most in ((257, 0.1), (1025, 1)):
            size = f"{side}x{side}"
            generate(page, side)
            run_python(page, "editor.set_live_rivers(50); app.loop.wake()")
            wait_until_idle(page)
            seconds, longest = run_python(page, _FIND_WATER)
            yield Figure(f"Finding the water of {size}", seconds, "s", most=most)
            yield Figure("Its longest slice", longest, "ms", most=30)
            run_python(page, "frames.clear(); arrivals.clear()")
            sweep(page, 330, start=400, end=700, step=5)
            wait_until_idle(page)
            arrivals, release = run_python(page, "result = arrivals, releases[-1]")
            small = side == 257
            if small:
                # A change that just misses one update shows at the end of the next.
                delays = [end - began for (began, _), (_, end) in pairwise(arrivals) if end < release]
                yield Figure(f"Rivers follow a stroke on {size} within", median(delays), "s", most=0.2)
            delay = arrivals[-1][1] - release
            yield Figure(f"Rivers rest after a stroke on {size}", delay, "s", most=0.2 if small else None)
            frames = [frame for frame in take_frames(page) if frame.get("rivers", 0) > 1]
            yield Figure("The longest such frame", max(frame["frame"] for frame in frames), "ms", most=50)
