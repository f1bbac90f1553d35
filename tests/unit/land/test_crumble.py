from functools import cache

import numpy as np
import pytest

from earthworks.core.arrays import floats
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.work import finish
from earthworks.land.erosion import thermal
from earthworks.land.grids.filters import blur


def crumbled(height, strength=50, cell=(10, 10)):
    return finish(thermal.crumble(height, cell, strength))


@cache
def hills(side):
    x = floats(0, side) * (9 / side)
    return fractal_noise_2d(1, x, x[:, None], 4) * 300


@cache
def crumbled_hills(side):
    return crumbled(hills(side), 80)


def distances(columns, rows):
    return np.hypot(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)[:, None])


def mesa(columns, rows, sheerness=14):
    return (50 + 400 * ((0.5 - distances(columns, rows)) * sheerness).clip(0, 1)).astype(np.float32)


def slopes(height):
    """As complex numbers, whose angle is the slope's direction."""
    down, across = np.gradient(height.astype(np.float64))
    return across + 1j * down


@pytest.mark.parametrize("side", [120, 300])
def test_it_leaves_no_facets(side):
    """Where the rock itself slides, a quarter of the map ends at one slope, and up to a third is planar."""
    height = crumbled_hills(side)
    slope = np.abs(slopes(height))
    counts, _ = np.histogram(slope, np.geomspace(slope.mean() / 3, slope.mean() * 4, 40))
    assert counts.max() < 0.1 * slope.size
    planar = np.abs(height - blur(height)) < 0.01 * slope
    assert planar[slope > slope.mean()].mean() < 0.1


@pytest.mark.parametrize("side", [120, 300])
@pytest.mark.parametrize("symmetry", [4, 8])
def test_slopes_favour_neither_the_axes_nor_the_diagonals(side, symmetry):
    """Facets give about 0.045 for a symmetry of 8, and sliding along the axes alone 0.03 for one of 4."""

    def bias(height):
        slope = slopes(height)
        return (np.abs(slope) * np.exp(1j * symmetry * np.angle(slope))).sum() / np.abs(slope).sum()

    assert abs(bias(crumbled_hills(side)) - bias(hills(side))) < 0.018


@pytest.mark.parametrize("side", [120, 300])
def test_the_volume_the_summits_and_the_large_shapes_are_kept(side):
    before, after = hills(side), crumbled_hills(side)
    change, relief = after - before, np.ptp(before)
    assert abs(change.sum(dtype=np.float64)) < 1e-4 * np.abs(change).sum(dtype=np.float64)
    assert np.abs(change).mean() > 0.004 * relief
    assert np.abs(blur(change, 40)).max() < 0.08 * relief
    assert before.max() - 0.03 * relief < after.max() <= before.max()


@pytest.mark.parametrize(("size", "cell"), [((60, 60), (10, 10)), ((240, 240), (3, 3)), ((300, 100), (2, 6))])
@pytest.mark.parametrize("sheerness", [14, 1000])
def test_scree_lies_all_round_a_cliff_with_no_ditch(size, cell, sheerness):
    before, away = mesa(*size, sheerness), distances(*size)
    rise = crumbled(before, 70, cell) - before
    assert rise[away > 0.5].min() > -4
    assert not rise[(away < 0.15) | (away > 1.1)].any()
    direction = np.arctan2(np.linspace(-1, 1, size[1])[:, None], np.linspace(-1, 1, size[0]))
    heaped, _ = np.histogram(direction[away > 0.5], 4, weights=rise[away > 0.5])
    assert heaped.min() > 0.3 * heaped.mean() > 0


def test_scree_rests_near_its_angle_and_is_gentler_at_the_foot(monkeypatch):
    monkeypatch.setattr(thermal, "_choose_repose", lambda *_: 0.65)
    before = mesa(240, 240)
    after = crumbled(before, 100)
    outside, slope = distances(240, 240) > 0.52, np.abs(slopes(after)) / 10
    head, foot = (np.median(slope[outside & (after > low) & (after < low + 10)]) for low in (85, 53))
    assert 0.5 < head < 0.85
    assert foot < 0.85 * head


def test_gentle_hills_crumble_too():
    gentle = hills(120) / 100
    assert np.abs(crumbled(gentle) - gentle).max() > 0.02 * np.ptp(gentle)


def test_the_chunks_leave_no_seams(monkeypatch):
    expected = crumbled_hills(300)
    monkeypatch.setattr(thermal, "_CHUNK", 100)
    assert np.array_equal(crumbled(hills(300), 80), expected)
