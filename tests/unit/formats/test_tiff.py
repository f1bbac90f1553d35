"""What a GeoTIFF states reaches its Land. tests/readers/test_geotiff.py has the files that GDAL makes."""

import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.formats.elevation import FOOT, SURVEY_FOOT
from earthworks.formats.source import AmbiguousFileError
from earthworks.formats.tiff import packbits
from tests.helpers.format_helpers import mutated, opened, opens_or_is_refused
from tests.helpers.paths import MISREAD
from tests.unit.formats.test_dem import SMALL, tiff
from tests.unit.land.test_map_code import seeded

UTM = {1024: 1, 3072: 32633}
NAVD88 = UTM | {4096: 5703}


def sample(name, **given):
    return opened(name, (MISREAD / name).read_bytes(), **given)


def ends(land):
    return float(land.height.min()), float(land.height.max())


def geotiff(keys, z=(0, 0, 0), items=(), revision=1, north=8_400_000, height=SMALL):
    """Cells of 100 units, by default at 60° north in Web Mercator. `z` is a scale and a tie's two heights."""
    directory, doubles, text = [1, 1, revision, len(keys)], [0.0], "|"
    for key, value in sorted(keys.items()):
        if isinstance(value, str):
            directory += [key, 34737, len(value) + 1, len(text)]
            text += f"{value}|"
        elif isinstance(value, float):
            directory += [key, 34736, 1, len(doubles)]
            doubles.append(value)
        else:
            directory += [key, 0, 1, value]
    metadata = "".join(
        f'<Item role="{role}" sample="0">{value}</Item>' for role, value in dict(items).items()
    )
    tags = {33550: [100.0, 100, z[0]], 33922: [0.0, 0, z[1], 500_000, north, z[2]], 34735: directory}
    return tiff(height, tags=tags | {34736: doubles, 34737: text, 42112: f"<GDALMetadata>{metadata}"})


@pytest.mark.parametrize(
    ("name", "heights", "cell", "voids"),
    [
        ("scale-vertical-crs.tif", (1000, 1170), 10, 0),
        ("feet-ngvd29.tif", (304.80, 356.62), 10, 0),
        ("feet-compound.tif", (333.3, 407.5), 0.6096, 0),
        ("mercator-esri.tif", (1000, 1170), 10, 0),
        ("degrees-label-metre-grid.tif", (1093.4, 1336.8), 10, 0),
        ("alpha-band.tif", (1093, 1336), 10, 36),
        ("mask-band.tif", (1093.4, 1336.8), 10, 36),
        ("packbits.tif", (1093, 1336), 10, 0),
    ],
)
def test_a_sample_gives_its_right_values(name, heights, cell, voids):
    land, notes = sample(name)
    assert ends(land) == pytest.approx(heights, abs=0.06)
    assert land.cell_size == pytest.approx((cell, cell), rel=0.001)
    assert any(note.text.startswith("36 voids") for note in notes) == bool(voids)


def test_cells_in_feet_with_no_unit_of_height_are_a_question():
    with pytest.raises(AmbiguousFileError, match="height-unit=us-feet") as asked:
        sample("feet-stateplane.tif")
    land, _ = sample("feet-stateplane.tif", **asked.value.guesses[0].settings)
    assert ends(land) == pytest.approx((333.3, 407.5), abs=0.06)
    assert land.cell_size == pytest.approx((0.9144, 0.9144), rel=0.001)


def test_a_collar_of_zeros_is_a_question():
    with pytest.raises(AmbiguousFileError, match="no-data=0") as asked:
        sample("zero-collar.tif")
    filled, kept = (sample("zero-collar.tif", **guess.settings)[0] for guess in asked.value.guesses)
    assert (ends(filled)[0], ends(kept)[0]) == pytest.approx((1093.4, 0), abs=0.06)


def test_a_plain_sixteen_bit_tiff_is_a_pictures_levels():
    assert "lowest" in sample("u16-plain.tif")[1][0].retry_option.settings
    assert ends(sample("u16-plain.tif", lowest=10, highest=600)[0]) == pytest.approx((10, 600))


