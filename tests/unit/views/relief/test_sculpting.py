import numpy as np
import pytest

from earthworks.core.rect import NOWHERE, Rect
from earthworks.editor.gestures import LEFT, Pointer
from earthworks.land.edit.reshaping import ACTIONS
from earthworks.land.kinds import FOREST, GRASS, WATER
from earthworks.land.surface import surface
from earthworks.views.relief.tools import TOOLS
from earthworks.views.tiles.editor import TileEditor
from tests.helpers.relief_harness import ClayTable, hillside, shaped
from tests.helpers.tiles_harness import make

every_brush = pytest.mark.parametrize("tool", [tool.name for tool in TOOLS if tool.size])


@every_brush
def test_a_jump_leaves_an_unbroken_line_that_is_announced_and_undone_exactly(tool):
    table, told = ClayTable(tool=tool, size=5), [NOWHERE]
    table.document.watchers.append(lambda rect, _: told.append(told.pop() | rect))
    table.press(10, 30)
    table.move(70, 30)
    table.release()
    assert table.changed[27:33, 12:68].any(axis=0).all()
    assert Rect.of(table.changed) & told[0] == Rect.of(table.changed)
    assert told[0] & Rect(5, 25, 75, 35) == told[0]
    assert table.steps == 1
    table.studio.undo()
    assert not table.changed.any()


@every_brush
def test_the_rate_of_events_hardly_matters(tool):
    slow, fast = ClayTable(tool=tool), ClayTable(tool=tool)
    slow.stroke((20, 20), (60, 40), seconds=0.5, rate=60)
    fast.stroke((20, 20), (60, 40), seconds=0.5, rate=240)
    assert np.abs(slow.rise - fast.rise).sum() <= 0.15 * np.abs(slow.rise).sum()
    assert (slow.land.paint != fast.land.paint).sum() <= 0.05 * np.count_nonzero(slow.land.paint)


@every_brush
@pytest.mark.parametrize("corner", [(0, 0), (80, 0), (0, 60), (80, 60)])
def test_a_brush_over_a_corner_changes_nothing_on_the_far_side(tool, corner):
    table = ClayTable(tool=tool)
    table.stroke(corner, (abs(corner[0] - 6), corner[1]))
    assert table.changed.any()
    assert np.abs(np.argwhere(table.changed)[:, ::-1] - corner).max() <= 15


@every_brush
def test_escape_takes_a_stroke_back_and_one_beside_the_map_is_no_step(tool):
    table = ClayTable(tool=tool)
    table.press(20, 20)
    table.glide((20, 20), (40, 30))
    assert table.changed.any()
    table.gestures.cancel()
    table.release()
    table.stroke((-40, -40), (-60, 200))
    assert (table.changed.any(), table.steps) == (False, 0)


@every_brush
@pytest.mark.parametrize("size", [1, 128])
def test_any_brush_keeps_the_smallest_map_finite(tool, size):
    table = ClayTable(shaped([[0, 90], [-50, 300]]), tool, size, strength=100, falloff=0)
    table.stroke((0.5, 0.5), (1.5, 1.5), seconds=1)
    assert np.abs(table.land.height).max() <= 1600


def rise(seconds=1, pressure=1, shift=False, strength=5):
    table = ClayTable(strength=strength)
    table.gestures.down(Pointer(40.5, 30.5, LEFT, shift=shift, pressure=pressure))
    table.wait(seconds)
    table.release()
    return table.rise[30, 40]


def test_a_raise_that_is_held_slows_down():
    assert rise(2, strength=50) < rise(4, strength=50) < rise(2, strength=50) * 1.3


def test_time_strength_and_pressure_each_scale_a_raise_and_shift_lowers():
    assert rise(0.5) == pytest.approx(rise() / 2, rel=0.1)
    assert rise(pressure=0.25) == pytest.approx(rise() / 4, rel=1e-3)
    assert rise(strength=10) == pytest.approx(rise() * 2, rel=1e-3)
    assert rise(shift=True) == pytest.approx(-rise(), rel=1e-3)
    assert rise() > 10


def test_falloff_turns_a_mesa_into_a_hill():
    mesa, hill = ClayTable(falloff=0), ClayTable(falloff=100)
    for table in (mesa, hill):
        table.stroke((40.5, 30.5))
    assert mesa.rise[30, 46] == pytest.approx(mesa.rise[30, 40], rel=1e-3)
    assert 0 < hill.rise[30, 46] < hill.rise[30, 40] / 4


def test_smoothing_keeps_a_plateau_at_the_border_level_and_stays_in_range():
    height = np.full((60, 80), 33.3)
    height[:, :30] = 311.7
    table = ClayTable(shaped(height), "smooth", 12, strength=100)
    table.stroke((0, 0), (35, 0))
    assert not table.rise[:, :12].any()
    assert table.rise[0, 29] < -20
    assert np.float32(33.3) <= table.land.height.min() <= table.land.height.max() <= np.float32(311.7)


