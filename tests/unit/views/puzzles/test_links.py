import math
import random
from dataclasses import replace

import pytest

from earthworks.core.errors import NewerError, UserError
from earthworks.core.work import finish
from earthworks.core.world import named, same
from earthworks.formats import links
from earthworks.formats.links import codec, range_coder
from earthworks.ground.generators import DEFAULT
from earthworks.views.puzzles.levels import LEVELS
from earthworks.views.puzzles.rules.outcome import outcome_of, play
from earthworks.views.puzzles.rules.puzzle import Gem, Puzzle, Seedling
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.rules.strokes import LEAST_STEP, Drag, Sample, Stroke, timed
from tests.helpers.dig_harness import ENTRY, DigHarness
from tests.helpers.paths import SAMPLES
from tests.helpers.puzzle_checks import puzzle_of
from tests.helpers.puzzle_scenes import SHAFT, well

FIRST = next(iter(LEVELS))


def link_of(world):
    return finish(links.write(world))


def opened(link):
    return finish(links.read(link))


def by_hand(count, seed=1):
    """Make strokes that wander, speed up and slow down, each for a little over a second."""
    rng, strokes = random.Random(seed), []
    for number in range(count):
        x, y, angle = rng.uniform(600, 1300), rng.uniform(500, 700), rng.uniform(0, 3)
        samples = [Sample(round(x), round(y), 130 * number)]
        for tick in range(70):
            angle, speed = angle + rng.gauss(0, 0.08), rng.gauss(1 + 7 * math.sin(tick / 22), 0.6)
            x, y = x + speed * math.cos(angle), y + speed * math.sin(angle)
            if max(abs(x - samples[-1].x), abs(y - samples[-1].y)) >= LEAST_STEP:
                samples.append(Sample(round(x), round(y), 130 * number + tick))
        strokes.append(Stroke(rng.choice(["dig", "build"]), tuple(samples)))
    return tuple(strokes)


def test_a_puzzle_arrives_whole_and_as_received():
    puzzle = well(earth=5, lifts_water=True, solution=by_hand(3))
    assert same(opened(link_of(puzzle)), replace(puzzle, received=True))


def test_a_typical_puzzle_and_its_replay_are_well_short_of_the_limit():
    dig = DigHarness(finish(DEFAULT.make(1)), radius=40)
    for start, end in [((720, 620), (880, 640)), ((1000, 900), (1180, 920)), ((700, 860), (800, 980))]:
        dig.stroke(start, end)
    dig.editor.choose_entry(ENTRY["water"])
    dig.stroke((800, 400), seconds=1)
    dig.wait(4)
    gems = Gem(900, 700), Gem(950, 750), Gem(1000, 720)
    puzzle = Puzzle("Pond", dig.ground, dig.ground.bounds, (Seedling(1100, 900),), gems, 0, 230, by_hand(3))
    again = opened(link := link_of(puzzle))
    assert len(link) < 1500
    assert again.solution == puzzle.solution
    assert all((again.layers[name] == layer).all() for name, layer in puzzle.layers.items())
    assert len(link_of(Replay.of(again, by_hand(4, seed=2)))) < 1800


def test_a_long_solution_leaves_only_its_hint():
    puzzle = well(solution=by_hand(60))
    link = link_of(puzzle)
    assert len(link) < links.LONGEST_FOR_CHAT
    assert (opened(link).solution, opened(link).par) == (puzzle.solution[:1], puzzle.par)


def test_a_ground_that_is_too_much_for_the_range_coder_still_travels(monkeypatch):
    monkeypatch.setattr(range_coder, "MOST_BITS", 500)
    assert same(opened(link_of(well())), well(received=True))


def test_an_unsolved_puzzle_is_not_shared():
    with pytest.raises(UserError, match="Solve Well first"):
        link_of(well(solution=()))


def test_a_replay_holds_the_friends_strokes_beside_the_makers():
    strokes = timed([Drag([(150, 60), (170, 180)])])
    replay = opened(link_of(Replay.of(well(), strokes)))
    assert (replay.strokes, replay.solution, replay.level) == (strokes, SHAFT, "")
    assert outcome_of(play(replay, replay.strokes)) == outcome_of(play(well(), strokes))
    with pytest.raises(UserError, match="more than 250 strokes, which is too long to send"):
        Replay.of(well(), SHAFT[:1] * 251)


def test_a_replay_of_a_level_names_it_and_notices_a_change():
    puzzle = puzzle_of(FIRST)
    link = link_of(Replay.of(named(puzzle, "An earlier title"), by_hand(3), FIRST))
    assert len(link) < 300
    assert same(opened(link), Replay.of(puzzle, by_hand(3), FIRST))
    dug = play(puzzle, puzzle.solution).ground
    for earlier in replace(puzzle, gems=puzzle.gems[1:]), replace(puzzle, ground=dug):
        with pytest.raises(UserError, match="has changed since"):
            opened(link_of(Replay.of(earlier, SHAFT, FIRST)))
    with pytest.raises(NewerError, match="does not have: 'level-99'"):
        opened(link_of(Replay.of(puzzle, SHAFT, "level-99")))


def test_the_samples_keep_opening_and_winning():
    puzzle, replay = (opened((SAMPLES / f"link-2-puzzle{name}.txt").read_text()) for name in ("", "-replay"))
    assert outcome_of(play(puzzle, puzzle.solution)) == (True, 1, 53, "c4a3190e2fc5f43d")
    assert (replay.name, play(replay, replay.strokes).won) == ("Well", True)


def test_the_sample_replay_of_a_level_wins():
    replay = opened((SAMPLES / "link-2-puzzle-level.txt").read_text())
    assert play(replay, replay.strokes).won


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (2, "q", "newer Earthworks"),
        (3, 10**9, "250 strokes"),
        (1, 3, "damaged"),
        (4, ["land"], "not on a Ground"),
        (4, ["ground", None, 0, {}, {"cells": [9000, 9000]}], "too much work"),
        (5, [None, [[1, 1]] * 99], "limit is 4"),
    ],
)
def test_a_bad_link_is_refused_with_the_cause(place, value, cause):
    description, data = codec.decode(link_of(well()))
    description[place] = value
    with pytest.raises(UserError, match=cause):
        opened(codec.encode(description, data.read()))


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_stream_opens_or_gets_our_own_error(seed):
    rng, (description, data) = random.Random(seed), codec.decode(link_of(Replay.of(well(), SHAFT)))
    damaged = bytearray(data.read())
    damaged[rng.randrange(len(damaged))] = rng.randrange(256)
    try:
        found = opened(codec.encode(description, bytes(damaged)))
    except UserError:
        return
    assert found.seedlings == well().seedlings
