import math

import pytest

from earthworks.views.battle.first_aim import first_aim
from earthworks.views.battle.rules.ballistics import try_shot
from earthworks.views.battle.rules.commands import Fire
from tests.helpers.hazard_fields import begin


@pytest.mark.parametrize("seed", [0, 2, 5])
def test_the_first_aim_clears_the_volcano(seed):
    field = begin("volcano", seed).field
    for tank, other in (field.tanks, field.tanks[::-1]):
        aim = first_aim(field, tank)
        untouched, raised = (try_shot(field, tank, tank, s.angle, s.power).impact for s in (tank, aim))
        assert math.dist(untouched, tank.centre) < math.dist(untouched, other.centre)
        assert math.dist(raised, other.centre) < math.dist(raised, tank.centre) / 2


def test_an_aim_stays_if_it_is_clear_or_the_players_own():
    field = begin("dam", 0).field
    tank = field.tanks[0]
    assert first_aim(field, tank) == Fire("shell", tank.angle, tank.power)
    field = begin("volcano", 0).field
    tank = field.tanks[0]
    tank.power = 59
    assert first_aim(field, tank) == Fire("shell", tank.angle, 59)
