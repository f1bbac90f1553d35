"""What the materials do to each other."""

import numpy as np
import pytest

from earthworks.core.shapes import Disc, box
from earthworks.ground.catalogue import AIR, MATERIALS, REACTIONS
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.squares import FLUID_BITS
from tests.helpers.flow_scenes import amount, at_rest, caves, empty, fingerprint, put, solid

POURED = [name for name, material in MATERIALS.items() if material.help and name != "spring"]


def test_released_reactions_and_gases_keep_the_places_that_seed_their_chances():
    assert [reaction[:2] for reaction in REACTIONS[29:31]] == [("mud", "earth")] * 2
    assert list(MATERIALS).index("smoke") == 8


def test_the_tables_are_sound():
    for fluid in (True, False):
        numbers = [n for material in MATERIALS.values() if material.fluid == fluid for n in material.numbers]
        assert len(set(numbers)) == len(numbers)
        assert max(numbers) <= (FLUID_BITS if fluid else 53)
    states = [material.state for material in MATERIALS.values()]
    assert states == sorted(states, key=lambda state: {"powder": 1, "solid": 2}.get(state, 0))
    for reaction in REACTIONS:
        named = {reaction.material, reaction.becomes, *reaction.touching, reaction.other_becomes or AIR}
        assert named <= {AIR, *MATERIALS}
        assert reaction.odds.bit_count() == 1


def test_water_turns_lava_to_stone_with_steam():
    ground = put(put(empty(), "lava", box(0, 200, 320, 240)), "water", box(0, 20, 320, 120))
    flow = Flow(ground)
    flow.advance(1)
    assert amount(ground, "steam")
    assert flow.advance(60)
    assert not amount(ground, "lava")
    assert amount(ground, "stone") == pytest.approx(320 * 40, rel=0.1)


def test_steam_drips_from_a_roof():
    ground = at_rest(put(put(solid(), "air", box(40, 40, 280, 200)), "steam", box(40, 60, 280, 120)))
    assert ground.mask("water")[196:200, 40:280].all()
    assert not amount(ground, "steam")


@pytest.mark.parametrize("heat", ["fire", "lava"])
@pytest.mark.parametrize("fuel", ["wood", "oil"])
def test_heat_burns_fuel_away_and_the_fire_dies(heat, fuel):
    ground = put(empty(), fuel, box(0, 200, 320, 240))
    at_rest(put(ground, heat, Disc(30, 195, 16)))
    assert amount(ground, fuel) < 320 * 40 * 0.05
    assert not amount(ground, "fire")


def test_wood_holds_water():
    ground = put(put(empty(), "wood", box(100, 100, 200, 160)), "air", box(110, 90, 190, 150))
    at_rest(put(ground, "water", box(112, 108, 188, 148)))
    assert ground.mask("water")[108:148, 112:188].all()


@pytest.mark.parametrize("frozen", ["snow", "ice", "snowcap"])
def test_heat_melts_what_is_frozen(frozen):
    ground = at_rest(put(put(empty(), frozen, box(0, 200, 320, 240)), "fire", box(100, 180, 220, 200)))
    assert amount(ground, frozen) < 320 * 40 - 400
    assert amount(ground, "water")


def test_acid_eats_earth_and_is_used_up_but_rock_holds_it():
    ground = put(put(solid(), "air", box(0, 0, 320, 100)), "rock", box(160, 0, 320, 240))
    put(ground, "air", box(200, 0, 280, 100))
    rock, earth = amount(ground, "rock"), amount(ground, "earth")
    at_rest(put(ground, "acid", box(40, 60, 120, 100), box(200, 60, 280, 100)))
    assert amount(ground, "rock") == rock
    assert amount(ground, "acid") == 80 * 40
    assert 80 * 40 <= earth - amount(ground, "earth") < 2 * 80 * 40


