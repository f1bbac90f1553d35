"""Times the game's own functions, frame by frame, while a real pointer drives it."""

import math
from contextlib import contextmanager
from statistics import quantiles

from tests.helpers.pages import VIEWPORT, wait_until_ready
from tests.helpers.player import OPEN_PANELS
from tests.helpers.probe import run_python

FULL_RATE = 58  # A 60 Hz clock that drops one frame in thirty.
_INSTALL = """
import time
frames, spent = [], {}

def meter(owner, name, label):
    inner = getattr(owner, name)
    def timed(*args, **named):
        start = time.perf_counter()
        try:
            return inner(*args, **named)
        finally:
            spent[label] = spent.get(label, 0) + (time.perf_counter() - start) * 1000
    setattr(owner, name, timed)

def close_frames(inner=app.loop._frame):
    def frame(seconds):
        start = time.perf_counter()
        lively = inner(seconds)
        took = time.perf_counter() - start
        frames.append({**spent, "at": start * 1000, "frame": took * 1000, "gap": seconds * 1000})
        spent.clear()
        return lively
    app.loop._frame = frame

close_frames()
"""
# The baseline's views have no autosaver.
_BUSY = "result = app.loop._requested or getattr(getattr(app.view, 'autosaver', None), 'busy', False)"
_BASELINE = """
import numpy as np, statistics, time
palette = np.arange(256, dtype=np.uint32)
cells = app.view.world.cells[-720:, :1280].copy()
times = []
for _ in range(31):
    start = time.perf_counter()
    palette[cells]
    times.append((time.perf_counter() - start) * 1000)
result = statistics.median(times)
"""


@contextmanager
def metered_page(browser, url, init_script="", *, warm=True, python=""):
    """A `warm` page has been left alone until it has imported the other views. `python` runs first."""
    with browser.new_context(service_workers="block", viewport=VIEWPORT) as context:
        context.add_init_script(OPEN_PANELS + init_script)
        page = context.new_page()
        page.goto(url)
        wait_until_ready(page)
        run_python(page, python + _INSTALL)
        wait_until_idle(page)
        while warm and run_python(page, "result = bool(app.loop._tasks)"):
            page.wait_for_timeout(500)
        yield page


def wait_until_idle(page):
    """Wait for the last frame, and for the save that follows an edit or the end of a flow."""
    while run_python(page, _BUSY):
        page.wait_for_timeout(200)


def generate(page, side):
    """A square Land."""
    run_python(
        page, f"editor = app.view.editor; editor.generate(editor.recipe._replace(size=({side}, {side})))"
    )
    page.mouse.move(640, 380)
    wait_until_idle(page)


def take_frames(page):
    """Those since the last call."""
    return run_python(page, "result = frames[:]; frames.clear()")


def repaint_baseline(page):
    """Milliseconds for a palette look-up over 1280x720 pixels."""
    return run_python(page, _BASELINE)


def frame_rate(frames):
    return 1000 * (len(frames) - 1) / (frames[-1]["at"] - frames[0]["at"])


def percentile(values, rank):
    return quantiles(values, n=100)[rank - 1]


def sweep(page, row, start=100, end=960, step=6, button="left"):
    """Drag along a wavy line, one step a frame."""
    page.mouse.move(start, row)
    page.mouse.down(button=button)
    for x in range(start, end, step):
        page.mouse.move(x, row + 14 * math.sin(x / 50))
    page.mouse.up(button=button)
