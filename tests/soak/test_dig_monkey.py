"""Thousands of random gestures: history must lead back to the start, and the world must always reopen."""

import random

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.editor.gestures import LEFT, MIDDLE, RIGHT
from earthworks.ground.generators import GENERATORS
from tests.helpers.dig_harness import TOOL, DigHarness, make


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("generator", GENERATORS)
def test_random_gestures_can_all_be_undone_and_redone(generator, seed):
    desk, chance = DigHarness(make(generator, seed)), random.Random(seed)
    studio = desk.studio

    def somewhere():
        return chance.uniform(-60, 460), chance.uniform(-60, 360)

    def move():
        desk.move(*somewhere())

    gestures = [
        *[move, desk.release, lambda: desk.wait(0.05)] * 4,
        *[lambda: desk.stroke(somewhere(), somewhere(), chance.choice([LEFT, RIGHT]), seconds=0.05)] * 3,
        lambda: desk.press(*somewhere(), chance.choice([LEFT, RIGHT, MIDDLE])),
        lambda: studio.choose(chance.choice(list(TOOL.values()))),
        lambda: studio.resize(chance.randint(1, 70)),
        lambda: setattr(studio, "loose_earth", not studio.loose_earth),
        desk.camera.fit,
        desk.gestures.cancel,
        desk.gestures.release_all,
        studio.undo,
        studio.redo,
    ]
    for _ in range(2000):
        chance.choice(gestures)()
    studio.finish()
    end, steps = desk.ground.copy(), desk.steps
    assert steps > 10
    assert same(finish(formats.read("it", finish(formats.write(end, formats.named("earthworks"))))), end)
    for _ in range(steps):
        studio.undo()
    assert not np.any(desk.changed)
    for _ in range(steps):
        studio.redo()
    assert same(desk.ground, end)
