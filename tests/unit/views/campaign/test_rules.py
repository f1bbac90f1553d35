"""Moving, buying, digging, shooting and winning."""

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.land.kinds.natural import FOREST, GRASS, SNOW, WATER
from earthworks.turns.commands import IllegalCommandError
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.commands import SYNTAX, Fire, Move
from earthworks.views.campaign.rules.serialization import state_hash
from earthworks.views.campaign.rules.state import state_of
from earthworks.views.campaign.rules.units import HOWITZER, SCOUT, TANK
from tests.helpers.campaign_harness import RISE, do, plain, staged


def test_a_step_costs_more_uphill_and_in_forest_and_snow_but_not_downhill():
    land = plain()
    land.height[5, 6] += 2 * RISE
    land.height[5, 4] -= 2 * RISE
    land.paint[4, 5], land.paint[6, 5] = FOREST, SNOW
    campaign = staged((0, "tank", 5, 5), land=land)
    routes = campaign.routes(campaign.units[0])
    assert [routes[cell].cost for cell in [(6, 5), (4, 5), (5, 4), (5, 6)]] == [3, 1, 2, 2]
    assert routes[5, 8] == (((5, 5), (5, 6), (5, 7), (5, 8)), 4)
    assert max(route.cost for route in routes.values()) == TANK.moves


@pytest.mark.parametrize("height", [-10, 125 + 3 * RISE])
def test_water_and_cliffs_block(height):
    land = plain()
    land.height[:, 7] = height
    campaign = staged((0, "scout", 5, 5), land=land)
    assert max(x for x, _ in campaign.routes(campaign.units[0])) == 6


@pytest.mark.parametrize(("side", "passes"), [(0, True), (1, False)])
def test_a_piece_passes_friends_but_not_foes_and_stops_on_neither(side, passes):
    land = plain()
    land.height[:, 7], land.height[5, 7] = -10, 125
    campaign = staged((0, "scout", 5, 5), (side, "tank", 7, 5), land=land)
    routes = campaign.routes(campaign.units[0])
    assert ((8, 5) in routes, (7, 5) in routes) == (passes, False)


@pytest.mark.parametrize(("levels", "extra"), [(-2, 0), (1, 0), (2, 1), (4, 2), (9, 2)])
def test_height_adds_range(levels, extra):
    land = plain()
    land.height[5, 5] += levels * RISE
    campaign = staged(land=land)
    reached = [x - 5 for x in range(6, 24) if campaign.reaches(HOWITZER, (5, 5), (x, 5))]
    assert reached == list(range(HOWITZER.nearest, HOWITZER.farthest + extra + 1))


def test_flags_pay_for_pieces_that_wait_a_turn():
    campaign = staged((0, "scout", 5, 5), flags=[(6, 5), (9, 9)])
    assert do(campaign, "m0 6 5")[-1] == events.Captured((6, 5), 0, base=False)
    do(campaign, "e", "e", "e", "e")
    assert campaign.money == [4, 1]
    do(campaign, "bs 2 1")
    assert campaign.money[0] == 4 - SCOUT.price
    assert not campaign.can_act(campaign.unit_at((2, 1)))


def test_an_army_has_a_limit():
    campaign = staged(*[(0, "scout", x, 9) for x in range(8)])
    campaign.money[0] = 50
    with pytest.raises(IllegalCommandError, match="at most"):
        campaign.submit_text("bs 1 1")


@pytest.mark.parametrize(
    "line",
    [
        *(
            "",
            "x",
            "m",
            "m0 5",
            "m0 a b",
            "e 1",
            "bq 1 1",
            "u",
            "c",
            "f45 60",
            "m0 5 5",
            "m0 -1 5",
            "m0 20 20",
        ),
        *(
            "m1 9 6",
            "m9 5 6",
            "a0 1",
            "a0 2",
            "a2 1",
            "a0 9",
            "r0 5 6",
            "r2 5 5",
            "l2 9 9",
            "bt 1 1",
            "bs 9 9",
        ),
    ],
)
def test_a_refused_command_changes_nothing(line):
    campaign = staged((0, "tank", 5, 5), (1, "tank", 9, 5), (0, "engineer", 4, 5))
    campaign.money[0] = 3
    before = state_hash(campaign)
    with pytest.raises(IllegalCommandError):
        campaign.submit_text(line)
    assert (state_hash(campaign), campaign.log, campaign.events) == (before, [], [])


