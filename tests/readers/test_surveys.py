"""We read the heights that GDAL and Pillow write, and GDAL reads ours."""

import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from earthworks.core.errors import UserError
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import files_of, opened
from tests.unit.formats.test_dem import hills, surveyed

HEIGHT = hills(121, 121, -300, 2500).clip(0)
HEIGHT[50:53, 60:70] = -9999
KNOWN = HEIGHT > -9999
STEP = 1 / 120
DEGREES = f"-a_srs EPSG:4326 -a_ullr {7 - STEP / 2} {60 + STEP / 2} {8 + STEP / 2} {59 - STEP / 2}"


def translate(options, source, target):
    subprocess.run([program("gdal_translate"), "-q", *options.split(), source, target], check=True)
    return target


@pytest.fixture
def by_gdal(tmp_path):
    """Opens what GDAL makes of the heights, which reach it as bare floats."""

    def convert(name, options, height=HEIGHT):
        height.astype("<f4").tofile(tmp_path / "in.bin")
        metadata = (
            f"samples = {height.shape[1]}\nlines = {len(height)}\nbands = 1\ndata type = 4\nbyte order = 0"
        )
        (tmp_path / "in.hdr").write_text(f"ENVI\n{metadata}\ndata ignore value = -9999\n")
        return opened(name, translate(options, tmp_path / "in.bin", tmp_path / name).read_bytes())

    return convert


def creation(options):
    return " ".join(f"-co {option}" for option in options.split())


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("Int16", ""),
        ("Int16", "COMPRESS=LZW"),
        ("Int16", "COMPRESS=LZW PREDICTOR=2 ENDIANNESS=BIG BLOCKYSIZE=121"),
        ("Int32", "COMPRESS=DEFLATE PREDICTOR=2 TILED=YES BLOCKXSIZE=48 BLOCKYSIZE=32"),
        ("Float32", "ENDIANNESS=BIG BIGTIFF=YES TILED=YES"),
        ("Float32", "COMPRESS=LZW PREDICTOR=3 TILED=YES BIGTIFF=YES"),
        ("Float32", "COMPRESS=DEFLATE PREDICTOR=2"),
        ("Float64", "COMPRESS=DEFLATE PREDICTOR=3"),
    ],
)
def test_gdals_geotiffs_give_the_same_heights(by_gdal, kind, options):
    land, [note] = by_gdal("a.tif", f"{DEGREES} -ot {kind} {creation(options)}")
    assert np.array_equal(land.height[KNOWN], HEIGHT[KNOWN])
    assert land.cell_size == (470.3, 926.7)
    assert note.text.startswith("30 voids")


@pytest.mark.parametrize(
    ("name", "options"),
    [("N59E007.hgt", "-of SRTMHGT"), ("a.asc", "-of AAIGrid"), ("a.tif", "-of COG -co BLOCKSIZE=64")],
)
def test_gdals_other_files_give_the_same_heights(by_gdal, name, options):
    side = 1201 if name.endswith(".hgt") else 121
    height, half = np.pad(HEIGHT, (0, side - 121)), 0.5 / (side - 1)
    corners = f"-a_srs EPSG:4326 -a_ullr {7 - half} {60 + half} {8 + half} {59 - half}"
    land, [note] = by_gdal(name, f"{corners} {options}", height)
    assert np.array_equal(land.height[height > -9999], height[height > -9999])
    assert land.cell_size == pytest.approx((56_437 / (side - 1), 111_200 / (side - 1)), rel=0.001)
    assert note.text.startswith("30 voids")


@pytest.mark.parametrize(
    ("options", "cell_size"),
    [
        ("-a_srs EPSG:32632 -a_ullr 500000 5002420 501210 5000000", (10, 20)),
        ("-a_srs EPSG:2227+5703 -a_ullr 6000000 2001210 6001210 2000000", (3.048, 3.048)),
        ("-a_srs EPSG:3857 -a_ullr 0 8400343 1210 8399133", (5, 5)),  # at 60° north
    ],
)
def test_projected_cells_become_metres_on_the_ground(by_gdal, options, cell_size):
    assert by_gdal("a.tif", options)[0].cell_size == pytest.approx(cell_size, rel=0.001)


def test_a_geotiff_with_its_south_row_first_is_turned_over(by_gdal):
    land, _ = by_gdal("a.tif", "-a_srs EPSG:32632 -a_ullr 500000 5000000 501210 5001210")
    assert np.array_equal(land.height[::-1][KNOWN], HEIGHT[KNOWN])


def test_a_scale_and_an_offset_are_applied_and_kept_for_the_export(by_gdal):
    land, _ = by_gdal("a.tif", "-ot UInt16 -a_nodata none -a_scale 0.25 -a_offset -100", HEIGHT.clip(0))
    assert np.array_equal(land.height, HEIGHT.clip(0) / 4 - 100)
    assert land.encoding == (0.25, -100)


@pytest.mark.parametrize("options", ["INTERLEAVE=BAND", "INTERLEAVE=PIXEL COMPRESS=LZW PREDICTOR=3"])
def test_the_first_of_several_bands_is_read(by_gdal, options):
    land, notes = by_gdal("a.tif", f"-b 1 -b mask {creation(options)}")
    assert np.array_equal(land.height[KNOWN], HEIGHT[KNOWN])
    assert "2 bands" in notes[0].text


def test_tiles_that_a_sparse_file_leaves_out_are_voids(by_gdal):
    height = hills(64, 64)
    height[:32, 32:] = -9999
    _, [note] = by_gdal("a.tif", creation("SPARSE_OK=YES TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=32"), height)
    assert note.text.startswith("1,024 voids")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-co COMPRESS=ZSTD", "with ZSTD"),
        ("-ot Byte -a_nodata none -b 1 -b 1 -b mask -co PHOTOMETRIC=RGB", "colour"),
    ],
)
def test_a_tiff_that_we_cannot_read_says_why(by_gdal, options, cause):
    with pytest.raises(UserError, match=cause):
        by_gdal("a.tif", options)


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw", "tiff_adobe_deflate"])
def test_pillows_sixteen_bit_tiffs_give_the_same_heights(tmp_path, compression):
    samples = hills(300, 200, 0, 65535).astype(np.uint16)
    Image.fromarray(samples).save(tmp_path / "a.tif", compression=compression)
    assert np.array_equal(opened("a.tif", (tmp_path / "a.tif").read_bytes())[0].height, samples)


def test_gdal_reads_our_ascii_grid_and_numpy_our_array(tmp_path):
    land, _ = surveyed(hills() / 8 - 40, **{"cell-size": 12.5})
    for format in ("asc", "npy"):
        (tmp_path / f"a.{format}").write_bytes(*files_of(land, format).values())
    floats = translate("-of ENVI -ot Float32", tmp_path / "a.asc", tmp_path / "a.bin")
    assert np.array_equal(np.fromfile(floats, np.float32).reshape(land.height.shape), land.height)
    assert np.array_equal(np.load(tmp_path / "a.npy"), land.height)
    metadata = json.loads(subprocess.check_output([program("gdalinfo"), "-json", tmp_path / "a.asc"]))
    assert metadata["geoTransform"][1::4] == [12.5, -12.5]
