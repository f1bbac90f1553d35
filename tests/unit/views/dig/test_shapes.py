"""Lines and rectangles, which dig or build as the tool before them did."""

import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.editor.gestures import RIGHT
from earthworks.views.dig.tools import TOOLS
from earthworks.views.tiles.tools import TOOLS as TILE_TOOLS
from tests.helpers.dig_harness import ENTRY, DigHarness
from tests.helpers.flow_scenes import amount

SHAPES = ["line", "rectangle"]


def test_the_shapes_and_the_picker_have_the_keys_and_icons_that_they_have_in_tiles():
    def shared(tools):
        return {(tool.name, tool.key, tool.icon) for tool in tools if tool.name in (*SHAPES, "picker")}

    assert shared(TOOLS) == shared(TILE_TOOLS)
    assert len(shared(TOOLS)) == 3


@pytest.mark.parametrize("tool", SHAPES)
def test_a_shape_digs_after_dig_when_the_button_comes_up_in_one_step(tool):
    harness = DigHarness(tool=tool)
    harness.press(100, 200)
    harness.glide((100, 200), (40, 280))
    harness.glide((40, 280), (300, 260))
    assert not harness.changed.any()
    harness.release()
    assert not harness.ground.cells[230, 200]
    assert harness.ground.wall[230, 200]
    assert harness.ground.cells[278, 42]
    assert harness.steps == 1
    harness.editor.undo()
    assert not harness.changed.any()


@pytest.mark.parametrize("tool", SHAPES)
def test_a_shape_builds_once_a_material_is_chosen_and_its_right_button_removes(tool):
    harness = DigHarness(tool=tool)
    harness.editor.choose_entry(ENTRY["ice"])
    harness.stroke((100, 40), (300, 100))
    assert harness.editor.tool.name == tool
    assert harness.ground.mask("ice")[70, 200]
    harness.stroke((100, 40), (300, 100), buttons=RIGHT)
    assert not harness.changed.any()


@pytest.mark.parametrize("tool", SHAPES)
def test_escape_drops_a_shape(tool):
    harness = DigHarness(tool=tool)
    harness.press(100, 200)
    harness.move(300, 260)
    harness.gestures.cancel()
    harness.release()
    assert not harness.changed.any()


@pytest.mark.parametrize(
    ("tool", "expected"), [("line", Rect(45, 15, 155, 25)), ("rectangle", Rect(50, 20, 150, 120))]
)
def test_shift_levels_a_line_and_squares_a_rectangle(tool, expected):
    harness = DigHarness(tool=tool, radius=5, entry="wood")
    harness.shift = True
    harness.stroke((50, 20), (150, 40))
    assert Rect.of(harness.changed) == expected


def test_shift_and_a_click_dig_on_from_the_last_stroke():
    harness = DigHarness()
    harness.stroke((60, 240))
    harness.shift = True
    harness.stroke((340, 240))
    assert not harness.ground.cells[240, 60:340].any()


def test_an_outline_holds_the_water_of_a_filled_rectangle():
    harness = DigHarness(tool="rectangle", entry="wood")
    harness.editor.tool_state.hollow = True
    harness.stroke((300, 120), (100, 20))
    harness.editor.tool_state.hollow = False
    harness.editor.choose_entry(ENTRY["water"])
    harness.stroke((100, 60), (300, 120))
    harness.wait(1)
    assert amount(harness.ground, "water") == np.count_nonzero(harness.ground.mask("water")[60:100, 120:280])
    assert amount(harness.ground, "water") == 160 * 40


def test_a_rectangle_far_larger_than_the_world_changes_only_the_world():
    harness = DigHarness(tool="rectangle")
    harness.stroke((-50_000, -50_000), (50_000, 50_000))
    assert not harness.ground.cells.any()
