"""What Build lays and pours, and what the picker takes."""

from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.shapes import Disc, box
from earthworks.editor.gestures import RIGHT
from earthworks.editor.sounds import SOUNDS
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import lay, strata
from earthworks.ground.materials import PICTURED, band
from earthworks.ground.model import skyline
from earthworks.ground.topsoil import turfed
from earthworks.views.dig.palette import PALETTE
from tests.helpers.dig_harness import ENTRY, SURFACE, DigHarness, field, layers_of
from tests.helpers.flow_scenes import amount, put

OFFERED = [name for name, material in MATERIALS.items() if material.help]


def building(entry, ground=None, radius=20):
    return DigHarness(ground, "build", radius, entry=entry)


def pond():
    return put(put(field(), "air", box(100, SURFACE, 300, 260)), "water", box(100, 180, 300, 260))


def test_the_palette_offers_each_material_that_has_help_once():
    assert sorted(entry.name for entry in PALETTE if entry.material) == sorted(OFFERED)


@pytest.mark.parametrize("name", OFFERED)
def test_a_click_gives_the_material_in_one_step_and_the_picker_finds_it_again(name):
    harness = building(name)
    harness.editor.playback.paused = True
    before = amount(harness.ground, name)
    harness.stroke((200, 60))
    assert amount(harness.ground, name) - before == pytest.approx(np.pi * 400, rel=0.05)
    assert harness.steps == 1
    assert all(sound in SOUNDS for sound, _ in harness.editor.effects.sounds)

    harness.editor.choose_entry(ENTRY["turf"])
    harness.choose("picker")
    harness.stroke((200, 60))
    assert (harness.editor.tool.name, harness.editor.entry) == ("build", ENTRY[name])
    harness.editor.undo()
    assert not harness.changed.any()


@pytest.mark.parametrize("name", ["water", "sand", "lava"])
def test_a_held_button_pours_the_same_at_any_frame_rate(name, monkeypatch):
    monkeypatch.setattr("earthworks.editor.ticks._SECONDS_A_FRAME", 60)
    results = []
    for rate in (30, 60, 144):
        harness = building(name)
        harness.press(200, 30)
        first = amount(harness.ground, name)
        harness.wait(0.5, rate)
        assert amount(harness.ground, name) > 3 * first > 0
        results.append(layers_of(harness.ground))
    assert np.array_equal(results[0], results[1])
    assert np.array_equal(results[1], results[2])


def test_a_stream_stops_with_the_button_and_undo_takes_it_all_back():
    harness = building("water")
    harness.stroke((100, 30), (300, 30))
    poured = amount(harness.ground, "water")
    harness.wait(1)
    assert amount(harness.ground, "water") == poured > 0
    harness.editor.undo()
    assert not harness.changed.any()


@pytest.mark.parametrize("name", ["water", "sand"])
def test_pouring_under_water_comes_out_at_the_surface(name):
    harness = building(name, pond())
    before = amount(harness.ground, name)
    harness.stroke((200, 245))
    assert amount(harness.ground, name) > before + 500


def test_pouring_into_solid_earth_adds_no_step_though_water_runs_elsewhere():
    harness = building("sand", put(field(), "water", Disc(50, 30, 25)))
    harness.stroke((300, 240))
    assert harness.steps == 0


def test_one_click_makes_a_spring_and_one_more_a_drain_that_empties_a_pond():
    spring, drain = building("spring", radius=36), building("drain", pond(), 36)
    spring.stroke((200, 60), seconds=1)
    assert amount(spring.ground, "water") > 3000
    drain.stroke((200, 275))
    drain.wait(8)
    assert amount(drain.ground, "water") < amount(pond(), "water") / 3


