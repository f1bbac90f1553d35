"""Our meshes and terrain maps, read by Khronos's validator, trimesh, Pillow and GDAL."""

import io
import json
import subprocess
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image

from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.masks.rock import painted_with_rock
from earthworks.land.serialization import restore
from earthworks.land.surface import surface
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.pins import Pin
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import files_of

VALIDATOR = Pin(
    "npm",
    "gltf-validator",
    "2.0.0-dev.3.10",
    "4e03dbdc3bc0d1342afd5d2d7ae341a7e3474502ccb872b02dbbaddaee0fdec6",
)
VALIDATE = """
const [folder, ...files] = process.argv.slice(1);
const bytes = file => new Uint8Array(require("fs").readFileSync(file));
const reports = files.map(file => require(folder).validateBytes(bytes(file)));
Promise.all(reports).then(all => console.log(JSON.stringify(all.map(report => report.issues.messages))));
"""


def plot(height):
    return restore({"name": 'A "plot" é', "cell_size": [10, 25]}, {"height": np.array(height, np.float32)})


ISLAND = finish(GENERATORS["island"].make(3))
LANDS = {
    "island": ISLAND,
    "flat": plot(np.full((5, 5), 12)),
    "sunken": replace(plot(np.full((4, 3), -50)), climate=ISLAND.climate),
    "smallest": plot([[0, 30], [-7, 4]]),
    "narrow": plot(np.indices((70, 3)).prod(axis=0) % 11 * 8.5),
    "past 16-bit indices": plot(np.indices((260, 257)).sum(axis=0) % 9),
}


def only_file(land, format, **options):
    [data] = files_of(land, format, **options).values()
    return data


def test_the_validator_finds_nothing_wrong(tmp_path):
    node = program("node")
    cases = [(land, {}) for land in LANDS.values()]
    cases += [(ISLAND, {"points": 131, "height-scale": 40}), (ISLAND, {"sides": False, "waters": False})]
    paths = [tmp_path / f"{number}.glb" for number in range(len(cases))]
    for path, (land, options) in zip(paths, cases, strict=True):
        path.write_bytes(only_file(land, "glb", tile=2, **options))
    run = subprocess.run(
        [node, "-e", VALIDATE, package_folder(VALIDATOR), *paths], capture_output=True, check=True
    )
    reports = json.loads(run.stdout)
    assert len(reports) == len(cases)
    # It mentions, for information only, that a texture's sides are not powers of two.
    assert [issue for report in reports for issue in report if issue["code"] != "IMAGE_NPOT_DIMENSIONS"] == []


@pytest.mark.parametrize("name", LANDS)
def test_trimesh_finds_the_heights_and_the_tile_picture_in_a_glb(name):
    land = LANDS[name]
    terrain = trimesh.load(io.BytesIO(only_file(land, "glb", tile=2)), "glb").geometry["Terrain"]
    x, y, z = terrain.vertices.T
    columns, rows = (
        np.rint((way - way.min()) / step).astype(int)
        for way, step in zip((x, z), land.cell_size, strict=True)
    )
    assert len(y) == land.height.size
    assert np.array_equal(y, surface(land).bed[rows, columns])
    assert (terrain.face_normals[:, 1] > 0).all()
    for rock, drawn in ((False, land), (True, finish(painted_with_rock(land)))):
        model = trimesh.load(io.BytesIO(only_file(land, "glb", tile=2, rock=rock)), "glb")
        texture = model.geometry["Terrain"].visual.material.baseColorTexture
        assert np.array_equal(texture, Image.open(io.BytesIO(only_file(drawn, "tile-png", tile=2))))
    assert np.array_equal(texture, terrain.visual.material.baseColorTexture)
    # trimesh counts v from the bottom.
    assert np.allclose(terrain.visual.uv * land.size, np.stack((columns, land.size[1] - 1 - rows), 1) + 0.5)


@pytest.mark.parametrize("name", LANDS)
def test_trimesh_finds_an_stl_watertight(name):
    solid = trimesh.load(io.BytesIO(only_file(LANDS[name], "stl", **{"print-width": 80})), "stl")
    assert solid.is_watertight
    assert solid.is_winding_consistent
    assert solid.euler_number == 2
    assert solid.extents[0] == pytest.approx(80)
    assert solid.volume >= solid.extents[0] * solid.extents[1] * 2.999


def test_pillow_finds_weights_that_add_up():
    for layout, modes in (("grey", ["L"] * (len(NATURAL) + 1)), ("splat", ["RGBA"] * 2), ("four", ["RGBA"])):
        files = files_of(ISLAND, "weights", layout=layout, points=200)
        pictures = [Image.open(io.BytesIO(data)) for data in files.values()]
        assert [picture.mode for picture in pictures] == modes
        assert (np.dstack(pictures).sum(axis=2) == 255).all()


def test_gdal_finds_the_angles_of_the_slope_mask(tmp_path):
    (tmp_path / "land.asc").write_bytes(only_file(ISLAND, "asc"))
    command = [program("gdaldem"), "slope", "-alg", "ZevenbergenThorne", "land.asc", "slope.tif"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    ours = np.array(Image.open(io.BytesIO(only_file(ISLAND, "masks", mask="slope")))) / 65535 * 90
    theirs = np.array(Image.open(tmp_path / "slope.tif"))
    assert ours[1:-1, 1:-1] == pytest.approx(theirs[1:-1, 1:-1], abs=0.01)


def test_gdal_finds_the_slopes_of_the_normal_map(tmp_path):
    gdaldem = program("gdaldem")
    (tmp_path / "land.asc").write_bytes(only_file(ISLAND, "asc"))
    facing = np.array(Image.open(io.BytesIO(only_file(ISLAND, "normal-map"))))[1:-1, 1:-1] / 127.5 - 1
    angles = []
    for measure in ("slope", "aspect"):
        command = [gdaldem, measure, "-q", "-alg", "ZevenbergenThorne", "land.asc", f"{measure}.tif"]
        subprocess.run(command, cwd=tmp_path, check=True)
        angles.append(np.radians(np.array(Image.open(tmp_path / f"{measure}.tif"))[1:-1, 1:-1]))
    slope, aspect = angles
    theirs = np.dstack((np.sin(slope) * np.sin(aspect), np.sin(slope) * np.cos(aspect), np.cos(slope)))
    assert np.abs(facing - theirs).max() < 0.006
