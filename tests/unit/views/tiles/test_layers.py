from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import arrays, header, same
from earthworks.editor.gestures import RIGHT
from earthworks.land import serialization
from earthworks.land.edit.layer_order import listed
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.stack.layers import Layer, ObjectLayer, TileLayer
from earthworks.land.tilesets import FLIP_X, Tileset, pixels_of
from earthworks.views.tiles.layer_commands import LayerCommands
from earthworks.views.tiles.tools import TILE_TOOLS
from tests.helpers.tiles_harness import TilesHarness
from tests.helpers.villages import OBJECTS, TILES, meadow, village


def with_sheet(land):
    """Add a tileset of 4 by 4 tiles, in which no two pixels are alike."""
    sheet = np.arange(64, dtype=np.uint32).reshape(8, 8) | np.uint32(0xFF000000)
    return replace(land, content=land.content.with_tileset(Tileset("sheet", 0, sheet, (2, 2)))[0])


class Harness(TilesHarness):
    def __init__(self, land=None, mode="tiles"):
        super().__init__(land or with_sheet(meadow(12, 8)))
        self.editor.choose_mode(mode)
        self.commands, self.stamp, self.warnings = LayerCommands(self.editor), self.editor.stamp, []
        self.editor.warn = self.warnings.append

    def use(self, name, *ends, **how):
        self.editor.choose(next(tool for tool in self.editor.tools if tool.name == name))
        self.editor.set_radius(1)
        self.drag(*ends, **how)

    def take(self, one, other):
        self.stamp.take_block(self.stamp.tileset, one, other)

    def gids(self, *rect):
        return self.editor.surface.stored(self.land, Rect(*rect) if rect else self.land.bounds).tolist()

    def names(self, row):
        return [self.land.content.kinds[kind].name for kind in self.land.kinds()[row].tolist()]

    def paste(self, text, at):
        problems = []
        self.clipboard.paste(text, at, lambda: None, problems.append)
        self.run_jobs()
        return problems

    @property
    def rows(self):
        return ["-" * depth + layer.name for layer, depth in listed(self.land.content.stack)]


def reopened(land):
    return serialization.restore(header(land), arrays(land))


@pytest.mark.parametrize("tool", ["brush", "line", "rectangle"])
def test_a_road_bridges_painted_water_which_the_eraser_brings_back_even_after_reopening(tool):
    harness = Harness(meadow(5, 3), "ground")
    harness.land.paint[:, 2] = WATER
    for kind in "road", "paving":
        harness.editor.choose_kind(kind)
        harness.use(tool, (1, 1), (3, 1))
        assert harness.names(1) == ["grass", kind, "bridge", kind, "grass"]
    later = Harness(reopened(harness.land.copy()), "ground")
    later.use("eraser", (0, 1), (4, 1))
    assert later.land.paint[1].tolist() == [0, 0, WATER, 0, 0]
    assert not later.land.content.bridged
    for _ in range(2):
        harness.editor.undo()
    assert not harness.land.content
    assert harness.editor.kind.name == "paving"


def test_a_bridge_on_dry_land_leaves_no_water_and_a_dry_road_adds_no_bridge():
    harness = Harness(meadow(5, 3), "ground")
    harness.editor.choose_kind("road")
    harness.use("brush", (0, 0))
    assert not harness.land.content.kinds.named("bridge")
    harness.editor.choose_kind("bridge")
    harness.use("brush", (1, 1))
    harness.use("eraser", (1, 1))
    assert harness.land.kinds()[1, 1] == GRASS


def test_the_palette_keeps_its_order_as_kinds_join_the_table():
    harness = Harness(meadow(), "ground")
    before = list(harness.editor.kind_choices)
    harness.editor.choose_nth_kind(12)
    harness.editor.fill_all()
    assert list(harness.editor.kind_choices) == before
    assert set(harness.names(0)) == {before[12]}


@pytest.mark.parametrize("tool", [tool.name for tool in TILE_TOOLS if tool.stroke_class.paints])
def test_the_first_stroke_makes_its_layer_in_the_same_step(tool):
    harness = Harness()
    before = harness.land
    harness.use(tool, (2, 2), (6, 5))
    assert (harness.rows, harness.steps, harness.land.paint.any()) == (["Tiles"], 1, False)
    assert np.max(harness.gids()) == 1
    harness.editor.undo()
    assert same(harness.land, before)


def test_erasing_selecting_and_picking_make_no_layer():
    harness = Harness()
    for tool in "eraser", "select", "picker":
        harness.use(tool, (2, 2), (6, 5))
    assert (harness.rows, harness.steps) == ([], 0)


def test_a_brush_lays_whole_stamps_side_by_side_as_its_ghost_shows():
    harness = Harness()
    harness.take(5, 0)
    harness.editor.move((1.6, 1.6))
    patch = harness.editor.preview(harness.land.bounds)
    assert (patch.rect, harness.editor.ghost(patch).tolist()) == (Rect(1, 1, 3, 3), [[1, 2], [5, 6]])
    harness.use("brush", (1, 1), (3, 1))
    assert harness.gids(0, 1, 6, 4) == [[0, 1, 2, 1, 2, 0], [0, 5, 6, 5, 6, 0], [0] * 6]


