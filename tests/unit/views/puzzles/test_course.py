import pytest

from earthworks.views.puzzles.course import Course
from earthworks.views.puzzles.next_level import NextLevel
from earthworks.views.puzzles.terrain.level import Chapter, Level
from tests.helpers.fake_browser import Browser, Tab

A, B, C, D = (Level(name, name, "", [(0, 150), (800, 150)], [], [], [], [], 0) for name in "abcd")
CHAPTERS = Chapter("one", "One", "meadow", [A, B]), Chapter("two", "Two", "desert", [C, D])


@pytest.fixture
def course():
    with Browser() as browser:
        yield Course(CHAPTERS, Tab(browser).library.scores)


def win(course, *levels):
    for level in levels:
        course.progress.record_play(level.name)
        course.progress.record_win(level.name, 0, 1)


def test_a_player_resumes_at_the_level_in_hand_or_after_the_one_just_won(course):
    assert course.reached is A
    course.progress.record_play("c")
    assert course.reached is C
    win(course, C)
    assert course.reached is D


def test_the_last_level_leads_back_to_a_skipped_one_until_all_are_won(course):
    win(course, A, C, D)
    assert [course.is_complete(chapter) for chapter in CHAPTERS] == [False, True]
    assert (course.after(B), course.after(D), course.reached, course.complete) == (C, B, B, False)
    win(course, B)
    assert (course.after(D), course.complete) == (None, True)


@pytest.mark.parametrize("frames", [0, 2, 1000])
def test_a_level_is_the_same_however_much_of_it_was_prepared(course, frames):
    painted = []

    def paint(puzzle):
        painted.append(puzzle)
        yield 1

    upcoming = NextLevel(course, paint)
    upcoming.expect(C)
    for _ in range(frames):
        upcoming.advance()
    puzzle = upcoming.take(C)
    assert painted in ([], [puzzle])
    assert (puzzle.ground.cells == upcoming.take(C).ground.cells).all()
    upcoming.expect(C)
    assert upcoming.take(D).name == "d"
