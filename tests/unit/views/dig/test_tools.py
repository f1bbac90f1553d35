"""What sets each tool apart."""

import numpy as np
import pytest

from earthworks.core.document import Document
from earthworks.core.edit import Edit
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import RIGHT
from earthworks.editor.jobs import Jobs
from earthworks.ground.edit.carving import melt
from earthworks.ground.materials import GEMS, ROCK, TURF
from earthworks.ground.model import skyline
from earthworks.views.dig.editor import DigEditor
from tests.helpers.dig_harness import SURFACE, TOOL, DigHarness, crags, dry, field, layers_of, make


def sounds(harness):
    return {name for name, _ in harness.editor.effects.sounds}


def test_a_tunnel_keeps_its_roof_and_its_back_wall():
    harness = DigHarness()
    harness.stroke((100, 240), (300, 240))
    assert not harness.ground.cells[222:258, 100:300].any()
    assert harness.ground.cells[SURFACE:219].all()
    assert harness.ground.wall[222:258, 100:300].all()
    assert len(harness.editor.effects.particles)
    assert "crunch" in sounds(harness)


def test_a_crater_shows_the_sky():
    harness = DigHarness()
    harness.stroke((200, SURFACE + 5))
    assert not harness.ground.wall[SURFACE : SURFACE + 22, 195:205].any()


def test_a_hill_that_is_dug_away_leaves_no_wall_standing():
    harness = DigHarness(radius=30)
    harness.press(-20, 150)
    for row in (150, 190, 230):
        harness.move(-20, row)
        harness.move(420, row)
    harness.release()
    assert not harness.ground.wall[:250].any()


def test_uncovering_a_gem_chimes():
    ground = field()
    ground.wall[235:245, 195:205] = GEMS[0]
    harness = DigHarness(ground)
    harness.stroke((100, 240), (120, 240))
    assert "chime" not in sounds(harness)
    harness.stroke((200, 240))
    assert "chime" in sounds(harness)


def test_building_in_a_tunnel_brings_its_strata_back():
    harness = DigHarness()
    harness.stroke((100, 240), (300, 240))
    harness.editor.set_radius(30)
    harness.stroke((100, 240), (300, 240), buttons=RIGHT)
    assert not harness.changed.any()


def test_build_adds_earth_in_the_air_and_its_right_button_digs():
    harness = DigHarness(tool="build")
    harness.stroke((200, 60))
    assert np.count_nonzero(harness.ground.cells[:SURFACE]) == pytest.approx(np.pi * 400, rel=0.02)
    harness.stroke((200, 60), buttons=RIGHT)
    assert not harness.ground.cells[:SURFACE].any()


def test_a_blast_shakes_and_scorches_only_the_ground_that_remains():
    harness = DigHarness(tool="blast", radius=40)
    harness.stroke((200, SURFACE))
    ground = harness.ground
    assert skyline(ground.cells)[200] == SURFACE + 40
    assert ground.scorch[SURFACE + 42, 200] == 3
    assert not ground.scorch[ground.cells == 0].any()
    assert harness.editor.effects.shake_offset != (0, 0)


def test_reduced_motion_has_no_shake():
    harness = DigHarness(tool="blast")
    harness.editor.effects.reduced_motion = True
    harness.stroke((200, SURFACE))
    assert harness.editor.effects.shake_offset == (0, 0)


@pytest.mark.parametrize(("buttons", "direction"), [(1, -1), (RIGHT, 1)])
def test_raising_and_lowering_keep_the_turf_on_top(buttons, direction):
    harness = DigHarness(tool="raise", radius=60)
    harness.stroke((200, SURFACE), buttons=buttons)
    tops = skyline(harness.ground.cells)
    assert (tops[200] - SURFACE) * direction > 30
    assert (tops[:140] == SURFACE).all()
    assert (harness.ground.cells[tops, np.arange(400)] == TURF).all()
    assert harness.ground.cells[tops.max() :].all()


def test_smoothing_rounds_crags_and_leaves_a_level_field_alone():
    def roughness(ground):
        return np.abs(np.diff(skyline(ground.cells)[120:280].astype(int))).sum()

    rough, level = DigHarness(crags(), "smooth", 90), DigHarness(field(), "smooth", 90)
    for harness in (rough, level):
        harness.stroke((100, 165), (300, 165), seconds=0.5)
    assert roughness(rough.ground) < roughness(crags()) / 3
    assert level.steps == 0


def test_smoothing_carries_the_turf_along():
    harness = DigHarness(make(seed=3, hills=8, height=40), "smooth", 70)
    turfed = harness.ground.cells[skyline(harness.ground.cells), np.arange(400)] == TURF
    harness.stroke((50, 150), (350, 150), seconds=0.5)
    assert harness.changed.any()
    assert (harness.ground.cells[skyline(harness.ground.cells), np.arange(400)] == TURF)[turfed].mean() > 0.9


def test_the_right_button_takes_rock_away_and_leaves_earth():
    harness = DigHarness(tool="build", entry="rock")
    harness.stroke((200, SURFACE))
    assert harness.ground.rock(harness.ground.cells).sum() > 1200
    harness.editor.set_radius(40)
    harness.stroke((200, SURFACE), buttons=RIGHT)
    assert not harness.ground.rock(harness.ground.cells).any()
    assert harness.ground.cells[SURFACE + 21 :].all()


