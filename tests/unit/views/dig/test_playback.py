"""The flow in the editor: its pace, its history and its effects."""

import numpy as np
import pytest

from earthworks.core.shapes import Disc, box
from earthworks.editor.effects import Effects
from earthworks.editor.flow_effects import FlowEffects
from earthworks.editor.sounds import SOUNDS
from earthworks.ground.catalogue import MATERIALS, REACTIONS
from earthworks.ground.flow.simulation import Flow
from tests.helpers.dig_harness import DigHarness, layers_of
from tests.helpers.flow_scenes import amount, empty, fingerprint, put, solid


def lake():
    """A lake above a cave, with 30 pixels of earth between them."""
    ground = put(solid(400, 300), "air", box(0, 0, 400, 40), box(80, 0, 320, 120), box(20, 150, 380, 280))
    return DigHarness(put(ground, "water", box(80, 44, 320, 120)), radius=10)


def pierce(dig, x=200):
    dig.stroke((x, 115), (x, 155), seconds=0.1)


def test_a_world_at_rest_asks_for_no_frames():
    dig = lake()
    assert not dig.editor.tick(1 / 60)
    pierce(dig)
    assert dig.editor.tick(1 / 60)
    dig.wait(20)
    assert not dig.editor.tick(1 / 60)
    assert dig.ground.mask("water")[270, 30]


def test_water_follows_a_brush_that_is_still_down_within_a_tenth_of_a_second():
    dig = lake()
    dig.press(30, 135)
    dig.glide((30, 135), (200, 135))
    assert not dig.editor.playback.flow.is_moving
    dig.move(200, 120)
    dig.wait(0.1)
    assert dig.ground.mask("water")[122:, :].any()


def test_undo_returns_to_the_moment_before_the_stroke_and_redo_to_the_moment_of_the_undo():
    dig = lake()
    start, water = layers_of(dig.ground), amount(dig.ground, "water")
    pierce(dig)
    dig.wait(0.3)
    before_second = layers_of(dig.ground)
    pierce(dig, 120)
    dig.wait(0.3)
    at_undo = layers_of(dig.ground)
    dig.editor.undo()
    assert np.array_equal(layers_of(dig.ground), before_second)
    dig.wait(0.5)
    assert not np.array_equal(layers_of(dig.ground), before_second), "the first hole goes on draining"
    dig.editor.redo()
    assert np.array_equal(layers_of(dig.ground), at_undo)
    dig.wait(0.5)
    assert amount(dig.ground, "water") == water
    for _ in range(2):
        dig.editor.undo()
    dig.wait(1)
    assert np.array_equal(layers_of(dig.ground), start)


def test_a_stroke_that_changes_nothing_is_no_step_though_water_runs():
    dig = lake()
    start = layers_of(dig.ground)
    pierce(dig)
    dig.stroke((30, 15), (50, 15))
    assert dig.steps == 1
    dig.editor.undo()
    assert np.array_equal(layers_of(dig.ground), start)


def test_a_new_colour_in_mid_flow_is_undone_with_the_flow_since():
    dig = lake()
    pierce(dig)
    before = layers_of(dig.ground)
    dig.editor.restyle({"theme": "night"})
    dig.wait(0.5)
    assert not np.array_equal(layers_of(dig.ground), before)
    dig.editor.undo()
    assert np.array_equal(layers_of(dig.ground), before)


def test_a_pause_holds_the_flow_and_a_step_moves_it_a_little():
    dig = lake()
    dig.editor.playback.toggle()
    pierce(dig)
    held = fingerprint(dig.ground)
    dig.wait(0.5)
    assert fingerprint(dig.ground) == held
    assert not dig.editor.tick(1 / 60)
    dig.editor.playback.step()
    dig.wait(0.5)
    assert 0 < np.count_nonzero(dig.ground.mask("water")[120:]) < 1000


@pytest.mark.parametrize(
    ("presses", "rate", "seconds"), [(0, 30, 1), (0, 144, 1), (1, 60, 1 / 3), (2, 60, 4)]
)
def test_the_flow_keeps_time_at_any_speed_and_frame_rate(presses, rate, seconds, monkeypatch):
    monkeypatch.setattr("time.perf_counter", lambda: 0)
    played, wanted = (put(empty(320, 900), "water", Disc(160, 50, 40)) for _ in range(2))
    Flow(wanted).advance(1)
    dig = DigHarness(played)
    for _ in range(presses):
        dig.editor.playback.next_speed()
    dig.wait(seconds, rate)
    assert fingerprint(played) == fingerprint(wanted)


def test_a_waterfall_sprays_and_sounds():
    effects, flow = Effects(), Flow(put(empty(), "water", Disc(160, 60, 50)))
    shown = FlowEffects(effects)
    for _ in range(30):
        flow.play(1)
        shown.show(flow, flow.take_report(), 1 / 60)
    assert len(effects.particles)
    assert {name for name, _ in effects.sounds} == {MATERIALS["water"].sound}


def test_every_material_and_reaction_names_a_real_sound():
    assert {row.sound for row in (*MATERIALS.values(), *REACTIONS)} <= {"", *SOUNDS}
