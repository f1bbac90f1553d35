"""The tools on a map from Tiled, whose tiles follow its kinds."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from earthworks.land.kinds.kind import Kind
from tests.helpers import tiled_maps as maps
from tests.helpers.tiles_harness import TilesHarness


def with_tool(tool):
    harness = TilesHarness(maps.opened_files(maps.meadow())[0], tool)
    harness.editor.choose_kind(harness.land.content.kinds.named("Water").number)
    return harness


def state(harness):
    land = harness.land
    return np.stack([land.content.stack[0].tiles.read(land.bounds), land.kinds()])


def test_only_its_terrains_are_offered():
    offered = with_tool("brush").editor.kind_choices.values()
    assert sorted(kind.name for kind in offered) == ["Beach", "Meadow", "Water"]


def test_a_map_without_terrains_starts_on_its_tiles():
    land, editor = maps.opened_files(maps.oblong())[0], with_tool("brush").editor
    assert (TilesHarness(land).editor.mode, editor.mode) == ("tiles", "ground")
    editor.document.open(land)
    assert editor.mode == "tiles"


@pytest.mark.parametrize("tool", ["brush", "bucket", "line", "rectangle", "ellipse"])
def test_a_tool_lays_tiles_and_kinds_in_one_step(tool):
    harness = with_tool(tool)
    before = state(harness)
    harness.drag((4, 4), (9, 8))
    assert (state(harness) != before).any(axis=(1, 2)).all()
    assert harness.steps == 1
    harness.editor.undo()
    assert np.array_equal(state(harness), before)


def test_the_eraser_brings_back_the_terrain_that_the_land_has():
    harness = with_tool("brush")
    harness.drag((9, 8))
    harness = TilesHarness(harness.land, "eraser")
    harness.drag((9, 8))
    assert state(harness)[0, 8, 9] == maps.SHORE.index((0, 3) * 4) + 1


@pytest.mark.parametrize("tool", ["rectangle", "select"])
def test_a_drag_leaves_no_trail(tool):
    results = []
    for detour in [], [(20, 15), (2, 14)]:
        harness = with_tool("brush")
        harness.drag((5, 5))
        harness = TilesHarness(harness.land, tool, kind=harness.tool_state.kind)
        harness.drag((4, 4), (6, 6))
        harness.press(5.5, 5.5)
        for start, end in pairwise([(5.5, 5.5), *detour, (12.5, 6.5)]):
            harness.glide(start, end, 0.1, 60)
        harness.release()
        assert harness.land.wet(harness.land.kinds())[6, 12]
        results.append(state(harness))
    assert np.array_equal(*results)


def test_painting_a_kind_that_has_no_terrain_says_that_it_changes_no_tile():
    harness, warnings = with_tool("brush"), []
    editor = harness.editor
    editor.warn = warnings.append
    harness.drag((4, 4))
    assert not warnings
    table, moss = harness.land.content.kinds.added(Kind(0, "moss", (0, 90, 0)))
    editor.change_content(lambda content: replace(content, kinds=table))
    editor.choose_kind(moss.number)
    harness.drag((9, 8))
    assert harness.land.kinds()[8, 9] == moss.number
    assert len(warnings) == 1
    assert "changes no tile" in warnings[0]
