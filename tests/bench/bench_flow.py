"""The flow's tick against a plain JavaScript loop, and the frames of a flood."""

from pathlib import Path
from statistics import median

import numpy as np

from earthworks.core.shapes import Disc, box
from earthworks.ground.materials import ROCK
from earthworks.ground.squares import CODES, whole_squares
from tests.bench import Figure
from tests.bench.meter import (
    FULL_RATE,
    frame_rate,
    metered_page,
    percentile,
    sweep,
    take_frames,
    wait_until_idle,
)
from tests.helpers.flow_scenes import amount, empty, flood, put
from tests.helpers.format_helpers import write
from tests.helpers.player import open_file
from tests.helpers.probe import run_python

TICKS, ROUNDS = 360, 5
_BASELINE = Path(__file__).with_name("falling_sand.js").read_text()
_TIME_TICKS = """
import time
from earthworks.ground.flow.simulation import Flow
flow = Flow(app.view.world.copy())
flow.play(1)
start = time.perf_counter()
for _ in range({ticks} // {at_once}):
    assert not flow.play({at_once})
result = (time.perf_counter() - start) * 1000
"""
_METER_WATER = """
from earthworks.ground.render.flow import FlowPainter
from earthworks.ground.squares import CODES
def patch(self, code, *args, inner=FlowPainter._patch):
    if code == CODES["water"]:
        spent["water"] = 1
    return inner(self, code, *args)
FlowPainter._patch = patch
"""


def load(page, ground):
    """Open a world, paused."""
    run_python(page, "app.view.editor.playback.paused = True; before = app.view.world")
    open_file(page, "flood.earthworks", write(ground))
    while run_python(page, "result = app.view.world is before"):
        page.wait_for_timeout(200)
    wait_until_idle(page)


def tick(page, at_once=TICKS):
    """Milliseconds for a tick of the open world. The arrays are written after every `at_once` of them."""
    return run_python(page, _TIME_TICKS.format(ticks=TICKS, at_once=at_once)) / TICKS


def baseline(page, ground):
    squares = ground.squares(whole_squares(ground.bounds))
    codes = np.select([squares == 0, squares == CODES["water"], squares == CODES["sand"]], [0, 1, 2], 3)
    scene = {"squares": codes.ravel().tolist(), "width": codes.shape[1], "height": len(codes), "ticks": TICKS}
    return page.evaluate(_BASELINE, scene) / TICKS


def everything_moving():
    """The default size, full of blobs of every liquid and powder, which fall, mix and burn."""
    ground, names = empty(1920, 1080), ["water", "sand", "oil", "lava", "snow", "water", "acid", "gunpowder"]
    for index in range(16 * 9):
        put(ground, names[index * 5 % 7 + index % 2], Disc(index % 16 * 120 + 60, index // 16 * 120 + 60, 62))
    return put(put(ground, "water", box(0, 0, 1920, 700)), "steam", box(0, 0, 1920, 1080))


def first_screen(page):
    """Dig from the first screen's lake to its lava, and return the frames until the lake has nearly gone."""
    run_python(page, _METER_WATER)
    page.mouse.move(540, 400)
    page.mouse.down()
    take_frames(page)
    page.mouse.move(560, 470, steps=10)
    page.mouse.move(700, 550, steps=20)
    page.mouse.up()
    page.wait_for_timeout(1500)
    assert not run_python(page, "result = app.view.editor.playback.flow.at_rest"), "the flow was over"
    return take_frames(page)[2:]


def smoothness(name, frames):
    yield Figure(name, frame_rate(frames), "frames/s", least=FULL_RATE)
    gaps, costs = ([frame[key] for frame in frames] for key in ("gap", "frame"))
    yield Figure("Its gap between frames, 95th percentile", percentile(gaps, 95), "ms", most=17.5)
    yield Figure("Its frames' Python, 95th percentile", percentile(costs, 95), "ms")
    share = sum("water" in frame for frame in frames) / len(frames)
    yield Figure("Its water is repainted", share * frame_rate(frames), "times/s", least=30)


def measure(browser, url):
    # Rock, because JavaScript's loop grows no turf on the shores.
    lake, rocky = flood(), flood(of=ROCK)
    yield Figure("The flood's lake", amount(lake, "water"), "pixels", least=250_000)
    with metered_page(browser, url) as page:
        yield from smoothness("Draining the first screen's lake", first_screen(page))

        load(page, rocky)
        rounds = [(baseline(page, rocky), tick(page), tick(page, 1)) for _ in range(ROUNDS)]
        plain, ours, written = map(median, zip(*rounds, strict=True))
        yield Figure("A tick of plain JavaScript", plain, "ms")
        yield Figure("A tick of the flow", ours, "ms")
        yield Figure("The flow against JavaScript", ours / plain, "x", most=1)
        yield Figure("A tick that also writes its pixels", written, "ms")

        load(page, lake)
        page.keyboard.press("p")
        page.wait_for_timeout(1500)
        take_frames(page)
        sweep(page, 620, 100, 300, 1)
        frames = take_frames(page)[2:]
        assert not run_python(page, "result = app.view.editor.playback.flow.at_rest"), "the flood was over"
        yield from smoothness("Digging while the lake drains", frames)

        wait_until_idle(page)
        take_frames(page)
        page.wait_for_timeout(2000)
        yield Figure("Frames drawn in two seconds at rest", len(take_frames(page)), "frames", most=0)

        load(page, everything_moving())
        page.keyboard.press("p")
        take_frames(page)
        page.wait_for_timeout(8000)
        yield Figure(
            "Longest frame with the whole world moving",
            max(f["frame"] for f in take_frames(page)),
            "ms",
            most=50,
        )

        ratios = []
        load(page, flood((6072, 3416)))
        run_python(page, "large = app.view.world")
        load(page, lake)
        for _ in range(3):
            large = run_python(
                page, _TIME_TICKS.format(ticks=TICKS, at_once=1).replace("app.view.world", "large")
            )
            ratios.append(large / TICKS / tick(page, 1))
        yield Figure("The same flood in ten times the area", median(ratios), "x", most=1.3)