@pytest.mark.parametrize("kind", [np.uint8, np.uint16])
def test_levels_are_the_same_in_grey_in_rgb_and_inverted(kind):
    levels, white = (SMALL // 5).astype(kind), np.iinfo(kind).max
    rgb = tiff(levels.repeat(3, axis=1), tags={256: [levels.shape[1]], 262: [2], 277: [3]})
    for data in (tiff(levels), rgb, tiff(~levels, tags={262: [0]})):
        land, _ = opened("a.tif", data, lowest=0, highest=100, **{"whole-range": "yes"})
        assert land.height == pytest.approx(levels / white * 100)


SCALINGS = {
    "metadata": (geotiff(UTM, items={"scale": 0.5, "offset": "7,5"}), 0.5, 7.5),
    "z": (geotiff(NAVD88, (0.5, 4, 7)), 0.5, 5),
    "z with a unit only": (geotiff(UTM | {4099: 9002}, (0.5, 0, 10)), FOOT / 2, 10 * FOOT),
    "z and metadata": (geotiff(NAVD88, (0.5, 0, 7), {"scale": 0.5, "offset": 7}), 0.5, 7),
    "metadata beside a z of 1": (geotiff(NAVD88, (1, 0, 0), {"scale": 0.5}), 0.5, 0),
    "z in version 1.0": (geotiff(NAVD88, (0.5, 4, 7), revision=0), 0.5, 5),
    "metadata in version 1.0": (geotiff(NAVD88, (100, 0, 0), {"scale": 0.5}, revision=0), 0.5, 0),
    "z with no vertical system": (geotiff(UTM, (100, 0, 7)), 1, 0),
    "z of 0": (geotiff(NAVD88, (0, 0, 7)), 1, 0),
    "compound code": (geotiff({1024: 1, 3072: 8716}), SURVEY_FOOT, 0),
    "depth": (geotiff(UTM | {4096: 6358}, (2, 0, 10)), -2 * SURVEY_FOOT, -10 * SURVEY_FOOT),
    "named depth": (geotiff(UTM | {4096: 32767, 4097: "Lake depth", 4099: 9014}), -1.8288, 0),
    "ESRI depth": (geotiff(UTM | {3073: 'VERTCS["a",PARAMETER["Direction",-1.0],UNIT["F",0.3]]'}), -0.3, 0),
    "feet by key": (geotiff(NAVD88 | {4099: 9003}), SURVEY_FOOT, 0),
    "feet by code": (geotiff(UTM | {4096: 6360, 4099: 9001}), SURVEY_FOOT, 0),
    **{
        name: (geotiff(UTM, items={"unittype": name}), metres, 0)
        for name, metres in {"Feet": FOOT, "Foot_US": SURVEY_FOOT, "centimeters": 0.01, "dm": 0.1}.items()
    },
}


@pytest.mark.parametrize("case", SCALINGS)
def test_heights_are_as_the_file_states(case):
    data, scale, offset = SCALINGS[case]
    assert opened("a.tif", data)[0].height == pytest.approx(SMALL * scale + offset)


@pytest.mark.parametrize(
    ("data", "text", "before", "after"),
    [
        (geotiff(NAVD88, (0.5, 0, 0), revision=0), "which were applied", 0.5, 1),
        (geotiff(UTM | {4096: 5715}), "depths", -1, 1),
        (geotiff(NAVD88 | {4099: 9002}), "more than one unit", FOOT, 1),
        (geotiff(UTM, items={"unittype": "cubits"}), "'cubits', which is not a known length", 1, 1),
    ],
    ids=["z", "depths", "two units", "unknown unit"],
)
def test_a_note_offers_the_other_reading(data, text, before, after):
    land, [note, *_] = opened("a.tif", data)
    assert text in note.text
    assert land.height == pytest.approx(SMALL * before)
    land, notes = opened("a.tif", data, **note.retry_option.settings)
    assert (land.height, notes) == (pytest.approx(SMALL * after), [])


def test_a_z_scale_that_equals_the_cell_size_is_a_question():
    data = geotiff(NAVD88, (100, 0, 0), revision=0)
    with pytest.raises(AmbiguousFileError, match=r"repeat the size of its cells.*force-z-scale=no"):
        opened("a.tif", data)
    for answer, scale in ("no", 1.0), ("yes", 100.0), (True, 100.0):
        assert opened("a.tif", data, **{"force-z-scale": answer})[0].height == pytest.approx(SMALL * scale)


ESRI_FEET = 'PROJCS["a",GEOGCS["b",UNIT["Degree",0.017]],PROJECTION["Albers"],UNIT["Foot",0.3048]]'


@pytest.mark.parametrize(
    ("keys", "metres"),
    [
        *(({3072: code}, 50) for code in (3857, 3785, 900913, 102100, 102113, 102100 % 65536)),
        ({3072: 32767, 1026: "WGS_1984_Web_Mercator_Auxiliary_Sphere"}, 50),
        ({3072: 32767, 3073: "Popular Visualisation CRS / Mercator"}, 50),
        ({3072: 32767, 3075: 7, 3076: 9001}, 50),
        ({3072: 32633, 1026: "Warped from Web Mercator"}, 100),
        ({3072: 32767, 3073: 'PROJECTION["Transverse_Mercator"]'}, 100),
        ({3072: 2263}, 100 * SURVEY_FOOT),
        ({3072: 2263, 3076: 9001}, 100),
        ({3072: 27291}, 91.44),
        ({3076: 9036}, 100_000),
        ({3076: 32767, 3077: 0.5}, 50),
        ({3073: "IMAGINE GeoTIFF Support\nUnits = feet\n"}, 100 * FOOT),
        ({1024: 32767, 2048: 4326, 3073: ESRI_FEET}, 100 * FOOT),
    ],
    ids=str,
)
def test_cells_are_as_the_file_states(keys, metres):
    land, _ = opened("a.tif", geotiff({1024: 1, 4096: 5703} | keys))
    assert land.cell_size == pytest.approx((metres, metres), rel=0.001)


def test_cells_in_arc_seconds_become_metres():
    land, _ = opened("a.tif", geotiff({1024: 2, 2054: 9104}, north=60 * 3600 + 400))
    assert land.cell_size == pytest.approx((1544, 3089), rel=0.001)


def test_packbits_gives_back_runs_and_literals_across_its_slices():
    packed = (b"\xfea" + b"\x02bcd" + b"\x80" + b"\x81e" + b"\x7f" + bytes(range(128))) * 300
    expected = (b"aaabcd" + b"e" * 128 + bytes(range(128))) * 300
    for cut_off, rest in {b"": b"", b"\xfe": b"", b"\x05xy": b"xy"}.items():
        assert b"".join(packbits.decode(memoryview(packed + cut_off))) == expected + rest


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (tiff(SMALL, 32773, pack=lambda _: b"\x80" * 999), "cut off or damaged at row 1"),
        (geotiff(NAVD88, (math.inf, 0, 0)), "a scale of inf"),
        ((MISREAD / "mask-band.tif").read_bytes()[:-9], "cut off"),
        (tiff(SMALL, tags={262: [2], 277: [3], 284: [2]}), "not listed"),
    ],
    ids=["packbits", "scale", "mask", "planes"],
)
def test_a_bad_tiff_names_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        opened("a.tif", data)


@pytest.mark.parametrize("path", sorted(MISREAD.glob("*.tif")), ids=lambda path: path.name)
@settings(seeded, max_examples=25)
@given(st.data())
def test_a_changed_sample_gives_a_land_or_our_own_error(path, data):
    opens_or_is_refused(path.name, data.draw(mutated(path.read_bytes())))


@pytest.mark.skipif(sys.platform == "emscripten", reason="It starts a process.")
def test_listing_the_formats_loads_nothing_from_the_tiff_archive():
    code = "import sys, earthworks.formats; sys.exit('earthworks.formats.tiff' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(("radius", "metres"), [(6_378_137.0, 1112), (3_396_190.0, 592), (1_737_400.0, 303)])
def test_a_degree_is_as_long_as_on_the_files_own_planet(radius, metres):
    tags = {33550: [0.01, 0.01, 0], 33922: [0.0, 0, 0, 10, 1, 0], 34736: [radius, 0.0]}
    land, _ = opened(
        "a.tif", tiff(SMALL, tags=tags | {34735: [1, 1, 1, 2, 1024, 0, 1, 2, 2057, 34736, 1, 0]})
    )
    assert land.cell_size == pytest.approx((metres, metres), rel=0.003)
