import numpy as np
import pytest

from earthworks.core.rect import NOWHERE, Rect
from earthworks.editor.gestures import LEFT, Pointer
from earthworks.land.edit.reshaping import ACTIONS
from earthworks.land.kinds.natural import FOREST, GRASS, WATER
from earthworks.land.surface import surface
from earthworks.views.relief.tools import TOOLS
from earthworks.views.tiles.editor import TileEditor
from tests.helpers.relief_harness import ReliefHarness, hillside, shaped
from tests.helpers.tiles_harness import make

every_brush = pytest.mark.parametrize("tool", [tool.name for tool in TOOLS if tool.size])


@every_brush
def test_a_jump_leaves_an_unbroken_line_that_is_announced_and_undone_exactly(tool):
    harness, told = ReliefHarness(tool=tool, size=5), [NOWHERE]
    harness.document.watchers.append(lambda rect, _: told.append(told.pop() | rect))
    harness.press(10, 30)
    harness.move(70, 30)
    harness.release()
    assert harness.changed[27:33, 12:68].any(axis=0).all()
    assert Rect.of(harness.changed) & told[0] == Rect.of(harness.changed)
    assert told[0] & Rect(5, 25, 75, 35) == told[0]
    assert harness.steps == 1
    harness.editor.undo()
    assert not harness.changed.any()


@every_brush
def test_the_rate_of_events_hardly_matters(tool):
    slow, fast = ReliefHarness(tool=tool), ReliefHarness(tool=tool)
    slow.stroke((20, 20), (60, 40), seconds=0.5, rate=60)
    fast.stroke((20, 20), (60, 40), seconds=0.5, rate=240)
    assert np.abs(slow.rise - fast.rise).sum() <= 0.15 * np.abs(slow.rise).sum()
    assert (slow.land.paint != fast.land.paint).sum() <= 0.05 * np.count_nonzero(slow.land.paint)


@every_brush
@pytest.mark.parametrize("corner", [(0, 0), (80, 0), (0, 60), (80, 60)])
def test_a_brush_over_a_corner_changes_nothing_on_the_far_side(tool, corner):
    harness = ReliefHarness(tool=tool)
    harness.stroke(corner, (abs(corner[0] - 6), corner[1]))
    assert harness.changed.any()
    assert np.abs(np.argwhere(harness.changed)[:, ::-1] - corner).max() <= 15


@every_brush
def test_escape_takes_a_stroke_back_and_one_beside_the_map_is_no_step(tool):
    harness = ReliefHarness(tool=tool)
    harness.press(20, 20)
    harness.glide((20, 20), (40, 30))
    assert harness.changed.any()
    harness.gestures.cancel()
    harness.release()
    harness.stroke((-40, -40), (-60, 200))
    assert (harness.changed.any(), harness.steps) == (False, 0)


@every_brush
@pytest.mark.parametrize("size", [1, 128])
def test_any_brush_keeps_the_smallest_map_finite(tool, size):
    harness = ReliefHarness(shaped([[0, 90], [-50, 300]]), tool, size, strength=100, falloff=0)
    harness.stroke((0.5, 0.5), (1.5, 1.5), seconds=1)
    assert np.abs(harness.land.height).max() <= 1600


def rise(seconds=1, pressure=1, shift=False, strength=5):
    harness = ReliefHarness(strength=strength)
    harness.gestures.down(Pointer(40.5, 30.5, LEFT, shift=shift, pressure=pressure))
    harness.wait(seconds)
    harness.release()
    return harness.rise[30, 40]


def test_a_raise_that_is_held_slows_down():
    assert rise(2, strength=50) < rise(4, strength=50) < rise(2, strength=50) * 1.3


def test_time_strength_and_pressure_each_scale_a_raise_and_shift_lowers():
    assert rise(0.5) == pytest.approx(rise() / 2, rel=0.1)
    assert rise(pressure=0.25) == pytest.approx(rise() / 4, rel=1e-3)
    assert rise(strength=10) == pytest.approx(rise() * 2, rel=1e-3)
    assert rise(shift=True) == pytest.approx(-rise(), rel=1e-3)
    assert rise() > 10


def test_falloff_turns_a_mesa_into_a_hill():
    mesa, hill = ReliefHarness(falloff=0), ReliefHarness(falloff=100)
    for harness in (mesa, hill):
        harness.stroke((40.5, 30.5))
    assert mesa.rise[30, 46] == pytest.approx(mesa.rise[30, 40], rel=1e-3)
    assert 0 < hill.rise[30, 46] < hill.rise[30, 40] / 4


def test_smoothing_keeps_a_plateau_at_the_border_level_and_stays_in_range():
    height = np.full((60, 80), 33.3)
    height[:, :30] = 311.7
    harness = ReliefHarness(shaped(height), "smooth", 12, strength=100)
    harness.stroke((0, 0), (35, 0))
    assert not harness.rise[:, :12].any()
    assert harness.rise[0, 29] < -20
    assert np.float32(33.3) <= harness.land.height.min() <= harness.land.height.max() <= np.float32(311.7)


def test_flatten_levels_to_the_press_and_terrace_makes_treads():
    harness = ReliefHarness(tool="flatten")
    level = harness.land.height[30, 20]
    harness.stroke((20.5, 30.5), (50, 30), seconds=3)
    assert harness.land.height[28:32, 22:48] == pytest.approx(np.full((4, 26), level), abs=1)
    harness = ReliefHarness(shaped(np.tile(np.arange(80) * 5.0, (60, 1))), "terrace")
    harness.stroke((10, 30), (70, 30), seconds=5)
    steps = np.diff(harness.land.height[30, 15:65])
    assert (np.abs(steps) < 0.1).mean() > 0.5
    assert steps.max() > 15


