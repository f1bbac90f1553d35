"""The tools among things that move while the button is down."""

import numpy as np
import pytest

from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Oval, box
from earthworks.editor.gestures import LEFT, RIGHT
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import skyline
from tests.helpers.dig_harness import SURFACE, DigHarness, dry, field
from tests.helpers.flow_scenes import amount, put

MOVING = ("water", "oil", "sand")


def amounts(ground, names=MOVING):
    return [amount(ground, name) for name in names]


def busy(seed):
    """Hills under falling water, oil and sand, with a sealed pocket that is full of water."""
    rng, ground = Rng(seed, "busy"), dry(seed=seed)
    pocket = Oval(rng.between(120, 280), 255, 50, 20)
    put(put(ground, "air", pocket), "water", pocket)
    for name in MOVING:
        put(ground, name, Disc(rng.between(100, 300), rng.between(30, 90), 26))
    return ground


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize(("tool", "buttons"), [("raise", LEFT), ("raise", RIGHT), ("smooth", LEFT)])
@pytest.mark.parametrize("seed", range(3))
def test_sculpting_makes_and_loses_nothing(seed, tool, buttons, paused):
    harness = DigHarness(busy(seed), tool, 90)
    before = amounts(harness.ground)
    harness.wait(0.1 * seed)
    harness.editor.playback.paused = paused
    harness.stroke((120, 200), (280, 200), buttons, seconds=0.6)
    harness.editor.playback.paused = False
    harness.wait(0.3)
    assert harness.steps == 1
    assert amounts(harness.ground) == before


@pytest.mark.parametrize("tool", ["dig", "melt", "blast"])
def test_carving_keeps_all_the_liquids(tool):
    harness = DigHarness(busy(1), tool, 40)
    before = amounts(harness.ground)
    harness.wait(0.3)
    water = amounts(harness.ground, ["water"])
    harness.stroke((120, 230), (280, 230), seconds=0.6)
    harness.wait(0.3)
    assert amount(harness.ground, "sand") <= before[2]
    assert amounts(harness.ground, ["water"]) == water


def test_a_heap_rides_up_on_a_hill():
    harness = DigHarness(put(field(), "sand", box(180, 132, 220, 148)), "raise", 110)
    harness.editor.playback.paused = True
    harness.stroke((200, SURFACE))
    rows, columns = harness.ground.mask("sand").nonzero()
    assert (len(rows), columns.min(), columns.max()) == (40 * 16, 180, 219)
    assert rows.max() < SURFACE - 30


@pytest.mark.parametrize("buttons", [LEFT, RIGHT])
def test_raising_does_not_bring_back_wood_that_burns_meanwhile(buttons):
    harness = DigHarness(put(field(), "wood", box(170, 138, 230, SURFACE)), "raise", 110)
    harness.press(200, SURFACE, buttons)
    harness.wait(0.1)
    wood = harness.ground.mask("wood")
    harness.document.follow_up(harness.ground.bounds, ["cells"])
    harness.ground.cells[wood & (np.arange(400) < 200)] = 0
    harness.wait(0.3)
    harness.release()
    assert not harness.ground.mask("wood")[:, :200].any()
    assert amount(harness.ground, "wood") == wood.sum() // 2


def test_a_piece_that_falls_while_the_ground_is_raised_is_neither_put_back_nor_doubled():
    ground = put(put(field(), "wood", box(170, 10, 230, 30)), "earth", box(0, 16, 170, 22))
    harness = DigHarness(ground, "rectangle")
    harness.stroke((0, 10), (170, 30))
    harness.wait(0.1)
    harness.choose("raise")
    harness.stroke((200, SURFACE), seconds=0.3)
    harness.wait(2)
    assert not ground.mask("wood")[:30].any()
    assert amount(ground, "wood") == 60 * 20


def test_raising_nothing_adds_no_step_though_water_runs():
    ground = put(put(field(), "air", box(0, 0, 200, 300)), "water", Disc(350, 30, 25))
    ground.wall[:, :200] = 0
    harness = DigHarness(ground, "raise", 30)
    harness.stroke((60, 100), seconds=0.1)
    assert harness.steps == 0


@pytest.mark.parametrize("name", ["gunpowder", "oil"])
@pytest.mark.parametrize("radius", [14, 70])
def test_a_blast_lights_what_burns(name, radius):
    pit = box(160, SURFACE, 240, 190)
    harness = DigHarness(put(put(field(), "air", pit), name, pit), "blast", radius)
    before = amount(harness.ground, name)
    harness.stroke((200, 172))
    assert amount(harness.ground, "fire")
    harness.wait(5)
    assert amount(harness.ground, name) < before / 2


def test_a_blast_throws_water_high_into_the_air_but_not_through_a_roof():
    pit = box(100, SURFACE + 10, 300, 260)
    for roofed in (False, True):
        ground = put(put(field(), "air", pit), "water", box(100, 172, 300, 260))
        put(ground, "rock" if roofed else "air", box(100, SURFACE - 4, 300, SURFACE + 10))
        harness, before = DigHarness(ground, "blast", 40), amount(ground, "water")
        harness.press(200, 190)
        assert (skyline(ground.mask("water")).min() < 100) != roofed
        assert amount(ground, "water") == before


def test_sand_on_a_hill_does_not_change_how_the_earth_under_it_rises():
    bare, sandy = DigHarness(dry(), "raise", 110), DigHarness(dry(), "raise", 110)
    put(sandy.ground, "sand", box(150, 60, 250, 200))
    for harness in (bare, sandy):
        harness.stroke((200, 200), seconds=0.4)
    assert np.array_equal(sandy.ground.cells * ~sandy.ground.mask("sand"), bare.ground.cells)


def with_full_cave(name):
    cave = box(120, 200, 280, 260)
    return put(put(field(), "air", cave), name, cave)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("name", ["water", "oil"])
def test_building_in_a_full_cave_squeezes_its_liquid_out_and_undo_puts_it_back(name, paused):
    harness = DigHarness(with_full_cave(name), "build", 20)
    before = harness.ground.mask(name)
    harness.editor.playback.paused = paused
    harness.stroke((150, 230), (250, 230), seconds=0.3)
    harness.editor.playback.paused = False
    harness.wait(0.5)
    after = harness.ground.mask(name)
    assert after.sum() == before.sum()
    assert after[:SURFACE].sum() > 100 * 20
    harness.editor.undo()
    harness.wait(0.2)
    assert np.array_equal(harness.ground.mask(name), before)


@pytest.mark.parametrize("squeezes", [False, True])
def test_only_a_flow_that_squeezes_lets_anything_through_a_wall(squeezes):
    ground = with_full_cave("water")
    flow = Flow(ground, squeezes=squeezes)
    flow.play(5)
    put(ground, "rock", box(160, 220, 200, 240))
    flow.disturb(ground.bounds)
    flow.play(5)
    assert ground.mask("water")[:SURFACE].sum() == 40 * 20 * squeezes
