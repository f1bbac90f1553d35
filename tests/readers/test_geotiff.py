"""We find in a GeoTIFF what GDAL reports, and our table of EPSG codes agrees with pyproj."""

import json
import subprocess

import numpy as np
import pyproj
import pytest
import tifffile
from PIL import Image

import earthworks
from earthworks.formats.tiff import epsg, epsg_table
from scripts.make_epsg_table import TABLE, table_source
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import opened
from tests.readers.test_surveys import creation
from tests.unit.formats.test_dem import hills

HEIGHT = hills(45, 53).astype(np.uint16)
VOIDS = np.add(*np.indices(HEIGHT.shape)) < 9
ESRI = "-co GEOTIFF_KEYS_FLAVOR=ESRI_PE"


def gdal(name, *arguments):
    return subprocess.check_output(
        [program(name), "--config", "GDAL_PAM_ENABLED", "NO", *map(str, arguments)]
    )


def test_the_table_is_what_the_script_writes():
    assert TABLE.read_text(encoding="utf-8") == table_source(), "Run python scripts/make_epsg_table.py"


def test_looking_up_a_code_gives_pyprojs_unit_and_direction():
    codes = {int(code) for code in pyproj.get_codes("EPSG", "CRS")}
    for code in sorted(codes)[::11]:
        crs = pyproj.CRS.from_epsg(code)
        if crs.is_projected:
            unit = epsg_table.METRES[epsg.look_up(code, epsg_table.HORIZONTAL)]
            assert unit == pytest.approx(crs.axis_info[0].unit_conversion_factor)
        if crs.is_vertical:
            (unit, direction), axis = epsg.look_up(code, epsg_table.VERTICAL), crs.axis_info[-1]
            assert epsg_table.METRES[unit] == pytest.approx(axis.unit_conversion_factor)
            assert direction == axis.direction


@pytest.mark.parametrize(
    ("crs", "place", "cell", "options"),
    [
        *(
            (crs, (10, 60), 40, "")
            for crs in (
                *("EPSG:3857", "EPSG:3785", "EPSG:900913", "ESRI:102100", "ESRI:102113", "EPSG:3395"),
                *("ESRI:54004", "+proj=webmerc +datum=WGS84", "+proj=merc +R=6378137"),
                "+proj=merc +datum=WGS84 +lat_ts=40 +y_0=900000",
                "+proj=utm +zone=32 +datum=WGS84 +to_meter=0.5",
                *("EPSG:3857+5703", "EPSG:32632+5715", "EPSG:32632+5754"),
            )
        ),
        ("EPSG:3857", (10, -50), 40, ESRI),
        ("EPSG:3994", (170, -55), 40, ""),
        ("EPSG:3994", (170, -55), 40, ESRI),
        ("EPSG:5641", (-43, -30), 40, ""),
        ("EPSG:2263+6360", (-73, 41), 90, ""),
        ("EPSG:2263+6360", (-73, 41), 90, ESRI),
        ("EPSG:2263+6360", (-73, 41), 90, "-co GEOTIFF_VERSION=1.0"),
        ("EPSG:2222+8228", (-110, 33), 90, "-mo AREA_OR_POINT=Point"),
        ("EPSG:8716", (-121, 38), 90, ""),
        ("EPSG:7415", (5, 52), 30, "-b 1 -b 1"),
        ("EPSG:27291+5759", (175, -39), 30, ""),
        ("EPSG:29871+5703", (115, 4), 2, ""),
        ("EPSG:4326+6358", (-90, 28), 0.001, ""),
        ("EPSG:4326", (7, 46), 0.001, ESRI),
        ("EPSG:4979", (7, 46), 0.001, ""),
        ("EPSG:4807", (3, 48), 0.001, ""),
        ("EPSG:7400", (3, 48), 0.001, ""),
    ],
)
def test_heights_and_cells_are_those_that_gdal_reports(tmp_path, crs, place, cell, options):
    source, target, system = tmp_path / "in.tif", tmp_path / "a.tif", pyproj.CRS(crs)
    tifffile.imwrite(source, HEIGHT)
    to_map = pyproj.Transformer.from_crs(4326, system.to_2d(), always_xy=True)
    (x, y), (rows, columns) = to_map.transform(*place), HEIGHT.shape
    corners = x - cell * columns / 2, y + cell * rows / 2, x + cell * columns / 2, y - cell * rows / 2
    stated = "-a_srs", crs, "-a_ullr", *corners, "-a_scale", 0.25, "-a_offset", 30
    gdal("gdal_translate", *stated, *options.split(), source, target)
    # Without this, GDAL does not read back the Z scale that it wrote in a GeoTIFF 1.0.
    vertical = "--config", "GTIFF_REPORT_COMPD_CS", "YES"
    band = json.loads(gdal("gdalinfo", *vertical, "-json", target))["bands"][0]
    land, _ = opened("a.tif", target.read_bytes())

    unit = pyproj.database.get_units_map()[band.get("unit", "metre")].conv_factor
    sign = -1 if system.axis_info[-1].direction == "down" else 1
    assert land.height == pytest.approx((HEIGHT * band["scale"] + band["offset"]) * unit * sign)
    here, *neighbours = (
        to_map.transform(*at, direction="INVERSE") for at in ((x, y), (x + cell, y), (x, y + cell))
    )
    on_the_ground = [pyproj.Geod(ellps="WGS84").inv(*here, *there)[2] for there in neighbours]
    assert land.cell_size == pytest.approx(on_the_ground, rel=0.007)  # the Earth is taken as a sphere


