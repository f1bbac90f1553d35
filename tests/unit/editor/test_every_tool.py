"""What must hold for every row of the table of tools."""

import numpy as np
import pytest

from earthworks.editor.gestures import LEFT, MIDDLE, RIGHT, Pointer
from earthworks.ground.materials import ROCK
from earthworks.ground.render import Picture
from earthworks.views.dig.drawing import ShapeStroke
from earthworks.views.puzzles.making.tools import GEM, LIMITS, SEEDLING
from earthworks.views.relief.tools import TOOLS as RELIEF_TOOLS
from earthworks.views.tiles.tools import TOOLS as TILE_TOOLS
from tests.helpers.dig_harness import TOOL, DigHarness, crags, layers_of

PATH = (60, 205), (340, 205)
BRUSHES = [
    name for name, tool in TOOL.items() if tool.size and not issubclass(tool.stroke_class, ShapeStroke)
]
"""The tools that work as the pointer moves. The rest are in views/dig/test_shapes.py."""
BUTTON_TOOLS = [name for name in BRUSHES if not TOOL[name].hovers]


def combed():
    """Teeth of earth and air, so that every tool has work to do anywhere along PATH."""
    ground = crags()
    ground.cells[:] = ground.wall[:] = 0
    ground.cells[190:] = ground.wall[190:] = 64
    for left in range(0, 400, 12):
        ground.cells[190:200, left : left + 5] = 0
    return ground


@pytest.fixture(params=BRUSHES)
def harness(request):
    return DigHarness(combed(), request.param)


@pytest.fixture(params=BUTTON_TOOLS)
def dragging(request):
    harness = DigHarness(combed(), request.param)
    harness.editor.playback.paused = True  # or the teeth that it cuts free would fall
    harness.press(*PATH[0])
    harness.glide(PATH[0], (150, 205))
    assert harness.changed.any()
    return harness


@pytest.mark.parametrize("tools", [TOOL.values(), TILE_TOOLS, RELIEF_TOOLS], ids=["dig", "tiles", "relief"])
def test_no_two_tools_of_a_view_share_a_name_a_key_or_an_icon(tools):
    for trait in ("name", "key", "icon"):
        assert len({getattr(tool, trait) for tool in tools}) == len(tools)


def test_no_tool_has_the_key_that_generates():
    assert "g" not in {
        tool.key for tool in (*TOOL.values(), *TILE_TOOLS, *RELIEF_TOOLS, SEEDLING, GEM, LIMITS)
    }


def test_a_stroke_that_jumps_in_one_event_leaves_an_unbroken_line(harness):
    harness.press(*PATH[0])
    harness.move(*PATH[1])
    harness.release()
    harness.editor.finish()
    touched = harness.changed.any(axis=0)[70:330]
    assert touched.reshape(-1, 13).any(axis=1).all()


@pytest.mark.parametrize("tool", BRUSHES)
def test_a_stroke_is_nearly_the_same_at_60_and_240_events_a_second(tool):
    slow, fast = DigHarness(combed(), tool), DigHarness(combed(), tool)
    slow.stroke(*PATH, seconds=0.5, rate=60)
    fast.stroke(*PATH, seconds=0.5, rate=240)
    differing = (slow.ground.cells != 0) != (fast.ground.cells != 0)
    assert differing.sum() < 0.12 * slow.changed.sum()


@pytest.mark.parametrize("x", [-8, 2, 397, 408])
@pytest.mark.parametrize("y", [-8, 205, 298, 308])
def test_a_brush_half_off_the_world_changes_nothing_on_the_far_side(harness, x, y):
    harness.stroke((x, y), seconds=0.1)
    harness.stroke((x, y), buttons=RIGHT, seconds=0.1)
    assert not harness.changed[:, slice(150, None) if x < 200 else slice(None, 250)].any()
    if harness.editor.tool.cursor == "disc":
        assert not harness.changed[slice(150, None) if y < 0 else slice(None, 100)].any()


