"""Regular grids that are saved as lists of points, and scattered points, which are no map."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.rng import chance_at
from earthworks.formats.source import AmbiguousFileError
from tests.helpers.format_helpers import mutated, opened, opens_or_is_refused
from tests.helpers.paths import MISREAD
from tests.unit.formats.test_dem import hills
from tests.unit.formats.test_tables import text_of
from tests.unit.land.test_map_code import seeded

HEIGHT = hills(9, 12, 200, 260) + np.float32(0.5)


def points(west=410_000, north=5_600_000, across=10, down=20):
    return [(west + x * across, north - y * down, float(z)) for (y, x), z in np.ndenumerate(HEIGHT)]


def chances(seed, count):
    return chance_at(seed, np.arange(count, dtype=np.intp)).astype(np.float64)


def numbered(rows, step=1):
    return [(1 + step * index, *row) for index, row in enumerate(rows)]


POINTS = points()
TURNED = [(y, x, z) for x, y, z in POINTS]
SAVED = {
    "plainly": text_of(POINTS, " "),
    "with commas": text_of(POINTS),
    "with padding and tabs": text_of([(f"  {x}\t{y:12}", z) for x, y, z in POINTS], " "),
    "with decimal commas": text_of([("X", "Y", "Z"), *POINTS], ";").replace(b".", b","),
    "by columns": text_of(sorted(POINTS)),
    "shuffled": text_of([POINTS[index] for index in chances(1, len(POINTS)).argsort()]),
    "with a row twice": text_of(POINTS + POINTS[:12]),
    "with ids": text_of(numbered(POINTS)),
    "with gaps in its ids": text_of(numbered(POINTS, 3)),
    "with names and codes": text_of([(f"P{index}", *row, "grass") for index, *row in numbered(POINTS)]),
    "with colours": text_of([(*row, 10, 200, 30) for row in POINTS], " "),
    "by pandas": text_of([("", "x", "y", "z"), *numbered(POINTS)]),
    "by pandas, unnamed": text_of([("", 0, 1, 2), *numbered(POINTS)]),
    "by numpy": text_of([("#", "y", "x", "z"), *TURNED], " "),
    "by ArcGIS": text_of(
        [("pointid", "grid_code", "POINT_X", "POINT_Y"), *numbered((z, x, y) for x, y, z in POINTS)]
    ),
    "northing first": text_of([("Survey 2024",), ("Northing (m)", "Easting (m)", "DTM"), *TURNED]),
    "with a line of units": text_of([("x", "y", "z"), ("m", "m", "[m]"), *POINTS]),
    "from 0": text_of(points(0, 160)),
    "with noise": text_of(
        [
            (round(x + e / 50, 3), round(y - e / 50, 3), z)
            for (x, y, z), e in zip(POINTS, chances(2, 108), strict=True)
        ]
    ),
}


@pytest.mark.parametrize("name", ["a.xyz", "a.csv", "a.txt"])
@pytest.mark.parametrize("how", SAVED)
def test_a_grid_of_points_opens_however_it_was_saved(how, name):
    land, notes = opened(name, SAVED[how])
    assert (land.height.tolist(), notes) == (HEIGHT.tolist(), [])
    assert land.cell_size == pytest.approx((10, 20), rel=0.001)


@pytest.mark.parametrize("name", ["points.xyz", "points.csv"])
def test_the_sample_is_8_by_6_cells_of_a_metre_with_its_south_row_first(name):
    data = (MISREAD / "points.xyz").read_bytes()
    land, _ = opened(name, data)
    assert (land.size, land.cell_size) == ((8, 6), (1, 1))
    assert np.array_equal(land.height[::-1].ravel(), np.array(data.split()[2::3], np.float32))


def test_missing_points_and_a_missing_column_are_voids():
    kept = [row for index, row in enumerate(POINTS) if index % 12 != 5 and index not in (0, 1, 50)]
    land, [note] = opened("a.csv", text_of(kept))
    assert note.text.startswith("12 voids")
    assert (land.cell_size, land.height[:, 6:].tolist()) == ((10, 20), HEIGHT[:, 6:].tolist())


@pytest.mark.parametrize("digits", [4, 6, 15])
@pytest.mark.parametrize("header", ["", "lon,lat,ele", "Latitude,Longitude,Elevation"])
def test_rounded_degrees_become_metres(header, digits):
    rows = [(round(x, digits), round(y, digits), z) for x, y, z in points(7, 60, 1 / 3600, 1 / 3600)]
    rows = [(y, x, z) for x, y, z in rows] if header.startswith("Lat") else rows
    land, _ = opened("a.csv", text_of([(header,), *rows]))
    assert np.array_equal(land.height, HEIGHT)
    assert land.cell_size == pytest.approx((15.4, 30.9), rel=0.02)


def test_a_second_column_past_90_is_the_longitude():
    land, [note] = opened("a.xyz", text_of([(y, x, z) for x, y, z in points(-112, 36, 0.001, 0.001)]))
    assert np.array_equal(land.height, HEIGHT)
    assert "latitude, longitude" in note.text


def test_an_unnamed_northing_before_an_easting_is_a_question():
    with pytest.raises(AmbiguousFileError, match="column-order=yx"):
        opened("a.xyz", text_of(TURNED))
    assert np.array_equal(opened("a.xyz", text_of(TURNED), **{"column-order": "yx"})[0].height, HEIGHT)


@pytest.mark.parametrize(("name", "factor"), [("Elevation (ft)", 0.3048), ("depth", -1)])
def test_the_header_may_name_feet_or_depths(name, factor):
    land, _ = opened("a.csv", text_of([("x", "y", name), *POINTS]))
    assert land.height == pytest.approx(HEIGHT * factor)


def strewn(west, south, span, digits, count=40):
    x, y, z = (chances(seed, count) for seed in (1, 2, 3))
    return np.c_[west + span * x, south + span * y, 20 + 60 * z].round(digits).tolist()


SCATTERED = {
    "the sample": (MISREAD / "points-survey.csv").read_bytes(),
    "with ids": text_of(numbered(strewn(410_000, 5_600_000, 900, 2))),
    "in whole metres": text_of(strewn(410_000, 5_600_000, 60, 0, 200)),
    "only three": text_of(strewn(410_000, 5_600_000, 900, 2, 3)),
    "in degrees": text_of(strewn(7, 46, 0.1, 5, 6)),
    "local, with a header": text_of([("x", "y", "z"), *strewn(0, 0, 100, 2)]),
    "very many": text_of(strewn(0, 0, 100, 3, 5000)),
}


@pytest.mark.parametrize("how", SCATTERED)
def test_scattered_points_are_refused_as_such(how):
    for name in ("a.csv", "a.xyz"):
        with pytest.raises(UserError, match="it is a list of scattered x, y, z points"):
            opened(name, SCATTERED[how])
    with pytest.raises(UserError, match="it is a list of x, y, z points"):
        opened("a.csv", SCATTERED[how], "height-csv")


def test_a_narrow_table_that_could_be_points_is_a_question():
    data = text_of(strewn(0, 0, 100, 2))
    with pytest.raises(AmbiguousFileError, match=r"--from xyz .* --from height-csv"):
        opened("a.csv", data)
    assert opened("a.csv", data, "height-csv")[0].size == (3, 40)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (POINTS[:12], "points that lie on one line"),
        ([*POINTS, (*POINTS[0][:2], 7)], "the place in row 1 has two heights"),
        ([*POINTS, ("", 5, 7)], "row 109, column 1 is empty, which is not a coordinate"),
        ([*POINTS, (410_000, 5_600_020, "2O0")], "row 109, column 3 is '2O0'"),
        ([*POINTS, (410_000, 56)], "it is cut off at row 109"),
        ([("id", "x", "y"), *numbered(row[:2] for row in POINTS)], "no column of heights"),
        ([("x", "y"), *(row[:2] for row in POINTS)], "no column of heights"),
        ([row[:2] for row in POINTS], "a point needs x, y and z"),
        ([(x, y, 5) for x in range(4098) for y in (0, 1)], "4098x2 cells"),
    ],
)
def test_a_bad_list_names_its_cause(rows, cause):
    with pytest.raises(UserError, match=cause):
        opened("a.xyz", text_of(rows))


@pytest.mark.parametrize("how", ["plainly", "by ArcGIS", "with decimal commas"])
@settings(seeded, max_examples=40)
@given(st.data())
def test_a_changed_list_gives_a_land_or_our_own_error(how, data):
    changed = data.draw(mutated(SAVED[how]))
    for name in ("a.xyz", "a.csv"):
        opens_or_is_refused(name, changed)
