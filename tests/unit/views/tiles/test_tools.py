import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.editor.gestures import LEFT, RIGHT, Pointer
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.flood import connected_component
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import FOREST, GRASS, SNOW, WATER
from earthworks.views.tiles import outlines
from earthworks.views.tiles.tools import TOOLS
from tests.helpers.tiles_harness import TilesHarness, make, painted, picture

PAINTING = [tool.name for tool in TOOLS if TilesHarness(tool=tool.name).editor.paints]
EDITING = [*PAINTING, "eraser"]
PATH = (3, 4), (35, 24)


def harness_for(tool, size=1):
    land = make()
    land.paint[:] = SNOW * (tool == "eraser")
    return TilesHarness(land, tool, size)


@pytest.fixture(params=EDITING)
def harness(request):
    return harness_for(request.param)


def flooded(mask, x, y):
    """The slow and plain way."""
    seen, stack = np.zeros_like(mask), [(x, y)]
    while stack:
        x, y = stack.pop()
        if 0 <= x < mask.shape[1] and 0 <= y < mask.shape[0] and mask[y, x] and not seen[y, x]:
            seen[y, x] = True
            stack += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return seen


def test_a_stroke_that_jumps_in_one_event_leaves_cells_joined_along_their_sides(harness):
    harness.press(3.5, 4.5)
    harness.move(35.5, 24.5)
    harness.release()
    rows, columns = harness.changed.nonzero()
    assert columns.min() <= 3
    assert columns.max() >= 35
    assert np.array_equal(flooded(harness.changed, columns[0], rows[0]), harness.changed)


@pytest.mark.parametrize("tool", EDITING)
def test_a_stroke_is_nearly_the_same_at_60_and_240_events_a_second(tool):
    slow, fast = harness_for(tool, 4), harness_for(tool, 4)
    slow.stroke(*PATH, rate=60)
    fast.stroke(*PATH, rate=240)
    assert (slow.changed != fast.changed).sum() <= 0.12 * slow.changed.sum()


@pytest.mark.parametrize("tool", ["brush", "eraser", "line"])
@pytest.mark.parametrize(("x", "y"), [(-1, -1), (40, -1), (-1, 30), (40, 30), (-1, 15), (20, 30)])
def test_a_brush_half_off_the_map_changes_nothing_on_the_far_side(tool, x, y):
    harness = harness_for(tool, 6)
    harness.drag((x, y))
    assert Rect.of(harness.changed)
    assert Rect.of(harness.changed) & Rect.around(x, y, 5) == Rect.of(harness.changed)


def test_one_undo_takes_back_a_stroke_with_its_picture_and_no_height_ever_changes(harness):
    before, heights = picture(harness.land), harness.land.height.copy()
    harness.drag(*PATH)
    after = harness.digits
    assert harness.steps == 1
    assert np.array_equal(harness.land.height, heights)
    assert not np.array_equal(picture(harness.land), before)
    harness.editor.undo()
    assert np.array_equal(picture(harness.land), before)
    harness.editor.redo()
    assert harness.digits == after


def test_every_change_is_announced_as_one_of_paint_alone(harness):
    told, layers = np.zeros(harness.changed.shape, bool), set()
    harness.document.watchers.append(lambda rect, names: (told[rect.slices].fill(True), layers.update(names)))
    harness.drag(*PATH)
    assert harness.changed.any()
    assert not (harness.changed & ~told).any()
    assert layers == {"paint"}


@pytest.mark.parametrize("tool", [tool.name for tool in TOOLS])
def test_a_stroke_far_outside_the_map_adds_no_step(tool):
    harness = harness_for(tool)
    harness.drag((-9000, -9000), (-8000, -9500))
    assert harness.steps == 0


def test_escape_takes_back_the_stroke(harness):
    harness.press(*PATH[0])
    harness.glide(PATH[0], (20, 20))
    assert harness.changed.any()
    harness.gestures.cancel()
    harness.glide((20, 20), PATH[1])
    harness.release()
    assert not harness.changed.any()
    assert harness.steps == 0


@pytest.mark.parametrize("interruption", ["button", "tool", "tile", "focus"])
def test_an_interruption_completes_the_stroke_whole(harness, interruption):
    harness.press(*PATH[0])
    harness.glide(PATH[0], (20, 20))
    done = harness.changed
    {
        "button": lambda: harness.move(20, 20, LEFT | RIGHT),
        "tool": lambda: harness.choose("select"),
        "tile": harness.editor.next_kind,
        "focus": harness.gestures.release_all,
    }[interruption]()
    harness.glide((20, 20), PATH[1])
    harness.release()
    assert harness.steps == 1
    assert np.array_equal(harness.changed, done)