def test_the_classic_bite():
    ground = make("flat", size=None)
    melt(Edit(ground), 100, 10)
    assert (skyline(ground.cells)[90:111] - 300).tolist() == [0] + [
        10 - i * i // 10 for i in range(-9, 10)
    ] + [0]


def test_melt_needs_no_button_bites_30_times_a_second_and_is_one_step_a_visit():
    harness = DigHarness(tool="melt", radius=10)
    harness.move(200, 290)
    harness.wait(0.2)
    assert skyline(harness.ground.cells)[200] == SURFACE + 60
    harness.wait(1)
    assert not harness.editor.tick(1 / 60), "with nothing under the pointer, no more frames are wanted"
    harness.glide((200, 290), (260, 290))
    harness.move(260, 20)
    assert harness.steps == 1


def test_melt_stops_at_rock():
    ground = field()
    ground.cells[160:170, 150:250] = ROCK
    harness = DigHarness(ground, "melt", 10)
    harness.move(200, 290)
    harness.wait(0.5)
    assert skyline(ground.cells)[200] == 160
    assert ground.cells[160:].all()


def test_undo_under_a_hovering_melt_sticks():
    harness = DigHarness(tool="melt")
    harness.move(200, 290)
    harness.wait(0.2)
    harness.editor.undo()
    harness.move(201, 290)
    harness.wait(0.2)
    assert not harness.changed.any()


@pytest.mark.parametrize("tool", ["melt", "raise"])
def test_rock_that_floats_far_above_does_not_stop_a_tool(tool):
    harness = DigHarness(tool="build", entry="rock")
    harness.stroke((60, 30), (340, 30))
    before = harness.ground.cells.copy()
    harness.editor.choose(TOOL[tool])
    harness.stroke((200, 200), seconds=0.5)
    assert ((harness.ground.cells != 0) != (before != 0))[100:].sum() > 200
    assert np.array_equal(harness.ground.cells[:52], before[:52])


def test_smoothing_a_thin_roof_away_leaves_the_wall_of_the_tunnel_under_it():
    harness = DigHarness(radius=30)
    harness.stroke((100, SURFACE + 35), (300, SURFACE + 35))
    harness.editor.choose(TOOL["smooth"])
    harness.editor.set_radius(20)
    harness.stroke((200, SURFACE))
    assert harness.ground.cells[SURFACE + 2, 200] == 0
    assert harness.ground.wall[SURFACE + 20 :, 200].all()


def test_choosing_the_same_generator_again_keeps_the_digging():
    harness = DigHarness()
    harness.stroke((200, 200))
    harness.editor.choose_generator(harness.editor.recipe.generator)
    harness.wait(0.1)
    assert harness.steps == 1


@pytest.mark.parametrize("radius", [10, 34])
def test_digging_earth_that_was_built_in_the_sky_leaves_no_wall(radius):
    harness = DigHarness(tool="build", radius=40)
    harness.stroke((60, 60), (340, 60))
    harness.choose("dig")
    harness.editor.set_radius(radius)
    harness.stroke((200, 60))
    assert not harness.ground.cells[60, 200]
    assert not (harness.ground.wall * (harness.ground.cells == 0)).any()


def test_a_tunnel_through_a_hill_that_was_built_on_the_ground_has_a_wall():
    harness = DigHarness(tool="build", radius=50)
    harness.stroke((60, 120), (340, 120))
    harness.choose("dig")
    harness.editor.set_radius(15)
    harness.stroke((150, 115), (250, 115))
    assert harness.ground.wall[105:125, 150:250].all()


@pytest.mark.parametrize("buttons", [1, RIGHT])
@pytest.mark.parametrize("pointer", [SURFACE - 30, SURFACE + 60])
def test_raising_and_lowering_leave_earth_that_floats_far_above(buttons, pointer):
    plain, harness = DigHarness(tool="raise", radius=100), DigHarness(tool="build", radius=20)
    harness.stroke((60, 30), (340, 30))
    floating = layers_of(harness.ground)[:, :60]
    harness.choose("raise")
    harness.editor.set_radius(100)
    for each in (plain, harness):
        each.stroke((200, pointer), buttons=buttons)
    assert np.array_equal(layers_of(harness.ground)[:, :60], floating)
    assert np.array_equal(layers_of(harness.ground)[:, 60:], layers_of(plain.ground)[:, 60:])
    assert plain.steps == 1


def test_raising_an_island_moves_the_island():
    harness = DigHarness(tool="build", radius=20)
    harness.stroke((60, 70), (340, 70))
    harness.choose("raise")
    harness.stroke((200, 55))
    assert skyline(harness.ground.cells)[200] < 25


def test_melt_starts_wide_and_slow_except_in_a_classic_world():
    modern, classic = (DigEditor(Document(ground), Jobs(), Effects()) for ground in (dry(), field()))
    for editor in (modern, classic):
        editor.choose(TOOL["melt"])
    assert classic.radius == 10
    before = skyline(modern.ground.cells)
    modern.move((200, before[200] + 55))
    for _ in range(60):
        modern.tick(1 / 60)
    sunk = skyline(modern.ground.cells) - before
    assert sunk[200] == 60
    assert np.abs(np.diff(sunk)).max() <= 2
    assert np.count_nonzero(sunk >= 30) > 2 * sunk[200]


def test_a_visit_of_melt_is_one_step_though_it_crosses_a_cave():
    ground = field()
    ground.cells[260:, 180:220] = 0
    harness = DigHarness(ground, "melt", 10)
    harness.glide((100, 290), (300, 290))
    harness.move(300, 20)
    assert harness.steps == 1
