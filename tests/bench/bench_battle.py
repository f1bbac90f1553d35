"""Ten tanks under the heaviest weapons, and the bots' thinking."""

from tests.bench import Figure
from tests.bench.meter import frame_rate, metered_page, percentile, take_frames, wait_until_idle
from tests.helpers.probe import run_python

_STAGE = """
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.ballistics import find_shot
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.turns.settings import PlayerSlot
from earthworks.core.work import finish
from earthworks.storage.store import EDITED

def count_ticks(match, *arguments, step=Match.step):
    step(match, *arguments)
    spent["ticks"] = spent.get("ticks", 0) + (not match.mid_tick)

Match.step = count_ticks

def ten_tanks(seed, **values):
    return finish(Match.begin(BattleSettings.create([PlayerSlot("")] * 10, values), seed))

def load(weapon, terrain):
    match = ten_tanks(3, wind=15, terrain=terrain)
    match.player.stock[weapon] = 1
    target = min(match.field.tanks, key=lambda tank: abs(abs(tank.x - match.tank.x) - 700))
    aim = finish(find_shot(match.field, match.tank, target, (target.x + 80, target.y), [45]))
    app.view.open(app.library.add(BattleRecord.of(match, "Bench"), EDITED))
    app.view.controller.adjust(weapon, aim.angle, aim.power)
    app.loop.wake()
"""
_THINK = """
import time
whole, slices = [], []
for seed, terrain in enumerate(["mountains", "caves", "dam", "tide"]):
    match = ten_tanks(seed, terrain=terrain, wind=40, walls="bounce")
    for match.turn in (0, 4, 9):
        match.player.stock = {name: 1 for name, weapon in match.rules.weapons.items() if weapon.price}
        for bot in BOTS.values():
            times = [time.perf_counter()]
            times += [time.perf_counter() for _ in bot.decide(match)] + [time.perf_counter()]
            whole.append(times[-1] - times[0])
            slices += [after - before for before, after in zip(times, times[1:])]
result = max(whole), max(slices) * 1000
"""
_TURN_ENDED = "() => !document.querySelector('.turn fieldset').disabled"
_SHOTS = (
    ("nuke", "rolling-hills"),
    ("hydra", "rolling-hills"),
    ("earthquake", "mountains"),
    ("inferno", "oil-field"),
    ("flood", "rolling-hills"),
    ("eruption", "volcano"),
    ("acid-rain", "tide"),
    ("nuke", "dam"),
)


def measure(browser, url):
    with metered_page(browser, f"{url}#battle") as page:
        run_python(page, _STAGE)
        for weapon, terrain in _SHOTS:
            run_python(page, f"load({weapon!r}, {terrain!r})")
            wait_until_idle(page)
            page.keyboard.press("Space")
            take_frames(page)
            page.wait_for_timeout(1000)
            # Playwright's own waits search the page in every frame, which would be measured too.
            page.wait_for_function(_TURN_ENDED, polling=250, timeout=120_000)
            frames = take_frames(page)
            gaps = [frame["gap"] for frame in frames]
            name = f"{weapon.title()} among ten tanks on {terrain}"
            yield Figure(f"{name}: frame gap, 95th percentile", percentile(gaps, 95), "ms", most=17.5)
            yield Figure(
                f"{name}: Python in a frame, likewise", percentile([f["frame"] for f in frames], 95), "ms"
            )
            yield Figure(f"{name}: mean rate", frame_rate(frames), "frames/s")
            ticks = [(frame["at"], frame["ticks"]) for frame in frames if "ticks" in frame]
            pace = 1000 * sum(count for _, count in ticks[1:]) / (ticks[-1][0] - ticks[0][0])
            yield Figure(f"{name}: pace of the rules, of 60", pace, "ticks/s")
        whole, longest = run_python(page, _THINK)
        yield Figure("A bot's longest thought", whole, "s", most=0.2)
        yield Figure("Its longest slice", longest, "ms", most=50)
