"""Pieces that fall while Dig's tools are in use."""

import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, box
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import RIGHT
from earthworks.editor.landings import show_landing
from earthworks.ground.flow.pieces.marks import marked
from earthworks.ground.serialization import restore
from tests.helpers.dig_harness import DigHarness, field, layers_of
from tests.helpers.flow_scenes import amount, at_rest, put


def tower():
    """A block of stone on a pillar of earth."""
    return put(put(field(), "earth", box(150, 70, 250, 150)), "stone", box(150, 30, 250, 70))


def top_of(ground):
    return Rect.of(ground.mask("stone")).top


def felled(seconds, radius=20):
    dig = DigHarness(tower(), radius=radius)
    dig.stroke((120, 110), (280, 110))
    dig.wait(seconds)
    return dig


def test_undo_takes_back_the_fall_and_redo_goes_on_with_it():
    whole, dig = felled(2), felled(0.1)
    assert 30 < top_of(dig.ground) < top_of(whole.ground) == 70
    dig.editor.undo()
    dig.wait(1)
    assert not dig.changed.any()
    dig.editor.redo()
    assert marked(dig.ground.flow).any()
    dig.wait(2)
    assert (layers_of(dig.ground) == layers_of(whole.ground)).all()


def test_a_world_that_was_stored_in_mid_fall_falls_on():
    ground = felled(0.1).ground
    opened = restore(ground.metadata, {**ground.copy().layers, **ground.tables})
    assert top_of(at_rest(opened)) == 70


def test_undoing_a_pillar_under_an_island_drops_nothing():
    dig = DigHarness(put(field(), "stone", box(150, 30, 250, 70)), "build")
    dig.stroke((200, 70), (200, 160))
    dig.wait(0.2)
    dig.editor.undo()
    dig.wait(1)
    assert not dig.changed.any()


def test_a_slow_brush_gets_clear_of_the_piece_that_it_frees():
    dig = DigHarness(tower())
    stone = amount(dig.ground, "stone")
    dig.press(120, 95)
    dig.glide((120, 95), (280, 95), seconds=4)
    dig.wait(1)
    assert (top_of(dig.ground), amount(dig.ground, "stone")) == (70, stone)


def test_a_brush_that_stops_props_nothing_up():
    dig = DigHarness(tower())
    dig.press(120, 110)
    dig.glide((120, 110), (252, 110))
    dig.wait(1)
    assert top_of(dig.ground) > 60


def test_raising_the_ground_under_a_falling_piece_leaves_nothing_in_the_air():
    dig = felled(0.05)
    dig.choose("raise")
    dig.stroke((200, 150), buttons=RIGHT, seconds=0.1)
    dig.wait(2)
    assert top_of(dig.ground) > 66
    assert dig.editor.playback.flow.at_rest


@pytest.mark.parametrize("finished_at_once", [False, True])
def test_loose_earth_neither_loses_nor_doubles_water_or_sand(finished_at_once):
    ground = put(field(), "air", box(100, 240, 300, 280), Disc(150, 195, 16), Disc(250, 195, 16))
    put(put(ground, "water", box(100, 256, 300, 280), Disc(150, 195, 16)), "sand", Disc(250, 195, 16))
    dig = DigHarness(at_rest(put(ground, "sand", Disc(200, 120, 24))), radius=6, loose=True)
    amounts = [amount(ground, name) for name in ("water", "sand")]
    dig.stroke((110, 228), (290, 228))
    earth = np.count_nonzero(ground.cells) - amount(ground, "sand")
    if finished_at_once:
        dig.editor.finish()
    dig.wait(12)
    assert ground.cells[260:280, 120:230].all()
    assert [amount(ground, name) for name in ("water", "sand")] == amounts
    assert np.count_nonzero(ground.cells) - amount(ground, "sand") == earth


def test_a_landing_raises_dust_with_a_thud_and_a_shake():
    dig, effects = felled(2, radius=35), Effects()  # far enough to gather speed, whenever it sets out
    [landing] = dig.editor.playback.flow.take_report().landings
    show_landing(effects, dig.ground, landing)
    assert effects.particles.bounds.holds(200, 145)
    assert [name for name, _ in effects.sounds] == ["thud"]
    assert effects.shake_offset != (0, 0)


def test_loose_earth_falls_only_in_the_columns_that_were_dug():
    dig = DigHarness(put(field(), "air", box(20, 200, 100, 240), box(340, 200, 390, 240)), loose=True)
    dig.stroke((250, 220))
    dig.wait(2)
    columns = dig.changed.any(axis=0).nonzero()[0]
    assert 225 <= columns.min() < columns.max() <= 275
