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
    harness, chance = DigHarness(make(generator, seed)), random.Random(seed)
    editor = harness.editor

    def somewhere():
        return chance.uniform(-60, 460), chance.uniform(-60, 360)

    def move():
        harness.move(*somewhere())

    gestures = [
        *[move, harness.release, lambda: harness.wait(0.05)] * 4,
        *[lambda: harness.stroke(somewhere(), somewhere(), chance.choice([LEFT, RIGHT]), seconds=0.05)] * 3,
        lambda: harness.press(*somewhere(), chance.choice([LEFT, RIGHT, MIDDLE])),
        lambda: editor.choose(chance.choice(list(TOOL.values()))),
        lambda: editor.set_radius(chance.randint(1, 70)),
        lambda: setattr(editor, "loose_earth", not editor.loose_earth),
        harness.camera.fit,
        harness.gestures.cancel,
        harness.gestures.release_all,
        editor.undo,
        editor.redo,
    ]
    for _ in range(2000):
        chance.choice(gestures)()
    editor.finish()
    end, steps = harness.ground.copy(), harness.steps
    assert steps > 10
    assert same(finish(formats.read("it", finish(formats.write(end, formats.named("earthworks"))))), end)
    for _ in range(steps):
        editor.undo()
    assert not np.any(harness.changed)
    for _ in range(steps):
        editor.redo()
    assert same(harness.ground, end)
