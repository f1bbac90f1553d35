"""A Land's normal map, weight maps, GLB and STL."""

import json
import struct
from dataclasses import replace
from functools import cache

import numpy as np
import png
import pytest

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.format import PREVIEW_SIDE, STEM
from earthworks.formats.meshes import stl, terrain_meshes
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import NATURAL, SAND, WATER
from earthworks.land.serialization import restore
from tests.helpers.format_helpers import files_of, only_file, summary_of

FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


@cache
def island():
    return finish(GENERATORS["island"].make(3, size=(40, 26)))


def land_of(height, cell_size=(10, 20), sea=-1000):
    land = restore({"name": "Plot", "cell_size": list(cell_size)}, {"height": np.array(height, np.float32)})
    return replace(land, climate=replace(land.climate, sea_level=sea))


def ramp(rows=12, columns=16):
    """It rises by a half to the east, and by a quarter to the north."""
    y, x = np.indices((rows, columns))
    return land_of(100 + 5 * x - 5 * y)


def pixels_in(data):
    width, height, rows, _ = png.Reader(bytes=data).read()
    return np.array(list(rows), np.int32).reshape(height, width, -1)


def weights_of(land, **options):
    return np.dstack([pixels_in(data) for data in files_of(land, "weights", **options).values()])


def meshes_of(land, **options):
    """By name, each with its attributes, and its triangles as their corners."""
    data = only_file(land, "glb", tile=2, **options)
    length, text = struct.unpack_from("<2I", data, 8)
    assert length == len(data)
    document = json.loads(data[20 : 20 + text])

    def array(number):
        accessor = document["accessors"][number]
        start = 28 + text + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        kind = {"SCALAR": "<u4", "VEC2": "<2f4", "VEC3": "<3f4"}[accessor["type"]]
        return np.frombuffer(data, kind, accessor["count"], start)

    meshes = {}
    for mesh in document["meshes"]:
        [primitive] = mesh["primitives"]
        arrays = {name: array(number) for name, number in primitive["attributes"].items()}
        triangles = array(primitive["indices"]).reshape(-1, 3)
        meshes[mesh["name"]] = arrays | {"triangles": triangles, "corners": arrays["POSITION"][triangles]}
    return meshes


def facets_of(land, **options):
    data = only_file(land, "stl", **options)
    facets = np.frombuffer(data, FACET, offset=84)
    assert struct.unpack_from("<I", data, 80) == (len(facets),)
    return facets


def faces(corners):
    """The normal of each triangle, twice as long as its area."""
    a, b, c = corners.astype(np.float64).swapaxes(0, 1)
    return np.cross(b - a, c - a)


def volume(corners):
    return (faces(corners) * corners[:, 0]).sum() / 6


@pytest.mark.parametrize(("green", "sign"), [("opengl", -1), ("directx", 1)])
def test_a_normal_map_has_the_true_slopes_up_to_its_edges(green, sign):
    facing = np.array([-0.5, sign * 0.25, 1]) / np.sqrt(1.3125)
    pixels = pixels_in(only_file(ramp(), "normal-map", green=green))
    assert pixels.shape == (12, 16, 3)
    assert np.abs(pixels - (facing + 1) * 127.5).max() <= 0.5


