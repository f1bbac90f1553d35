"""The puzzle editor, driven by plain pointer events."""

import numpy as np
import pytest

from earthworks.core.document import Document
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.core.world import arrays, header
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import RIGHT
from earthworks.editor.jobs import Jobs
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.materials import GEM
from earthworks.views.puzzles.making.editor import WINS_BY_ITSELF, PuzzleEditor
from earthworks.views.puzzles.making.first_puzzle import first_puzzle
from earthworks.views.puzzles.making.water import supply
from earthworks.views.puzzles.rules.outcome import outcome_of, play
from earthworks.views.puzzles.rules.serialization import restore
from earthworks.views.puzzles.rules.strokes import Drag, timed
from tests.helpers.dig_harness import ENTRY, DigHarness, make

POOL, LAVA, ROCK, BED = (200, 150), (60, 300), (340, 300), (200, 350)
DOWN = [(200, 170), (200, 310)]
DETOUR = [(200, 170), (270, 230), (200, 310)]


def terrain():
    ground = make("flat", size=(400, 400), top=20)
    ground.cells[90:] = ground.cells[120, 0]
    edit = Edit(ground)
    for at, radius, name in ((POOL, 44, "water"), (LAVA, 30, "lava")):
        carve(edit, Disc(*at, radius))
        pour(edit, Disc(*at, radius + 4), MATERIALS[name])
    ground.cells[250:350, 310:390] = MATERIALS["rock"].number
    return ground


class Maker(DigHarness):
    def __init__(self):
        self.attach(PuzzleEditor(Document(first_puzzle(terrain())), Jobs(), Effects()), "seedling", 20)

    @property
    def puzzle(self):
        return self.editor.puzzle

    def click(self, tool, at, to=None, **how):
        self.choose(tool)
        self.stroke(at, to, seconds=0.05, **how)

    def solve(self, points=DOWN):
        attempt = play(self.editor.begin_test(), timed([Drag(points)]))
        assert attempt.won
        self.editor.record_win(attempt)
        while self.editor.jobs.current:
            self.editor.jobs.advance(1)
        return outcome_of(attempt)


@pytest.fixture
def maker():
    maker = Maker()
    maker.click("seedling", BED)
    return maker


def test_a_seedling_in_the_earth_gets_a_cave_and_a_share_of_the_water_in_one_step(maker):
    (seedling,) = maker.puzzle.seedlings
    assert seedling[:2] == BED
    assert supply(maker.puzzle) / 5 < seedling.thirst < supply(maker.puzzle) / 3
    assert not maker.ground.solid_at(200, 320)
    assert (maker.steps, maker.editor.advice.step) == (1, "test")
    maker.editor.undo()
    assert (maker.puzzle.seedlings, maker.changed.any(), maker.editor.advice.step) == ((), False, "seedling")
    assert maker.editor.begin_test() is None
    maker.editor.redo()
    assert maker.puzzle.seedlings == (seedling,)


@pytest.mark.parametrize("y", [10, 95])
def test_a_seedling_near_the_surface_stands_on_it(maker, y):
    maker.click("seedling", (50, y))
    x, y, _ = maker.puzzle.seedlings[1]
    assert maker.ground.solid_at(x, y)
    assert not maker.ground.solid_at(x, y - 1)


@pytest.mark.parametrize("tool", ["seedling", "gem"])
@pytest.mark.parametrize(
    ("at", "cause"), [(ROCK, "in rock"), (LAVA, "in lava"), (POOL, "in water"), ((-5, 200), "outside")]
)
def test_a_bad_place_is_refused_with_its_cause(maker, tool, at, cause):
    before = maker.puzzle
    maker.click(tool, at)
    assert cause in maker.editor.refusal
    assert (maker.puzzle, maker.steps) == (before, 1)


def test_gems_are_placed_up_to_three_dragged_and_removed(maker):
    for x in (40, 100, 280, 340):
        maker.click("gem", (x, 220))
    assert "up to 3" in maker.editor.refusal
    maker.click("gem", (102, 221), (132, 251))
    maker.click("gem", (40, 220), ROCK)
    assert maker.puzzle.gems == ((40, 220), (130, 250), (280, 220))
    maker.click("gem", (280, 220), buttons=RIGHT)
    maker.click("gem", (40, 220))
    maker.editor.remove_selected()
    assert maker.puzzle.gems == ((130, 250),)
    maker.press(130, 250)
    maker.move(150, 220)
    maker.gestures.cancel()
    maker.release()
    assert (maker.puzzle.gems, maker.steps) == (((130, 250),), 7)


def test_the_frame_is_resized_and_moved_within_the_ground_and_what_it_leaves_out_is_explained(maker):
    maker.click("limits", (398, 398), (100, 298))
    assert maker.puzzle.area == Rect(0, 0, 240, 300)
    assert "outside the frame" in maker.editor.advice.text
    assert maker.editor.begin_test() is None
    maker.click("limits", (120, 150), (180, 399))
    assert maker.puzzle.area == Rect(60, 100, 300, 400)
    assert maker.editor.advice.testable


