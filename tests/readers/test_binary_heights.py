"""OpenEXR, GDAL, Pillow and Godot read our EXR and RAW, and we read their EXR, RAW and PGM."""

import io
import subprocess

import numpy as np
import OpenEXR
import pytest
from PIL import Image

from earthworks.core.errors import UserError
from earthworks.formats.source import AmbiguousFileError
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import files_of, only_file, opened
from tests.readers.test_pictures import gdal, read_by_gdal
from tests.unit.formats.test_heightmaps import land_of
from tests.unit.formats.test_images import hills
from tests.unit.formats.test_terrain_textures import control_in, hillside

HILL = (hills(70, 45) * 900 + 100).astype(np.float32)
ONES = np.ones_like(HILL)
COMPRESSIONS = OpenEXR.NO_COMPRESSION, OpenEXR.ZIPS_COMPRESSION, OpenEXR.ZIP_COMPRESSION

GODOT_SCRIPT = """extends SceneTree

func _init():
	var image := Image.new()
	image.load("ours.exr")
	image.convert(Image.FORMAT_RF)
	image.save_exr("from-exr.exr")
	var file := File.new()
	file.open("ours.r32", File.READ)
	image.create_from_data(70, 45, false, Image.FORMAT_RF, file.get_buffer(file.get_len()))
	image.save_exr("from-r32.exr")
	quit()
"""


@pytest.fixture
def exr(tmp_path):
    def written(channels, **header):
        header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage} | header
        OpenEXR.File(header, dict(channels)).write(str(tmp_path / "theirs.exr"))
        return (tmp_path / "theirs.exr").read_bytes()

    return written


def tiled(across, down):
    tiles = OpenEXR.TileDescription()
    tiles.xSize, tiles.ySize = across, down
    return {"type": OpenEXR.tiledimage, "tiles": tiles}


@pytest.mark.parametrize("compression", COMPRESSIONS, ids=str)
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.uint32])
@pytest.mark.parametrize(
    "header",
    [
        {},
        {"lineOrder": OpenEXR.DECREASING_Y},
        {"dataWindow": (np.array([-7, -21], np.int32), np.array([62, 23], np.int32))},
        tiled(32, 16),
        tiled(128, 128),
        tiled(16, 16) | {"lineOrder": OpenEXR.DECREASING_Y},
    ],
    ids=["plain", "bottom up", "window", "tiles", "one tile", "tiles bottom up"],
)
def test_we_read_every_layout_of_openexrs(exr, compression, dtype, header):
    data = exr({"Y": HILL.astype(dtype), "A": ONES.astype(np.float16)}, compression=compression, **header)
    assert np.array_equal(opened("it.exr", data)[0].height, HILL.astype(dtype))


@pytest.mark.parametrize(
    "channels",
    [
        {"Z": HILL},
        {"A": HILL},
        {"terrain.Höhe": HILL},
        {"R": HILL, "G": HILL, "B": HILL, "A": ONES},
        {"R": HILL, "G": 0 * ONES, "B": 0 * ONES, "A": 0 * ONES},
        {"R": ONES, "G": ONES, "B": ONES, "Z": HILL},
        {f"View Layer.Combined.{name}": HILL for name in "RGB"},
    ],
    ids=" ".join,
)
def test_the_one_channel_that_varies_is_the_heights(exr, channels):
    land, notes = opened("it.exr", exr(channels))
    assert np.array_equal(land.height, HILL)
    assert not notes


def test_channels_that_differ_are_a_question(exr):
    data = exr({"flow": HILL / 2, "height": HILL})
    with pytest.raises(AmbiguousFileError, match=r"channel=2 \(Channel height\).*channel=1 \(Channel flow\)"):
        opened("it.exr", data)
    assert np.array_equal(opened("it.exr", data, channel=1)[0].height, HILL / 2)
    with pytest.raises(UserError, match="no channel 3"):
        opened("it.exr", data, channel=3)


@pytest.mark.parametrize("void", [0, np.nan, np.inf])
def test_transparent_and_infinite_pixels_are_voids(exr, void):
    heights, alpha = HILL.copy(), ONES.copy()
    heights[9, 9:12], alpha[9, 9:12] = void, void != 0
    land, [note] = opened("it.exr", exr({"R": heights, "G": heights, "B": heights, "A": alpha}))
    assert "3 voids" in note.text
    assert np.abs(land.height - HILL).max() < 20


