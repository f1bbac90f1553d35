"""A web map's elevation tile gives its right heights, or a question that has them among its answers."""

import numpy as np
import pytest

from earthworks.formats.source import AmbiguousFileError
from tests.helpers.format_helpers import opened
from tests.unit.formats.test_images import hills, png_of, tile, ways

SHAPE = hills(60, 50)


def gsi(heights):
    number = np.where(np.isnan(heights), 1 << 23, np.rint(heights * 100)).astype(np.int64) % (1 << 24)
    return png_of(np.stack([number >> 16, number >> 8 & 255, number & 255], axis=2))


def mapbox(heights):
    return png_of(tile(heights, "mapbox"))


def formats_of(data, name="6463.png"):
    return [guess.format for guess in ways(name, data)]


@pytest.mark.parametrize("low", [-4, 0, 300, 900, 960, 1000, 1400, 1700, 1890, 2500])
@pytest.mark.parametrize("relief", [30, 205, 900])
def test_a_gsi_tile_is_never_taken_for_another_at_any_height(low, relief):
    assert "gsi" in formats_of(gsi(low + SHAPE * relief))


@pytest.mark.parametrize("low", [-3000, -60, 0, 700, 4000])
@pytest.mark.parametrize("relief", [60, 1800, 4800])
def test_nor_is_a_mapbox_tile(low, relief):
    assert "mapbox" in formats_of(mapbox(low + SHAPE * relief))


def test_the_question_names_its_cause_and_both_options():
    data = gsi(1100 + SHAPE * 400)
    cause = r"two encodings.* 1,0\d\d to (5,000|4,9\d\d) m in Mapbox's.* 1,10\d to 1,(500|49\d) m in GSI's"
    with pytest.raises(AmbiguousFileError, match=rf"{cause}.*--from mapbox .*--from gsi "):
        opened("6463.png", data)
    assert opened("6463.png", data, "gsi")[0].height == pytest.approx(1100 + SHAPE * 400, abs=0.006)


def test_a_tile_of_gsis_own_size_and_depth_is_likelier_to_be_one():
    assert formats_of(gsi(1100 + hills(256, 256) * 300)) == ["gsi", "mapbox"]


@pytest.mark.parametrize(
    "heights",
    [1000.5 + hills(256, 256) * 8, np.maximum(950 + hills(256, 256) * 300, 1000)],
    ids=["plateau", "lake"],
)
def test_gsis_tile_is_asked_about_where_it_looks_like_mapboxs_lowland(heights):
    assert formats_of(gsi(heights)) == ["mapbox", "gsi"]


@pytest.mark.parametrize(
    ("data", "name", "expected"),
    [
        (gsi(np.where(SHAPE < 0.01, np.nan, 1100 + SHAPE * 400)), "void.png", "gsi"),
        (gsi(1500 + SHAPE * 405), "just-too-high.png", "gsi"),
        (gsi(SHAPE * 100 - 1), "below-the-sea.png", "gsi"),
        (gsi(1100 + SHAPE * 400), "dem5a_png-15-29011-12939.png", "gsi"),
        (mapbox(np.maximum(SHAPE * 2000 - 500, 0)), "coast.png", "mapbox"),
        (mapbox(5 + SHAPE * 80), "plain.png", "mapbox"),
        (mapbox(700 + SHAPE * 1800), "canyon_terrain-rgb.png", "mapbox"),
        (mapbox(700 + SHAPE * 1800), "803.pngraw", "mapbox"),
        (png_of(tile(np.zeros((9, 9)), "terrarium")), "sea.png", "terrarium"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_evidence_decides_without_a_question(data, name, expected):
    assert formats_of(data, name) == [expected]


def test_an_islet_in_gsis_voids_is_no_spike_in_terrariums_sea():
    assert formats_of(gsi(np.where(SHAPE < 0.96, np.nan, (SHAPE - 0.96) * 900))) == ["png", "gsi"]


def test_a_spike_is_no_evidence():
    heights = 700 + SHAPE * 1800
    heights[0, 0] = 9500
    assert formats_of(mapbox(heights)) == ["mapbox", "gsi"]
