import random
from dataclasses import replace

import pytest

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, box
from earthworks.views.puzzles.rules.attempt import ENDING_TICKS, Attempt
from earthworks.views.puzzles.rules.outcome import outcome_of, play
from earthworks.views.puzzles.rules.puzzle import PIXELS_A_SCOOP, Gem, Puzzle, Seedling
from earthworks.views.puzzles.rules.shortage import shortage
from earthworks.views.puzzles.rules.strokes import Drag, timed
from tests.helpers.flow_scenes import amount, caves, empty, fingerprint, put, solid
from tests.helpers.puzzle_scenes import SHAFT, run, well


def replayed(attempt):
    """Play an attempt's strokes afresh, up to its tick."""
    again = Attempt(attempt.puzzle)
    for tool, samples in attempt.strokes:
        for index, (x, y, tick) in enumerate(samples):
            run(again, tick - again.tally.tick)
            again.move(x, y) if index else again.press(tool, x, y)
    return run(again, attempt.tally.tick - again.tally.tick)


def state(attempt):
    return outcome_of(attempt), attempt.tally, attempt.strokes


def shelf():
    """A shelf of earth that sticks out of the left wall, high above the floor."""
    ground = put(empty(), "earth", box(0, 0, 40, 240), box(0, 220, 320, 240), box(40, 60, 200, 80))
    return Puzzle("Shelf", ground, ground.bounds, (Seedling(280, 220),))


def test_a_shaft_waters_the_seedling_alike_on_every_machine():
    puzzle = well()
    before, attempt = fingerprint(puzzle.ground), play(puzzle, SHAFT)
    assert outcome_of(attempt) == (True, 1, 53, "c4a3190e2fc5f43d")
    assert attempt.tally.tick == attempt.tally.won_at + ENDING_TICKS
    assert amount(attempt.ground, "water") == amount(puzzle.ground, "water") - 60 * 16
    assert fingerprint(puzzle.ground) == before


def test_nothing_moves_before_the_first_stroke():
    puzzle = well()
    put(puzzle.ground, "water", box(120, 180, 200, 212))
    attempt = run(play(puzzle, ()), 30)
    assert (attempt.won, attempt.idle, attempt.tally.tick) == (False, True, 0)
    assert fingerprint(attempt.ground) == fingerprint(puzzle.ground)


@pytest.mark.parametrize("liquid", ["lava", "acid"])
def test_a_deadly_liquid_kills_the_seedling_and_stops_the_brush_until_undo(liquid):
    attempt = play(well(liquid), SHAFT)
    assert (attempt.tally.killed[0], attempt.tally.killed[1].name) == (0, liquid)
    assert (attempt.over, attempt.won, attempt.tally.gems) == (True, False, set())
    before = fingerprint(attempt.ground)
    attempt.press("dig", 40, 120)
    attempt.move(40, 200)
    assert (fingerprint(attempt.ground), len(attempt.strokes)) == (before, 1)
    attempt.undo()
    assert state(attempt) == state(Attempt(attempt.puzzle))


def test_oil_neither_waters_nor_kills():
    attempt = play(well("oil"), SHAFT)
    assert (attempt.decided, attempt.tally.drunk, attempt.idle) == (False, (0,), True)


def test_every_seedling_must_be_full():
    attempt = play(well(seedlings=(Seedling(160, 224, 60), Seedling(40, 224, 10))), SHAFT)
    assert (attempt.won, attempt.tally.drunk) == (False, (60, 0))


def test_two_seedlings_do_not_drink_the_same_water():
    puzzle = well(seedlings=(Seedling(158, 224, 60), Seedling(162, 224, 60)))
    attempt = play(puzzle, SHAFT)
    assert attempt.won
    assert amount(attempt.ground, "water") == amount(puzzle.ground, "water") - 120 * 16


@pytest.mark.parametrize("material", ["rock", "stone", "wood", "ice"])
def test_the_brush_digs_only_earth(material):
    ground = put(solid(), material, box(100, 0, 140, 240))
    attempt = play(Puzzle("Wall", ground, ground.bounds), timed([Drag([(40, 100), (200, 100)])]))
    assert amount(attempt.ground, material) == amount(ground, material)
    assert attempt.tally.dug == amount(ground, "earth") - amount(attempt.ground, "earth") > 0
    assert not attempt.won


