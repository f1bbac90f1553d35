"""The processor time of a digging frame against that of an early commit, and the cost of doing nothing."""

import json
from itertools import chain
from statistics import mean, median

from tests.bench import Figure
from tests.bench.baseline import BASELINE, baseline_site
from tests.bench.meter import (
    FULL_RATE,
    frame_rate,
    metered_page,
    repaint_baseline,
    sweep,
    take_frames,
    wait_until_idle,
)
from tests.helpers.hosting import hosted
from tests.helpers.probe import run_python

_ROWS = 480, 545, 610
# Digging beside moving materials is the flow's bench.
_DRY = """
from earthworks.ground.generators.pockets import POCKETS
editor = app.view.editor
none = dict.fromkeys(["lakes", *(kind.setting for kind in POCKETS)], 0)
editor.generate(editor.recipe._replace(settings={**editor.recipe.settings, **none}))
"""
# Each move gets one frame of 1/60 s, and every eighth refreshes the panels, as at the full rate. So a busy
# machine does the same work as an idle one.
_PACED = """
def pace(inner=app.loop._frame, gestures=app.view.gestures):
    last, count = None, 0
    def frame(seconds):
        nonlocal last, count
        if not (paced and gestures.pressed):
            return inner(seconds)
        moved, last = gestures.hover != last, gestures.hover
        count += moved
        app.loop._next_refresh = 0 if moved and count % 8 == 0 else float("inf")
        return inner(1 / 60) if moved else True
    app.loop._frame = frame

pace()
"""


def frame_costs(trace):
    """The milliseconds in each frame that follows a move, with the move's handlers, on the thread's clock."""
    events = [event for event in json.loads(trace)["traceEvents"] if "tdur" in event]
    costs, handling = [], 0
    for event in sorted(events, key=lambda event: event["ts"]):
        if event["name"] == "EventDispatch" and event["args"]["data"]["type"] == "pointermove":
            handling += event["tdur"]
        elif event["name"] == "FireAnimationFrame" and handling:
            costs.append((handling + event["tdur"]) / 1000)
            handling = 0
    return costs


def undo(page):
    wait_until_idle(page)
    page.keyboard.press("Control+z")
    wait_until_idle(page)


def stroke_costs(page, row):
    browser = page.context.browser
    run_python(page, "paced = True")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    sweep(page, row)
    costs = frame_costs(browser.stop_tracing())
    undo(page)
    return costs


def costs_in_turn(*pages):
    """Make the same strokes on each page in turn, and return the costs of each one's frames."""
    rounds = [[stroke_costs(page, row) for page in pages] for row in _ROWS]
    return [list(chain(*strokes)) for strokes in zip(*rounds, strict=True)]


def digging_rate(page):
    run_python(page, "paced = False")
    take_frames(page)
    sweep(page, _ROWS[1])
    frames = take_frames(page)[2:]
    undo(page)
    return frame_rate(frames)


def enlarge_tenfold(page):
    for label, length in (("Width", 6072), ("Height", 3416)):
        page.get_by_role("textbox", name=label).fill(str(length))
        page.keyboard.press("Enter")
    wait_until_idle(page)
    page.mouse.move(640, 630)
    for _ in range(4):
        page.mouse.wheel(0, -180)
    wait_until_idle(page)
    assert 0.6 < run_python(page, "result = app.view.gestures.camera.zoom") < 0.7, "not the default's zoom"


def measure(browser, url):
    with (
        hosted(baseline_site()) as old_url,
        metered_page(browser, old_url) as old,
        metered_page(browser, url) as new,
    ):
        run_python(new, _DRY)
        for page in (old, new):
            page.mouse.move(640, 380)
            wait_until_idle(page)
            run_python(page, _PACED)
            stroke_costs(page, _ROWS[0])  # so that the browser has optimised the code
        assert not run_python(new, "result = bool(app.view.world.flow.any())"), "the world is not dry"
        yield Figure("A full repaint, which shows the machine's load", repaint_baseline(new), "ms")

        costs = {}
        for earth, most in (("firm", 0.5), ("loose", 0.4)):
            before, costs[earth] = costs_in_turn(old, new)
            yield Figure(f"A frame of digging {earth} earth at {BASELINE}", median(before), "ms")
            yield Figure("Today's against it", median(costs[earth]) / median(before), "x", most=most)
            yield Figure("The same for the mean", mean(costs[earth]) / mean(before), "x")
            yield Figure(f"Digging {earth} earth", digging_rate(new), "frames/s", least=FULL_RATE)
            for page, loose_earth_key in ((old, "l"), (new, "e")):
                page.keyboard.press(loose_earth_key)
                wait_until_idle(page)

        take_frames(new)
        new.wait_for_timeout(2000)
        yield Figure("Frames drawn in two idle seconds", len(take_frames(new)), "frames", most=0)

        enlarge_tenfold(new)
        [large] = costs_in_turn(new)
        yield Figure(
            "A digging frame on ten times the area", median(large) / median(costs["firm"]), "x", most=1.5
        )
