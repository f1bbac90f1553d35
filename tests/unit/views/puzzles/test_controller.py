from dataclasses import replace
from functools import cache

import pytest

from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import LEFT, Gestures, Pointer
from earthworks.views.puzzles.camera import AreaCamera
from earthworks.views.puzzles.controller import PlayController
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.outcome import play
from earthworks.views.puzzles.rules.puzzle import Gem, Seedling
from earthworks.views.puzzles.rules.strokes import Drag
from earthworks.views.puzzles.terrain.level import Chapter, Level
from earthworks.views.puzzles.terrain.outlines import oval, slab
from earthworks.views.puzzles.terrain.painting import AREA
from earthworks.views.puzzles.terrain.parts import Cave, Fill, Solid

TO_SEEDLING, TO_PIT, LAVA_TO_SEEDLING = (
    [(400, 300), (400, 500)],
    [(400, 300), (200, 720)],
    [(560, 400), (420, 480)],
)


@cache
def puzzle():
    parts = [
        *(Cave(oval(*place)) for place in ((400, 300, 50), (400, 500, 50), (200, 760, 80), (560, 390, 40))),
        Solid("rock", slab(650, 600, 750, 700)),
        Fill("water", oval(400, 300, 60)),
        Fill("lava", oval(560, 390, 50)),
    ]
    seedlings = [Seedling(400, 540, 100)]
    level = Level(
        "test", "Test", "", [(0, 150), (800, 150)], parts, seedlings, [(400, 400)], [Drag(TO_SEEDLING)], 60
    )
    return finish(Chapter("test", "Test", "meadow", [level]).puzzle(level))


@pytest.fixture
def effects():
    return Effects()


@pytest.fixture
def controller(effects):
    return PlayController(effects, puzzle())


def stroke(controller, points, *, opposite=False):
    first, *rest = [(AREA.left + x, y) for x, y in points]
    controller.press(first, opposite)
    for point in rest:
        controller.move(point)
    controller.release()


def run(controller, until=lambda: False):
    for _ in range(4000):
        if not controller.tick(1 / 60) or until():
            return
    raise AssertionError("It never rests.")


def test_a_win_is_told_once_and_its_strokes_replay_to_the_same_result_without_being_a_win(controller):
    wins = []
    controller.on_win = lambda attempt: wins.append((tuple(attempt.strokes), attempt.tally))
    assert not controller.tick(1 / 60)
    stroke(controller, TO_SEEDLING)
    run(controller)
    ((strokes, tally),) = wins
    assert tally.gems == {0}
    assert play(puzzle(), strokes).tally.won_at == tally.won_at

    controller.load(Attempt(puzzle()), replay=strokes)
    stroke(controller, TO_PIT)
    run(controller)
    assert (controller.attempt.tally.won_at, controller.attempt.tally.dug) == (tally.won_at, tally.dug)
    assert len(wins) == 1


def test_a_win_is_kept_if_the_player_retries_while_a_gem_could_still_come(effects):
    controller, wins = PlayController(effects, replace(puzzle(), gems=(Gem(600, 10),))), []
    controller.on_win = lambda attempt: wins.append(attempt.won)
    stroke(controller, TO_SEEDLING)
    run(controller, lambda: controller.attempt.won)
    assert (wins, controller.finished) == ([], False)
    controller.retry()
    assert (wins, controller.failures) == ([True], 0)


@pytest.mark.parametrize(("points", "cause"), [(TO_PIT, "too low"), (LAVA_TO_SEEDLING, "burned")])
def test_a_loss_gives_its_cause_counts_once_and_is_undone(controller, points, cause):
    stroke(controller, points)
    run(controller, lambda: controller.loss)
    assert cause in controller.loss
    controller.retry()
    assert (controller.loss, controller.failures, controller.can_undo) == ("", 1, False)
    assert not controller.tick(1 / 60)


def test_the_hint_needs_two_failures_and_goes_with_the_next_stroke(controller):
    for _ in range(2):
        controller.retry()
        controller.toggle_hint()
        assert controller.ghost is None
        stroke(controller, [(100, 300)])
        controller.retry()
    controller.toggle_hint()
    assert controller.ghost == puzzle().solution[0]
    stroke(controller, [(100, 300)])
    assert controller.ghost is None


def test_a_guided_level_shows_its_hint_whenever_nothing_moves(controller):
    controller.load(Attempt(puzzle()), guided=True)
    assert controller.ghost
    stroke(controller, [(100, 300)])
    assert controller.ghost is None
    run(controller)
    assert controller.ghost


@pytest.mark.parametrize(("earth", "tool"), [(0, "dig"), (20, "build")])
def test_the_right_button_builds_only_where_there_is_earth(effects, earth, tool):
    controller = PlayController(effects, replace(puzzle(), earth=earth))
    stroke(controller, [(200, 760)], opposite=True)
    controller.choose("build")
    assert (controller.attempt.strokes[0].tool, controller.tool) == (tool, tool)


@pytest.mark.parametrize(("place", "sound"), [((100, 300), "crunch"), ((700, 650), "clink")])
def test_earth_crumbles_and_rock_rings(controller, effects, place, sound):
    stroke(controller, [place])
    controller.tick(1 / 60)
    assert [name for name, _ in effects.sounds] == [sound]
    assert len(effects.particles)


def test_a_press_in_the_scenery_digs_only_once_it_comes_in_and_a_second_finger_takes_it_back(controller):
    camera = AreaCamera(puzzle().ground.bounds, area=AREA)
    camera.fit()
    gestures = Gestures(camera, controller)
    gestures.down(Pointer(*camera.to_screen(AREA.left - 200, 400), LEFT))
    assert (controller.attempt.strokes, controller.reach) == ([], 0)
    gestures.move(Pointer(*camera.to_screen(AREA.left + 100, 400), LEFT))
    assert controller.attempt.dug
    gestures.down(Pointer(10, 10, LEFT, 1))
    assert not controller.attempt.dug


@pytest.mark.parametrize("size", [(1280, 672), (390, 796), (844, 346)])
@pytest.mark.parametrize("area", [AREA, Rect(0, 0, 1920, 400)])
def test_the_camera_keeps_the_area_in_its_room_and_comes_back_to_it(size, area):
    camera = AreaCamera(Rect(0, 0, 1920, 880), *size, area=area)
    camera.fit()
    fitted = camera.x, camera.y, camera.zoom
    shown = Rect.covering(*camera.to_screen(*area[:2]), *camera.to_screen(*area[2:]))
    assert shown & camera.room.grown(2) == shown
    camera.zoom_at(10, 10, 2)
    camera.pan(5000, -5000)
    assert camera.visible & area
    camera.zoom_at(200, 50, 0.1)
    assert (camera.x, camera.y, camera.zoom) == pytest.approx(fitted, abs=1)