def test_pinching_paints_nothing(harness):
    for finger in (Pointer(10, 10, LEFT, 1, True), Pointer(20, 10, LEFT, 2, True)):
        harness.gestures.down(finger)
    harness.gestures.move(Pointer(30, 10, LEFT, 2, True))
    harness.gestures.up(Pointer(10, 10, 0, 1, True))
    harness.gestures.up(Pointer(30, 10, 0, 2, True))
    assert harness.camera.zoom == 2
    assert not harness.changed.any()


@pytest.mark.parametrize("size", [1, 2, 3, 8])
@pytest.mark.parametrize("tool", EDITING)
def test_the_preview_is_what_a_click_then_changes(tool, size):
    harness = harness_for(tool, size)
    harness.move(12.8, 9.1, 0)
    rect, mask = harness.editor.preview(harness.camera.visible)
    harness.stroke((12.8, 9.1))
    assert Rect.of(harness.changed) == rect
    assert np.array_equal(harness.changed[rect.slices], mask)


@pytest.mark.parametrize("tool", ["line", "rectangle", "ellipse"])
def test_a_figure_shows_while_it_is_dragged_and_leaves_no_trail(tool):
    direct, wandering = TilesHarness(tool=tool), TilesHarness(tool=tool)
    direct.drag((5, 5), (15, 12))
    wandering.press(5.5, 5.5)
    wandering.glide((5.5, 5.5), (38, 28))
    assert wandering.changed[:, 30:].any()
    wandering.glide((38, 28), (15.5, 12.5))
    wandering.release()
    assert wandering.digits == direct.digits


def test_the_brush_is_as_wide_as_its_size_and_the_keys_reach_every_small_size():
    harness, sizes = TilesHarness(), []
    for _ in range(6):
        sizes.append(harness.editor.radius)
        harness.drag((20, 15))
        assert Rect.of(harness.changed).width == sizes[-1]
        harness.editor.nudge_size(1)
    assert sizes == [1, 2, 3, 4, 5, 6]


def test_shift_click_draws_a_line_from_the_last_stroke():
    harness = TilesHarness()
    harness.drag((2, 7))
    harness.shift = True
    harness.drag((30, 7))
    assert harness.changed[7, 2:31].all()
    assert harness.changed.sum() == 29


@pytest.mark.parametrize(("tool", "end"), [("rectangle", (12, 12)), ("ellipse", (12, 12)), ("line", (12, 2))])
def test_shift_makes_squares_circles_and_level_lines(tool, end):
    harness = TilesHarness(tool=tool)
    harness.shift = True
    harness.drag((2, 2), (12, 5))
    assert Rect.of(harness.changed) == patches.spanned((2, 2), end)


