"""The bots' turns in a campaign: their planning, and the frames while they are watched."""

from tests.bench import Figure
from tests.bench.meter import metered_page, take_frames, wait_until_idle
from tests.helpers.probe import run_python

_THINK = """
import time
from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.turns.settings import PlayerSlot
from earthworks.core.work import finish

def planned(sides, board, rounds):
    seats = [Seat("")] + [Seat("", "hard")] * (sides - 1)
    war, turns = finish(War.begin(Terms.create(seats, {"board": board}), 5)), {}
    while war.round <= rounds and not war.over:
        start = time.perf_counter()
        command = finish(BOTS["hard"].decide(war))
        turns[war.turns] = turns.get(war.turns, 0) + time.perf_counter() - start
        war.submit(command)
        finish(war.run_to_rest())
    return war, max(turns.values())

def stage(sides, board):
    war, longest = planned(sides, board, 7)
    app.view.open(Record.of(war, "Bench"))
    app.loop.wake()
    return longest
"""


def measure(browser, url):
    with metered_page(browser, f"{url}#campaign") as page:
        run_python(page, _THINK)
        for sides, board in ((2, 32), (4, 64)):
            name = f"Campaign, {sides} sides on {board}×{board}"
            longest = run_python(page, f"result = stage({sides}, {board})")
            yield Figure(f"{name}: the hard bot's longest turn of planning", longest, "s", most=1)
            wait_until_idle(page)
            take_frames(page)
            page.get_by_role("button", name="End turn").click()
            wait_until_idle(page)
            longest = max(frame["frame"] for frame in take_frames(page))
            yield Figure(f"{name}: longest frame of Python in the bots' turns", longest, "ms", most=100)