@pytest.mark.parametrize("name", ["RLE", "PIZ", "PXR24", "B44", "B44A", "DWAA", "DWAB"])
def test_other_compressions_are_refused_by_name(exr, name):
    with pytest.raises(UserError, match=f"compressed with {name}\\."):
        opened("it.exr", exr({"Y": HILL}, compression=getattr(OpenEXR, f"{name}_COMPRESSION")))


def test_several_parts_are_refused(tmp_path):
    OpenEXR.File([OpenEXR.Part({}, {"Y": HILL}, name) for name in "ab"]).write(str(tmp_path / "it.exr"))
    with pytest.raises(UserError, match="several parts"):
        opened("it.exr", (tmp_path / "it.exr").read_bytes())


@pytest.mark.parametrize("heights", [HILL - 500, HILL[:2, :2], 0 * HILL], ids=["hill", "unpacked", "flat"])
def test_openexr_reads_ours(tmp_path, heights):
    (tmp_path / "ours.exr").write_bytes(only_file(land_of(heights, (30, 20)), "exr"))
    with OpenEXR.File(str(tmp_path / "ours.exr")) as file:
        assert np.array_equal(file.channels()["R"].pixels, heights)
        assert (tuple(file.header()["cellSize"]), file.header()["heightUnit"]) == ((30, 20), 1)


def test_godot_loads_our_exr_and_r32_and_we_read_its_exr(tmp_path):
    land = land_of(HILL - 500)
    for name in "exr", "r32":
        (tmp_path / f"ours.{name}").write_bytes(only_file(land, name))
    (tmp_path / "check.gd").write_text(GODOT_SCRIPT)
    subprocess.run([program("godot3-server"), "-s", "check.gd"], cwd=tmp_path, check=True, timeout=60)
    # Godot 3.2 loads every EXR as half floats.
    for name, error in ("from-exr.exr", 0.25), ("from-r32.exr", 0):
        assert np.abs(opened(name, (tmp_path / name).read_bytes())[0].height - land.height).max() <= error


@pytest.mark.parametrize(
    ("driver", "kind"),
    [("ENVI", kind) for kind in ("Byte", "Int16", "UInt16", "Int32", "UInt32", "Float32", "Float64")]
    + [("PNM", "Byte"), ("PNM", "UInt16")],
)
def test_gdal_reads_our_r32_and_we_read_its_raw_and_pgm(tmp_path, driver, kind):
    heights = np.rint(HILL / 4 if kind == "Byte" else HILL - 300 * (kind[0] != "U"))
    (tmp_path / "ours.r32").write_bytes(only_file(land_of(heights), "r32"))
    (tmp_path / "ours.hdr").write_text(
        "ENVI\nsamples = 70\nlines = 45\nbands = 1\ndata type = 4\nbyte order = 0\n"
    )
    assert np.array_equal(read_by_gdal(tmp_path / "ours.r32", heights.shape), heights)
    path = tmp_path / ("theirs.pgm" if driver == "PNM" else "theirs.raw")
    gdal("-of", driver, "-ot", kind, tmp_path / "ours.r32", path)
    assert np.array_equal(opened(path.name, path.read_bytes())[0].height, heights)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_we_read_pillows_pgm(dtype):
    samples = np.rint(hills(70, 45) * np.iinfo(dtype).max).astype(dtype)
    Image.fromarray(samples).save(file := io.BytesIO(), "PPM")
    assert np.array_equal(opened("it.pgm", file.getvalue())[0].height, samples)


def test_openexr_reads_every_bit_of_terrain3ds_control_map(tmp_path):
    data = files_of(hillside(), "terrain3d")["Plot-control.exr"]
    (tmp_path / "control.exr").write_bytes(data)
    control = OpenEXR.File(str(tmp_path / "control.exr")).channels()["R"].pixels.view(np.uint32)
    assert np.array_equal(control, control_in(data))
    assert (control[0, [0, -1]] >> 27).tolist() == [0, 5]