@given(st.integers(1, 30), st.integers(1, 30))
def test_an_ellipse_is_symmetric_fills_its_box_and_has_an_unbroken_outline(width, height):
    solid = patches.ellipse(Rect(0, 0, width, height))
    outline = solid.hollowed().mask
    assert Rect.of(solid.mask) == solid.rect
    assert np.array_equal(solid.mask, solid.mask[::-1, ::-1])
    assert np.array_equal(flooded(outline, width // 2, 0), outline)


def test_an_outline_leaves_the_inside_alone():
    harness = TilesHarness(make(size=(5, 4)), "rectangle")
    harness.tool_state.hollow = True
    harness.drag((0, 0), (3, 3))
    assert harness.digits == "11113 13313 13313 11113"


def test_the_eraser_hands_a_cell_back_to_the_land():
    harness = TilesHarness(make("island", (80, 42)), size=9, kind=SNOW)
    natural = harness.digits
    harness.drag((20, 20), (60, 20))
    harness.choose("eraser")
    harness.editor.set_radius(13)
    harness.drag((20, 20), (60, 20))
    assert harness.digits == natural


def test_the_bucket_stops_at_corners_and_ignores_whether_a_cell_is_painted():
    land = painted("1133 1133 3311 3311")
    land.paint[0, 0] = 0
    harness = TilesHarness(land, "bucket", kind=SNOW)
    harness.drag((1, 1))
    assert harness.digits == "5533 5533 3311 3311"


def test_filling_with_the_kind_that_is_there_does_nothing():
    harness = TilesHarness(tool="bucket", kind=WATER)
    harness.drag((5, 5))
    assert harness.steps == 0


def test_the_bucket_follows_a_channel_far_beyond_where_it_first_looks():
    kinds = np.full((5, 400), GRASS)
    kinds[1], kinds[3], kinds[2, -1] = WATER, WATER, WATER
    harness = TilesHarness(painted(kinds), "bucket", kind=SNOW)
    harness.drag((0, 1))
    assert np.array_equal(harness.changed, kinds == WATER)


@given(st.integers(0, 999), st.integers(1, 24), st.integers(1, 24))
def test_the_flood_agrees_with_a_plain_search(seed, width, height):
    mask = np.random.default_rng(seed).random((height, width)) < 0.62
    x, y = seed % width, seed % height
    mask[y, x] = True
    assert np.array_equal(connected_component(mask, x, y), flooded(mask, x, y))


def test_a_right_click_picks_with_any_tool_and_the_picker_gives_way_again():
    harness = TilesHarness(painted("14 53"), "rectangle")
    harness.drag((1, 0), buttons=RIGHT)
    assert harness.tool_state.kind == FOREST
    harness.choose("picker")
    harness.drag((0, 1))
    assert (harness.tool_state.kind, harness.editor.tool.name, harness.steps) == (SNOW, "rectangle", 0)


def test_q_goes_round_the_tiles():
    harness, kinds = TilesHarness(), []
    for _ in harness.editor.kind_choices:
        harness.editor.next_kind()
        kinds.append(harness.tool_state.kind)
    assert kinds[:5] == [2, 3, 4, 5, "road"]
    assert kinds[-1] == 1


def test_the_hand_pans_and_edits_nothing_even_after_a_tile_is_chosen():
    harness = TilesHarness(tool="hand")
    harness.camera.zoom = 100
    harness.editor.choose_kind(SNOW)
    harness.stroke((30, 20), (10, 5))
    assert (harness.camera.x, harness.camera.y) == pytest.approx((-20, -15))
    assert harness.steps == 0


def test_fill_all_is_one_step():
    harness = TilesHarness(make("island"), kind=FOREST)
    harness.editor.fill_all()
    harness.editor.fill_all()
    assert (harness.land.kinds() == FOREST).all()
    assert harness.steps == 1


@pytest.mark.parametrize(
    ("size", "anchor", "digits"),
    [
        ((4, 3), (0, 0), "1233 4533 3333"),
        ((4, 4), (1, 1), "3333 3123 3453 3333"),
        ((3, 3), (2, 2), "333 312 345"),
    ],
)
def test_resizing_keeps_the_anchored_part_and_is_one_step(size, anchor, digits):
    harness = TilesHarness(painted("12 45"))
    harness.editor.resize_map(size, anchor)
    harness.run_jobs()
    assert harness.digits == digits
    harness.editor.resize_map((2, 2), anchor)
    harness.run_jobs()
    assert harness.digits == "12 45"
    harness.editor.undo()
    assert harness.digits == digits


def test_resizing_moves_no_decoration():
    harness = TilesHarness(make("island"))
    before = picture(harness.land)
    harness.editor.resize_map((47, 35), (2, 2))
    harness.run_jobs()
    assert np.array_equal(picture(harness.land)[7 * 8 :, 9 * 8 :], before[16:, 16:])


def test_a_size_past_the_limit_is_refused():
    with pytest.raises(UserError, match="4097"):
        TilesHarness().editor.resize_map((5000, 10), (0, 0))


def test_climate_and_colours_keep_the_paint_and_generating_keeps_them():
    harness = TilesHarness(make("island"), kind=SNOW)
    harness.drag((1, 1))
    harness.editor.restyle({"sea": 100, "theme": "winter"})
    assert harness.land.kinds()[1, 1] == SNOW
    assert (harness.land.kinds() == WATER).mean() > 0.99
    harness.editor.generate(harness.editor.recipe._replace(seed=2))
    harness.run_jobs()
    assert (harness.editor.style["sea"], harness.land.style.theme, harness.steps) == (100, "winter", 3)
    harness.editor.choose_generator(GENERATORS["lakes"])
    harness.run_jobs()
    assert harness.land.climate == GENERATORS["lakes"].climate


def test_a_patch_becomes_paths_of_its_runs_and_its_border():
    mask = np.array([[1, 1], [0, 1]], bool)
    assert outlines.area(mask) == "M0 0H2v1H0zM1 1H2v1H1z"
    assert outlines.border(mask) == "M0 0H2M0 1H1M1 2H2M0 0V1M1 1V2M2 0V2"