def test_the_bucket_stops_at_other_tiles_and_a_shrinking_shape_gives_tiles_back():
    harness = Harness()
    harness.use("line", (4, 0), (4, 7))
    harness.take(1, 1)
    harness.use("bucket", (0, 0))
    assert harness.gids(2, 3, 7, 4) == [[2, 2, 1, 0, 0]]
    harness.take(2, 2)
    harness.use("rectangle", (0, 0))
    harness.press(2.5, 3.5)
    harness.glide((2.5, 3.5), (6.5, 3.5))
    harness.glide((6.5, 3.5), (3.5, 3.5))
    harness.editor.finish()
    assert harness.gids(2, 3, 7, 4) == [[3, 3, 1, 0, 0]]


def test_random_tiles_follow_their_probabilities_and_differ_from_stroke_to_stroke():
    harness = Harness(with_sheet(meadow(60, 60)))
    harness.take(0, 2)
    harness.stamp.toggle_random()
    harness.commands.set_tiles([1], probability=3)
    harness.commands.set_tiles([3], probability=0)
    harness.editor.fill_all()
    first = harness.gids()
    assert [(np.array(first) == gid).mean() for gid in (1, 2, 3)] == pytest.approx([0.75, 0.25, 0], abs=0.03)
    harness.editor.fill_all()
    assert harness.gids() != first


def test_flips_and_turns_of_the_stamp_are_those_of_its_picture():
    harness = Harness()
    harness.take(0, 6)

    def picture():
        return np.block(
            [
                [pixels_of(harness.land.content.tilesets, gid) for gid in row]
                for row in harness.stamp.gids.tolist()
            ]
        )

    for step in "zxzzyzxyz":
        before = picture()
        harness.clipboard.rotate() if step == "z" else harness.clipboard.flip("yx".index(step))
        assert np.array_equal(
            picture(), np.rot90(before, -1) if step == "z" else np.flip(before, "yx".index(step))
        )


def test_a_right_drag_picks_a_block_even_from_another_layer_and_its_gaps_erase_nothing():
    harness = Harness(village())
    harness.commands.add(TileLayer)
    harness.use("eraser", (1, 2), (4, 2), buttons=RIGHT)
    assert (harness.stamp.gids.tolist(), harness.editor.tool.name) == ([[0, 8, 2, 8 | FLIP_X]], "brush")
    harness.editor.choose_layer(TILES)
    harness.drag((5, 2))
    assert harness.gids(4, 2, 8, 3) == [[8 | FLIP_X, 8, 2, 8 | FLIP_X]]


def test_a_selection_of_tiles_moves_flips_and_is_dropped_on_another_layer():
    harness = Harness(village())
    harness.use("select", (2, 2), (3, 2))
    harness.drag((2, 2), (3, 2))
    harness.clipboard.flip(1)
    assert harness.gids(2, 2, 5, 3) == [[0, 2 | FLIP_X, 8 | FLIP_X]]
    harness.clipboard.delete()
    assert harness.gids(2, 2, 5, 3) == [[0, 0, 8 | FLIP_X]]
    harness.editor.choose_mode("ground")
    harness.use("select", (0, 0))
    harness.editor.undo()
    assert harness.tool_state.selection is None


def test_a_layer_with_an_offset_is_painted_where_it_is_seen():
    harness = Harness(village())
    harness.commands.set(TILES, offset=(3, 1))
    harness.drag((13, 11))
    assert harness.land.content.layer(TILES).tiles.read(Rect(10, 10, 11, 11)).all()


@pytest.mark.parametrize(("change", "word"), [({"visible": False}, "hidden"), ({"locked": True}, "locked")])
@pytest.mark.parametrize("grouped", [False, True])
def test_a_hidden_or_locked_layer_says_why_it_takes_no_change(change, word, grouped):
    harness = Harness(village())
    harness.commands.add(Layer)
    group = harness.editor.active_layer.id
    harness.commands.move_beside(TILES, group, above=False)
    harness.commands.set(group if grouped else TILES, **change)
    harness.editor.choose_layer(TILES)
    steps = harness.steps
    harness.use("brush", (9, 9))
    harness.use("eraser", (2, 2))
    harness.editor.fill_all()
    harness.use("select", (2, 2), (4, 2))
    harness.drag((2, 2), (6, 6))
    harness.clipboard.delete()
    harness.clipboard.rotate()
    harness.paste(finish(harness.clipboard.copy()), (9, 9))
    assert (harness.steps, [word in warning for warning in harness.warnings]) == (steps, [True] * 7)


def test_with_no_tileset_a_stroke_asks_for_one():
    harness = Harness(meadow())
    harness.drag((1, 1))
    assert (harness.steps, "tile sheet" in harness.warnings[0]) == (0, True)