def test_gunpowder_explodes_in_a_chain_and_leaves_craters():
    ground = put(put(solid(640, 240), "air", box(20, 108, 620, 132)), "gunpowder", box(40, 108, 620, 132))
    flow = Flow(put(ground, "fire", box(20, 108, 44, 132)))
    assert flow.advance(60)
    assert len(flow.take_report().blasts) > 5
    assert amount(ground, "gunpowder") < 100
    assert not ground.cells[136, 60:600].any()
    assert ground.scorch.any()


def test_a_spring_fills_its_cave_and_a_drain_empties_it():
    ground = at_rest(put(put(solid(), "air", box(100, 100, 220, 200)), "spring", Disc(160, 96, 10)))
    assert ground.mask("water")[112:200, 100:220].all()
    at_rest(put(put(ground, "rock", Disc(160, 96, 12)), "drain", box(100, 198, 220, 210)))
    assert not amount(ground, "water")


def test_a_spring_over_a_drain_never_rests():
    assert not Flow(put(put(empty(), "spring", Disc(160, 40, 8)), "drain", box(0, 220, 320, 240))).advance(3)


@pytest.mark.parametrize("seed", range(6))
def test_any_mixture_without_a_spring_comes_to_rest(seed):
    ground = at_rest(caves(seed, POURED[seed % 2 :: 2] + POURED[:3]), 120)
    assert not (ground.flow[ground.cells != 0] & FLUID_BITS).any()


def test_an_inert_flow_never_changes_the_cells():
    ground = caves(1, POURED)
    cells, before = ground.cells.copy(), fingerprint(ground)
    assert Flow(ground, inert=True).advance(60)
    assert np.array_equal(ground.cells, cells)
    assert fingerprint(ground) != before


@pytest.mark.parametrize("shift", range(4))
@pytest.mark.parametrize(
    ("inside", "behind"), [("water", "drain"), ("acid", "earth"), ("lava", "wood"), ("oil", "spring")]
)
def test_nothing_acts_through_a_wall_of_one_pixel(inside, behind, shift):
    ground = put(empty(), behind, box(161 + shift, 0, 320, 240))
    put(put(ground, "rock", box(160 + shift, 0, 161 + shift, 240)), inside, box(0, 160, 160, 240))
    before = fingerprint(ground)
    assert fingerprint(at_rest(ground)) == before


@pytest.mark.parametrize("left", [8, 100, 212, 300])
@pytest.mark.parametrize(("fuel", "depth"), [("gunpowder", 4), ("gunpowder", 12), ("wood", 8), ("oil", 4)])
def test_fire_follows_a_thin_trail_of_fuel_to_its_ends(fuel, depth, left):
    ground = put(put(empty(), "rock", box(0, 200, 320, 240)), fuel, box(0, 200 - depth, 320, 200))
    at_rest(put(ground, "fire", Disc(left, 196 - depth, 12)))
    assert amount(ground, fuel) <= 32


def test_a_drain_takes_the_last_film_from_a_flat_floor():
    ground = put(put(empty(), "rock", box(0, 200, 320, 240)), "drain", box(152, 200, 168, 216))
    assert not amount(at_rest(put(ground, "water", box(0, 160, 320, 200)), 15), "water")


@pytest.mark.parametrize(("seed", "expected"), [(0, 2549470662), (1, 2001946421), (2, 2101190575)])
def test_the_flow_is_the_same_on_every_machine(seed, expected):
    # Written out, so that a new material changes no checksum.
    names = ["water", "oil", "lava", "acid", "fire", "steam", "sand", "snow", "gunpowder", "drain", "earth"]
    names += ["stone", "ice", "wood", "rock"]
    ground = caves(seed, [*names[seed::3], "water", "lava", "oil"])
    Flow(ground).advance(2)
    assert fingerprint(ground) == expected


def test_lava_melts_its_way_through_ice_without_a_crust():
    ground = at_rest(put(put(empty(), "ice", box(0, 140, 320, 200)), "lava", Disc(160, 100, 36)))
    assert not ground.mask("ice")[:, 150:170].any()
    assert not ground.mask("stone")[:200].any()
