"""Exports of heights: their samples, and each engine's grid and numbers."""

import re
from dataclasses import replace

import numpy as np
import png
import pytest

from earthworks.core.colour import channels
from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.format import PREVIEW_SIDE
from earthworks.formats.heightmaps.engines import ENGINES, format_number
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.kinds.natural import SAND
from earthworks.land.serialization import restore
from tests.helpers.format_helpers import only_file, opened, summary_of
from tests.unit.formats.test_images import assembled, hills, png_of

RAMP = np.arange(65536, dtype=np.uint16).reshape(256, 256)


def land_of(heights, cell_size=(50, 50)):
    return restore({"name": "Hills", "cell_size": cell_size}, {"height": heights.astype(np.float32)})


def samples_in(data):
    return np.array(list(png.Reader(bytes=data).read()[2]), np.uint16)


def numbers(text, start):
    """Those of the fields whose names begin so."""
    values = " ".join(re.findall(rf"^{start}.*\t(.*)", text, re.MULTILINE))
    return [float(number) for number in re.findall(r"-?[\d.]+", values)]


@pytest.mark.parametrize(
    "given", [{}, {"lowest": -412.3, "highest": 8848.86}, {"lowest": 2000, "highest": 2100}]
)
def test_a_ramp_of_every_value_survives_png_raw_and_a_world_file(given):
    land, _ = opened("ramp.r16", RAMP.astype("<u2").tobytes(), **given)
    land, _ = opened("ramp.earthworks", only_file(land, "earthworks"))
    picture = only_file(land, "png16")
    assert np.array_equal(samples_in(picture), RAMP)
    again, _ = opened("ramp.png", picture)
    assert np.array_equal(again.height, land.height)
    assert only_file(again, "r16") == RAMP.astype("<u2").tobytes()


def test_a_file_that_uses_little_of_its_range_keeps_its_samples_unless_it_is_stretched():
    samples = np.rint(2000 + 900 * hills(33, 33))
    land, _ = opened("hills.png", png_of(samples, 16))
    assert np.array_equal(samples_in(only_file(land, "png16")), samples)
    assert "stretching would make them 0.014 m" in summary_of(land, "png16")
    for options in {"stretch": "yes"}, {"engine": "unity"}:
        assert np.ptp(samples_in(only_file(land, "png16", **options))) == 65535
    assert "too tall for Unity" in summary_of(land, "r16", engine="unity")


def test_an_8_bit_picture_keeps_its_greys_in_16_bits():
    samples = np.rint(hills(20, 20) * 255)
    land, _ = opened("hills.png", png_of(samples), "png16")
    assert np.array_equal(samples_in(only_file(land, "png16")), samples * 257)


def test_an_edit_changes_only_its_own_samples_until_it_leaves_the_range():
    samples = np.rint(60000 * hills(33, 33))
    land, _ = opened("hills.png", png_of(samples, 16))
    land.height[5, 5] = samples[5, 5] = 123
    assert np.array_equal(samples_in(only_file(land, "png16")), samples)
    land.height[5, 5] = -3000
    assert "past its file's range, 0 to 65535 m" in summary_of(land, "png16")
    assert np.abs(opened("hills.png", only_file(land, "png16"))[0].height - land.height).max() < 0.5


def test_a_spike_that_flattens_the_range_is_told():
    land = land_of(100 * hills(60, 60))
    assert "spike" not in summary_of(land, "r16")
    land.height[7, 9] = 9000
    assert "A spike or a pit reaches 9000 m" in summary_of(land, "r16")


@pytest.mark.parametrize(
    "heights", [900 * hills(30, 20) - 300, np.full((2, 2), 7.0), 8000 + hills(9, 9) / 10]
)
def test_our_png_opens_again_with_its_heights_and_its_cell_size(heights):
    land = land_of(heights, (71.5, 93))
    again, notes = opened("hills.png", only_file(land, "png16"))
    assert np.abs(again.height - land.height).max() <= 0.007
    assert (again.cell_size, notes) == ((71.5, 93), [])
    assert only_file(again, "r16") == only_file(land, "r16")


def test_our_record_still_holds_after_an_editor_halves_the_size_and_the_depth():
    record = b'Earthworks\0{"scale": 0.01, "offset": 5, "cell_size": [3, 4], "size": [4, 4]}'
    land, _ = opened("hills.png", assembled(2, 2, b"\0\0\xff" * 2, 8, 0, (b"tEXt", record)))
    assert (land.cell_size, land.height[0].tolist()) == ((6, 8), pytest.approx([5, 660.35]))
    land, [note] = opened("hills.png", assembled(2, 2, b"\0\0\xff" * 2, 8, 0, (b"tEXt", record[:30])))
    assert "damaged" in note.text


def test_land_painted_in_the_sea_is_exported_above_it():
    land = land_of(np.full((9, 9), -50.0))
    land.paint[4, 4] = SAND
    assert opened("isle.png", only_file(land, "png16"))[0].height[4, 4] > 0


