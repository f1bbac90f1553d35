from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.editor.gestures import RIGHT, Pointer
from earthworks.land.edit.flipping_objects import flipped_object
from earthworks.land.kinds.natural import FOREST, GRASS
from earthworks.land.render2d.props.fences import FENCE, GATE, SIDE_GATE
from earthworks.land.render2d.scatter import scattered_in
from earthworks.land.sheets.adding import without_unused_art
from earthworks.land.stack.layers import ObjectLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.outlines import corners
from earthworks.land.tilesets import FLIP_X, pixels_of
from earthworks.views.tiles.objects import marks
from earthworks.views.tiles.objects.catalogue import SPAWN, Placeable, built_in, from_tiles
from earthworks.views.tiles.objects.scattered import decorations_in
from earthworks.views.tiles.objects.text import text_of
from tests.helpers.tiles_harness import TilesHarness, picture
from tests.helpers.villages import meadow, village


class Harness(TilesHarness):
    def __init__(self, land=None, kind=GRASS):
        if land is None:
            land = meadow()
            land.paint[:] = kind
            land = replace(land, style=replace(land.style, density=50 * (kind == FOREST)))
        super().__init__(land)
        self.editor.choose_mode("objects")
        self.objects, self.state, self.told = self.editor.objects, self.editor.objects.state, []
        self.editor.warn = self.told.append

    @property
    def items(self):
        return [item for layer in self.land.content.layers_of(ObjectLayer) for item in layer.objects]

    @property
    def places(self):
        return [(item.x, item.y) for item in self.items]

    def place(self, what, start, end=None):
        self.objects.choose(Placeable(built_in(what)) if isinstance(what, str) else what)
        self.drag(start, end)

    def use(self, tool, *points):
        self.choose(tool)
        self.stroke(*points, seconds=0.1)


def with_objects(*items, **layer):
    land = Harness().land
    return Harness(
        replace(
            land,
            content=land.content.with_layer(ObjectLayer(1, "Things", objects=ObjectList(items), **layer)),
        )
    )


def test_a_sprite_lands_where_its_ghost_was_on_a_layer_of_its_own():
    harness = Harness()
    ghosts = harness.objects.stroke_at((10.3, 7.2)).ghosts()
    assert not harness.land.content
    harness.use("place", (10.3, 7.2))
    assert harness.items == [ghosts[0]._replace(id=1)] == [built_in("house")._replace(id=1, x=10, y=7.75)]
    harness.state.snap = False
    harness.use("place", (20.25, 7.125))
    assert harness.places[1] == (20.25, 7.125)


@pytest.mark.parametrize("tool", ["place", "point", "rectangle"])
def test_a_double_click_adds_one_object_in_one_step(tool):
    harness = Harness()
    for _ in range(2):
        harness.use(tool, (10.3, 7.2))
    assert len(harness.items) == 1
    harness.editor.undo()
    assert not harness.items


