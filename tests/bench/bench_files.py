"""Opening real-sized elevation files in the page, and autosave while editing."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from tests.bench import Figure
from tests.bench.meter import metered_page, sweep, wait_until_idle
from tests.helpers.probe import run_python

_TIME_OPENINGS = """
from earthworks.views.shared.ui.editor_view import EditorView
meter_marks = {}
def mark(owner, name):
    inner = getattr(owner, name)
    def marked(*args):
        outcome = inner(*args)
        meter_marks[name] = time.perf_counter()
        return outcome
    setattr(owner, name, marked)
mark(app.files, "_on_open"); mark(EditorView, "open")
"""
_LONGEST_SAVING_SLICE = """
from earthworks.core.work import Job
from earthworks.storage.autosaver import Autosaver
from earthworks.browser import indexed_db
slices = []
def watch(owner, name):
    inner = getattr(owner, name)
    def timed(self, *args, **named):
        start = time.perf_counter()
        try:
            return inner(self, *args, **named)
        finally:
            if owner is not Job or self._work.__name__ == "pack":
                slices.append((time.perf_counter() - start) * 1000)
    setattr(owner, name, timed)
watch(Job, "advance"); watch(Autosaver, "_write"); watch(indexed_db, "_put")
"""


def mountains(side):
    height = finish(GENERATORS["continent"].make(3, size=(side, side))).height
    return (height - height.min()) * 3


def files():
    png = io.BytesIO()
    heights = mountains(1025)
    Image.fromarray((heights * (65535 / heights.max())).astype(np.uint16)).save(png, "PNG")
    small, large = (mountains(side).astype(">i2").tobytes() for side in (1201, 3601))
    return [
        ("1201x1201 .hgt, with its code still to load", "N46E007.hgt", small, None),
        ("1201x1201 .hgt", "N46E008.hgt", small, 1),
        ("1025x1025 16-bit PNG", "heights.png", png.getvalue(), 3),
        ("3601x3601 .hgt", "N46E009.hgt", large, None),
    ]


def openings(browser, url):
    with metered_page(browser, f"{url}#relief") as page, tempfile.TemporaryDirectory() as folder:
        run_python(page, _TIME_OPENINGS)
        took = []
        for label, name, data, most in files():
            Path(folder, name).write_bytes(data)
            run_python(page, "meter_marks.clear()")
            page.locator("input[type=file]").set_input_files(Path(folder, name))
            while not run_python(page, "result = 'open' in meter_marks"):
                page.wait_for_timeout(200)
            took.append(run_python(page, "result = meter_marks['open'] - meter_marks['_on_open']"))
            yield Figure(f"Opening a {label}", took[-1], "s", most=most)
            wait_until_idle(page)
        yield Figure("Time a cell, 3601 against 1201", took[3] / took[1] / 9, "x", most=1.3)
        heap = run_python(page, "import pyodide_js; result = pyodide_js._module.HEAPU8.length")
        yield Figure("Python's heap after them all", heap / 2**20, "MB")


def autosave(browser, url):
    for view in ("dig", "tiles", "relief"):
        with metered_page(browser, f"{url}#{view}") as page:
            run_python(page, _LONGEST_SAVING_SLICE)
            sweep(page, 400, 300, 900)
            page.keyboard.press("g")
            wait_until_idle(page)
            yield Figure(
                f"Autosave's longest slice in {view}", run_python(page, "result = max(slices)"), "ms", most=16
            )


def measure(browser, url):
    yield from openings(browser, url)
    yield from autosave(browser, url)
