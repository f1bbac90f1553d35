"""A campaign gives the same result however it is stored, sent or resumed."""

import json
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.core.world import arrays, header
from earthworks.formats import links
from earthworks.land.generators import GENERATORS
from earthworks.turns.hashes import DivergenceError
from earthworks.turns.replay import Replay
from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.serialization import CampaignRecord, restore, state_hash
from earthworks.views.campaign.rules.spawning import fit_to_board
from tests.helpers.campaign_harness import do, game_settings, staged, turn_of
from tests.helpers.paths import SAMPLES

FIGHT = ["m0 6 5", "l2 3 3", "bs 1 1", "a0 1", "u", "u", "a0 1", "f50 40", "e", "a1 0", "c"]


@cache
def sample():
    """A whole game on a fresh island."""
    return finish(formats.read("it", (SAMPLES / "campaign-1.earthworks").read_bytes()))


def through_a_file(record):
    return finish(formats.read("it", finish(formats.write(record, formats.named("earthworks")))))


def skirmish():
    campaign = staged((0, "tank", 5, 5), (1, "tank", 9, 5), (0, "engineer", 4, 4), flags=[(6, 5)])
    campaign.money[0] = 3
    return campaign


def test_a_whole_game_of_rules_1_fits_a_link_and_plays_out_the_same_for_ever_and_everywhere():
    link = finish(links.write(sample()))
    replayed = finish(finish(links.read(link)).replay()).resume()
    assert len(link) < links.LONGEST_FOR_CHAT
    assert replayed.over
    assert state_hash(replayed) == state_hash(sample().resume()) == "8dd09315c1090b69"


def test_rules_1_lay_out_four_sides_the_same_for_ever_and_everywhere():
    assert (
        state_hash(finish(Campaign.begin(game_settings(4, board=32), 9, rules=sample().rules)))
        == "3831a75d15c39a0d"
    )


def test_a_record_resumes_from_any_moment_even_while_aiming_or_with_a_shell_in_the_air():
    campaign = skirmish()
    records = [CampaignRecord.of(campaign, "War")]
    for line in FIGHT:
        campaign.submit_text(line)
        records.append(records[-1].catch_up(campaign))
        if not campaign.at_rest:
            finish(campaign.run_to_rest())
            records.append(records[-1].catch_up(campaign))
    assert {record.pending for record in records} == {False, True}
    for record in records[2::2] + records[-2:-1]:
        resumed = through_a_file(record).resume()
        finish(resumed.run_to_rest())
        do(resumed, *FIGHT[len(record.commands) :])
        assert state_hash(resumed) == state_hash(campaign)


def test_a_campaign_on_a_land_carries_only_the_board_in_its_file_and_link():
    home = finish(fit_to_board(finish(GENERATORS["island"].make(2)), game_settings(board=48)))
    campaign = finish(Campaign.begin(game_settings(board=48), 3, home))
    record = CampaignRecord.of(campaign, "War")
    turn_of(BOTS["hard"], campaign)
    record = through_a_file(record.catch_up(campaign))
    replayed = finish(finish(links.read(finish(links.write(record)))).replay())
    assert replayed.source_world.size == (48, 36)
    assert state_hash(replayed.resume()) == state_hash(campaign)


def test_a_replay_winds_to_a_turn_and_notices_a_wrong_hash():
    assert finish(Replay(sample()).seek(2)).state["turns"] == 2
    with pytest.raises(DivergenceError, match="Turn 1"):
        finish(Replay(replace(sample(), hashes=("beef",))).seek(2))


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([None, -1, 0, 1, 3, 9, 10**12, 0.5, "", "tank", [], [0, 2], {}, True]))
def test_a_damaged_state_is_refused_or_plays_on(data, junk):
    campaign = skirmish()
    do(campaign, *FIGHT[:3])
    record = CampaignRecord.of(campaign, "War")
    metadata = json.loads(json.dumps(header(record)))
    places = list(_places(metadata["state"]))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = junk
    try:
        resumed = restore(metadata, arrays(record)).resume()
    except UserError:
        return
    while resumed.can_undo:
        resumed.submit_text("u")
    for piece in resumed.units.values():
        assert piece.cell not in resumed.routes(piece)
    do(resumed, "e")
