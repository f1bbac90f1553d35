from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.colour import channels, lay_over
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, box
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import ROCK, band
from earthworks.ground.render import Picture
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.flow import LAYERS, FlowPainter
from earthworks.ground.render.flow_changes import FlowChanges
from earthworks.ground.squares import CODES
from earthworks.ground.themes import THEMES, GroundStyle
from tests.helpers.dig_harness import field
from tests.helpers.flow_scenes import solid

MOVING = [name for name, material in MATERIALS.items() if material.state != "solid"]
HEAVY = [name for name in MOVING if MATERIALS[name].state != "gas"]
UNLIT = [name for name in MOVING if not MATERIALS[name].glow]


def empty(width=320, height=240):
    layers = {name: np.zeros((height, width), np.uint8) for name in ("cells", "wall", "scorch", "flow")}
    return replace(field().resized((width, height)), **layers)


def filled(ground, shape, name):
    pour(Edit(ground), shape, MATERIALS[name])
    return ground


def bowl():
    ground = empty()
    ground.cells[42:] = band(0)
    carve(Edit(ground), Disc(161, 70, 131))
    return ground


def jumble(names, seed=1):
    """Lumps of earth and of these materials, in mid-fall."""
    ground, rng = empty(322, 241), Rng(seed)
    y, x = np.indices(ground.cells.shape)
    for _ in range(9):
        across, down, radius = rng.integer(0, 320), rng.integer(90, 240), rng.integer(3, 30)
        ground.cells[(x - across) ** 2 + (y - down) ** 2 < radius**2] = band(0)
    for name in names * (6 // len(names) + 1):
        filled(ground, Disc(rng.integer(0, 320), rng.integer(30, 200), rng.integer(12, 40)), name)
    flow = Flow(ground)
    flow.play(6)
    flow.take_report()
    return ground, flow


def alpha(ground, scale=1, rect=None):
    return channels(FlowPainter(ground).paint(rect or ground.bounds, scale))[..., 3].astype(np.int32)


@pytest.mark.parametrize("scale", [1 / 16, 1 / 4, 1 / 2, 1, 3])
@pytest.mark.parametrize("names", [*([name] for name in MOVING), MOVING], ids="+".join)
def test_any_part_painted_alone_equals_that_part_of_the_whole(names, scale):
    painter, world = FlowPainter(jumble(names)[0]), Rect(0, 0, 336, 256)
    whole = painter.paint(world, scale)
    assert whole.any()
    for part in world.chunks(80 if scale < 0.5 else 70):
        part &= world
        assert np.array_equal(painter.paint(part, scale), whole[part.scaled(scale).slices]), part


@pytest.mark.parametrize("scale", [1 / 2, 1, 2])
@pytest.mark.parametrize("name", MOVING)
def test_the_picture_changes_only_where_it_is_said_to_be_stale(name, scale):
    ground, rng = jumble([name])[0], Rng(2)
    painter, changes, world = FlowPainter(ground), FlowChanges(ground), Rect(0, 0, 320, 240)
    before, changed = painter.paint(world, scale), 0
    for turn in range(12):
        rows, columns = ground.mask(name).nonzero()
        index = rng.integer(0, len(rows) - 1)
        x, y = int(columns[index]) // 4 * 4, int(rows[index]) // 4 * 4
        square = Rect(x, y, x + 4, y + 4)
        ground.flow[square.slices] = 0
        ground.cells[square.slices] = ROCK * (turn % 2)
        stale = changes.update([], [square]) if turn % 2 else changes.update([square], [])
        after = painter.paint(world, scale)
        differs, before = before != after, after
        changed += differs.any()
        for _, rect in stale:
            differs[(rect & world).scaled(scale).slices] = False
        assert not differs.any()
    assert changed


def test_repainting_what_the_flow_reports_keeps_the_picture_whole():
    ground, flow = jumble(MOVING)
    painter, changes = FlowPainter(ground), FlowChanges(ground)
    layers = {code: painter.paint_material(code, ground.bounds) for code in LAYERS}
    for _ in range(8):
        flow.play(3)
        report = flow.take_report()
        for code, rect in changes.update(report.moved, report.reshaped):
            layers[code][(rect & ground.bounds).slices] = painter.paint_material(code, rect & ground.bounds)
        for code, pixels in layers.items():
            assert np.array_equal(pixels, painter.paint_material(code, ground.bounds))
            assert all(
                changes.may_show(code, part) for part in ground.bounds.chunks(40) if pixels[part.slices].any()
            )


def test_digging_far_from_any_material_leaves_nothing_to_repaint():
    ground = filled(bowl(), Disc(160, 60, 12), "water")
    assert FlowChanges(ground).update([], [Rect(10, 200, 50, 240)]) == []


def test_water_that_comes_to_a_dry_tunnel_is_painted_against_its_new_walls():
    ground, tunnel, pool = solid(320, 240), Rect(40, 101, 282, 163), Rect(120, 120, 200, 160)
    changes = FlowChanges(ground)
    ground.cells[tunnel.slices] = 0
    assert changes.update([], [tunnel]) == []
    filled(ground, box(*pool), "water")
    assert changes.update([], [pool])
    seen, fresh = (
        painter.paint_material(CODES["water"], ground.bounds)
        for painter in (changes.painter, FlowPainter(ground))
    )
    assert fresh.any()
    assert np.array_equal(seen, fresh)


@pytest.mark.parametrize("scale", [1, 4])
@pytest.mark.parametrize("name", HEAVY)
def test_it_meets_the_earth_with_no_gap(name, scale):
    ground = filled(bowl(), box(0, 100, 320, 240), name)
    deep = Rect(0, 106, 320, 240)
    earth = channels(Earth(ground).paint(deep, scale))[..., 3]
    assert (alpha(ground, scale, deep)[earth == 0] > 150).all()
    if not MATERIALS[name].glow:
        assert np.mean(alpha(ground, scale, deep)[earth == 255] > 0) < 0.01


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize("wall", ["upright", "level", "diagonal"])
@pytest.mark.parametrize("name", UNLIT)
def test_nothing_shows_beyond_a_wall_one_pixel_thick(name, wall, offset):
    ground = empty(160, 160)
    y, x = np.indices(ground.cells.shape)
    side = {"upright": x - 80, "level": y - 80, "diagonal": x + y - 160}[wall] - offset
    ground.cells[side == 0] = ROCK
    filled(ground, box(0, 0, 160, 160), name)
    ground.flow[side > 0] = ground.cells[side > 0] = 0
    seen = alpha(ground)
    assert not seen[side > 0].any()
    assert (seen[side == -1] > 40).all()


def test_a_lake_with_a_part_filled_top_row_is_level_from_shore_to_shore():
    ground = filled(bowl(), Disc(160, 100, 75), "water")
    assert Flow(ground).play(2000)
    top = ground.mask("water").any(axis=1).argmax()
    assert 0.1 < ground.mask("water")[top].sum() / ground.mask("water")[top + 4].sum() < 0.9
    open_water = ground.cells[top + 5] == 0
    surface = (alpha(ground, 4) > 100).argmax(axis=0)[open_water.repeat(4)] / 4
    assert np.ptp(surface) <= 3
    assert np.abs(np.diff(surface)).max() <= 0.25


@pytest.mark.parametrize("scale", [1 / 2, 1, 8])
@pytest.mark.parametrize("name", MOVING)
def test_a_single_square_can_be_seen_and_is_round(name, scale):
    ground = filled(empty(80, 80), box(40, 40, 44, 44), name)
    seen = alpha(ground, scale) > 70
    assert seen.sum() >= 12 * scale * scale
    if scale == 8:
        assert 0.6 < seen.sum() / Rect.of(seen).area < 0.88


@pytest.mark.parametrize("width", [4, 8, 12])
@pytest.mark.parametrize("name", HEAVY)
def test_a_thin_stream_is_unbroken(name, width):
    ground = filled(empty(), box(100, 20, 100 + width, 200), name)
    assert (alpha(ground)[22:198, 101 : 99 + width] > 150).all()


@pytest.mark.parametrize("theme", THEMES)
def test_water_is_blue_translucent_and_darker_with_depth(theme):
    ground = filled(empty(), box(0, 60, 320, 240), "water").recoloured(GroundStyle.of(theme))
    rows = np.median(channels(FlowPainter(ground).paint(ground.bounds)), axis=1)
    surface, shallow, middle, deep = (rows[row, :3].sum() for row in (61, 72, 120, 230))
    assert surface > shallow > middle > deep
    assert rows[120, 2] > rows[120, 0] + 80
    assert 150 < rows[120, 3] < 240


def test_lava_lights_the_air_above_it_less_and_less():
    light = alpha(filled(empty(), box(0, 180, 320, 240), "lava"))[:, 160]
    assert light[170] > light[140] > light[115] > light[60] == 0


def test_a_powder_is_air_to_the_earths_painter():
    ground = bowl()
    before = Earth(ground).paint(ground.bounds)
    assert np.array_equal(Earth(filled(ground, Disc(160, 170, 60), "sand")).paint(ground.bounds), before)


def test_the_fluids_laid_over_the_powders_give_the_whole():
    ground = jumble(MOVING)[0]
    stack = Picture(ground, sky=False, wall=True).paint(ground.bounds)
    lay_over(stack, FlowPainter(ground).paint_fluids(ground.bounds))
    whole = Picture(ground, sky=False, wall=True, fluids=True).paint(ground.bounds)
    assert np.abs(channels(stack).astype(np.int32) - channels(whole)).max() <= 6


@pytest.mark.parametrize("size", [(1, 1), (3, 9), (4, 4), (7, 5)])
def test_the_smallest_worlds_can_be_painted(size):
    ground = filled(empty(*size), box(0, 0, 9, 9), "water")
    assert FlowChanges(ground).update([ground.bounds], []) == []
    assert (alpha(ground) > 0).all() == (min(size) >= 4)


def test_the_painter_of_changes_shows_the_squares_as_they_were_last_seen():
    ground, flow = jumble(MOVING)
    changes, before = FlowChanges(ground), ground.copy()
    flow.play(3)
    report = flow.take_report()
    for shown in (before, ground):
        for code in LAYERS:
            expected = FlowPainter(shown).paint_material(code, ground.bounds, 0.25)
            painted = changes.painter.paint_material(code, ground.bounds, 0.25)
            same_earth = (before.cells == ground.cells)[::4, ::4]
            assert np.array_equal(painted[same_earth], expected[same_earth])
        changes.update(report.moved, report.reshaped)
