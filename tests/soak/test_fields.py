"""The hazard fields over many seeds. With `make soak ARGS="-s -k fields"`, each test prints its figures."""

from collections import Counter

import pytest

from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.fields import FIELDS
from earthworks.views.battle.rules.spawning import SpawnPoint, park
from tests.helpers.hazard_fields import CAUSES, begin, check_start, harm_by_weak_point, unevenness

SEEDS = 9
"""One for each number of tanks."""


@pytest.mark.parametrize("name", FIELDS)
def test_every_start_is_sound_and_even(name):
    for seed in range(SEEDS):
        check_start(begin(name, seed, 2 + seed % 9))
    print(name, worst := max(unevenness(begin(name, seed)) for seed in range(SEEDS)))
    assert worst < 12


@pytest.mark.parametrize("name", FIELDS)
def test_the_weak_point_works_on_nearly_every_seed_and_never_backfires(name):
    harms = [harm_by_weak_point(begin(name, seed), CAUSES[name]) for seed in range(SEEDS)]
    print(name, worked := sum(CAUSES[name] in rivals for _, rivals in harms))
    assert worked >= SEEDS - 1
    assert not any(own for own, _ in harms)


def duel(name, seed, *, swapped):
    """Return the half from which equal bots' duel is won, and whether the winner fired first."""
    match = begin(name, seed, rounds=1, wind=15)
    field, places = match.field, [tank.x for tank in match.field.tanks]
    if swapped:
        places.reverse()
        for tank, x in zip(field.tanks, places, strict=True):
            park(field, tank, SpawnPoint(x, 0))
            tank.angle = 180 - tank.angle
    match.play_to_the_end([BOTS["sniper"]] * 2)
    if match.winner is None:
        return ["draw"]
    return [
        "left" if places[match.winner] < field.width / 2 else "right",
        "second" if match.winner else "first",
    ]


def test_neither_half_wins_more_between_equal_bots():
    tally, pairs = Counter(), [(name, seed) for name in FIELDS for seed in range(4)]
    for name, seed in pairs:
        tally.update(duel(name, seed, swapped=False) + duel(name, seed, swapped=True))
    print(dict(tally))
    assert abs(tally["left"] - tally["right"]) <= 2 * (2 * len(pairs)) ** 0.5  # two standard deviations