def test_a_ramp_joins_its_ends_evenly_wherever_the_pointer_went_between():
    harness = ReliefHarness(tool="ramp", size=4)
    ends = harness.land.height[30, [10, 70]]
    harness.press(10.5, 30.5)
    harness.glide((10.5, 30.5), (40, 5))
    harness.glide((40, 5), (70.5, 30.5))
    harness.release()
    assert harness.land.height[30, 10:71] == pytest.approx(np.linspace(*ends, 61), abs=0.01)
    assert not harness.changed[:26].any()


def test_erosion_cuts_gullies_into_a_smooth_cone():
    z, x = np.mgrid[:60, :80]
    reach = np.hypot(x - 40, z - 30)
    harness = ReliefHarness(shaped(500 - reach * 15), "erode", 28)
    harness.stroke((40, 30), seconds=1)
    around = harness.rise[np.abs(reach - 12) < 0.5]
    assert around.mean() < -5
    assert around.std() > 3


def test_paint_leaves_heights_alone_and_raising_it_shows_at_once():
    harness = ReliefHarness(make("blank"), "paint", 4)
    harness.editor.choose_kind(GRASS)
    harness.stroke((20, 15))
    shown = surface(harness.land).bed[15, 20]
    assert not harness.rise.any()
    assert shown > harness.land.climate.sea_level > harness.land.height[15, 20]
    harness.choose("raise")
    harness.stroke((20, 15), seconds=0.02)
    assert surface(harness.land).bed[15, 20] > shown
    harness.shift = True
    harness.editor.choose_kind(FOREST)
    harness.editor.set_radius(9)
    harness.stroke((20, 15))
    assert not harness.land.paint.any()


def test_painted_water_lies_where_it_is_and_a_raised_lake_runs_dry():
    land = hillside()
    land.paint[5, 5], land.water[25:35, 35:45] = WATER, 300
    assert surface(land).top[5, 5] == land.height[5, 5] > surface(land).bed[5, 5]
    harness = ReliefHarness(land, size=4)
    harness.stroke((40, 30), seconds=1)
    assert (land.water[30, 40], land.water[25, 35]) == (0, 300)


def test_a_height_that_rounds_to_zero_has_no_sign():
    harness = ReliefHarness()
    harness.editor.move_cursor(1, 0)
    harness.land.height[:] = -0.01
    assert harness.editor.readout().endswith(" · 0 m")


def test_the_keyboard_cursor_moves_one_point_and_stays_on_the_map():
    harness = ReliefHarness()
    for _ in range(99):
        harness.editor.move_cursor(1, 0)
    harness.editor.lift_point(1)
    assert np.argwhere(harness.changed).tolist() == [[30, 79]]
    assert harness.editor.readout() == f"79, 30 · {harness.land.height[30, 79]:.0f} m"
    harness.editor.lift_point(-1)
    assert (harness.rise[30, 79], harness.steps) == (pytest.approx(0, abs=1e-4), 2)


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.name)
def test_a_whole_map_action_is_one_step_and_cancel_leaves_no_trace(action):
    harness = ReliefHarness(make("island"))
    harness.editor.reshape(action, 100)
    harness.editor.jobs.advance(0)
    harness.editor.jobs.cancel()
    assert (harness.changed.any(), harness.steps) == (False, 0)
    harness.editor.reshape(action, 100)
    harness.wait(0.5)
    assert (harness.changed.any(), harness.steps) == (True, 1)
    harness.editor.undo()
    assert not harness.changed.any()


def test_tiles_undoes_what_relief_did():
    harness = ReliefHarness(make("blank"))
    tiles = TileEditor(harness.document, harness.editor.jobs, harness.editor.effects)
    harness.stroke((20, 15))
    assert tiles.land.kinds()[15, 20] != WATER
    tiles.undo()
    assert not harness.changed.any()


def test_a_cut_stays_on_the_map_can_be_taken_by_an_end_and_edits_nothing():
    harness = ReliefHarness(tool="cut")
    harness.stroke((-20, 10), (60, 10))
    assert harness.editor.cut == (pytest.approx((0.5, 10)), (60, 10))
    harness.stroke((1, 11), (30, 40))
    assert harness.editor.cut == ((30, 40), (60, 10))
    harness.stroke((5, 50))
    assert (harness.editor.cut, harness.steps) == (None, 0)


def eroded_dome(strokes):
    z, x = np.mgrid[-1:1:150j, -1:1:150j]
    harness = ReliefHarness(shaped(600 * np.exp(-2 * (x * x + z * z))), "erode", 70, falloff=10)
    for _ in range(strokes):
        harness.stroke((75, 75), seconds=0.5, rate=10)
    return harness


def test_the_erode_brush_only_cuts_and_favours_no_direction():
    cut = -eroded_dome(1).rise
    assert cut.min() == 0
    down, across = np.gradient(cut)
    slope = across + 1j * down
    for symmetry in (4, 8):
        assert (
            abs((np.abs(slope) * np.exp(1j * symmetry * np.angle(slope))).sum()) < 0.08 * np.abs(slope).sum()
        )


def test_more_strokes_of_the_erode_brush_deepen_its_gullies_ever_less():
    once, often = (-eroded_dome(strokes).rise.sum() for strokes in (1, 5))
    assert once * 1.5 < often < once * 4.5
