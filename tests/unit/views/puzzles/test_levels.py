from itertools import islice

import pytest

from earthworks.ground.flow.simulation import TICKS_A_SECOND
from earthworks.views.puzzles.levels import CHAPTERS, LEVELS
from earthworks.views.puzzles.rules.outcome import play
from earthworks.views.puzzles.rules.strokes import Drag
from earthworks.views.puzzles.terrain.level import strokes_of
from tests.helpers import puzzle_checks as checks

_OTHER_WAYS = {
    # The lava comes straight down, past the outlet.
    "cast-plug": [
        Drag([(269, 526), (122, 488), (90, 399), (190, 350)]),
        Drag([(479, 369), (308, 526)]),
        Drag([(190, 350), (190, 290)]),
    ],
    # Every tunnel is dug before the acid is let out.
    "spring-at-last": [
        Drag([(439, 684), (498, 775), (370, 809), (260, 825)]),
        Drag([(531, 291), (531, 395)]),
        Drag([(204, 356), (282, 409)]),
        Drag([(119, 238), (151, 304)]),
        Drag([(680, 770), (680, 660)], wait=16),
    ],
}


@pytest.fixture(scope="module", params=list(LEVELS))
def name(request):
    return request.param


def test_names_titles_and_ideas_are_all_different():
    levels = [level for chapter in CHAPTERS for level in chapter.levels]
    for field in "name", "title", "idea":
        assert len({getattr(level, field) for level in levels}) == len(levels)


@pytest.mark.slow
def test_the_solution_wins_three_gems_within_par_and_a_minute(name):
    puzzle = checks.puzzle_of(name)
    attempt = play(puzzle, puzzle.solution)
    assert attempt.won
    assert attempt.tally.gems == {0, 1, 2}
    assert attempt.dug <= puzzle.par <= attempt.dug * 1.25 + 10
    assert attempt.tally.tick <= 60 * TICKS_A_SECOND


@pytest.mark.slow
@pytest.mark.parametrize("name", [chapter.levels[0].name for chapter in CHAPTERS])
def test_an_unsteady_hand_still_wins(name):
    """The soak run tries every level."""
    wins = (attempt for attempt in checks.shaky_attempts(name) if attempt.won)
    assert len(list(islice(wins, 8))) == 8


@pytest.mark.slow
def test_a_level_starts_at_rest_and_doing_nothing_decides_nothing(name):
    puzzle = checks.puzzle_of(name)
    assert checks.restless_squares(puzzle) <= checks.MOST_RESTLESS
    assert not play(puzzle, ()).won
    attempt = checks.untouched(puzzle)
    assert not attempt.decided
    assert not attempt.tally.gems


@pytest.mark.slow
def test_a_straight_tunnel_wins_only_the_first_three(name):
    puzzle = checks.puzzle_of(name)
    ways = checks.straight_tunnels(puzzle)
    assert ways
    assert list(LEVELS).index(name) < 3 or not any(play(puzzle, way).won for way in ways)


@pytest.mark.slow
def test_the_solution_is_never_called_lost(name):
    assert checks.false_alarm(checks.puzzle_of(name)) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", _OTHER_WAYS)
def test_the_right_idea_wins_with_other_strokes_than_the_solutions(name):
    assert play(checks.puzzle_of(name), strokes_of(_OTHER_WAYS[name])).won
