"""The processor time of a sculpting frame, against that of an early commit on a map of the same size."""

from statistics import median

from tests.bench import Figure
from tests.bench.baseline import BASELINE, baseline_site
from tests.bench.meter import generate, metered_page, take_frames, wait_until_idle
from tests.helpers.hosting import hosted
from tests.helpers.probe import run_python

_ROUNDS = 3


def frame_cost(page):
    """The mean milliseconds of script in the frames of one stroke, on the page's own thread's clock."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ScriptDuration")

    page.mouse.move(400, 330)
    page.mouse.down()
    # Until then, shaders are compiled and the detail adapts.
    for x in range(400, 450, 5):
        page.mouse.move(x, 330)
    take_frames(page)
    before = spent()
    for x in range(450, 700, 5):
        page.mouse.move(x, 330)
    seconds, frames = spent() - before, len(take_frames(page))
    page.mouse.up()
    page.keyboard.press("Control+z")
    wait_until_idle(page)
    session.detach()
    return seconds * 1000 / frames


def measure(browser, url):
    with (
        hosted(baseline_site()) as old_url,
        metered_page(browser, f"{old_url}#relief") as old,
        metered_page(browser, f"{url}#relief") as new,
    ):
        run_python(old, "studio = app.view.studio; studio.generate(studio.recipe._replace(size=(257, 257)))")
        generate(new, 257)
        for page in (old, new):
            page.mouse.move(640, 380)
            wait_until_idle(page)
            page.get_by_role("slider", name="Size").fill("32")
            page.locator("#stage").focus()
        rounds = []
        for _ in range(_ROUNDS):
            costs = [frame_cost(old)]
            for amount in (None, 50):
                run_python(new, f"app.view.editor.set_live_rivers({amount}); app.loop.wake()")
                wait_until_idle(new)
                costs.append(frame_cost(new))
            rounds.append(costs)
    before, still, live = map(median, zip(*rounds, strict=True))
    yield Figure(f"A sculpting frame on 257x257 at {BASELINE}", before, "ms")
    yield Figure("Today's against it, with live rivers off", still / before, "x", most=0.7)
    yield Figure("The same with live rivers on", live / before, "x", most=0.7)
