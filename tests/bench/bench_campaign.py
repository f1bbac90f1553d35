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
from earthworks.storage.store import EDITED

def planned(sides, board, rounds):
    seats = [PlayerSlot("")] + [PlayerSlot("", "hard")] * (sides - 1)
    campaign, turns = finish(Campaign.begin(CampaignSettings.create(seats, {"board": board}), 5)), {}
    while campaign.round <= rounds and not campaign.over:
        start = time.perf_counter()
        command = finish(BOTS["hard"].decide(campaign))
        turns[campaign.turns] = turns.get(campaign.turns, 0) + time.perf_counter() - start
        campaign.submit(command)
        finish(campaign.run_to_rest())
    return campaign, max(turns.values())

def stage(sides, board):
    campaign, longest = planned(sides, board, 7)
    app.view.open(app.library.add(CampaignRecord.of(campaign, "Bench"), EDITED))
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
