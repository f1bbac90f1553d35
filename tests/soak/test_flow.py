"""Every material at once, in many random caves that are cut up as they flow."""

import pytest

from earthworks.core.edit import Edit
from earthworks.core.rng import Rng
from earthworks.core.shapes import Line
from earthworks.ground.edit.carving import carve
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.sea import with_sea
from earthworks.ground.squares import FLUID_BITS
from tests.helpers.flow_scenes import caves
from tests.unit.ground.flow.test_reactions import POURED


@pytest.mark.parametrize("seed", range(150))
def test_any_mixture_comes_to_rest_however_it_is_cut(seed):
    rng = Rng(seed, "mixture")
    names = [rng.pick(POURED) for _ in range(5)]
    ground = caves(seed, names, (rng.integer(200, 500), rng.integer(150, 400)))
    if seed % 4 == 0 and "drain" not in names:
        ground = with_sea(ground, 60)
    flow = Flow(ground)
    for _ in range(8):
        ends = [(rng.between(0, ground.size[0]), rng.between(0, ground.size[1])) for _ in range(2)]
        carve(Edit(ground, lambda rect, _: flow.disturb(rect)), Line(*ends, rng.between(2, 16)))
        flow.advance(rng.between(0, 0.5))
    assert flow.advance(120)
    assert not (ground.flow[ground.cells != 0] & FLUID_BITS).any()
