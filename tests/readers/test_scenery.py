"""Our masks, outlines and backgrounds, read by Pillow, Chromium and GDAL."""

import io
import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from earthworks.core.colour import channels
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.ground.generators import GENERATORS
from earthworks.ground.render import Picture
from earthworks.ground.styling import styled
from earthworks.ground.themes import THEMES
from earthworks.land.grids.filters import dilate
from tests.helpers.browser import chromium
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import files_of
from tests.unit.grounds import GROUNDS, ground_named, near_powders

SIZE = (640, 400)
CAVES = finish(GENERATORS["caves"].make(2, size=SIZE))
CAVES.cells[300:340, 20:90] *= Rng(1).array(40 * 70).reshape(40, 70) < 0.6


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]})


def only_file(ground, format, **options):
    [data] = files_of(ground, format, **options).values()
    return data


def drawn(page, folder, ground, **options):
    """Have Chromium draw a Ground's SVG, as RGBA."""
    path, (width, height) = folder / "ground.svg", ground.size
    path.write_bytes(only_file(ground, "svg", **options))
    page.goto(path.as_uri())
    shot = page.screenshot(omit_background=True, clip={"x": 0, "y": 0, "width": width, "height": height})
    return np.array(Image.open(io.BytesIO(shot)).convert("RGBA"), np.int32)


def stacked(ground, format, **options):
    """Have Pillow stack the listed layers of an export, as RGBA."""
    files, stack = files_of(ground, format, **options), Image.new("RGBA", ground.size)
    for layer in json.loads(files[f"{ground.name}.json"])["layers"]:
        stack.alpha_composite(Image.open(io.BytesIO(files[layer["file"]])))
    return np.array(stack, np.int32)


@pytest.mark.parametrize("tolerance", [0, 1.5, 6])
def test_gdal_finds_the_outlines_valid_and_draws_the_mask_from_them(tolerance, tmp_path):
    ogrinfo, rasterize = program("ogrinfo"), program("gdal_rasterize")
    polygons = json.loads(only_file(CAVES, "outlines", tolerance=tolerance))["polygons"]
    closed = [[[*ring, ring[0]] for ring in (each["outline"], *each["holes"])] for each in polygons]
    (tmp_path / "earth.geojson").write_text(json.dumps({"type": "MultiPolygon", "coordinates": closed}))

    question = ["-dialect", "SQLite", "-sql", "SELECT ST_IsValid(geometry) AS valid FROM earth"]
    answer = subprocess.check_output([ogrinfo, "-q", *question, "earth.geojson"], cwd=tmp_path, text=True)
    assert "valid (Integer) = 1" in answer

    frame = "-q -burn 255 -ot Byte -tr 1 1 -te 0 0 {} {} earth.geojson drawn.tif".format(*SIZE)
    subprocess.run([rasterize, *frame.split()], cwd=tmp_path, check=True)
    theirs = np.array(Image.open(tmp_path / "drawn.tif"))[::-1] > 0
    mask = np.array(Image.open(io.BytesIO(only_file(CAVES, "mask"))).convert("L")) > 0
    reach = int(np.ceil(tolerance))
    near_an_edge = dilate(mask, reach) & dilate(np.pad(~mask, 1, constant_values=True), reach)[1:-1, 1:-1]
    assert np.array_equal(theirs[~near_an_edge], mask[~near_an_edge])


@pytest.mark.parametrize("theme", [name for name in THEMES if name not in ("spring", "autumn")])
def test_chromium_draws_the_svg_as_pillow_stacks_the_parallax_layers(theme, page, tmp_path):
    ground = finish(GENERATORS["rolling-hills"].make(len(theme), {"layers": 3, "finds": 200}, SIZE))
    ground = styled(ground, {"theme": theme, "water": 45})
    options = {"wrap": True, "trim": "made"}
    difference = np.abs(
        drawn(page, tmp_path, ground, **options) - stacked(ground, "parallax", **options)
    ).max(axis=2)
    assert difference.mean() < 1.5
    assert (difference > 48).mean() < 0.001


@pytest.mark.parametrize("name", GROUNDS)
def test_every_layered_export_gives_the_worlds_own_picture(name, page, tmp_path):
    ground = ground_named(name)
    own = channels(Picture(ground).paint(ground.bounds))
    assert np.abs(stacked(ground, "layers") - own).max() <= 3
    for theirs in (stacked(ground, "parallax"), drawn(page, tmp_path, ground)):
        difference = np.abs(theirs - own).max(axis=2)
        assert difference.mean() < 2
        assert (difference > 48).mean() < 0.005


@pytest.mark.parametrize("name", GROUNDS)
def test_an_svg_of_the_earth_alone_covers_the_solid_cells_with_no_gaps(name, page, tmp_path):
    ground = ground_named(name)
    alpha, solid = drawn(page, tmp_path, ground, sky=False, plants=False)[..., 3], ground.cells != 0
    exact = ~near_powders(ground)
    assert alpha[~dilate(~solid) & exact].min() >= 250
    assert not alpha[~dilate(solid) & exact].any()
    assert ((alpha >= 128) != solid)[exact].mean() < 0.002
    assert ((alpha >= 128) != solid).mean() < 0.01


def test_an_svg_leaves_no_gap_between_a_liquid_or_a_powder_and_the_earth(page, tmp_path):
    ground = ground_named("flowing")
    alpha = drawn(page, tmp_path, ground, sky=False, plants=False, **{"keep-water": True})[..., 3]
    own = channels(Picture(ground, sky=False, fluids=True, plants=False).paint(ground.bounds))[..., 3]
    shore = dilate(ground.cells != 0) & dilate(ground.cells == 0) & ~dilate(own < 160, 2)
    assert shore.sum() > 300
    assert alpha[shore].min() >= 160
