from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.core.world import arrays, header, same
from earthworks.formats import links
from earthworks.land import model
from earthworks.land.edit.crop_rotate import flip
from earthworks.land.edit.reshaping import ACTIONS
from earthworks.land.generators import DEFAULT
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.serialization import restore
from earthworks.views.campaign.rules.spawning import fit_to_board
from earthworks.views.tiles.editor import TileEditor
from tests.helpers.campaign_harness import game_settings
from tests.helpers.relief_harness import ReliefHarness
from tests.helpers.valleys import lake_area, valley


def right(land):
    return np.array_equal(land.water, finish(with_live_water(land)).water)


def rest(editor):
    while editor.jobs.current or editor.tick(1 / 60) or editor.tick(0):
        editor.jobs.advance(1)


def dam(relief):
    """Raise a dam, and release the pointer before the water can follow."""
    relief.choose("raise")
    relief.press(36, 16)
    for z in (48, 16, 48):
        relief.move(36, z)
    relief.editor.finish()
    relief.release()


@pytest.fixture
def relief():
    return ReliefHarness(valley(), size=5, strength=100)


def test_a_dam_fills_a_lake_and_a_notch_drains_it_each_in_one_step(relief):
    states = [relief.land.copy()]
    dam(relief)
    heights = relief.land.height.copy()
    rest(relief.editor)
    assert np.array_equal(relief.land.height, heights)
    states.append(relief.land.copy())
    relief.choose("ramp")
    relief.editor.settings["strength"] = 100
    relief.stroke((26, 32.5), (46, 32.5), seconds=0.05)
    rest(relief.editor)
    states.append(relief.land.copy())
    assert [lake_area(land.water) > 20 for land in states] == [False, True, False]
    assert all(map(right, states))
    assert relief.steps == 2
    editor = relief.editor
    for move, state in ((editor.undo, 1), (editor.undo, 0), (editor.redo, 1), (editor.redo, 2)):
        move()
        assert same(relief.land, states[state])


def test_the_lake_fills_while_the_pointer_is_down_and_goes_with_a_cancelled_stroke(relief):
    before = relief.land.copy()
    relief.press(36, 16)
    for z in (48, 16, 48):
        relief.move(36, z)
    assert any(relief.editor.tick(1 / 60) and lake_area(relief.land.water) > 20 for _ in range(500))
    relief.editor.cancel()
    rest(relief.editor)
    assert same(relief.land, before)
    assert relief.steps == 0


def test_only_the_water_that_changed_is_announced():
    relief, heard = ReliefHarness(valley(200), size=3), []
    relief.document.follow_up_watchers.append(lambda rect, _: heard.append(rect))
    relief.stroke((185, 100), seconds=0.05)
    rest(relief.editor)
    assert right(relief.land)
    assert 0 < max(rect.area for rect in heard if rect) < 200 * 200 / 20


def test_a_job_that_reads_the_land_waits_for_the_water(relief):
    seen = []
    dam(relief)
    assert not right(relief.land)
    relief.editor.catch_up()
    relief.editor.jobs.run_in_order(lambda: seen.append(right(relief.land)))
    rest(relief.editor)
    assert seen == [True]


def test_tiles_finishes_what_relief_began(relief):
    tiles = TileEditor(relief.document, relief.editor.jobs, relief.editor.effects)
    dam(relief)
    rest(tiles)
    assert right(tiles.land)
    tiles.undo()
    assert same(tiles.land, valley())


def test_a_land_that_was_stored_before_its_water_came_gets_it_when_opened(relief):
    dam(relief)
    reopened = ReliefHarness(restore(header(relief.land), arrays(relief.land)))
    rest(reopened.editor)
    assert lake_area(reopened.land.water) > 20
    assert reopened.steps == 0