ACTIONS = {
    "place": lambda it: it.place("well", (20, 20)),
    "fence": lambda it: it.place(FENCE, (3, 20), (9, 20)),
    "spawn": lambda it: it.place(Placeable(SPAWN), (3, 3)),
    "rectangle": lambda it: it.use("rectangle", (2, 2), (5, 6)),
    "move": lambda it: it.use("select", (10, 7), (15, 12)),
    "erase": lambda it: it.use("eraser", (10, 7), (20, 7)),
    "nudge": lambda it: it.objects.nudge(1, 0),
    "flip": lambda it: it.objects.flip(1),
    "duplicate": lambda it: it.objects.duplicate(),
    "cut": lambda it: it.objects.cut(),
    "paste": lambda it: (it.objects.copy(), it.objects.paste((30, 15))),
    "rename": lambda it: it.objects.update(lambda item: item._replace(name="Home")),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_each_action_is_one_step_that_undo_and_redo_cross(action):
    harness = Harness(kind=FOREST)
    harness.place("house", (10, 7))
    before = harness.items, picture(harness.land).tobytes()
    ACTIONS[action](harness)
    after = harness.items, picture(harness.land).tobytes()
    assert (len(harness.document.past), after != before) == (2, True)
    harness.editor.undo()
    assert (harness.items, picture(harness.land).tobytes()) == before
    harness.editor.redo()
    assert (harness.items, picture(harness.land).tobytes()) == after


@pytest.mark.parametrize("mode", ["ground", "tiles"])
@pytest.mark.parametrize("action", ["duplicate", "paste"])
def test_an_action_that_waits_for_a_job_adds_its_object_after_a_change_of_mode(action, mode):
    harness = Harness()
    harness.place("house", (10, 7))
    harness.editor.jobs.start("Waiting", iter([0.5]), lambda _: None, document=harness.document)
    ACTIONS[action](harness)
    harness.editor.choose_mode(mode)
    harness.run_jobs()
    assert [item.sprite for item in harness.items] == ["house", "house"]
    assert harness.editor.tool in harness.editor.tools


def test_what_changes_nothing_leaves_no_step():
    harness = with_objects(built_in("house")._replace(id=1, x=10, y=7.75))
    harness.choose("select")
    harness.press(10, 7)
    harness.glide((10, 7), (15, 7))
    assert harness.places == [(15, 7.75)]
    harness.glide((15, 7), (10, 7))
    harness.release()
    harness.objects.update(lambda item: item)
    harness.use("select", (1, 1), (3, 3))
    harness.objects.delete()
    harness.place("well", (-5, -5))
    assert (harness.places, len(harness.document.past)) == ([(10, 7.75)], 0)


@pytest.mark.parametrize("tool", ["place", "select", "eraser", "point", "rectangle", "polygon"])
def test_a_second_finger_takes_back_what_the_first_began(tool):
    harness = with_objects(built_in("house")._replace(id=1, x=10, y=7.75))
    before = harness.land
    harness.choose(tool)
    harness.press(10, 7)
    harness.glide((10, 7), (13, 7))
    harness.gestures.down(Pointer(30, 20, 1, id=2, touch=True))
    assert (harness.land.content, harness.state.draft) == (before.content, ())


def test_fences_join_their_neighbours_and_a_gate_takes_the_place_of_a_piece():
    harness = Harness()
    harness.place(FENCE, (2, 2), (5, 3))
    harness.place(FENCE, (5, 2), (5, 5))
    harness.place(GATE, (5, 3))
    harness.use("eraser", (2.5, 2.5))
    pieces = {(int(item.x), int(item.y)): item.sprite for item in harness.items}
    assert len(harness.items) == 6
    assert pieces == {
        (3, 2): "fence:e",
        (4, 2): FENCE,
        (5, 2): "fence:sw",
        (5, 3): SIDE_GATE,
        (5, 4): "fence:ns",
        (5, 5): "fence:n",
    }
    harness.shift = True
    harness.place(FENCE, (10, 10), (13, 12))
    assert len(harness.items) == 6 + 10


def test_a_house_clears_the_trees_under_it_and_none_on_its_way():
    harness = Harness(kind=FOREST)
    way, end = Rect(14, 6, 18, 9), Rect(24, 6, 26, 9)
    trees = scattered_in(harness.land, way)
    assert scattered_in(harness.land, end)
    harness.place("house", (9, 7))
    harness.use("select", (10, 7), (25, 7))
    harness.editor.reroll_decorations()
    assert not scattered_in(harness.land, end)
    harness.editor.undo()
    assert scattered_in(harness.land, way) == trees


def test_a_decoration_is_removed_or_kept_for_good():
    harness = Harness(kind=FOREST)
    harness.use("select", (10.5, 10.3))
    gone = harness.objects.decoration
    harness.objects.delete()
    harness.use("select", (20.5, 10.3))
    kept = harness.objects.decoration
    harness.objects.keep()
    assert not {gone[:9], kept[:9]} & {item[:9] for item in decorations_in(harness.land, harness.land.bounds)}
    harness.editor.reroll_decorations()
    assert harness.items == [kept._replace(id=1)]


def test_a_selected_decoration_is_kept_by_dragging_it():
    harness = Harness(kind=FOREST)
    harness.use("select", (10.5, 10.3))
    name = harness.objects.decoration.sprite
    harness.use("select", (10.5, 10.3), (15.5, 10.3))
    assert ([item.sprite for item in harness.items], len(harness.document.past)) == ([name], 1)
    assert harness.items[0].x > 14


def test_a_block_of_tiles_is_one_sprite_that_another_map_can_take():
    harness = Harness(village())
    content = harness.land.content
    block = from_tiles(content, np.array([[16, 8], [4, 16]], np.uint32))
    harness.place(block, (14, 4))
    harness.place(block, (14, 20))
    item = harness.items[-1]
    assert (len(harness.land.content.tilesets), item.width, item.height) == (len(content.tilesets) + 1, 2, 2)
    assert np.array_equal(
        pixels_of(harness.land.content.tilesets, item.gid)[:16, 16:], pixels_of(content.tilesets, 8)
    )
    assert without_unused_art(harness.land.content).tilesets == harness.land.content.tilesets
    harness.objects.copy()
    harness.document.open(meadow())
    harness.objects.paste((5, 5))
    assert np.array_equal(pixels_of(harness.land.content.tilesets, harness.items[0].gid), block.pixels)


def test_the_right_button_takes_what_is_there():
    harness = with_objects(built_in("barn")._replace(id=1, x=10, y=8, gid=FLIP_X))
    harness.stroke((10, 7), buttons=RIGHT)
    harness.drag((20, 20))
    assert [(item.id, item.sprite, item.gid) for item in harness.items] == [
        (1, "barn", FLIP_X),
        (2, "barn", FLIP_X),
    ]


def test_a_rectangle_is_resized_by_a_corner_even_past_the_opposite_one():
    harness = Harness()
    harness.use("rectangle", (2.2, 2.8), (5.5, 4.1))
    assert harness.items[0][2:6] == (2, 2, 4, 3)
    harness.use("select", (6, 5), (8.2, 9.1))
    harness.use("select", (2, 2), (11, 3))
    assert harness.items[0][2:6] == (8, 3, 3, 6)


def test_a_polygon_is_closed_at_its_first_corner_and_its_corners_move_come_and_go():
    harness = Harness()
    for point in (2, 2), (8.1, 2.2), (8, 8), (2.1, 2):
        harness.use("polygon", point)
    assert len(harness.document.past) == 1
    harness.use("select", (8, 8), (10, 9))
    harness.use("select", (5, 2), (5, 0))
    assert corners(harness.items[0]) == [(2, 2), (5, 0), (8, 2), (10, 9)]
    harness.use("select", (8, 2), (10, 9))
    assert corners(harness.items[0]) == [(2, 2), (5, 0), (10, 9)]


def test_a_box_and_shift_select_and_the_selection_moves_as_one():
    crates = [built_in("crate")._replace(id=id, x=id * 3 + 0.5, y=5.75) for id in (1, 2, 3)]
    harness = with_objects(*crates)
    harness.use("select", (1, 1), (7, 8))
    assert harness.state.ids == {1, 2}
    harness.shift = True
    harness.use("select", (9.5, 5.5))
    harness.use("select", (3.5, 5.5))
    harness.shift = False
    harness.use("select", (6.5, 5.5), (6.5, 8.4))
    assert harness.places == [(3.5, 5.75), (6.5, 8.75), (9.5, 8.75)]


def test_nudging_stops_at_the_edge_of_the_map():
    harness = Harness()
    harness.place("crate", (1, 1))
    for _ in range(5):
        harness.objects.nudge(-1, 0)
    assert harness.places == [(0.5, 1.75)]


def test_a_locked_layer_refuses_and_a_moved_one_is_edited_where_it_shows():
    crate = built_in("crate")._replace(id=1, x=5.5, y=5.75)
    locked = with_objects(crate, locked=True)
    locked.place("well", (9, 9))
    locked.use("eraser", (5.5, 5.5))
    assert (locked.items, "locked" in locked.told[0]) == ([crate], True)
    moved = with_objects(crate, offset=(10, 0))
    moved.use("select", (15.5, 5.5), (16.5, 5.5))
    moved.place("crate", (12, 2))
    assert moved.places == [(6.5, 5.75), (2.5, 2.75)]


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("shape", ["rectangle", "tile", "polygon"])
def test_mirroring_mirrors_every_corner(axis, shape):
    item = MapObject(
        1, shape, 3, 4, 2, 1, rotation=30, points=((0, 0), (3, 1), (1, 2)) * (shape == "polygon")
    )
    wanted = [(x, 20 - y) if axis else (20 - x, y) for x, y in corners(item)]
    assert np.allclose(sorted(corners(flipped_object(item, 1 - axis, 10, ()))), sorted(wanted))


def test_the_overlay_holds_only_what_is_in_view_and_no_more_than_its_limits():
    boxes = [
        MapObject(id + 1, "ellipse", id % 100 * 4, id // 100 * 4, 1, 1, name=f"n{id}") for id in range(10_000)
    ]
    land = with_objects(*boxes).land
    near, far = (marks.marks_in(land, Rect(0, 0, side, side), 8, all_names=True) for side in (6, 400))
    assert [name for name, _ in near.names] == ["n0", "n1", "n100", "n101"]
    assert (far.areas.count("M"), len(far.names)) == (marks.MOST_SHAPES, marks.MOST_NAMES)


@pytest.mark.parametrize("stride", [1, 4])
def test_the_picture_of_what_is_solid_marks_the_river_but_not_its_bridge(stride):
    land = village()
    river = marks.solid_picture(land, land.bounds.divided(stride), stride)[:, 20 // stride]
    assert (river == 0).nonzero()[0].tolist() == [12 // stride]


def test_text_from_tiled_wraps_and_is_aligned():
    said = {"text": "to the inn", "wrap": True, "halign": "right", "pixelsize": 10, "color": "#80ff0000"}
    text = text_of(MapObject(1, "text", 0, 0, extra={"text": said}))
    assert (text.colour, text.lines(7, 99, len)) == ("#ff000080", [("to the", 1, 0), ("inn", 4, 12)])