@pytest.mark.parametrize("name", ["earth", "wood", "rock", "stratum"])
def test_laying_a_solid_loses_no_sand_and_no_water(name):
    harness = building(
        name, put(put(field(), "air", box(100, SURFACE, 300, 260)), "sand", box(100, 240, 300, 260))
    )
    put(harness.ground, "water", box(100, 200, 300, 240))
    before = [amount(harness.ground, each) for each in ("sand", "water")]
    harness.stroke((150, 235), (250, 235))
    harness.wait(0.2)
    assert [amount(harness.ground, each) for each in ("sand", "water")] == before
    assert harness.ground.cells[220, 200]


def test_builds_right_button_removes_water_and_digs_own_buttons_do_not():
    build, dig = building("lava", pond()), DigHarness(pond())
    for harness, buttons in ((build, RIGHT), (dig, 1), (dig, RIGHT)):
        harness.stroke((200, 220), buttons=buttons)
    assert amount(build.ground, "water") < amount(pond(), "water") - 1000
    assert amount(dig.ground, "water") == amount(pond(), "water")
    assert dig.ground.mask("earth")[220, 200]


def test_the_eraser_removes_earth_rock_and_water():
    harness = building("eraser", put(pond(), "rock", Disc(100, 220, 8)))
    harness.editor.playback.paused = True
    harness.stroke((100, 220))
    assert not (harness.ground.cells | harness.ground.flow)[210:230, 88:112].any()


def test_the_picker_takes_a_stratum_which_build_then_lays_in_the_sky():
    harness = DigHarness(tool="picker")
    deep = harness.ground.cells[280, 50] & 0xFC
    harness.stroke((50, 280))
    harness.stroke((200, 60))
    assert harness.editor.entry is ENTRY["stratum"]
    assert (harness.ground.cells[50:70, 190:210] & 0xFC == deep).all()


def test_a_stratum_beyond_a_worlds_last_is_its_last():
    harness = building("stratum")
    harness.editor.tool_state.stratum = 40
    harness.stroke((200, 60))
    assert harness.ground.cells[60, 200] & 0xFC == band(len(harness.ground.curves) - 1)


@pytest.mark.parametrize("how", ["switch", "palette"])
def test_built_earth_can_have_turf_on_top(how):
    harness = building("earth", radius=30)
    harness.editor.tool_state.turf_on_top = how == "switch"
    harness.stroke((100, 70), (300, 70))
    if how == "palette":
        assert not turfed(harness.ground)[harness.ground.cells[:110]].any()
        harness.editor.choose_entry(ENTRY["turf"])
        harness.stroke((100, 40), (300, 40))
    cells, columns = harness.ground.cells, np.arange(110, 290)
    assert turfed(harness.ground)[cells[skyline(cells)[columns], columns]].all()
    assert not turfed(harness.ground)[cells[80:100, 110:290]].any()


def pictured(numbers):
    table = field().materials.copy()
    table[numbers, 3] = PICTURED
    return replace(field(), materials=table)


@pytest.mark.parametrize("tool", ["build", "line"])
@pytest.mark.parametrize("name", ["sand", "wood", "rock"])
def test_a_material_whose_number_a_picture_has_taken_is_refused(name, tool):
    harness = DigHarness(pictured([MATERIALS[name].numbers[-1]]), tool, entry=name)
    with pytest.raises(UserError, match=f"no room for {name}"):
        harness.press(200, 60)
    harness.release()
    assert not harness.changed.any()
    assert lay(Edit(harness.ground), Disc(200, 60, 10), MATERIALS["ice"])


def test_the_strata_of_a_picture_are_its_colours():
    harness = building("stratum", pictured([64, 65, 66, 67]))
    harness.editor.tool_state.stratum = 1
    harness.stroke((60, 60), (340, 60))
    assert strata(harness.ground) == [64, 65, 66, 67]
    assert set(harness.ground.cells[:100].tobytes()) == {0, 65}


def test_the_next_material_key_first_takes_up_the_choice_and_then_goes_round():
    editor = DigHarness().editor
    seen = []
    for _ in PALETTE:
        editor.next_entry()
        seen.append(editor.entry)
    assert seen[0] is ENTRY["earth"]
    assert set(seen) == set(PALETTE)
