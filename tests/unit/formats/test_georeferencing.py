"""A grid opens with north up and true cells, whether its own tags or the files beside it place it."""

import math

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats import Source, zips
from earthworks.formats.elevation import FOOT, HeightGrid
from earthworks.formats.elevation.placement import Transform, placed
from earthworks.land.model import LARGEST
from tests.helpers.format_helpers import only_file, opened
from tests.unit.formats.test_dem import tiff
from tests.unit.formats.test_images import png_of

COLUMNS, ROWS = 40, 30
UTM = [1, 1, 1, 1, 3072, 0, 1, 32633]
IN_FEET = (
    'PROJCS["Plane",GEOGCS["NAD83",UNIT["Degree",0.01745]],PROJECTION["Lambert_Conformal_Conic"],'
    'PARAMETER["False_Easting",0.0],UNIT["Foot",0.3048]],VERTCS["NAVD88",UNIT["Foot",0.3048]]'
)
MERCATOR = 'PROJCS["WGS_1984_Web_Mercator",PROJECTION["Mercator_Auxiliary_Sphere"],UNIT["Meter",1.0]]'
UPRIGHT = 10.0, 0.0, 0.0, -20.0


def ground(east, north):
    """The metres of a slope, by the distance from the map's middle."""
    return 1000 + 0.3 * east + 0.1 * north


def samples(x_by_column, x_by_row, y_by_column, y_by_row, size=(COLUMNS, ROWS)):
    row, column = np.mgrid[: size[1], : size[0]] - (np.array(size[::-1])[:, None, None] - 1) / 2
    east, north = column * x_by_column + row * x_by_row, column * y_by_column + row * y_by_row
    return ground(east, north).astype(np.float32)


def rotated(degrees, across=10.0, down=10.0):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return across * cos, down * sin, across * sin, -down * cos


def geotiff(axes, height=None):
    matrix = [*axes[:2], 0, 500_000, *axes[2:], 0, 5_000_000, *[0] * 7, 1]
    return tiff(samples(*axes) if height is None else height, tags={34264: matrix, 34735: UTM})


def world_file(axes, x=500_000, y=5_000_000):
    return "\r\n".join(map(str, (axes[0], axes[2], axes[1], axes[3], x, y)))


def together(files):
    files = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return finish(formats.read_source(Source("all.zip", finish(zips.pack(files)))))


def assert_upright(land, axes):
    """Check every cell that the file covers, away from its rim, against the slope."""
    across, down = land.cell_size
    row, column = np.indices(land.height.shape) - (np.array(land.height.shape)[:, None, None] - 1) / 2
    east, north, area = column * across, -row * down, axes[0] * axes[3] - axes[1] * axes[2]
    inside = np.abs((east * axes[3] - north * axes[1]) / area) <= (COLUMNS - 1) / 2
    inside &= np.abs((north * axes[0] - east * axes[2]) / area) <= (ROWS - 1) / 2
    assert inside.sum() >= 0.85 * COLUMNS * ROWS
    assert np.abs(land.height - ground(east, north))[inside].max() < 0.01


SLANTS = [
    *(rotated(degrees) for degrees in (3, 37, 45, 120, 200, -70)),
    rotated(30, down=25.0),
    (10.0, 4.0, 0.0, -10.0),
    (8.0, -6.0, 6.0, 8.0),
]


@pytest.mark.parametrize("axes", SLANTS, ids=str)
def test_a_rotated_sheared_or_mirrored_grid_is_turned_upright(axes):
    assert_upright(opened("a.tif", geotiff(axes))[0], axes)
    assert_upright(together({"a.tfw": world_file(axes), "a.tif": tiff(samples(*axes))}), axes)


@pytest.mark.parametrize("degrees", [0, 0.1, 90, 180, 270])
def test_a_quarter_turn_or_a_negligible_one_keeps_every_sample(degrees):
    axes = rotated(degrees, down=20.0)
    land, notes = opened("a.tif", geotiff(axes))
    assert np.array_equal(land.height, np.rot90(samples(*axes), round(degrees / 90)))
    assert land.cell_size == pytest.approx((20, 10) if degrees in (90, 270) else (10, 20), rel=1e-4)
    assert not notes


def test_turning_blends_neither_a_void_nor_a_spike_into_the_ground():
    height = samples(*(axes := rotated(37)))
    height[10:13, 10:13], height[20, 20] = -9999, 4000
    assert opened("a.tif", geotiff(axes, height))[0].height.max() == 4000
    land, _ = opened("a.tif", geotiff(axes, height), **{"remove-spikes": "yes"})
    assert 900 < land.height.min() < land.height.max() < 1100


def test_a_grid_that_grows_past_the_limit_when_turned_gets_larger_cells():
    a, b, c, d = rotated(45)
    grid = placed(HeightGrid(np.broadcast_to(np.float32(0), (4000, 4000))), Transform(0, a, b, 0, c, d))
    assert grid.warp.size == (LARGEST, LARGEST)
    assert grid.cell[0] * LARGEST == pytest.approx(40_000 * math.sqrt(2))


