"""Where tanks start on a world that is mostly sea."""

from functools import cache

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.land.cut.earth import ground_of
from earthworks.land.generators import GENERATORS
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.settings import BattleSettings
from tests.helpers.battle_harness import ground_under
from tests.helpers.hazard_fields import lob_at, play

LINES = {"open sea": ((0, 2), (64, 4)), "a shore": ((0, 0), (20, 20))}


@cache
def cut(line):
    return finish(ground_of(finish(GENERATORS["island"].make(1, None, (65, 65))), *LINES[line]))


def begin(ground, tanks):
    return finish(Match.begin(BattleSettings.create([PlayerSlot("")] * tanks, {"wind": 0}), 1, ground))


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(("tanks", "gap"), [(2, 570), (10, 130)])
def test_tanks_start_dry_and_apart_on_a_cut_that_is_mostly_sea(line, tanks, gap):
    ground = cut(line)
    before = ground.cells.copy()
    assert (before[ground.water_line] == 0).mean() > 0.5
    field = begin(ground, tanks).field
    assert np.diff(sorted(tank.x for tank in field.tanks)).min() >= gap
    for tank in field.tanks:
        assert (tank.health, field.buried(tank)) == (100, False)
        assert tank.y < ground.water_line
    assert not field.ground.mask("water")[: ground.water_line - 4].any()
    assert np.array_equal(ground.cells, before)


def test_no_islet_is_raised_where_the_land_has_room():
    ground = ground_under(lambda x: np.where(x < 1000, 300, 600), water_level=300)
    field = begin(ground, 2).field
    assert np.array_equal(field.ground.cells, ground.cells)


def test_one_shell_does_not_sink_an_islet():
    match = begin(ground_under(650, water_level=300), 2)
    rival = match.field.tanks[1]
    assert play(match, lob_at(match, (rival.x, rival.y)))
    assert rival.y < match.scene.water_line


def test_a_world_with_no_room_and_no_sea_is_refused_with_the_gap():
    ground = ground_under(lambda x: np.where(abs(x - 900) < 50, 300, 0))
    with pytest.raises(UserError, match=r"room for 1 of the 2 tanks.*at least 130 pixels from the next"):
        begin(ground, 2)
