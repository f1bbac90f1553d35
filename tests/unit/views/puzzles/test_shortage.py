from dataclasses import replace

import pytest

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, box
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.outcome import play
from earthworks.views.puzzles.rules.puzzle import Seedling
from earthworks.views.puzzles.rules.shortage import shortage
from earthworks.views.puzzles.rules.strokes import Drag, timed
from tests.helpers.flow_scenes import put
from tests.helpers.puzzle_scenes import SHAFT, well

ACROSS = box(0, 140, 320, 156)
ANCHOR = box(300, 130, 320, 166)
HIGH = (Seedling(40, 100, 60),)
THIRSTY = (Seedling(160, 224, 1000),)


def verdict(puzzle, **shapes):
    for material, shape in shapes.items():
        put(puzzle.ground, material, shape)
    return shortage(Attempt(puzzle))


def test_a_solution_never_raises_the_alarm():
    attempt = Attempt(well())
    ticks = attempt.replay(SHAFT)
    while not attempt.over:
        assert shortage(attempt) is None
        next(ticks)


def test_water_is_gone_once_a_drain_has_swallowed_it_and_back_after_undo():
    puzzle = well()
    put(puzzle.ground, "drain", box(230, 100, 310, 150))
    attempt = play(puzzle, timed([Drag([(190, 55), (270, 100)])]))
    assert shortage(attempt) == "gone"
    attempt.undo()
    assert shortage(attempt) is None


def test_two_seedlings_need_enough_for_both():
    assert verdict(well(seedlings=(Seedling(140, 224, 150),) * 2)) is None
    assert verdict(well(seedlings=(Seedling(140, 224, 151),) * 2)) == "gone"


def test_a_spring_counts_and_so_does_ice_if_there_is_heat_to_melt_it():
    ice, pocket = box(0, 0, 96, 160), Disc(280, 60, 16)
    assert verdict(well(seedlings=THIRSTY)) == "gone"
    assert verdict(well(seedlings=THIRSTY), spring=Disc(40, 40, 8)) is None
    assert verdict(well(seedlings=THIRSTY), ice=ice) == "gone"
    assert verdict(well(seedlings=THIRSTY), ice=ice, air=pocket, lava=pocket) is None


@pytest.mark.parametrize("wall", ["stone", "wood"])
def test_a_hard_wall_seals_the_water_off_unless_it_can_be_dropped(wall):
    assert verdict(well(), **{wall: ACROSS}, rock=ANCHOR) == "sealed"
    assert verdict(well(), **{wall: ACROSS}) is None


@pytest.mark.parametrize(
    ("wall", "agent", "found"),
    [
        ("wood", "lava", None),
        ("stone", "acid", None),
        ("stone", "gunpowder", "sealed"),
        ("rock", "acid", "sealed"),
    ],
)
def test_a_wall_that_something_here_can_remove_does_not(wall, agent, found):
    puzzle = well()
    put(put(puzzle.ground, wall, ACROSS), "rock", ANCHOR)
    assert verdict(puzzle, **{"air": Disc(40, 60, 16), agent: Disc(40, 60, 16)}) == found


def test_water_that_has_run_below_the_seedling_is_too_low_unless_it_can_be_lifted():
    for lifts, found in (False, "low"), (True, None):
        puzzle = well(seedlings=HIGH, lifts_water=lifts)
        assert verdict(puzzle) is None
        assert shortage(play(puzzle, SHAFT)) == found


def test_water_may_dip_under_a_wall_but_not_climb_over_one():
    under, over = box(72, 0, 88, 200), box(72, 8, 88, 240)
    assert verdict(well(seedlings=HIGH), rock=under) is None
    assert verdict(well(seedlings=HIGH), rock=over) == "low"


def test_it_says_nothing_where_there_is_a_sea_or_the_attempt_is_decided():
    puzzle = well(seedlings=THIRSTY)
    assert verdict(replace(puzzle, ground=replace(puzzle.ground, water_level=8))) is None
    assert shortage(play(well("lava"), SHAFT)) is None


def test_water_outside_the_area_that_can_be_let_in_counts():
    puzzle = replace(well(), area=Rect(0, 64, 320, 240))
    assert play(puzzle, SHAFT).won
    assert verdict(puzzle) is None
