"""Painting, panning, filling and generating tile maps, up to the largest."""

import math
import time
from statistics import median

from tests.bench import Figure
from tests.bench.meter import (
    FULL_RATE,
    frame_rate,
    generate,
    metered_page,
    sweep,
    take_frames,
    wait_until_idle,
)
from tests.helpers.player import click, download, type_into
from tests.helpers.probe import run_python

METERS = """
meter(app.view.editor, "move", "stroke")
meter(app.view._scene, "frame", "repaint")
meter(app.view.editor, "press", "press")
meter(app.view.editor, "release", "release")
meter(app.view.editor, "undo", "undo")
"""
_MAZES = {
    "a field": "pass",
    "a winding corridor": "walls[:, 1::2] = True; walls[0, 1::4] = walls[-1, 3::4] = False",
    "a random maze": """
from earthworks.core.rng import Rng
up = Rng(1).array(512 * 512).reshape(512, 512) < 0.5
up[0], up[:, 0] = False, True
walls[:] = True
walls[1::2, 1::2], walls[::2, 1::2], walls[1::2, ::2] = False, ~up, up
""",
}
_BUILD = """
import numpy as np
walls = np.zeros((1024, 1024), bool)
{}
app.view.world.paint[:] = np.where(walls, 4, 3)
"""
_GENERATE = """
import time
from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
result = []
for generator in GENERATORS.values():
    start = time.perf_counter()
    finish(generator.make(7, None, (256, 256)))
    result.append(time.perf_counter() - start)
"""


def zoom_to(page, pixels):
    """To about this many pixels a cell, with the wheel."""
    page.keyboard.press("Control+0")
    page.mouse.move(640, 380)
    turn = math.log(pixels / run_python(page, "result = app.view.gestures.camera.zoom"))
    for _ in range(12):
        page.mouse.wheel(0, -turn / 12 / 0.0016)
    wait_until_idle(page)
    take_frames(page)


def painting(page):
    """The median cost of a frame, and the frame rate."""
    frames, rates = [], []
    for row, key in ((200, "4"), (330, "3"), (460, "2")):
        page.keyboard.press(key)
        take_frames(page)
        sweep(page, row, start=220)
        stroke = take_frames(page)[2:]
        frames += stroke
        rates.append(frame_rate(stroke))
        wait_until_idle(page)
    for _ in range(3):
        page.keyboard.press("Control+z")
    costs = [frame.get("stroke", 0) + frame["repaint"] for frame in frames]
    return sum(costs) / len(costs), median(rates)


def panning(page):
    wait_until_idle(page)
    take_frames(page)
    sweep(page, 380, start=220, button="middle")
    return frame_rate(take_frames(page)[2:])


def spent(page, *labels):
    wait_until_idle(page)
    return sum(frame.get(label, 0) for frame in take_frames(page) for label in labels) / 1000


def measure(browser, url):
    with metered_page(browser, f"{url}#tiles") as page:
        run_python(page, METERS)
        yield Figure("Generating 256x256, the slowest", max(run_python(page, _GENERATE)), "s", most=0.5)
        generate(page, 64)
        zoom_to(page, 16)
        small = painting(page)[0]
        generate(page, 1024)
        for pixels in (0.65, 3, 16, 50, 200):
            zoom_to(page, pixels)
            cost, rate = painting(page)
            yield Figure(f"Painting at {pixels} px a cell", rate, "frames/s", least=FULL_RATE)
            yield Figure(f"Panning at {pixels} px a cell", panning(page), "frames/s", least=FULL_RATE)
            if pixels == 16:
                yield Figure("A stroke on 1024x1024 against 64x64", cost / small, "x", most=1.5)

        page.keyboard.press("Control+0")
        page.keyboard.press("f")
        page.keyboard.press("1")
        for name, maze in _MAZES.items():
            run_python(page, _BUILD.format(maze))
            place = "result = app.view.gestures.camera.to_screen(513.5, 513.5)" if "random" in name else None
            x, y = run_python(page, place or "result = app.view.gestures.camera.to_screen(512.5, 512.5)")
            take_frames(page)
            page.mouse.click(x, y + 48)
            yield Figure(f"Filling 1024x1024: {name}", spent(page, "press", "release"), "s", most=0.3)
            assert run_python(page, "result = float((app.view.world.paint == 1).mean())") > 0.49
            page.keyboard.press("Control+z")
            yield Figure("Undoing it", spent(page, "undo"), "s", most=0.3)

    with metered_page(browser, f"{url}#tiles") as page:
        click(page, "Terrain")
        start = time.perf_counter()
        type_into(page, "Columns", 4097)
        type_into(page, "Rows", 4097)
        page.get_by_role("progressbar").wait_for()
        page.get_by_role("progressbar").wait_for(state="detached", timeout=300_000)
        yield Figure("Generating 4097x4097", time.perf_counter() - start, "s")
        wait_until_idle(page)
        sweep(page, 380, start=400, end=900)
        size = len(download(page, lambda: click(page, "Save"))[1])
        wait_until_idle(page)
        yield Figure("Its file", size / 1e6, "MB")
        heap = run_python(page, "import pyodide_js; result = pyodide_js._module.HEAPU8.length")
        yield Figure("Python's heap after generating, painting and saving it", heap / 1e6, "MB", most=1500)