@pytest.mark.parametrize(
    ("sidecars", "cell", "unit"),
    [
        ({"A.TFW": world_file(UPRIGHT)}, (10, 20), 1),
        ({"a.wld": world_file(UPRIGHT).replace(".", ",")}, (10, 20), 1),
        ({"a.tfw": world_file((1 / 3600, 0, 0, -1 / 3600), 10, 60)}, (15.47, 30.92), 1),
        ({"a.tfw": world_file(UPRIGHT), "a.prj": IN_FEET}, (3.048, 6.096), FOOT),
        (
            {"a.tfw": world_file(UPRIGHT), "a.prj": "Projection UTM\nZunits FEET\nUnits METERS\n"},
            (10, 20),
            FOOT,
        ),
        ({"a.tfw": world_file(UPRIGHT, y=8_400_000), "a.prj": MERCATOR}, (5, 10), 1),
        (
            {
                "a.tif.aux.xml": f"<PAMDataset><SRS>{IN_FEET}</SRS><GeoTransform>5e5, 10, 0, 5e6, 0, -20"
                "</GeoTransform><PAMRasterBand band='1'><Scale>2</Scale></PAMRasterBand></PAMDataset>"
            },
            (3.048, 6.096),
            2 * FOOT,
        ),
    ],
)
def test_sidecars_give_the_cells_and_the_units(sidecars, cell, unit):
    land = together({"a.tif": tiff(samples(*UPRIGHT)), **sidecars})
    assert land.cell_size == pytest.approx(cell, rel=0.005)
    assert land.height == pytest.approx(samples(*UPRIGHT) * unit, rel=1e-5)


def test_a_png_has_a_world_file_too():
    assert together({"a.png": png_of(samples(*UPRIGHT), 16), "a.pgw": world_file(UPRIGHT)}).cell_size == (
        10,
        20,
    )


def test_sidecars_mark_voids():
    height = samples(*UPRIGHT)
    height[5, 5], height[9, 9] = 7, 9
    metadata = "<PAMRasterBand><NoDataValue>7.0E+00</NoDataValue></PAMRasterBand>"
    mask = tiff((height != 9).astype(np.uint8))
    land = together({"a.tif": tiff(height), "a.tif.aux.xml": metadata, "a.tif.msk": mask})
    assert land.height == pytest.approx(samples(*UPRIGHT), abs=0.5)


def test_an_esri_grid_takes_its_prj_unless_we_wrote_it():
    ours = only_file(opened("a.tif", geotiff(rotated(0)))[0], "asc")
    assert together({"a.asc": ours, "a.prj": IN_FEET}).cell_size == (10, 10)
    rows = "\n".join(" ".join(map(str, row)) for row in samples(*UPRIGHT))
    theirs = f"ncols {COLUMNS}\nnrows {ROWS}\nxllcorner 500000\nyllcorner 70000\ncellsize 10\n{rows}"
    assert together({"a.asc": theirs, "a.prj": IN_FEET}).cell_size == pytest.approx((3.048, 3.048))


def test_a_files_own_tags_come_before_its_sidecars():
    land = together({"a.tif": geotiff(rotated(0)), "a.tfw": world_file(UPRIGHT), "a.prj": IN_FEET})
    assert land.cell_size == (10, 10)


@pytest.mark.parametrize("text", ["10 0 0 -10 5", "ten 0 0 -10 5 5", "0 0 0 0 5 5", "nan 0 0 -1 5 5"])
def test_a_damaged_world_file_is_named(text):
    with pytest.raises(UserError, match=r"a\.tfw does not hold the six numbers"):
        together({"a.tif": tiff(samples(*UPRIGHT)), "a.tfw": text})


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_an_arc_info_projection_is_read_with_any_line_ends(end):
    lines = end.join(["Projection STATEPLANE", "Zunits METERS", "Units FEET", "Parameters"])
    land = together({"a.tif": tiff(samples(*UPRIGHT)), "a.tfw": world_file(UPRIGHT), "a.prj": lines})
    assert land.cell_size == pytest.approx((10 * FOOT, 20 * FOOT), rel=1e-5)


@pytest.mark.parametrize(
    ("name", "metres"), [("US survey foot", 1200 / 3937), ("Feet", FOOT), ("cm", 0.01), ("cubit", None)]
)
def test_the_unit_in_gdals_metadata_is_applied_or_named_in_a_note(name, metres):
    metadata = f"<PAMDataset><PAMRasterBand><UnitType>{name}</UnitType></PAMRasterBand></PAMDataset>"
    files = {"a.tif": geotiff(UPRIGHT), "a.tif.aux.xml": metadata.encode()}
    land, notes = opened("a.zip", finish(zips.pack(files)))
    assert land.height == pytest.approx(samples(*UPRIGHT) * (metres or 1), rel=1e-6)
    assert [name in note.text for note in notes] == ([] if metres else [True])
