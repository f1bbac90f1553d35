"""Pillow and GDAL read our heightmaps, and we read their pictures."""

import io
import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from earthworks.core.work import finish
from earthworks.formats.images.png_reader import read_png
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import REAL_FILES, only_file, opened
from tests.unit.formats.test_heightmaps import RAMP, land_of
from tests.unit.formats.test_images import colours_of, hills, landscape, tile

SUITE = sorted((REAL_FILES / "pngsuite").glob("*.png"))


def saved(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def gdal(*arguments):
    subprocess.run([program("gdal_translate"), "-q", *map(str, arguments)], check=True)


def read_by_gdal(path, shape):
    gdal("-of", "ENVI", "-ot", "Float32", path, path.with_name("plain.bin"))
    return np.fromfile(path.with_name("plain.bin"), np.float32).reshape(shape)


@pytest.mark.parametrize("path", SUITE, ids=lambda path: path.stem)
def test_pngsuite_reads_as_it_does_in_pillow(path):
    raster, image = finish(read_png(path.read_bytes())), Image.open(path)
    if image.mode == "I;16":
        samples = np.asarray(image)
        clear = samples == image.info.get("transparency", -1)
        assert np.array_equal(raster.clear(...), clear)
        # Clear pixels are voids, which are filled. The suite's black squares would raise a question.
        land, _ = opened(path.name, path.read_bytes(), **{"no-data": "none"})
        assert np.array_equal(land.height[~clear], samples[~clear])
        return
    if image.mode == "L" and "transparency" in image.info:
        # Pillow widens shallow samples, and some versions forget to widen the transparent one.
        image.info["transparency"] = image.info["transparency"] % (raster.white + 1) * 255 // raster.white
    expected = np.asarray(image.convert("RGBA")).astype(np.uint32)
    assert np.array_equal(raster.codes(...), expected[..., :3] @ np.array([1, 1 << 8, 1 << 16], np.uint32))
    assert np.array_equal(opened(path.name, path.read_bytes(), "png")[0].cells != 0, expected[..., 3] >= 128)


def test_pillow_agrees_on_a_ramp_of_every_value_both_ways():
    land, _ = opened("ramp.png", saved(Image.fromarray(RAMP)))
    assert np.array_equal(land.height, RAMP)
    assert np.array_equal(Image.open(io.BytesIO(only_file(land, "png16"))), RAMP)
    assert np.array_equal(Image.frombytes("I;16", land.size, only_file(land, "r16")), RAMP)


def test_pillows_own_filters_are_undone_across_several_bands():
    samples = np.rint(hills(700, 1100) * 65535).astype(np.uint16)
    assert np.array_equal(
        finish(read_png(saved(Image.fromarray(samples), compress_level=1))).samples[..., 0], samples
    )
    colours = tile(hills(600, 530) * 3000, "terrarium").astype(np.uint8)
    assert (
        np.abs(opened("tile.png", saved(Image.fromarray(colours)))[0].height - hills(600, 530) * 3000).max()
        < 0.003
    )


def test_our_palette_is_as_close_as_pillows():
    colours = (landscape(300, 200)[0] % 256 * (0.4 + 0.6 * hills(300, 200)[..., None])).astype(np.uint8)
    image = Image.fromarray(colours)
    ours = colours_of(opened("level.png", saved(image), "png")[0])
    theirs = np.asarray(image.quantize(255).convert("RGB")).astype(np.int32)
    assert np.square(ours - colours).mean() <= np.square(theirs - colours).mean()


def test_gdal_reads_our_png_as_the_heights_that_its_record_gives(tmp_path):
    land, path = land_of(900 * hills(50, 30) - 300), tmp_path / "hills.png"
    path.write_bytes(only_file(land, "png16"))
    record = json.loads(Image.open(path).text["Earthworks"])
    heights = record["offset"] + record["scale"] * read_by_gdal(path, (30, 50))
    assert np.abs(heights - land.height).max() < 0.007


@pytest.mark.parametrize("cell_size", [(30, 30), (71.25, 93)])
def test_gdal_reads_our_esri_grid_with_its_cell_size(tmp_path, cell_size):
    land, path = land_of(900 * hills(50, 30) - 300, cell_size), tmp_path / "hills.asc"
    path.write_bytes(only_file(land, "asc"))
    assert np.abs(read_by_gdal(path, (30, 50)) - land.height).max() < 1e-4
    assert ", {:g}, {:g}".format(*cell_size) in (tmp_path / "plain.hdr").read_text()


def test_gdal_turns_our_raw_into_a_png_and_back_with_every_sample(tmp_path):
    samples = np.rint(hills(65, 65) * 65535).astype("<u2")
    (tmp_path / "ours.r16").write_bytes(only_file(opened("hills.r16", samples.tobytes())[0], "r16"))
    (tmp_path / "ours.hdr").write_text(
        "ENVI\nsamples = 65\nlines = 65\nbands = 1\ndata type = 12\nbyte order = 0\n"
    )
    gdal("-of", "PNG", tmp_path / "ours.r16", tmp_path / "theirs.png")
    gdal("-of", "ENVI", tmp_path / "theirs.png", tmp_path / "theirs.raw")
    for name in "theirs.png", "theirs.raw":
        assert np.array_equal(opened(name, (tmp_path / name).read_bytes())[0].height, samples)