@pytest.mark.parametrize(
    "options",
    [
        *(f"-b 1 -mask 2 {creation(each)}" for each in ("", "COMPRESS=PACKBITS", "TILED=YES BLOCKXSIZE=16")),
        "-b 1 -mask 2 -ot Float32 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG",
        "-b 1 -mask 2 -a_ullr 500000 5000000 501590 5001350",
        "-b 1 -mask 2 -of COG -co BLOCKSIZE=16",
        *(creation(f"ALPHA=YES {each}") for each in ("", "INTERLEAVE=BAND", "COMPRESS=LZW PREDICTOR=2")),
        "-ot Float32 -co ALPHA=YES -co COMPRESS=PACKBITS -co INTERLEAVE=BAND -co TILED=YES -co BLOCKYSIZE=16",
        "-b 1 -b 1 -b 1 -b 2 -co PHOTOMETRIC=RGB -co ALPHA=YES -co INTERLEAVE=BAND",
    ],
)
def test_a_mask_or_an_alpha_band_marks_voids(tmp_path, options):
    source, target = tmp_path / "in.tif", tmp_path / "a.tif"
    bands = np.stack([np.where(VOIDS, 77, HEIGHT), ~VOIDS * 255]).astype(np.uint16)
    tifffile.imwrite(source, bands, photometric="minisblack", planarconfig="separate")
    internal = "--config", "GDAL_TIFF_INTERNAL_MASK", "YES"
    gdal("gdal_translate", *internal, *options.split(), source, target)
    land, [note] = opened("a.tif", target.read_bytes())
    height = land.height[::-1] if "-a_ullr" in options else land.height
    assert note.text.startswith(f"{VOIDS.sum()} voids")
    assert np.array_equal(height[~VOIDS], HEIGHT[~VOIDS])
    assert height.min() >= HEIGHT.min()


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
@pytest.mark.parametrize("compression", ["raw", "packbits", "tiff_lzw"])
def test_a_grey_picture_gives_the_same_land_as_a_tiff_and_as_a_png(tmp_path, mode, compression):
    picture = Image.fromarray(hills(90, 300, 0, 255).astype(np.uint8)).convert(mode)
    picture.save(tmp_path / "a.tif", compression=compression)
    picture.save(tmp_path / "a.png")
    ours, _ = opened("a.tif", (tmp_path / "a.tif").read_bytes())
    png, _ = opened("a.png", (tmp_path / "a.png").read_bytes(), "png16")
    assert np.array_equal(ours.height, png.height)
    assert (ours.cell_size, ours.encoding) == (png.cell_size, png.encoding)


@pytest.mark.filterwarnings("ignore::earthworks.FileWarning")
@pytest.mark.parametrize("options", ["", "-co PROFILE=BASELINE -co TFW=YES"])
def test_a_rotated_grid_in_feet_opens_as_gdalwarp_turns_it(tmp_path, options):
    """A baseline TIFF has all of its georeferencing in the sidecars that GDAL writes."""
    plain, turned, upright = (tmp_path / f"{name}.tif" for name in ("plain", "turned", "upright"))
    matrix = [24.0, 18, 0, 2e6, 18, -24, 0, 5e5, *[0] * 7, 1]
    tifffile.imwrite(plain, HEIGHT.astype(np.float32), extratags=[(34264, "d", 16, matrix)])
    subprocess.check_output(
        [program("gdal_translate"), "-a_srs", "EPSG:2222", *options.split(), plain, turned]
    )
    land = earthworks.load(turned, height_unit="metres")
    assert land.cell_size == pytest.approx((30 * 0.3048,) * 2)
    (rows, columns), (width, height) = HEIGHT.shape, land.size
    x, y = 2e6 + 12 * columns + 9 * rows, 5e5 + 9 * columns - 12 * rows
    extent = x - 15 * width, y - 15 * height, x + 15 * width, y + 15 * height
    gdal("gdalwarp", "-r", "near", "-te", *extent, "-ts", width, height, "-dstnodata", -1, plain, upright)
    theirs = tifffile.imread(upright)
    step = max(np.abs(np.diff(HEIGHT.astype(np.float32), axis=axis)).max() for axis in (0, 1))
    assert np.abs(land.height - theirs)[theirs >= 0].max() <= step