@pytest.mark.parametrize("loose", [False, True])
def test_one_undo_takes_back_a_whole_stroke_and_redo_brings_it_again(harness, loose):
    picture = Picture(harness.ground).paint(harness.ground.bounds)
    harness.editor.loose_earth = loose
    harness.stroke(*PATH)
    harness.wait(2)
    after = layers_of(harness.ground)
    assert harness.changed.any()
    assert harness.steps == 1
    harness.editor.undo()
    assert not harness.changed.any()
    assert np.array_equal(Picture(harness.ground).paint(harness.ground.bounds), picture)
    harness.editor.redo()
    assert np.array_equal(layers_of(harness.ground), after)


def test_a_stroke_that_changes_nothing_adds_no_step(harness):
    harness.stroke((-500, -500), (-400, -500))
    assert harness.steps == 0


def test_every_change_is_announced(harness):
    told = np.zeros(harness.changed.shape, bool)
    harness.document.watchers.append(lambda rect, _: told[rect.slices].fill(True))
    harness.editor.loose_earth = True
    harness.stroke(*PATH)
    harness.stroke((200, 250), (260, 170), buttons=RIGHT)
    harness.wait(2)
    assert harness.changed.any()
    assert not (harness.changed & ~told).any()


@pytest.mark.parametrize("buttons", [LEFT, RIGHT])
@pytest.mark.parametrize("tool", TOOL)
def test_no_other_tool_breaks_moves_or_adds_rock(tool, buttons):
    ground = combed()
    ground.cells[180:230, 150:220] = ROCK
    rock = ground.cells == ROCK
    harness = DigHarness(ground, tool, loose=True)
    harness.stroke(*PATH, buttons=buttons)
    harness.wait(2)
    assert np.array_equal(harness.ground.cells == ROCK, rock)


def test_escape_takes_back_the_stroke_and_the_rest_of_the_drag_does_nothing(harness):
    harness.press(*PATH[0])
    harness.glide(PATH[0], (150, 205))
    assert harness.changed.any()
    harness.gestures.cancel()
    harness.glide((150, 205), PATH[1])
    harness.release()
    assert not harness.changed.any()
    assert harness.steps == 0


INTERRUPTIONS = {
    "a second button": lambda harness: harness.move(150, 205, LEFT | RIGHT),
    "the middle button": lambda harness: harness.move(150, 205, LEFT | MIDDLE),
    "a tool key": lambda harness: harness.editor.choose(TOOL["line"]),
    "Alt+Tab": lambda harness: harness.gestures.release_all(),
    "a release that went unheard": lambda harness: harness.move(150, 205, 0),
    "Space": lambda harness: harness.gestures.space_down(0),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interruption_completes_the_stroke_whole(dragging, interruption):
    INTERRUPTIONS[interruption](dragging)
    done = dragging.changed
    dragging.glide((150, 205), PATH[1])
    dragging.release()
    assert dragging.steps == 1
    assert np.array_equal(dragging.changed, done)
    dragging.editor.undo()
    assert not dragging.changed.any()


@pytest.mark.parametrize("first_up", [1, 2])
def test_pinching_changes_the_view_and_paints_nothing(harness, first_up):
    fingers = {1: Pointer(100, 205, LEFT, 1, True), 2: Pointer(200, 205, LEFT, 2, True)}
    for finger in fingers.values():
        harness.gestures.down(finger)
        harness.wait(0.05)
    harness.gestures.move(fingers[2]._replace(x=300))
    assert harness.camera.zoom == pytest.approx(2)
    harness.gestures.up(fingers.pop(first_up))
    [last] = fingers.values()
    harness.gestures.move(last._replace(y=230))
    harness.wait(0.2)
    harness.gestures.up(last)
    assert not harness.changed.any()
    assert harness.steps == 0


def test_the_size_keys_reach_both_ends_and_stop(harness):
    for direction, end in ((1, harness.editor.tool.size.high), (-1, harness.editor.tool.size.low)):
        for _ in range(30):
            harness.editor.nudge_size(direction)
        assert harness.editor.radius == end
