"""The filling of hollows, catchments, and the masks of slope, flow, sediment and wetness."""

import numpy as np
import pytest

from earthworks.core.arrays import indices
from earthworks.core.rng import chance_at
from earthworks.core.work import finish
from earthworks.land.grids import strips
from earthworks.land.grids.filters import border, pad_edges, reduce_3x3
from earthworks.land.masks.catchment import catchment
from earthworks.land.masks.fields import MASKS, WHITE, MaskInput, compute_masks
from earthworks.land.masks.filling import fill_hollows

NO_SEA = -1e6


def noise(seed, shape):
    return chance_at(seed, indices(0, shape[0] * shape[1])).reshape(shape).astype(np.float32)


def masks_of(height, spacing=(10, 10), sea=NO_SEA):
    height = np.array(height, np.float32)
    masks = finish(compute_masks(MaskInput(height, spacing, sea, np.zeros_like(height)), list(MASKS)))
    return {name: mask / WHITE for name, mask in masks.items()}


def drained(height, spacing=(10, 10), sea=NO_SEA):
    height = np.array(height, np.float32)
    return finish(catchment(height, np.zeros_like(height), spacing, sea)).cells


@pytest.mark.parametrize("levels", [3, 12, 10_000])
@pytest.mark.parametrize("seed", range(4))
def test_hollows_fill_to_the_level_that_plain_flooding_finds(seed, levels):
    height = np.floor(noise(seed, (23, 31)) * levels) - levels // 2
    outlets = border(height.shape) | (noise(seed + 9, height.shape) < 0.003)
    level = np.where(outlets, height, np.float32(np.inf))
    for _ in range(150):
        level = np.maximum(height, reduce_3x3(pad_edges(level), np.minimum))
    assert np.array_equal(finish(fill_hollows(height, outlets)), level)


@pytest.mark.parametrize("levels", [1, 4, 1000])
def test_all_water_crosses_pits_and_flats_to_the_only_way_out(levels):
    height = 10 + np.floor(noise(1, (30, 40)) * levels)
    height[border(height.shape, 2)], height[border(height.shape)] = 5000, 6000
    height[::29, ::39], height[15, 20] = 7000, -5
    assert drained(height, sea=0)[15, 20] == pytest.approx(height.size, rel=1e-4)


@pytest.mark.parametrize("spacing", [(10, 10), (10, 14)])
def test_flow_down_a_cone_favours_no_direction(spacing):
    y, x = np.indices((101, 101)) - 50
    radius = np.hypot(x * spacing[0], y * spacing[1])
    ring = (radius > 300) & (radius < 450)
    flow = drained(-radius, spacing)[ring] / radius[ring]
    assert flow.std() < 0.15 * flow.mean()


def test_slope_is_the_true_angle_up_to_the_edge():
    y, x = np.indices((6, 9))
    slope = masks_of(6 * x + 16 * y, (10, 20))["slope"]
    assert slope == pytest.approx(np.full((6, 9), 0.5), abs=1e-4)


def test_wetness_is_the_index_of_a_plane():
    y, _ = np.indices((30, 121))
    assert masks_of(-2.0 * y)["wetness"][:, 60] * 10 == pytest.approx(np.log((y[:, 60] + 1) / 0.2), abs=0.01)


def valley():
    """A floor of 9 cells, between sides of 31° that rise to a plateau."""
    y, x = np.indices((60, 81))
    return 100 + (abs(x - 40) - 4).clip(0, 20) * 6 + abs(x - 40) * 0.05 - y * 0.2


def test_sediment_lies_on_a_valleys_floor_and_not_on_its_sides_or_the_plateau():
    sediment = masks_of(valley())["sediment"][10:]
    assert sediment[:, 38:43].min() > 0.7
    assert sediment[:, :32].max() < 0.1


def test_the_sea_is_wet_and_has_no_flow():
    masks, sea = masks_of(valley(), sea=95), valley() < 95
    assert (masks["wetness"][sea] == 1).all()
    assert not masks["flow"][sea].any()
    assert masks["flow"].max() > 0.9


def test_masks_have_no_seams_between_strips(monkeypatch):
    height = valley() + noise(3, (60, 81))
    whole = masks_of(height)
    monkeypatch.setattr(strips, "CELLS_AT_ONCE", 81 * 7)
    assert all(np.array_equal(mask, whole[name]) for name, mask in masks_of(height).items())


@pytest.mark.parametrize("sea", [NO_SEA, 10])
@pytest.mark.parametrize("shape", [(2, 2), (2, 9), (20, 20)])
def test_level_ground_has_no_slope_and_no_sediment(shape, sea):
    masks = masks_of(np.zeros(shape), sea=sea)
    assert not masks["slope"].any()
    assert not masks["sediment"].any()
