import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.ground.edit.settling import PIXELS_A_STEP, Settling
from earthworks.ground.materials import ROCK
from earthworks.ground.model import skyline
from tests.helpers.dig_harness import SURFACE, DigHarness, make


def settled_by_hand(column):
    """Each stretch between rocks, with its air moved to the top."""
    stretches = bytes(column).split(bytes([ROCK]))
    return bytes([ROCK]).join(part.replace(b"\0", b"").rjust(len(part), b"\0") for part in stretches)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ticks", [0.3, 1, 50])
def test_earth_falls_in_order_onto_rock_or_the_floor_and_only_where_it_was_loosened(seed, ticks):
    ground = make("flat", size=(110, 60))
    ground.cells[:] = np.array([0, 0, 0, 0, 64, 65, 68, 4, 72, ROCK])[
        Rng(seed).array(6600, 0, 10).astype(int)
    ].reshape(60, 110)
    before = ground.cells.copy()
    settling = Settling(Edit(ground))
    settling.loosen(Rect(7, 0, 101, 1))
    while settling:
        settling.step(ticks)
    for x in range(110):
        assert bytes(ground.cells[:, x]) == (
            settled_by_hand(before[:, x]) if 7 <= x < 101 else bytes(before[:, x])
        )


def test_loose_earth_falls_over_time_and_loses_no_more_than_firm_earth():
    firm, loose = DigHarness(), DigHarness(loose=True)
    for harness in (firm, loose):
        harness.stroke((100, 240), (300, 240))
    assert skyline(loose.ground.cells)[295] < SURFACE + 20
    assert loose.steps == 0, "the stroke is not over while earth falls"
    loose.wait(1)
    assert (skyline(loose.ground.cells)[100:300] == SURFACE + 40).all()
    assert loose.steps == 1
    assert np.array_equal(*(np.bincount(harness.ground.cells.ravel()) for harness in (firm, loose)))


def test_the_next_action_first_brings_the_earth_down():
    harness = DigHarness(loose=True)
    harness.stroke((200, 240), seconds=0.02)
    harness.editor.restyle({"theme": "desert"})
    assert skyline(harness.ground.cells)[200] == SURFACE + 40
    assert harness.steps == 2


def test_scorch_falls_with_its_earth():
    harness = DigHarness(tool="blast", radius=30, loose=True)
    harness.stroke((200, 240))
    harness.wait(1)
    assert harness.ground.scorch.any()
    assert not harness.ground.scorch[harness.ground.cells == 0].any()


def test_a_step_moves_no_more_than_its_budget_and_one_strip():
    ground = make("flat", size=(1500, 600), top=10)
    ground.cells[500:550] = 0
    touched = []
    settling = Settling(Edit(ground, lambda rect, _: touched.append(rect.area)))
    settling.loosen(ground.bounds)
    while settling:
        touched.clear()
        settling.step()
        assert sum(touched) <= PIXELS_A_STEP + 48 * 600
    assert (skyline(ground.cells) == 110).all()
