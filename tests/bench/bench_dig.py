"""The cost of digging and settling, and of doing nothing."""

from statistics import median

from tests.bench import Figure
from tests.bench.meter import (
    FULL_RATE,
    frame_rate,
    metered_page,
    percentile,
    repaint_baseline,
    sweep,
    take_frames,
    wait_until_idle,
)
from tests.helpers.probe import run_python

# The stroke does the carving and the recording. Its crumbs and sounds count towards the frame rate instead.
_METERS = """
from earthworks.views.dig.strokes import GroundStroke
meter(app.view.editor, "move", "stroke")
meter(GroundStroke, "show_debris", "effects")
meter(app.view._scene, "frame", "repaint")
"""
# Digging beside moving materials is the flow's bench.
_DRY = """
from earthworks.ground.generators.pockets import POCKETS
editor = app.view.editor
none = dict.fromkeys(["lakes", *(kind.setting for kind in POCKETS)], 0)
editor.generate(editor.recipe._replace(settings={**editor.recipe.settings, **none}))
"""


def digging(page):
    take_frames(page)
    costs, rates = [], []
    for row in (480, 545, 610):
        sweep(page, row)
        drawn = take_frames(page)
        frames = [frame for frame in drawn if "effects" in frame][1:]
        costs += [frame["stroke"] - frame["effects"] + frame["repaint"] for frame in frames]
        # On a slow machine the test's pointer moves less often than the page draws, so all frames count.
        rates.append(frame_rate(drawn[drawn.index(frames[0]) : drawn.index(frames[-1]) + 1]))
        wait_until_idle(page)
    return median(costs), median(rates)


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
    with metered_page(browser, url) as page:
        run_python(page, _DRY)
        page.mouse.move(640, 380)
        wait_until_idle(page)
        assert not run_python(page, "result = bool(app.view.world.flow.any())"), "the world is not dry"
        run_python(page, _METERS)
        baseline = repaint_baseline(page)
        cost, rate = digging(page)
        yield Figure("Full repaint baseline", baseline, "ms")
        yield Figure("Digging frame, median", cost, "ms")
        yield Figure("Digging frame against the baseline", cost / baseline, "x", most=0.15)
        yield Figure("Digging", rate, "frames/s", least=FULL_RATE)

        take_frames(page)
        page.wait_for_timeout(2000)
        yield Figure("Frames drawn in two idle seconds", len(take_frames(page)), "frames", most=0)

        for _ in range(3):
            page.keyboard.press("Control+z")
        page.keyboard.press("e")
        wait_until_idle(page)
        take_frames(page)
        sweep(page, 560)
        frames = take_frames(page)[2:]
        yield Figure("Digging loose earth", frame_rate(frames), "frames/s", least=FULL_RATE)
        yield Figure(
            "Its frames' Python, 95th percentile", percentile([f["frame"] for f in frames], 95), "ms"
        )
        page.keyboard.press("e")

        enlarge_tenfold(page)
        yield Figure("Digging frame on ten times the area", digging(page)[0] / cost, "x", most=1.5)
