"""Opening, playing and restarting the first and the last level of each chapter of Puzzles."""

from statistics import median

from earthworks.views.puzzles.levels import CHAPTERS
from tests.bench import Figure
from tests.bench.meter import FULL_RATE, frame_rate, metered_page, take_frames, wait_until_idle
from tests.helpers.probe import run_python

_SET_UP = """
from earthworks.views.puzzles.levels import LEVELS
view, screen = app.view, app.view._play_screen

def timed(action):
    '''Return the seconds until the first picture, and until nothing is left to paint.'''
    start = time.perf_counter()
    action()
    screen.controller.tick = lambda _: False
    while not view.drawn:
        screen.frame(0)
    first = time.perf_counter() - start
    while screen._ground._canvas._levels[-1]._fresh is None or screen.controller.attempt.changed:
        screen.frame(0)
    del screen.controller.tick
    return first, time.perf_counter() - start
"""
_REPLAY = """
puzzle = screen.controller.puzzle
view.play(puzzle, screen.mode._replace(replay=puzzle.solution))
while not view.drawn or screen._ground.frame():
    screen._ground.frame()
frames.clear()
"""
_PREPARE = """
view._upcoming.expect(LEVELS[{name!r}])
while view._upcoming.advance():
    pass
"""


def measure(browser, url):
    names = [chapter.levels[end].name for chapter in CHAPTERS if chapter.levels for end in (0, -1)]
    opens, nexts, restarts, rates = [], [], [], {}
    with metered_page(browser, url) as page:
        page.get_by_role("button", name="Play puzzles").click()
        page.get_by_role("button", name="Retry").wait_for()
        run_python(page, _SET_UP)
        for name in names:
            open_level = f"result = timed(lambda: view.play_level(LEVELS[{name!r}]))"
            opens.append(run_python(page, open_level))
            run_python(page, _PREPARE.format(name=name))
            nexts.append(run_python(page, open_level)[1])
            wait_until_idle(page)
            run_python(page, _REPLAY)
            page.get_by_role("region", name="Result").wait_for(timeout=180_000)
            rates[name] = frame_rate(take_frames(page))
            restarts.append(run_python(page, "result = timed(screen.controller.retry)")[1])
    slowest = min(rates, key=rates.get)
    yield Figure("Opening a level from the map, slowest", max(first for first, _ in opens), "s", most=0.3)
    yield Figure("The same until it is sharp, median", median(sharp for _, sharp in opens), "s")
    yield Figure("Opening the next level, sharp, slowest", max(nexts), "s", most=0.3)
    yield Figure("Restarting a won level, slowest", max(restarts), "s", most=0.1)
    yield Figure("Playing a solution, median", median(rates.values()), "frames/s", least=FULL_RATE)
    yield Figure(f"Playing the slowest ({slowest})", rates[slowest], "frames/s", least=FULL_RATE)
