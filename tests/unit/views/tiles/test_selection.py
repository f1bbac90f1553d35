import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.core.work import finish
from tests.helpers.tiles_harness import TilesHarness, make, painted

MAP = "333333 345333 313322 333322"
HI = "0&111111111313131113331111131313111313131111111111"


@pytest.fixture
def harness():
    harness = TilesHarness(painted(MAP), "select")
    harness.drag((1, 1), (2, 2))
    return harness


def paste(harness, text, at=(0, 0)):
    problems = []
    harness.clipboard.paste(text, at, lambda: None, problems.append)
    harness.run_jobs()
    return problems


def test_selecting_changes_nothing_and_a_click_beside_it_or_escape_drops_it(harness):
    assert (harness.tool_state.selection.rect, harness.steps) == (Rect(1, 1, 3, 3), 0)
    harness.drag((5, 0))
    assert harness.tool_state.selection is None
    harness.drag((5, 0))
    assert harness.tool_state.selection.rect == Rect(5, 0, 6, 1)
    harness.gestures.cancel()
    assert harness.tool_state.selection is None


def test_a_move_closes_the_gap_with_the_surroundings_and_is_one_step(harness):
    heights = harness.land.height.copy()
    harness.drag((1, 1), (3, 1))
    assert (harness.digits, harness.steps) == ("333333 333453 333132 333322", 1)
    assert np.array_equal(harness.land.height, heights)
    harness.editor.undo()
    assert (harness.digits, harness.tool_state.selection.rect) == (MAP, Rect(1, 1, 3, 3))


def test_undo_and_redo_take_the_selection_along_and_it_still_gives_back_what_it_covers(harness):
    harness.drag((1, 1), (4, 2))
    harness.clipboard.nudge(-1, 0)
    harness.clipboard.delete()
    for travel, left in (("undo", 3), ("undo", 4), ("undo", 1), ("undo", 1), ("redo", 4), ("redo", 3)):
        getattr(harness.editor, travel)()
        assert harness.tool_state.selection.rect.left == left
    harness.drag((3, 2), (1, 1))
    assert harness.digits == MAP


def test_undoing_anything_else_keeps_the_box_with_what_is_now_inside_it(harness):
    harness.editor.choose_kind(1)
    harness.drag((1, 1))
    harness.clipboard.select_all()
    harness.clipboard.rotate()
    for _ in range(2):
        harness.editor.undo()
        assert harness.tool_state.selection == (harness.editor.surface, harness.land.bounds, None, None)
    assert harness.digits == MAP


def test_moving_on_gives_back_what_was_covered(harness):
    harness.drag((1, 1), (4, 2))
    harness.drag((4, 2), (0, 0))
    assert harness.digits == "453333 133333 333322 333322"


def test_a_piece_that_hangs_off_the_map_comes_back_whole(harness):
    for step in (-1, -1, -1, -1, 1, 1, 1, 1):
        harness.clipboard.nudge(step, 0)
    assert harness.digits == MAP


def test_escape_in_mid_move_puts_the_piece_and_its_frame_back(harness):
    harness.press(1.5, 1.5)
    harness.glide((1.5, 1.5), (4.5, 2.5))
    harness.gestures.cancel()
    assert (harness.digits, harness.tool_state.selection.rect, harness.steps) == (MAP, Rect(1, 1, 3, 3), 0)


def test_flips_and_turns(harness):
    harness.clipboard.flip(1)
    assert harness.digits == "333333 354333 331322 333322"
    harness.clipboard.flip(0)
    assert harness.digits == "333333 331333 354322 333322"
    harness.clipboard.rotate()
    assert harness.digits == "333333 353333 341322 333322"


@pytest.mark.parametrize("corner", [(25, 17), (24, 22), (20, 19)])
def test_four_turns_bring_any_rectangle_back(corner):
    harness = TilesHarness(make("island"), "select")
    before = harness.digits
    harness.drag((20, 15), corner)
    for _ in range(4):
        harness.clipboard.rotate()
    assert harness.digits == before


def test_a_copy_pastes_in_another_map_and_floats_there(harness):
    other = TilesHarness(make(size=(4, 3)))
    assert not paste(other, finish(harness.clipboard.copy()), (99, 99))
    assert (other.digits, other.editor.tool.name) == ("3333 3345 3313", "select")
    other.drag((2, 1), (0, 0))
    assert other.digits == "4533 1333 3333"


def test_moved_sea_leaves_no_paint_on_sea():
    harness = TilesHarness(make(), "select")
    harness.land.paint[5, 5] = 1
    harness.drag((2, 2), (8, 8))
    harness.drag((5, 5), (25, 15))
    assert np.argwhere(harness.land.paint).tolist() == [[15, 25]]


def test_delete_closes_the_gap(harness):
    harness.clipboard.delete()
    assert harness.digits == "333333 333333 333322 333322"


def test_a_maps_code_takes_the_maps_place_in_one_step_and_keeps_its_theme(harness):
    harness.editor.restyle({"theme": "autumn"})
    assert not paste(harness, HI)
    assert (harness.land.size, harness.land.style.theme) == ((8, 6), "autumn")
    harness.editor.undo()
    assert harness.digits == MAP


def test_with_no_selection_the_copy_is_the_whole_map():
    source, target = TilesHarness(make("island")), TilesHarness()
    assert not paste(target, finish(source.clipboard.copy()))
    assert target.digits == source.digits


def test_a_wrong_code_says_why_and_changes_nothing(harness):
    [problem] = paste(harness, HI[:-1])
    assert "47" in problem
    assert (harness.digits, harness.steps) == (MAP, 0)


def test_with_all_selected_the_whole_map_turns_and_loses_nothing():
    harness = TilesHarness(make("island", (30, 20)))
    height = harness.land.height
    harness.clipboard.select_all()
    harness.clipboard.rotate()
    assert np.array_equal(harness.land.height, height[::-1].T)
    harness.clipboard.flip(1)
    assert np.array_equal(harness.land.height, height.T)


def test_pasting_a_maps_own_code_keeps_its_heights():
    harness = TilesHarness(make("island"))
    harness.clipboard.paste(finish(harness.clipboard.map_code()), (0, 0), lambda: None, pytest.fail)
    harness.run_jobs()
    assert harness.steps == 0
