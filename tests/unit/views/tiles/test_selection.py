import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.core.work import finish
from tests.helpers.tiles_harness import TilesHarness, make, painted

MAP = "333333 345333 313322 333322"
HI = "0&111111111313131113331111131313111313131111111111"


@pytest.fixture
def board():
    board = TilesHarness(painted(MAP), "select")
    board.drag((1, 1), (2, 2))
    return board


def paste(board, text, at=(0, 0)):
    problems = []
    board.clipboard.paste(text, at, lambda: None, problems.append)
    board.settle()
    return problems


def test_selecting_changes_nothing_and_a_click_beside_it_or_escape_drops_it(board):
    assert (board.tool_state.selection.rect, board.steps) == (Rect(1, 1, 3, 3), 0)
    board.drag((5, 0))
    assert board.tool_state.selection is None
    board.drag((5, 0))
    assert board.tool_state.selection.rect == Rect(5, 0, 6, 1)
    board.gestures.cancel()
    assert board.tool_state.selection is None


def test_a_move_closes_the_gap_with_the_surroundings_and_is_one_step(board):
    heights = board.land.height.copy()
    board.drag((1, 1), (3, 1))
    assert (board.digits, board.steps) == ("333333 333453 333132 333322", 1)
    assert np.array_equal(board.land.height, heights)
    board.studio.undo()
    assert (board.digits, board.tool_state.selection.rect) == (MAP, Rect(1, 1, 3, 3))


def test_undo_and_redo_take_the_selection_along_and_it_still_gives_back_what_it_covers(board):
    board.drag((1, 1), (4, 2))
    board.clipboard.nudge(-1, 0)
    board.clipboard.delete()
    for travel, left in (("undo", 3), ("undo", 4), ("undo", 1), ("undo", 1), ("redo", 4), ("redo", 3)):
        getattr(board.studio, travel)()
        assert board.tool_state.selection.rect.left == left
    board.drag((3, 2), (1, 1))
    assert board.digits == MAP


def test_undoing_anything_else_keeps_the_box_with_what_is_now_inside_it(board):
    board.studio.choose_kind(1)
    board.drag((1, 1))
    board.clipboard.select_all()
    board.clipboard.turn()
    for _ in range(2):
        board.studio.undo()
        assert board.tool_state.selection == (board.land.bounds, None, None)
    assert board.digits == MAP


def test_moving_on_gives_back_what_was_covered(board):
    board.drag((1, 1), (4, 2))
    board.drag((4, 2), (0, 0))
    assert board.digits == "453333 133333 333322 333322"


def test_a_piece_that_hangs_off_the_map_comes_back_whole(board):
    for step in (-1, -1, -1, -1, 1, 1, 1, 1):
        board.clipboard.nudge(step, 0)
    assert board.digits == MAP


def test_escape_in_mid_move_puts_the_piece_and_its_frame_back(board):
    board.press(1.5, 1.5)
    board.glide((1.5, 1.5), (4.5, 2.5))
    board.gestures.cancel()
    assert (board.digits, board.tool_state.selection.rect, board.steps) == (MAP, Rect(1, 1, 3, 3), 0)


def test_flips_and_turns(board):
    board.clipboard.flip(1)
    assert board.digits == "333333 354333 331322 333322"
    board.clipboard.flip(0)
    assert board.digits == "333333 331333 354322 333322"
    board.clipboard.turn()
    assert board.digits == "333333 353333 341322 333322"


@pytest.mark.parametrize("corner", [(25, 17), (24, 22), (20, 19)])
def test_four_turns_bring_any_rectangle_back(corner):
    board = TilesHarness(make("island"), "select")
    before = board.digits
    board.drag((20, 15), corner)
    for _ in range(4):
        board.clipboard.turn()
    assert board.digits == before


def test_a_copy_pastes_in_another_map_and_floats_there(board):
    other = TilesHarness(make(size=(4, 3)))
    assert not paste(other, finish(board.clipboard.copy()), (99, 99))
    assert (other.digits, other.studio.tool.name) == ("3333 3345 3313", "select")
    other.drag((2, 1), (0, 0))
    assert other.digits == "4533 1333 3333"


def test_moved_sea_leaves_no_paint_on_sea():
    board = TilesHarness(make(), "select")
    board.land.paint[5, 5] = 1
    board.drag((2, 2), (8, 8))
    board.drag((5, 5), (25, 15))
    assert np.argwhere(board.land.paint).tolist() == [[15, 25]]


def test_delete_closes_the_gap(board):
    board.clipboard.delete()
    assert board.digits == "333333 333333 333322 333322"


def test_a_maps_code_takes_the_maps_place_in_one_step_and_keeps_its_theme(board):
    board.studio.restyle({"theme": "autumn"})
    assert not paste(board, HI)
    assert (board.land.size, board.land.style.theme) == ((8, 6), "autumn")
    board.studio.undo()
    assert board.digits == MAP


def test_with_no_selection_the_copy_is_the_whole_map():
    source, target = TilesHarness(make("island")), TilesHarness()
    assert not paste(target, finish(source.clipboard.copy()))
    assert target.digits == source.digits


def test_a_wrong_code_says_why_and_changes_nothing(board):
    [problem] = paste(board, HI[:-1])
    assert "47" in problem
    assert (board.digits, board.steps) == (MAP, 0)


def test_with_all_selected_the_whole_map_turns_and_loses_nothing():
    board = TilesHarness(make("island", (30, 20)))
    height = board.land.height
    board.clipboard.select_all()
    board.clipboard.turn()
    assert np.array_equal(board.land.height, height[::-1].T)
    board.clipboard.flip(1)
    assert np.array_equal(board.land.height, height.T)


def test_pasting_a_maps_own_code_keeps_its_heights():
    board = TilesHarness(make("island"))
    board.clipboard.paste(finish(board.clipboard.map_code()), (0, 0), lambda: None, pytest.fail)
    board.settle()
    assert board.steps == 0
