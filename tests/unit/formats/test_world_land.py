"""A Land in a world file."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.core.world import arrays, header, same
from earthworks.land import serialization
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.generators import GENERATORS
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.natural import GRASS, SNOW, WATER
from earthworks.land.render2d import Picture
from earthworks.land.styling import styled
from tests.helpers.format_helpers import read, write
from tests.helpers.paths import SAMPLES
from tests.unit.formats.test_world_ground import JSON, zipped
from tests.unit.land.test_map_code import scattered, seeded

HEADER = {"format": 1, "kind": "land"}
HEIGHT = np.array([[-30, 5, 80], [0, 410, 977.5]], np.float32)
GRID = [[1, 2, 3], [4, 5, 1], [3, 3, 2]]


def painted(kinds):
    return finish(land_from_kinds(np.array(kinds, np.uint8), "Mine"))


def island(size=(30, 20)):
    return finish(GENERATORS["island"].make(2, size=size))


def test_a_restyled_land_comes_back_the_same():
    land = styled(island(), {"sea": 33, "theme": "autumn", "snow-colour": "#123456", "shading": False})
    land = replace(
        finish(resample_land(land, (31, 17))),
        style=replace(land.style, corner=(-7, 12), density=3, seed=2**32 - 1),
    )
    land.paint[3, 4] = SNOW
    again = read(write(land))
    assert same(again, land)
    assert write(again) == write(land)


def test_a_land_of_format_1_keeps_opening():
    land = read((SAMPLES / "land-1.earthworks").read_bytes())
    assert np.array_equal(land.kinds(), np.loadtxt(SAMPLES / "kinds-1.csv", np.uint8, delimiter=","))
    assert (land.style.theme, land.style.corner, land.origin.generator) == ("autumn", (-3, 2), "island")


def test_another_program_needs_to_write_only_the_heights():
    land = read(zipped(HEADER, height=HEIGHT))
    assert np.array_equal(land.height, HEIGHT)
    assert land.kinds()[[0, 1, 1], [0, 1, 2]].tolist() == [WATER, GRASS, SNOW]


@seeded
@given(st.lists(st.floats(-9e7, 9e7), min_size=2, max_size=2).map(sorted))
def test_a_made_up_climate_holds_the_heights_with_the_sea_on_a_whole_percent(ends):
    climate = serialization.climate_for(*ends)
    assert climate.lowest <= ends[0] <= ends[1] <= climate.highest
    assert climate.level(climate.percent(0)) == climate.sea_level == 0
    land = serialization.restore({}, {"height": np.array([ends, ends], np.float32)})
    assert same(serialization.restore(header(land), arrays(land)), land)


BAD_WORLDS = {
    "no height": zipped(HEADER),
    "not all finite": zipped(HEADER, height=HEIGHT * np.float32("nan")),
    "heights run from": zipped(HEADER, height=HEIGHT * np.float32(1e30)),
    "not 3x1": zipped(HEADER, height=HEIGHT[:1]),
    "paint must be from 0 to 5, not 6": zipped(HEADER, height=HEIGHT, paint=np.full((2, 3), 6, np.uint8)),
    "moisture array": zipped(HEADER, height=HEIGHT, moisture=np.zeros((3, 2), np.uint8)),
    "cell_size must be from": zipped(HEADER | {"cell_size": [0, 1]}, height=HEIGHT),
    "sea_level must be": zipped(HEADER | {"climate": {"sea_level": float("nan")}}, height=HEIGHT),
    "above its lowest": zipped(HEADER | {"climate": {"lowest": 5, "highest": 5}}, height=HEIGHT),
    "sand-colour must be": zipped(HEADER | {"look": {"colours": {"sand": "tan"}}}, height=HEIGHT),
    "corner must be": zipped(HEADER | {"look": {"corner": [0, 1e12]}}, height=HEIGHT),
}


@pytest.mark.parametrize("cause", BAD_WORLDS)
def test_a_bad_land_gets_a_message_that_names_the_cause(cause):
    with pytest.raises(UserError, match=f"Cannot open mine.earthworks: .*{cause}"):
        read(BAD_WORLDS[cause])


def opens_or_is_refused(data, name):
    try:
        land = read(data, name)
    except UserError as error:
        return len(str(error).splitlines()) == 1
    return Picture(land).paint(land.bounds, 1).shape == land.height.shape


FACTS = painted(GRID).metadata
PLACES = [(key,) for key in FACTS] + [(key, inner) for key in ("climate", "look") for inner in FACTS[key]]


@seeded
@given(st.sampled_from(PLACES), JSON)
def test_any_value_in_the_header_gives_a_land_or_our_own_error(place, value):
    for key in reversed(place):
        value = {key: value}
    assert opens_or_is_refused(zipped(HEADER | value, height=HEIGHT), "mine.earthworks")


@pytest.mark.parametrize("block", [1, 3, 10])
def test_a_map_made_from_kinds_needs_no_paint(block):
    kinds = scattered(600 // block, 300 // block).repeat(block, 0).repeat(block, 1)
    land = painted(kinds)
    assert not land.paint.any()
    assert np.array_equal(land.natural_kinds(), kinds)
    assert land.climate.sea_level - land.height.min() < 0.05 * land.climate.span
    assert land.height[kinds == SNOW].min() > land.height[kinds != SNOW].max()
    assert np.array_equal(painted(kinds.T).height, land.height.T), "the strips show"
