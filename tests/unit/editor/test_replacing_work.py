"""Which actions leave the open world stored, and how actions wait for long work."""

from dataclasses import replace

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
def harness():
    """Its `kept` lists the worlds that were left stored."""
    harness = TilesHarness(make("island"))
    harness.kept = []

    def branch(*given, **named):
        harness.kept.append(harness.land)
        harness.document.replace(*given, **named)

    harness.editor.branch = branch
    harness.relief = ReliefEditor(harness.document, harness.editor.jobs, harness.editor.effects)
    return harness


def flip(harness):
    clipboard = Clipboard(harness.editor)
    clipboard.select_all()
    clipboard.flip(0)


EDITS = {
    "paint": lambda harness: harness.drag((3, 3)),
    "rain": lambda harness: harness.relief.reshape(ACTION["hydraulic"], 50),
    "flip": flip,
    "resize": lambda harness: harness.editor.resize_map((50, 30), (1, 1)),
    "resample": lambda harness: harness.relief.resample((50, 30)),
}
REPLACEMENTS = {
    "slider": lambda editor: editor.adjust("coast", 90),
    "seed": lambda editor: editor.generate(editor.recipe._replace(seed=9)),
    "size": lambda editor: editor.generate(editor.recipe._replace(size=(20, 20))),
    "card": lambda editor: editor.choose_generator(editor.generators.latest["lakes"]),
}


@pytest.mark.slow
@pytest.mark.parametrize("replacement", REPLACEMENTS)
@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("state_is_known", [True, False])
def test_generating_leaves_edited_work_stored_once(harness, edit, replacement, state_is_known):
    EDITS[edit](harness)
    harness.run_jobs()
    before = harness.land
    harness.document.open(before, harness.document.edited if state_is_known else None)
    REPLACEMENTS[replacement](harness.editor)
    harness.run_jobs()
    harness.editor.adjust(harness.editor.recipe.generator.params[0].name, 33)
    harness.run_jobs()
    assert harness.kept == [before]


@pytest.mark.parametrize("replacement", REPLACEMENTS)
def test_generating_replaces_a_world_whose_edits_were_undone(harness, replacement):
    harness.editor.restyle({"sea": 10})
    harness.drag((3, 3))
    harness.editor.undo()
    before = harness.land
    REPLACEMENTS[replacement](harness.editor)
    harness.run_jobs()
    assert (harness.kept, same(harness.land, before)) == ([], False)


@pytest.mark.parametrize(("also", "carried"), [("paint", True), ("flip", False), ("resize", False)])
def test_a_slider_carries_the_paint_only_where_it_still_fits(harness, also, carried):
    harness.drag((3, 3))
    EDITS[also](harness)
    harness.editor.adjust("coast", 90)
    harness.run_jobs()
    assert harness.land.paint.any() == carried
    REPLACEMENTS["seed"](harness.editor)
    harness.run_jobs()
    assert len(harness.kept) == 1 + carried


def test_later_actions_wait_for_rain_and_work_on_its_result(harness):
    def act(wait):
        for action in (
            lambda: harness.relief.reshape(ACTION["hydraulic"], 50),
            lambda: harness.relief.restyle({"sea": 20}),
            lambda: harness.relief.reshape(ACTION["rivers"], 50),
            lambda: harness.relief.lift_point(1),
            lambda: harness.relief.rename("Wet"),
        ):
            action()
            wait()
        assert harness.relief.shown_style("sea") == 20
        harness.run_jobs()
        return harness.land

    start = harness.land.copy()
    one_by_one = act(harness.run_jobs)
    harness.document.open(start)
    assert same(act(lambda: harness.editor.jobs.advance(0)), one_by_one)


def test_undo_takes_back_a_waiting_action_and_nothing_else(harness):
    harness.drag((3, 3))
    heights = harness.land.height.copy()
    harness.relief.reshape(ACTION["hydraulic"], 50)
    harness.editor.undo()
    harness.run_jobs()
    assert harness.land.paint.any()
    assert np.array_equal(harness.land.height, heights)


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


@pytest.mark.parametrize("replacement", ["seed", "size", "card"])
@pytest.mark.parametrize("edited", [None, False])
def test_a_generated_world_does_not_take_the_name_of_a_real_place(harness, replacement, edited):
    harness.document.open(replace(harness.land, name="Jacksboro fault", origin=None), edited)
    REPLACEMENTS[replacement](harness.editor)
    harness.run_jobs()
    recipe = harness.editor.recipe
    assert harness.land.name == recipe.generator.name_for(recipe.seed)