def test_a_stored_land_keeps_its_water_until_the_switch_which_is_one_step():
    stored = valley(amount=None)
    stored.water[5:9, 5:9] = 150
    relief = ReliefHarness(restore(header(stored), arrays(stored.copy())))
    rest(relief.editor)
    assert same(relief.land, stored)
    relief.editor.switch_live_rivers(True)
    rest(relief.editor)
    assert same(relief.land, valley())
    relief.editor.undo()
    rest(relief.editor)
    assert same(relief.land, stored)


def test_a_drag_of_the_amount_that_ends_where_it_began_leaves_undo_exact():
    stored, drag = valley(amount=None), object()
    relief = ReliefHarness(stored.copy())
    for change in [(0, None), (100, drag), (0, drag)]:
        relief.editor.set_live_rivers(*change)
        rest(relief.editor)
    relief.editor.undo()
    assert same(relief.land, stored)


@pytest.mark.parametrize("follows_strokes", [True, False])
@pytest.mark.parametrize("seed", range(2))
def test_whatever_comes_before_the_water_every_step_ends_with_the_right_water(
    seed, follows_strokes, monkeypatch
):
    if not follows_strokes:
        monkeypatch.setattr(model, "_MOST_CELLS_TO_FOLLOW", 0)
    relief, rng = ReliefHarness(valley(40), size=4, strength=100), Rng(seed)
    editor = relief.editor
    actions = [
        *[lambda: relief.stroke((rng.between(5, 35), 12), (20, 28), seconds=0.02)] * 3,
        *[editor.undo, editor.redo] * 2,
        partial(editor.lift_point, 1),
        lambda: editor.restyle({"sea": rng.integer(38, 46)}),
        lambda: editor.change_land(partial(flip, axis=rng.integer(0, 1))),
        lambda: editor.set_live_rivers(rng.integer(0, 100)),
    ]
    for _ in range(30):
        rng.pick(actions)()
        for _ in zip(range(rng.pick([0, 20, 120, 9999])), editor._rivers.catch_up(), strict=False):
            pass
    while relief.steps:
        rest(editor)
        assert right(relief.land)
        editor.undo()
    assert same(relief.land, valley(40))


def test_a_link_leaves_out_live_water_that_is_right_and_keeps_any_other():
    land = valley()
    stale = replace(land, water=land.water[::-1].copy())
    short, long = (finish(links.write(each)) for each in (land, stale))
    assert len(short) < len(long) - 100
    assert same(finish(links.read(short)), land)
    assert same(finish(links.read(long)), stale)


@pytest.mark.parametrize("amount", [-1, 101, "many", [50]])
def test_a_bad_amount_in_a_file_is_refused(amount):
    land = valley(8)
    with pytest.raises(UserError, match="live_rivers"):
        restore(header(land) | {"live_rivers": amount}, arrays(land))


def test_the_rivers_of_a_board_are_not_live():
    board = finish(fit_to_board(valley(), game_settings()))
    assert board.water.any()
    assert board.live_rivers is None


@pytest.mark.parametrize("sea_raised", [False, True])
def test_generated_water_is_found_again_only_under_another_sea_level(relief, sea_raised):
    editor = relief.editor
    land = finish(DEFAULT.make(1, None, (48, 48)))
    land = replace(land, climate=replace(land.climate, sea_level=150 * sea_raised))
    editor.replace_world(land, keep=False, generated=True)
    assert editor._rivers.behind == sea_raised
    rest(editor)
    assert right(editor.land)


def test_the_rivers_action_says_so_when_it_changes_nothing(relief):
    editor, told = relief.editor, []
    editor.tell = told.append
    for amount in (100, 100):
        assert not told
        editor.reshape(ACTIONS[-1], amount)
        rest(editor)
    assert told == ["Nothing changed. The map already has its rivers for that amount"]
    assert len(editor.document.past) == 1


def test_the_picture_is_not_refined_until_the_water_has_followed(relief):
    dam(relief)
    assert relief.editor.changing
    rest(relief.editor)
    assert not relief.editor.changing