@pytest.mark.parametrize("same_tab", [True, False])
def test_kinds_keep_their_names_in_another_world(same_tab):
    source, target = Harness(village(), "ground"), Harness(with_sheet(meadow()), "ground")
    target.editor.choose_kind("lava")
    target.drag((39, 0))
    source.use("select", (5, 12), (6, 16))
    code = finish(source.clipboard.copy())
    if same_tab:
        source.editor.document.open(target.land)
        target = source
    assert not target.paste(code, (0, 0))
    assert [target.names(row)[0] for row in (0, 1, 4)] == ["road", "grass", "heather"]
    content = reopened(target.land).content
    if same_tab:
        gid = content.kinds.named("heather").art.choices[15][0].gid
        assert np.array_equal(pixels_of(content.tilesets, gid), pixels_of(village().content.tilesets, 32))


def test_tiles_bring_their_tileset_to_another_world_or_ask_for_it_in_another_tab():
    source, other_tab = Harness(village()), Harness()
    source.use("select", (4, 2))
    code, wanted = finish(source.clipboard.copy()), pixels_of(source.land.content.tilesets, 8 | FLIP_X)
    assert "“props”" in other_tab.paste(code, (0, 0))[0]
    assert "altered" in other_tab.paste(code[:-12], (0, 0))[0]
    source.editor.document.open(other_tab.land)
    third_tab = Harness(village(), "ground")
    for target in source, third_tab:
        for _ in range(2):
            assert not target.paste(code, (0, 0))
        assert np.array_equal(pixels_of(target.land.content.tilesets, target.gids()[0][0]), wanted)
        assert len(target.land.content.tilesets) == 2


def test_layers_move_through_groups_one_row_at_a_time():
    harness = Harness(village())
    harness.commands.add(Layer)
    seen = []
    for up in True, True, True, True, False, False, False, False:
        harness.commands.move_one_row(TILES, up=up)
        seen.append(" ".join(harness.rows))
    orders = ["Things Group Props", "Things Group -Props", "Things Props Group", "Props Things Group"]
    assert seen == [orders[index] for index in (1, 2, 3, 3, 2, 1, 0, 0)]


def test_a_group_is_duplicated_and_deleted_whole_and_each_command_is_one_step():
    harness = Harness(village())
    before, commands = harness.land, harness.commands
    commands.add(Layer)
    group = harness.editor.active_layer.id
    for id in TILES, OBJECTS:
        commands.move_beside(id, group, above=False)
    commands.move_beside(group, TILES, above=True)
    commands.duplicate(group)
    assert harness.rows == ["Group copy", "-Things", "-Props", "Group", "-Things", "-Props"]
    assert [len(layer.objects) for layer in reopened(harness.land).content.layers_of(ObjectLayer)] == [4, 4]
    commands.delete(group)
    commands.rename(harness.editor.active_layer.id, "  Old   town ")
    assert (harness.rows, harness.steps) == (["Old town", "-Things", "-Props"], 6)
    with pytest.raises(UserError, match="name"):
        commands.rename(TILES, " ")
    for _ in range(6):
        harness.editor.undo()
    assert same(harness.land, before)


def test_removing_a_tileset_takes_its_tiles_and_objects_but_leaves_the_art_of_kinds():
    harness = Harness(village())
    for tileset in harness.land.content.tilesets:
        harness.commands.remove_tileset(tileset)
    content = reopened(harness.land).content
    assert [tileset.name for tileset in content.tilesets] == ["heather"]
    assert (bool(content.layer(TILES).tiles), len(content.layer(OBJECTS).objects)) == (False, 3)
    assert not harness.stamp
    for _ in range(2):
        harness.editor.undo()
    assert harness.stamp.tileset.name == "props"


@pytest.mark.parametrize("mode", ["ground", "tiles", "objects"])
def test_a_fill_that_waits_for_a_job_covers_the_layer_that_it_was_asked_of(mode):
    harness = Harness()
    harness.take(0, 0)
    harness.use("brush", (1, 1))
    asked, kinds = harness.editor.active_layer.id, harness.digits
    harness.commands.add(TileLayer)
    other = harness.editor.active_layer.id
    harness.editor.choose_layer(asked)
    harness.editor.resize_map((12, 8), (0, 0))
    harness.editor.fill_all()
    harness.editor.choose_layer(other)
    harness.editor.choose_mode(mode)
    harness.run_jobs()
    assert harness.editor.active_layer.id == asked
    assert harness.gids() == [[1] * 12] * 8
    assert harness.digits == kinds
    assert not harness.land.content.layer(other).tiles


@pytest.mark.parametrize("mode", ["ground", "tiles"])
def test_a_fill_that_waits_for_a_job_uses_what_was_chosen_when_it_was_asked_for(mode):
    harness = Harness(mode=mode)
    harness.take(0, 0)
    harness.tool_state.kind = WATER
    harness.editor.resize_map((12, 8), (0, 0))
    harness.editor.fill_all()
    harness.take(5, 5)
    harness.tool_state.kind = GRASS
    harness.run_jobs()
    filled = harness.land.kinds() == WATER if mode == "ground" else np.array(harness.gids()) == 1
    assert filled.all()
    assert (harness.stamp.tiles, harness.tool_state.kind) == ((6,), GRASS)
