"""Which actions leave the open world stored, and how actions wait for long work."""

import numpy as np
import pytest

from earthworks.core.world import same
from earthworks.editor.jobs import Jobs
from earthworks.land.edit.reshaping import ACTIONS
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.tiles.clipboard import Clipboard
from tests.helpers.tiles_harness import TilesHarness, make

ACTION = {action.name: action for action in ACTIONS}


@pytest.fixture
def board():
    """Its `kept` lists the worlds that were left stored."""
    board = TilesHarness(make("island"))
    board.kept = []

    def branch(*given, **named):
        board.kept.append(board.land)
        board.document.replace(*given, **named)

    board.studio.branch = branch
    board.relief = ReliefEditor(board.document, board.studio.jobs, board.studio.effects)
    return board


def flip(board):
    clipboard = Clipboard(board.studio)
    clipboard.select_all()
    clipboard.flip(0)


EDITS = {
    "paint": lambda board: board.drag((3, 3)),
    "rain": lambda board: board.relief.reshape(ACTION["hydraulic"], 50),
    "flip": flip,
    "resize": lambda board: board.studio.reframe((50, 30), (1, 1)),
    "resample": lambda board: board.relief.resample((50, 30)),
}
REPLACEMENTS = {
    "slider": lambda studio: studio.adjust("coast", 90),
    "seed": lambda studio: studio.generate(studio.recipe._replace(seed=9)),
    "size": lambda studio: studio.generate(studio.recipe._replace(size=(20, 20))),
    "card": lambda studio: studio.switch(studio.generators["lakes"]),
}


@pytest.mark.parametrize("replacement", REPLACEMENTS)
@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("state_is_known", [True, False])
def test_generating_leaves_edited_work_stored_once(board, edit, replacement, state_is_known):
    EDITS[edit](board)
    board.settle()
    before = board.land
    board.document.open(before, board.document.edited if state_is_known else None)
    REPLACEMENTS[replacement](board.studio)
    board.settle()
    board.studio.adjust(board.studio.recipe.generator.params[0].name, 33)
    board.settle()
    assert board.kept == [before]


@pytest.mark.parametrize("replacement", REPLACEMENTS)
def test_generating_replaces_a_world_whose_edits_were_undone(board, replacement):
    board.studio.restyle({"sea": 10})
    board.drag((3, 3))
    board.studio.undo()
    before = board.land
    REPLACEMENTS[replacement](board.studio)
    board.settle()
    assert (board.kept, same(board.land, before)) == ([], False)


@pytest.mark.parametrize(("also", "carried"), [("paint", True), ("flip", False), ("resize", False)])
def test_a_slider_carries_the_paint_only_where_it_still_fits(board, also, carried):
    board.drag((3, 3))
    EDITS[also](board)
    board.studio.adjust("coast", 90)
    board.settle()
    assert board.land.paint.any() == carried
    REPLACEMENTS["seed"](board.studio)
    board.settle()
    assert len(board.kept) == 1 + carried


def test_later_actions_wait_for_rain_and_work_on_its_result(board):
    def act(wait):
        for action in (
            lambda: board.relief.reshape(ACTION["hydraulic"], 50),
            lambda: board.relief.restyle({"sea": 20}),
            lambda: board.relief.reshape(ACTION["rivers"], 50),
            lambda: board.relief.lift_point(1),
            lambda: board.relief.rename("Wet"),
        ):
            action()
            wait()
        assert board.relief.shown_style("sea") == 20
        board.settle()
        return board.land

    start = board.land.copy()
    one_by_one = act(board.settle)
    board.document.open(start)
    assert same(act(lambda: board.studio.jobs.advance(0)), one_by_one)


def test_undo_takes_back_a_waiting_action_and_nothing_else(board):
    board.drag((3, 3))
    heights = board.land.height.copy()
    board.relief.reshape(ACTION["hydraulic"], 50)
    board.studio.undo()
    board.settle()
    assert board.land.paint.any()
    assert np.array_equal(board.land.height, heights)


def test_a_job_that_fails_or_is_cancelled_lets_the_next_one_run():
    jobs, done = Jobs(), []
    jobs.start("Fails", (1 / 0 for _ in "a"), done.append)
    jobs.start("Cancelled", (0 for _ in "a"), done.append)
    jobs.run_in_order(lambda: done.append("last"))
    with pytest.raises(ZeroDivisionError):
        jobs.advance(1)
    jobs.cancel()
    jobs.advance(1)
    assert (done, jobs.current) == (["last"], None)