def test_the_first_frame_holds_the_lake_of_a_large_world_and_none_of_its_buried_gems():
    ground = make(size=(1920, 1080))
    gems = ground.has_flag(GEM)[ground.cells]
    puzzle = first_puzzle(ground)
    assert gems[puzzle.area.slices].any()
    assert not ground.has_flag(GEM)[ground.cells[puzzle.area.slices]].any()
    assert puzzle.area.width == 800
    assert puzzle.area & puzzle.bounds == puzzle.area
    assert supply(puzzle) > 1000


def test_only_a_better_win_replaces_the_solution(maker):
    long = maker.solve(DETOUR)
    assert (maker.puzzle.par, maker.puzzle.lifts_water, maker.steps) == (long.dug, False, 1)
    short = maker.solve()
    maker.solve(DETOUR)
    assert maker.puzzle.par == short.dug < long.dug
    maker.click("gem", (268, 236))
    maker.solve()
    assert maker.solve(DETOUR).gems == 1
    maker.solve()
    assert maker.puzzle.par == long.dug


def pour_fire(maker):
    maker.editor.choose_entry(ENTRY["fire"])
    maker.stroke((60, 40))


@pytest.mark.parametrize(
    "edit",
    [
        pour_fire,
        lambda maker: maker.click("dig", (60, 150)),
        lambda maker: maker.click("gem", (60, 150)),
        lambda maker: maker.click("limits", (0, 200), (40, 200)),
        lambda maker: (maker.choose("seedling"), maker.editor.set_thirst(50)),
        lambda maker: maker.editor.set_earth(50),
    ],
)
def test_an_edit_clears_the_solution_and_undo_brings_back_one_that_plays_alike(maker, edit):
    pour_fire(maker)  # so that the puzzle is not at rest
    outcome = maker.solve()
    maker.editor.rename("Mine")
    maker.wait(0.2)
    assert maker.puzzle.solution
    edit(maker)
    maker.wait(0.2)
    assert (maker.puzzle.solution, maker.puzzle.par) == ((), 0)
    maker.editor.undo()
    maker.wait(0.2)
    stored = restore(header(maker.puzzle), arrays(maker.puzzle))
    assert (stored.name, outcome_of(play(stored, stored.solution))) == ("Mine", outcome)


def test_what_changes_nothing_keeps_the_solution(maker):
    maker.solve()
    drag, thirst = object(), maker.puzzle.seedlings[0].thirst
    maker.editor.set_thirst(thirst + 10, drag)
    maker.editor.set_thirst(thirst, drag)
    maker.click("seedling", (200, 334))
    maker.click("limits", (200, 200))
    maker.click("dig", (200, -100))
    assert maker.puzzle.solution
    assert maker.steps == 1


@pytest.mark.parametrize("points", [[(40, 20)], [(40, 150)]])
def test_a_puzzle_that_wins_by_itself_is_not_solved(maker, points):
    maker.editor.playback.paused = True
    maker.click("dig", *DOWN)
    before = maker.ground.flow.copy()
    maker.solve(points)
    assert (maker.puzzle.solution, maker.editor.refusal) == ((), WINS_BY_ITSELF)
    assert np.array_equal(maker.ground.flow, before)


def test_a_solution_that_raises_the_water_says_so():
    maker = Maker()
    ground = maker.ground
    ground.flow[:] = 0
    ground.cells[60:] = MATERIALS["rock"].number
    ground.cells[60:300, 100:200] = ground.cells[60:200, 200:300] = 0
    pour(Edit(ground), Disc(150, 5210, 5000), MATERIALS["water"])
    maker.click("seedling", (250, 150))
    maker.editor.set_earth(200)
    rows = [(x, y) for y in range(290, 200, -20) for x in (110, 190)]
    attempt = play(maker.editor.begin_test(), timed([Drag(rows, tool="build")]))
    assert attempt.won
    maker.editor.record_win(attempt)
    maker.editor.jobs.advance(60)
    assert (maker.puzzle.lifts_water, maker.puzzle.par) == (True, 0)


def test_a_player_cannot_dig_away_a_seedlings_ground(maker):
    attempt = play(maker.editor.begin_test(), timed([Drag([(150, 365), (250, 365), (250, 352), (150, 352)])]))
    assert attempt.tally.dug
    assert attempt.ground.solid_at(*BED)


@pytest.mark.parametrize("how", ["drag", "right click", "delete"])
def test_a_ledge_leaves_with_its_seedling(maker, how):
    if how == "delete":
        maker.editor.remove_selected()
    elif how == "drag":
        maker.click("seedling", (200, 334), (100, 70))
    else:
        maker.click("seedling", (200, 334), buttons=RIGHT)
    assert maker.ground.mask("earth")[350:380, 160:240].all()
    assert all(maker.ground.mask("rock")[y, x] for x, y, _ in maker.puzzle.seedlings)
    maker.editor.undo()
    assert maker.ground.mask("rock")[BED[::-1]]
    assert maker.puzzle.seedlings[0][:2] == BED