def test_numbers_that_a_log_could_not_hold_are_refused():
    campaign = staged((0, "tank", 5, 5), (1, "tank", 8, 5))
    with pytest.raises(IllegalCommandError):
        campaign.submit(Move(0, 6.0, 5))
    do(campaign, "a0 1")
    for aim in (Fire(400, 50), Fire(45, 101), Fire("45", 50)):
        with pytest.raises(IllegalCommandError):
            campaign.submit(aim)


def test_everything_can_be_taken_back_until_a_shot_is_fired():
    campaign = staged((0, "tank", 5, 5), (1, "tank", 9, 5), (0, "engineer", 4, 4), flags=[(6, 5)])
    campaign.money[0] = 3
    before, heights = state_of(campaign), campaign.land.height.copy()
    do(campaign, "m0 6 5", "l2 3 3", "bs 1 1", "a0 1", *"uuuu")
    assert state_of(campaign) | {"recruits": 3} == before
    assert np.array_equal(campaign.land.height, heights)
    assert (3, 3) in campaign.routes(campaign.units[2])
    do(campaign, "m0 6 5", "a0 1", "c")
    assert not campaign.can_undo
    assert not campaign.can_act(campaign.units[0])


def test_an_engineer_builds_a_causeway_and_a_wall_and_lets_the_sea_in():
    land = plain(25)
    land.height[:, 7] = -200
    campaign = staged((0, "engineer", 6, 5), (0, "scout", 5, 5), land=land)
    do(campaign, "r0 7 5")
    assert (8, 5) in campaign.routes(campaign.units[1])
    do(campaign, "e", "e", "r0 6 4")
    assert campaign.board.exits((6, 4)) == []
    assert events.Flooded((7, 5)) in do(campaign, "e", "e", "l0 7 5")
    assert land.kinds()[5, 7] == WATER
    assert (8, 5) not in campaign.routes(campaign.units[1])


def test_a_lake_runs_into_a_pit_beside_it_and_painted_land_floods_too():
    land = plain(325)
    land.height[5, 7], land.water[5, 7] = 290, 1000
    land.height[9, 9], land.paint[9, 9] = -50, GRASS
    campaign = staged((0, "engineer", 5, 5), (0, "engineer", 9, 8), land=land)
    do(campaign, "l0 6 5", "l1 9 9")
    assert land.height[5, 6] + land.water[5, 6] / 100 == 300
    assert land.kinds()[9, 9] == WATER


def test_an_engineer_mends_the_friends_beside_it():
    campaign = staged((0, "engineer", 5, 5), (0, "tank", 6, 6), (0, "tank", 7, 5), (1, "tank", 4, 5))
    for piece in campaign.units.values():
        piece.health = 10
    do(campaign, "e", "e")
    assert [piece.health for piece in campaign.units.values()] == [10, 40, 10, 10]


def test_a_ridge_between_two_pieces_stops_a_flat_shot_and_the_crew_lobs_over_it():
    def health_after(line, seed):
        land = plain()
        land.height[:, 8] += 4 * RISE
        campaign = staged((0, "howitzer", 5, 5), (1, "tank", 11, 5), land=land, seed=seed)
        do(campaign, "a0 1", line)
        return campaign.units[1].health

    assert health_after("f3 100", 1) == TANK.health
    assert min(health_after("c", seed) for seed in range(3)) < TANK.health


@pytest.mark.parametrize(("x", "health", "answered"), [(8, 100, True), (10, 100, False), (8, 1, False)])
def test_only_a_survivor_in_range_answers(x, health, answered):
    campaign = staged((0, "howitzer", 5, 5), (1, "tank", x, 5))
    campaign.units[1].health = health
    do(campaign, "a0 1")
    duel = campaign.duel
    do(campaign, "c")
    assert (duel.field.tanks[1].last_impact is not None) == answered
    assert (1 in campaign.units) == (health > 1)