def test_flatten_levels_to_the_press_and_terrace_makes_treads():
    table = ClayTable(tool="flatten")
    level = table.land.height[30, 20]
    table.stroke((20.5, 30.5), (50, 30), seconds=3)
    assert table.land.height[28:32, 22:48] == pytest.approx(np.full((4, 26), level), abs=1)
    table = ClayTable(shaped(np.tile(np.arange(80) * 5.0, (60, 1))), "terrace")
    table.stroke((10, 30), (70, 30), seconds=5)
    steps = np.diff(table.land.height[30, 15:65])
    assert (np.abs(steps) < 0.1).mean() > 0.5
    assert steps.max() > 15


def test_a_ramp_joins_its_ends_evenly_wherever_the_pointer_went_between():
    table = ClayTable(tool="ramp", size=4)
    ends = table.land.height[30, [10, 70]]
    table.press(10.5, 30.5)
    table.glide((10.5, 30.5), (40, 5))
    table.glide((40, 5), (70.5, 30.5))
    table.release()
    assert table.land.height[30, 10:71] == pytest.approx(np.linspace(*ends, 61), abs=0.01)
    assert not table.changed[:26].any()


def test_erosion_cuts_gullies_into_a_smooth_cone():
    z, x = np.mgrid[:60, :80]
    reach = np.hypot(x - 40, z - 30)
    table = ClayTable(shaped(500 - reach * 15), "erode", 28)
    table.stroke((40, 30), seconds=1)
    around = table.rise[np.abs(reach - 12) < 0.5]
    assert around.mean() < -5
    assert around.std() > 3


def test_paint_leaves_heights_alone_and_raising_it_shows_at_once():
    table = ClayTable(make("blank"), "paint", 4)
    table.studio.choose_kind(GRASS)
    table.stroke((20, 15))
    shown = surface(table.land).bed[15, 20]
    assert not table.rise.any()
    assert shown > table.land.climate.sea_level > table.land.height[15, 20]
    table.choose("raise")
    table.stroke((20, 15), seconds=0.02)
    assert surface(table.land).bed[15, 20] > shown
    table.shift = True
    table.studio.choose_kind(FOREST)
    table.studio.resize(9)
    table.stroke((20, 15))
    assert not table.land.paint.any()


def test_painted_water_lies_where_it_is_and_a_raised_lake_runs_dry():
    land = hillside()
    land.paint[5, 5], land.water[25:35, 35:45] = WATER, 300
    assert surface(land).top[5, 5] == land.height[5, 5] > surface(land).bed[5, 5]
    table = ClayTable(land, size=4)
    table.stroke((40, 30), seconds=1)
    assert (land.water[30, 40], land.water[25, 35]) == (0, 300)


def test_a_height_that_rounds_to_zero_has_no_sign():
    table = ClayTable()
    table.studio.move_cursor(1, 0)
    table.land.height[:] = -0.01
    assert table.studio.readout().endswith(" · 0 m")


def test_the_keyboard_cursor_moves_one_point_and_stays_on_the_map():
    table = ClayTable()
    for _ in range(99):
        table.studio.move_cursor(1, 0)
    table.studio.lift_point(1)
    assert np.argwhere(table.changed).tolist() == [[30, 79]]
    assert table.studio.readout() == f"79, 30 · {table.land.height[30, 79]:.0f} m"
    table.studio.lift_point(-1)
    assert (table.rise[30, 79], table.steps) == (pytest.approx(0, abs=1e-4), 2)


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.name)
def test_a_whole_map_action_is_one_step_and_cancel_leaves_no_trace(action):
    table = ClayTable(make("island"))
    table.studio.reshape(action, 100)
    table.studio.jobs.advance(0)
    table.studio.jobs.cancel()
    assert (table.changed.any(), table.steps) == (False, 0)
    table.studio.reshape(action, 100)
    table.wait(0.5)
    assert (table.changed.any(), table.steps) == (True, 1)
    table.studio.undo()
    assert not table.changed.any()


def test_tiles_undoes_what_relief_did():
    table = ClayTable(make("blank"))
    tiles = TileEditor(table.document, table.studio.jobs, table.studio.effects)
    table.stroke((20, 15))
    assert tiles.land.kinds()[15, 20] != WATER
    tiles.undo()
    assert not table.changed.any()


def test_a_cut_stays_on_the_map_can_be_taken_by_an_end_and_edits_nothing():
    table = ClayTable(tool="cut")
    table.stroke((-20, 10), (60, 10))
    assert table.studio.cut == (pytest.approx((0.5, 10)), (60, 10))
    table.stroke((1, 11), (30, 40))
    assert table.studio.cut == ((30, 40), (60, 10))
    table.stroke((5, 50))
    assert (table.studio.cut, table.steps) == (None, 0)