@pytest.mark.parametrize("format", ["png16", "asc"])
def test_a_chosen_size_keeps_the_lands_extent(format):
    land = land_of(500 * hills(40, 20), (30, 40))
    again, _ = opened(f"hills{FORMATS[format].extension}", only_file(land, format, points=100))
    assert (again.size, again.cell_size) == ((100, 50), (12, 16))
    assert "100 × 50 points, 12 m by 16 m apart" in summary_of(land, format, points=100)


def test_unitys_numbers_give_an_oblong_land_its_shape_and_its_heights():
    land = land_of(900 * hills(80, 42) - 300, (50, 70))
    text = summary_of(land, "r16", engine="unity")
    assert "Depth\tBit 16\nResolution\t129\nByte Order\tWindows\nFlip Vertically\tOn" in text
    (x, y, z), [base] = numbers(text, "Terrain Size"), numbers(text, "Position")
    assert x / z == pytest.approx(80 * 50 / (42 * 70))
    heights = base + y / 65535 * np.frombuffer(only_file(land, "r16", engine="unity"), "<u2").reshape(
        129, 129
    )
    assert np.abs(heights - finish(resample_land(land, (129, 129))).height).max() < 0.01


def test_a_land_too_large_for_unity_is_scaled_down_whole():
    text = summary_of(land_of(4000 * hills(33, 33), (5000, 5000)), "r16", engine="unity")
    assert numbers(text, "Terrain Size") == [16000, 400, 16000]
    assert "one unit is 10 m" in text


def test_unreal_gets_square_cells_in_whole_components_and_true_heights():
    land = land_of(900 * hills(80, 42) - 300, (50, 60))
    text = summary_of(land, "png16", engine="unreal", points=256)
    samples = samples_in(only_file(land, "png16", engine="unreal", points=256))
    assert samples.shape == (169, 253)
    assert numbers(text, "Number of Components") == [18, 12]
    assert "the last 10 rows repeat the south edge" in text
    assert (samples[159:] == samples[158]).all()
    (x, z), [base] = numbers(text, "Scale"), numbers(text, "Location")
    assert (253 * x, 159 * x) == pytest.approx((400_000, 252_000), rel=0.005)
    heights = (base + (samples[:159] - 32768.0) / 128 * z) / 100
    assert np.abs(heights - finish(resample_land(land, (253, 159))).height).max() < 0.01


@pytest.mark.parametrize(
    ("engine", "points", "side"),
    [
        ("unity", 2, 33),
        ("unity", 1024, 1025),
        ("unity", 4097, 4097),
        ("unreal", 1025, 1009),
        ("unreal", 4097, 4033),
    ],
)
def test_an_engine_gets_the_valid_size_that_loses_little_detail(engine, points, side):
    assert summary_of(land_of(hills(9, 9)), "r16", engine=engine, points=points).startswith(
        f"{side} × {side} "
    )


def test_godot_gets_square_cells_and_a_warning_about_png():
    land = land_of(100 * hills(40, 40), (30, 60))
    assert "Map Width\t20\nMap Depth\t40\nSpacing\t60\nHeight Min\t0\nHeight Max\t100" in summary_of(
        land, "r16", engine="godot"
    )
    assert "8 bits" in summary_of(land, "png16", engine="godot")
    assert "8 bits" not in summary_of(land, "r16", engine="godot")


def test_an_esri_grid_holds_metres_and_never_takes_a_height_for_a_void():
    heights = np.array([[1.5, -9999, 65535], [0, 0.25, 3]])
    assert only_file(land_of(heights), "asc").decode().splitlines() == [
        *("ncols 3", "nrows 2", "xllcorner 0", "yllcorner 0", "cellsize 50", "NODATA_value -999999999"),
        *("1.5 -9999 65535", "0 0.25 3"),
    ]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("size", [(2, 2), (900, 2), (80, 42)])
def test_the_preview_has_the_shape_of_the_file_and_shows_the_relief(engine, size):
    land = replace(land_of(100 * hills(*size)), cell_size=(10, 12))
    pixels = FORMATS["r16"].preview(land, FORMATS["r16"].settings(land, {"engine": engine}))
    width, height = map(int, re.findall(r"\d+", summary_of(land, "r16", engine=engine))[:2])
    zoom = min(1, PREVIEW_SIDE / max(width, height))
    assert pixels.shape == pytest.approx((height * zoom, width * zoom), abs=0.5)
    assert np.ptp(channels(pixels)[..., 0]) > 100


def test_numbers_are_shown_as_an_engine_takes_them():
    shown = [format_number(number) for number in (0, -0.0, 100, 1e8, 1 / 3, -1234.56789, 1e-5)]
    assert shown == ["0", "0", "100", "100000000", "0.3333333", "-1234.568", "0.00001"]
