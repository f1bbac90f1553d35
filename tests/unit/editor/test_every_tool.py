"""What must hold for every row of the table of tools."""

import numpy as np
import pytest

from earthworks.editor.gestures import LEFT, MIDDLE, RIGHT, Pointer
from earthworks.ground.materials import ROCK
from earthworks.ground.render import Picture
from earthworks.views.relief.tools import TOOLS as RELIEF_TOOLS
from earthworks.views.tiles.tools import TOOLS as TILE_TOOLS
from tests.helpers.dig_harness import TOOL, DigHarness, crags, layers_of

PATH = (60, 205), (340, 205)
BUTTON_TOOLS = [name for name, tool in TOOL.items() if not tool.hovers]


def combed():
    """Teeth of earth and air, so that every tool has work to do anywhere along PATH."""
    ground = crags()
    ground.cells[:] = ground.wall[:] = 0
    ground.cells[190:] = ground.wall[190:] = 64
    for left in range(0, 400, 12):
        ground.cells[190:200, left : left + 5] = 0
    return ground


@pytest.fixture(params=TOOL)
def desk(request):
    return DigHarness(combed(), request.param)


@pytest.fixture(params=BUTTON_TOOLS)
def dragging(request):
    desk = DigHarness(combed(), request.param)
    desk.press(*PATH[0])
    desk.glide(PATH[0], (150, 205))
    assert desk.changed.any()
    return desk


@pytest.mark.parametrize("tools", [TOOL.values(), TILE_TOOLS, RELIEF_TOOLS], ids=["dig", "tiles", "relief"])
def test_no_two_tools_of_a_view_share_a_name_a_key_or_an_icon(tools):
    for trait in ("name", "key", "icon"):
        assert len({getattr(tool, trait) for tool in tools}) == len(tools)


def test_a_stroke_that_jumps_in_one_event_leaves_an_unbroken_line(desk):
    desk.press(*PATH[0])
    desk.move(*PATH[1])
    desk.release()
    desk.studio.finish()
    touched = desk.changed.any(axis=0)[70:330]
    assert touched.reshape(-1, 13).any(axis=1).all()


@pytest.mark.parametrize("tool", TOOL)
def test_a_stroke_is_nearly_the_same_at_60_and_240_events_a_second(tool):
    slow, fast = DigHarness(combed(), tool), DigHarness(combed(), tool)
    slow.stroke(*PATH, seconds=0.5, rate=60)
    fast.stroke(*PATH, seconds=0.5, rate=240)
    differing = (slow.ground.cells != 0) != (fast.ground.cells != 0)
    assert differing.sum() < 0.12 * slow.changed.sum()


@pytest.mark.parametrize("x", [-8, 2, 397, 408])
@pytest.mark.parametrize("y", [-8, 205, 298, 308])
def test_a_brush_half_off_the_world_changes_nothing_on_the_far_side(desk, x, y):
    desk.stroke((x, y), seconds=0.1)
    desk.stroke((x, y), buttons=RIGHT, seconds=0.1)
    assert not desk.changed[:, slice(150, None) if x < 200 else slice(None, 250)].any()
    if desk.studio.tool.cursor == "disc":
        assert not desk.changed[slice(150, None) if y < 0 else slice(None, 100)].any()


@pytest.mark.parametrize("loose", [False, True])
def test_one_undo_takes_back_a_whole_stroke_and_redo_brings_it_again(desk, loose):
    picture = Picture(desk.ground).paint(desk.ground.bounds)
    desk.studio.loose_earth = loose
    desk.stroke(*PATH)
    desk.wait(2)
    after = layers_of(desk.ground)
    assert desk.changed.any()
    assert desk.steps == 1
    desk.studio.undo()
    assert not desk.changed.any()
    assert np.array_equal(Picture(desk.ground).paint(desk.ground.bounds), picture)
    desk.studio.redo()
    assert np.array_equal(layers_of(desk.ground), after)


def test_a_stroke_that_changes_nothing_adds_no_step(desk):
    desk.stroke((-500, -500), (-400, -500))
    assert desk.steps == 0


def test_every_change_is_announced(desk):
    told = np.zeros(desk.changed.shape, bool)
    desk.document.watchers.append(lambda rect, _: told[rect.slices].fill(True))
    desk.studio.loose_earth = True
    desk.stroke(*PATH)
    desk.stroke((200, 250), (260, 170), buttons=RIGHT)
    desk.wait(2)
    assert desk.changed.any()
    assert not (desk.changed & ~told).any()


@pytest.mark.parametrize("buttons", [LEFT, RIGHT])
@pytest.mark.parametrize("tool", [name for name in TOOL if name != "rock"])
def test_no_other_tool_breaks_moves_or_adds_rock(tool, buttons):
    ground = combed()
    ground.cells[180:230, 150:220] = ROCK
    rock = ground.cells == ROCK
    desk = DigHarness(ground, tool, loose=True)
    desk.stroke(*PATH, buttons=buttons)
    desk.wait(2)
    assert np.array_equal(desk.ground.cells == ROCK, rock)


def test_escape_takes_back_the_stroke_and_the_rest_of_the_drag_does_nothing(desk):
    desk.press(*PATH[0])
    desk.glide(PATH[0], (150, 205))
    assert desk.changed.any()
    desk.gestures.cancel()
    desk.glide((150, 205), PATH[1])
    desk.release()
    assert not desk.changed.any()
    assert desk.steps == 0


INTERRUPTIONS = {
    "a second button": lambda desk: desk.move(150, 205, LEFT | RIGHT),
    "the middle button": lambda desk: desk.move(150, 205, LEFT | MIDDLE),
    "a tool key": lambda desk: desk.studio.choose(TOOL["rock"]),
    "Alt+Tab": lambda desk: desk.gestures.release_all(),
    "a release that went unheard": lambda desk: desk.move(150, 205, 0),
    "Space": lambda desk: desk.gestures.space_down(0),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interruption_completes_the_stroke_whole(dragging, interruption):
    INTERRUPTIONS[interruption](dragging)
    done = dragging.changed
    dragging.glide((150, 205), PATH[1])
    dragging.release()
    assert dragging.steps == 1
    assert np.array_equal(dragging.changed, done)
    dragging.studio.undo()
    assert not dragging.changed.any()


@pytest.mark.parametrize("first_up", [1, 2])
def test_pinching_changes_the_view_and_paints_nothing(desk, first_up):
    fingers = {1: Pointer(100, 205, LEFT, 1, True), 2: Pointer(200, 205, LEFT, 2, True)}
    for finger in fingers.values():
        desk.gestures.down(finger)
        desk.wait(0.05)
    desk.gestures.move(fingers[2]._replace(x=300))
    assert desk.camera.zoom == pytest.approx(2)
    desk.gestures.up(fingers.pop(first_up))
    [last] = fingers.values()
    desk.gestures.move(last._replace(y=230))
    desk.wait(0.2)
    desk.gestures.up(last)
    assert not desk.changed.any()
    assert desk.steps == 0


def test_the_size_keys_reach_both_ends_and_stop(desk):
    for direction, end in ((1, desk.studio.tool.size.high), (-1, desk.studio.tool.size.low)):
        for _ in range(30):
            desk.studio.nudge_size(direction)
        assert desk.studio.radius == end