def test_the_brush_stays_in_the_area():
    attempt = Attempt(replace(well(), area=Rect(100, 0, 220, 240)))
    attempt.press("dig", -50, 120)
    attempt.move(9999, 120)
    assert [sample.x for sample in attempt.strokes[0].samples] == [100, 219]


@pytest.mark.parametrize("earth", [0, 7])
def test_building_stops_when_the_earth_runs_out_and_undo_gives_it_back(earth):
    puzzle = replace(shelf(), earth=earth)
    attempt = play(puzzle, timed([Drag([(60, 212), (240, 212)], tool="build")]))
    assert amount(attempt.ground, "earth") - amount(puzzle.ground, "earth") == earth * PIXELS_A_SCOOP
    assert (attempt.earth_left, attempt.dug) == (0, 0)
    attempt.undo()
    assert attempt.earth_left == earth


@pytest.mark.parametrize("wait", [0, 0.5])
def test_a_piece_falls_however_soon_the_next_stroke_begins(wait):
    attempt = play(shelf(), timed([Drag([(70, 70)]), Drag([(300, 20)], wait=wait)]))
    assert not attempt.ground.cells[60:80, 120:200].any()
    assert attempt.ground.cells[210, 150]


def test_undo_in_mid_fall_lets_the_piece_fall_on():
    attempt = Attempt(shelf())
    attempt.press("dig", 70, 70)
    run(attempt, 30).press("dig", 150, 150)
    assert attempt.flow.pieces.falling
    run(attempt, 20).undo()
    assert state(run(attempt, 90)) == state(replayed(attempt))
    assert attempt.ground.cells[210, 150]


@pytest.mark.parametrize("place", [(0, 0), (322, 243), (0, 243), (-100, -100), (900, 100)])
def test_a_seedling_or_a_gem_at_the_edge_or_outside_is_harmless(place):
    ground = put(solid(322, 243), "air", Disc(160, 120, 30))
    attempt = play(Puzzle("Edge", ground, ground.bounds, (Seedling(*place),), (Gem(*place),)), SHAFT)
    assert (attempt.decided, attempt.tally.gems, shortage(attempt)) == (False, set(), "gone")


def test_a_seedling_in_the_corner_drinks():
    ground = put(empty(322, 243), "water", box(200, 180, 322, 243))
    assert play(Puzzle("Corner", ground, ground.bounds, (Seedling(322, 243, 20),)), SHAFT).won


def test_a_ground_smaller_than_a_square_can_be_played():
    ground = solid(3, 3)
    attempt = play(Puzzle("Speck", ground, ground.bounds, (Seedling(1, 1),)), SHAFT)
    assert (attempt.tally.dug, attempt.won, shortage(attempt)) == (9, False, None)


MIXTURES = [
    ("water", "sand"),
    ("water", "lava", "ice"),
    ("oil", "lava", "wood", "gunpowder"),
    ("acid", "water"),
]


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_strokes_undo_and_restart_ends_as_a_fresh_replay_does(seed):
    rng, ground = random.Random(seed), caves(seed, MIXTURES[seed % len(MIXTURES)])
    attempt = Attempt(Puzzle("Caves", ground, ground.bounds, (Seedling(160, 240, 5000),), (Gem(99, 99),), 30))
    for action in rng.choices(["dig", "build", "undo", "restart"], [10, 2, 5, 1], k=12):
        if action == "undo":
            attempt.undo()
        elif action == "restart":
            attempt.undo(len(attempt.strokes))
            assert state(attempt) == state(Attempt(attempt.puzzle))
        else:
            attempt.press(action, rng.uniform(0, 322), rng.uniform(0, 243))
            for _ in range(rng.randrange(3)):
                run(attempt, rng.randrange(4)).move(rng.uniform(0, 322), rng.uniform(0, 243))
        run(attempt, rng.choice([0, 1, 7, 25]))
    assert state(run(attempt, 20)) == state(replayed(attempt))