def test_a_crater_sinks_the_cell_that_the_shell_fell_on_and_floods_it_below_sea_level():
    campaign = staged((0, "howitzer", 5, 5), (1, "engineer", 11, 5), land=plain(4), wind=0)
    happened = do(campaign, "a0 1", "f45 42")
    (crater,) = (event.cell for event in happened if isinstance(event, events.Crater))
    assert crater in [(7, 5), (8, 5), (9, 5)]
    assert events.Flooded(crater) in happened
    assert campaign.land.height[crater[::-1]] < 0


def test_no_crater_floods_a_flag():
    flags = [(x, 5) for x in (7, 8, 9)]
    campaign = staged((0, "howitzer", 5, 5), (1, "engineer", 11, 5), land=plain(4), flags=flags, wind=0)
    do(campaign, "a0 1", "f45 42")
    assert 0 <= campaign.land.height[5, 7:10].min() < 4


@pytest.mark.parametrize(
    "cells", [((0, 0), (1, 0)), ((23, 23), (22, 22)), ((0, 5), (2, 4)), ((9, 9), (9, 7))]
)
def test_pieces_stand_dry_and_apart_even_on_rocks_at_the_edge_of_the_board(cells):
    land = plain(-300)
    for x, y in cells:
        land.height[y, x] = 1
    campaign = staged((0, "tank", *cells[0]), (1, "engineer", *cells[1]), land=land)
    do(campaign, "a0 1")
    field = campaign.duel.field
    left, right = field.tanks
    assert 50 < left.x < right.x - 150 < field.width - 200
    assert max(left.y, right.y) < field.ground.water_line


def test_a_duel_ends_the_same_dressed_or_bare_and_called_off_or_not():
    def fought(*, watched):
        land = plain(60)
        land.height[:, 7], land.paint[:, 8] = -40, FOREST
        campaign = staged((0, "tank", 5, 5), (1, "tank", 8, 6), land=land)
        do(campaign, *(["a0 1", "u"] * watched), "a0 1")
        if watched:
            finish(campaign.duel.add_scenery())
        cells = campaign.duel.field.ground.cells
        do(campaign, SYNTAX.serialize(campaign.duel.crew_aim) if watched else "c")
        return state_hash(campaign), cells

    (seen, dressed), (unseen, bare) = fought(watched=True), fought(watched=False)
    assert seen == unseen
    assert np.array_equal(dressed != 0, bare != 0)
    assert dressed.max() > bare.max()


def test_a_base_falls_to_a_piece_that_is_still_on_it_a_turn_later():
    campaign = staged((0, "scout", 20, 22), (1, "tank", 9, 9), (2, "scout", 3, 1), flags=[(9, 9)], sides=3)
    campaign.flags[9, 9] = 1
    do(campaign, "m0 22 22", "e", "e")
    assert campaign.sides == [0, 1, 2]
    assert events.Defeated(1) in do(campaign, "e")
    assert (campaign.army(1), campaign.flags[9, 9], campaign.over) == ([], None, False)
    do(campaign, "e")
    assert campaign.turn == 2


def test_taking_the_last_base_wins():
    campaign = staged((0, "scout", 20, 22))
    do(campaign, "m0 22 22", "e", "e")
    assert campaign.outcome.winner == 0
    assert "every base" in campaign.outcome.text
    with pytest.raises(IllegalCommandError, match="over"):
        campaign.submit_text("e")


@pytest.mark.parametrize(
    ("holder", "kind", "winner", "reason"),
    [(1, "tank", 1, "most flags"), (None, "tank", 0, "stronger army"), (None, "scout", None, "as strong")],
)
def test_at_the_turn_limit_flags_decide_and_then_armies(holder, kind, winner, reason):
    campaign = staged((0, kind, 5, 5), (1, "scout", 15, 15), rounds=3)
    campaign.flags = {(9, 9): holder}
    do(campaign, *"eeeee")
    assert campaign.outcome is None
    do(campaign, "e")
    assert campaign.outcome.winner == winner
    assert reason in campaign.outcome.text