@pytest.mark.parametrize("points", [8, 400])
def test_a_normal_maps_slopes_do_not_depend_on_its_size(points):
    pixels = pixels_in(only_file(ramp(), "normal-map", points=points))
    assert pixels.shape == (points * 3 // 4, points, 3)
    inner = pixels[points // 4 : -points // 4, points // 4 : -points // 4]
    assert np.abs(inner - pixels_in(only_file(ramp(), "normal-map"))[0, 0]).max() <= 1


def test_level_ground_is_the_usual_blue():
    assert (pixels_in(only_file(land_of(np.ones((2, 2))), "normal-map")) == [128, 128, 255]).all()


@pytest.mark.parametrize("layout", ["splat", "grey"])
def test_each_kind_has_its_own_channel(layout):
    kinds = island().kinds()
    assert set(kinds.ravel().tolist()) == set(NATURAL)
    assert np.array_equal(
        weights_of(island(), layout=layout, rock=False)[..., :5], (kinds[..., None] == list(NATURAL)) * 255
    )


def test_one_splat_map_counts_water_as_sand():
    shore = np.isin(island().kinds(), (SAND, WATER))
    assert np.array_equal(weights_of(island(), layout="four", rock=False)[..., 1], shore * 255)


@pytest.mark.parametrize(
    ("options", "shape"),
    [
        ({"points": 100, "feather": 2}, (65, 100, 8)),
        ({"points": 17, "layout": "four"}, (11, 17, 4)),
        ({"feather": 8}, (26, 40, 8)),
        ({"engine": "unity", "points": 65}, (64, 64, 8)),
    ],
)
def test_weights_blend_and_add_up_to_255_on_any_grid(options, shape):
    weights = weights_of(island(), **options)
    assert weights.shape == shape
    assert (weights.sum(axis=2) == 255).all()
    assert ((weights > 20) & (weights < 235)).any()


def test_unreals_weights_are_grey_pictures_of_the_size_of_its_heights():
    weights = weights_of(island(), engine="unreal")
    assert weights.shape == (*pixels_in(only_file(island(), "png16", engine="unreal")).shape[:2], 6)
    assert (weights.sum(axis=2) == 255).all()


def test_a_blend_of_two_kinds_holds_no_other():
    land = land_of(np.zeros((6, 6)))
    land.paint[:, :3], land.paint[:, 3:] = 1, 5
    assert not weights_of(land, points=50, feather=1)[..., 1:4].any()


def test_a_model_is_in_metres_with_y_up_and_north_away():
    land = ramp()
    terrain = meshes_of(land, **{"height-scale": 2})["Terrain"]
    positions = terrain["POSITION"].reshape(12, 16, 3)
    assert np.array_equal(positions[..., 1], 2 * land.height)
    assert positions[[0, -1], [0, -1]][:, ::2].tolist() == [[-75, -110], [75, 110]]
    assert np.allclose(terrain["NORMAL"], np.array([-1, 1, 0.5]) / 1.5)
    assert np.allclose(terrain["TEXCOORD_0"][[0, -1]] * (16, 12), [[0.5, 0.5], [15.5, 11.5]])


def test_a_dioramas_faces_all_look_outwards_and_close_it():
    meshes = meshes_of(island())
    assert list(meshes) == ["Terrain", "Soil", "Rock", "Water"]
    for mesh in meshes.values():
        assert ((faces(mesh["corners"]) * mesh["NORMAL"][mesh["triangles"][:, 0]]).sum(axis=1) > 0).all()
    earth = np.concatenate([meshes[name]["corners"] for name in ("Terrain", "Soil", "Rock")])
    assert np.abs(faces(earth).sum(axis=0)).max() < 1e-6 * np.abs(faces(earth)).sum()


def test_sides_and_water_are_optional():
    assert list(meshes_of(island(), sides=False, waters=False)) == ["Terrain"]
    assert list(meshes_of(ramp())) == ["Terrain", "Soil", "Rock"]


def test_a_lake_lies_level_above_the_sea():
    height = np.full((7, 7), 50)
    height[2:4, 2:4], height[6, 6] = 30, -20
    land = land_of(height, sea=5)
    land.water[2:4, 2:4] = 1500
    water = meshes_of(land, sides=False)["Water"]
    assert sorted(water["POSITION"][:, 1].tolist()) == [5] * 4 + [45] * 16


def test_meshes_are_the_same_however_the_work_is_sliced(monkeypatch):
    whole, solid = meshes_of(island()), only_file(island(), "stl")
    monkeypatch.setattr(terrain_meshes, "_POINTS_AT_ONCE", 200)
    monkeypatch.setattr(stl, "_POINTS_AT_ONCE", 200)
    for name, mesh in meshes_of(island()).items():
        assert np.array_equal(mesh["corners"], whole[name]["corners"])
    assert only_file(island(), "stl") == solid


def test_a_print_has_the_chosen_width_base_and_height_with_north_at_the_back():
    options = {"print-width": 75, "base": 2, "height-scale": 0.5}
    corners = facets_of(ramp(), **options)["corners"]
    points = corners.reshape(-1, 3)
    assert points.min(axis=0).tolist() == [0, 0, 0]
    assert points[points[:, 2].argmax()].tolist() == points.max(axis=0).tolist() == [75, 110, 34.5]
    assert volume(corners) == pytest.approx(75 * 110 * (2 + 34.5) / 2)
    assert summary_of(ramp(), "stl", **options).startswith("75 × 110 mm, and about 34.5 mm tall")


@pytest.mark.parametrize("land", [island, lambda: land_of(np.zeros((2, 2))), lambda: ramp(9, 2)])
def test_each_edge_of_a_print_is_met_once_the_other_way(land):
    facets = facets_of(land())
    corners = [[tuple(corner) for corner in facet] for facet in facets["corners"].tolist()]
    edges = [(facet[side - 1], facet[side]) for facet in corners for side in range(3)]
    assert len(set(edges)) == len(edges)
    assert set(edges) == {edge[::-1] for edge in edges}
    outward = faces(facets["corners"])
    assert np.allclose(facets["normal"], outward / np.sqrt((outward**2).sum(axis=1))[:, None], atol=1e-6)
    assert facets["corners"][..., :2].max() == pytest.approx(150, abs=0.1)


def test_a_print_has_a_level_sea_unless_its_bed_is_wanted():
    shares = [(facets_of(island(), waters=each)["corners"][..., 2] == 3).mean() for each in (True, False)]
    assert shares[0] > 0.3 > 0.1 > shares[1]


@pytest.mark.parametrize("format", ["glb", "stl"])
def test_a_world_too_large_for_a_mesh_is_resampled_with_a_word(format):
    land = ramp(4, 2050)
    assert "1025 × 2 points, resampled from 2050 × 4" in summary_of(land, format)
    assert "resampled" not in summary_of(ramp(), format)
    corners = meshes_of(land)["Terrain"]["corners"] if format == "glb" else facets_of(land)["corners"]
    assert len(corners) == 2048 + 6150 * (format == "stl")


def test_a_texture_past_the_limit_is_refused():
    for attempt in (summary_of, files_of):
        with pytest.raises(UserError, match="largest tile that fits is 204"):
            attempt(island(), "glb", tile=256)


@pytest.mark.parametrize("name", ["normal-map", "weights", "masks", "terrain3d", "glb", "stl"])
@pytest.mark.parametrize("shape", [(2, 2), (1500, 2), (3, 900)])
def test_any_shape_is_previewed_and_written_in_slices(name, shape):
    land, format = land_of(np.indices(shape).sum(axis=0) % 7 * 900, sea=1000), FORMATS[name]
    options = format.settings(land)
    preview = format.preview(land, options)
    assert preview.any()
    assert max(preview.shape) <= PREVIEW_SIDE
    progress = list(format.write(land, options | {STEM: "x"}))
    assert 0 <= min(progress) <= max(progress) <= 1
