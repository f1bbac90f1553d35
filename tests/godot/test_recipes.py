"""The commands and the code of the recipes, taken from the docs and run in Godot 4."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import earthworks
from earthworks.cli.main import earthworks as command
from earthworks.land.grids.filters import dilate
from earthworks.land.masks.rock import rock_cover
from tests.godot.ground_checks import assert_at_rest, drop_places, found_by
from tests.helpers.format_helpers import summary_of
from tests.unit.formats.test_heightmaps import land_of
from tests.unit.formats.test_images import hills
from tests.unit.formats.test_terrain_textures import control_in

RECIPES = Path(__file__).parents[2] / "docs" / "recipes"
HEIGHTS = (hills(257, 135) * 900 - 200).astype(np.float32)
SPACING = 30
POINTS = [(x, z) for x in range(3, 257, 25) for z in range(2, 134, 22)]
EXPECTED = [float(HEIGHTS[z, x]) for x, z in POINTS]
# These lie inside a triangle, so its diagonal is checked too.
PLACES = [((x + 0.2) * SPACING, (z + 0.3) * SPACING) for x, z in POINTS]
AT_PLACES = [0.5 * HEIGHTS[z, x] + 0.2 * HEIGHTS[z, x + 1] + 0.3 * HEIGHTS[z + 1, x] for x, z in POINTS]

CAST_RAYS = """
await steps(2)
var space = root.world_3d.direct_space_state
var hits = []
for place in given.places:
    var top = Vector3(place[0], 2000, place[1])
    var ray = PhysicsRayQueryParameters3D.create(top, top + Vector3.DOWN * 4000)
    hits.append(space.intersect_ray(ray).position.y)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def island(project):
    land = land_of(HEIGHTS, (SPACING, SPACING))
    earthworks.save(land, "island.earthworks")
    return land


def blocks(recipe, heading, language):
    """Return the blocks of code in one section of a recipe."""
    text = (RECIPES / recipe).read_text("utf-8").split(f"# {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def do(lines):
    for line in lines.strip().splitlines():
        command.main(shlex.split(line)[1:], standalone_mode=False)


def convert_for(label):
    """Run the command that the table of the heights' recipe gives for a file."""
    [options] = re.findall(rf"\*\*{label}\*\* \| `(.*?)`", (RECIPES / "godot-heights.md").read_text("utf-8"))
    do(f"earthworks convert island.earthworks {options}")


def shown(land, format, **options):
    """Return the numbers that an export shows, by the names of the scripts' variables."""
    fields = (line.split("\t") for line in summary_of(land, format, **options).splitlines() if "\t" in line)
    return {name.lower().replace(" ", "_"): float(value) for name, value in fields}


def attach(project, script, node):
    """Save a recipe's script, and return the code that makes a node with it and sets its variables."""
    (project / "recipe.gd").write_text(script)
    return f"""
var node = {node}.new()
node.set_script(load("res://recipe.gd"))
for name in given.get("numbers", {{}}):
    assert(name in node)
    node.set(name, given.numbers[name])
add(node)
"""


def test_the_mesh_has_the_lands_heights_and_faces_up(project, island):
    section = "godot-heights.md", "A mesh with no add-on"
    do(*blocks(*section, "sh"))
    body = attach(project, blocks(*section, "gdscript")[0], "MeshInstance3D") + CAST_RAYS
    body += "var normals = Array(node.mesh.surface_get_arrays(0)[Mesh.ARRAY_NORMAL])\n"
    body += "return [hits, normals.all(func(normal): return normal.y > 0)]"
    hits, faces_up = found_by(project, body, places=PLACES, numbers=shown(island, "r16", engine="godot"))
    assert hits == pytest.approx(AT_PLACES, abs=0.05)
    assert faces_up


def test_the_weights_line_up_with_the_meshs_uvs_and_suit_the_shader(project, island):
    mesh, textures = (("godot-heights.md", heading) for heading in ("A mesh with no add-on", "Textures"))
    do(*blocks(*mesh, "sh"))
    do(*blocks(*textures, "sh"))
    (project / "kinds.gdshader").write_text(*blocks(*textures, "gdshader"))
    for name in "island.png", "island-splat1.png":
        settings = "process/fix_alpha_border=false\ndetect_3d/compress_to=0\n"
        (project / f"{name}.import").write_text(f'[remap]\nimporter="texture"\n[params]\n{settings}')
    body = """
var arrays = node.mesh.surface_get_arrays(0)
var splats = ["island", "island-splat1"].map(func(name): return load("res://%s.png" % name).get_image())
var found = []
for index in range(0, arrays[Mesh.ARRAY_VERTEX].size(), 7):
    var place = arrays[Mesh.ARRAY_VERTEX][index]
    var pixel = arrays[Mesh.ARRAY_TEX_UV][index] * Vector2(splats[0].get_size())
    var a = splats[0].get_pixelv(pixel)
    var b = splats[1].get_pixelv(pixel)
    found.append([place.x, place.z, pixel.x, pixel.y, a.r8, a.g8, a.b8, a.a8, b.r8, b.g8])
return [found, load("res://kinds.gdshader").get_shader_uniform_list().size()]
"""
    body = attach(project, blocks(*mesh, "gdscript")[0], "MeshInstance3D") + body
    found, uniforms = found_by(project, body, numbers=shown(island, "r16", engine="godot"))
    places, pixels, weights = np.hsplit(np.array(found), [2, 4])
    x, z = np.rint(places / SPACING).astype(int).T
    rock = rock_cover(island, slice(None))[z, x] * 255
    assert uniforms == 8
    assert pixels == pytest.approx(places / SPACING + 0.5, abs=0.01)
    assert (weights.sum(axis=1) == 255).all()
    assert 0.02 < (rock > 128).mean() < 0.98
    assert weights[:, 5] == pytest.approx(rock, abs=0.51)
    assert np.array_equal(weights[:, :5].argmax(axis=1)[rock < 250] + 1, island.kinds()[z, x][rock < 250])


def test_terrain3ds_maps_keep_every_bit_when_loaded_and_cut_into_regions(project, island):
    do(*blocks("godot-terrain3d.md", "A textured terrain in Terrain3D", "sh"))
    body = """
var formats = []
for name in ["island.exr", "island-control.exr", "island-colour.png"]:
    var image = Image.load_from_file(ProjectSettings.globalize_path("res://" + name))
    var region = Image.create_empty(256, 256, false, image.get_format())
    region.blit_rect(image, Rect2i(0, 0, 256, 256), Vector2i.ZERO)
    FileAccess.open("res://%s.bytes" % name, FileAccess.WRITE).store_buffer(region.get_data())
    formats.append([image.get_width(), image.get_height(), image.get_format()])
var textures = []
for name in given.textures:
    var image = load("res://" + name).get_image()
    textures.append([image.get_width(), image.get_height(), image.get_format()])
return [formats, textures, Image.FORMAT_RF, Image.FORMAT_RGBA8]
"""
    names = sorted(path.name for path in project.glob("island-?-*.png"))
    formats, textures, floats, colours = found_by(project, body, textures=names)
    assert formats == [[256, 256, floats], [256, 256, floats], [256, 256, colours]]
    assert textures == [[256, 256, colours]] * 6
    heights = np.fromfile("island.exr.bytes", "<f4").reshape(256, 256)
    control = np.fromfile("island-control.exr.bytes", "<u4").reshape(256, 256)
    assert np.array_equal(heights, earthworks.load("island.exr").height)
    assert np.array_equal(control, control_in(Path("island-control.exr").read_bytes()))
    assert {0, 5} <= set((control >> 27).ravel().tolist())


def test_the_floats_are_the_lands_heights(project, island):
    convert_for("R32")
    [code] = blocks("godot-heights.md", "Floats in a script", "gdscript")
    body = f"""
var map_width = 257
var map_depth = 135
{code}
return given.points.map(func(at): return [image.get_pixel(at[0], at[1]).r, heights[at[1] * 257 + at[0]]])
"""
    assert pytest.approx(np.array([EXPECTED] * 2)) == np.array(found_by(project, body, points=POINTS)).T


def test_the_height_map_shape_has_the_lands_heights(project, island):
    convert_for("R32")
    [script] = blocks("godot-heights.md", "A collision shape", "gdscript")
    body = attach(project, script, "StaticBody3D") + CAST_RAYS + "return hits"
    hits = found_by(project, body, places=PLACES, numbers=shown(island, "r32", engine="godot"))
    assert hits == pytest.approx(AT_PLACES, abs=0.05)


def test_an_exr_loads_as_one_channel_of_metres(project, island):
    convert_for("HTerrain")
    body = """
var image = Image.new()
image.load_exr_from_buffer(FileAccess.get_file_as_bytes("res://island.exr"))
var heights = given.points.map(func(at): return image.get_pixel(at[0], at[1]).r)
return [image.get_format() == Image.FORMAT_RF, image.get_width(), image.get_height(), heights]
"""
    is_float, width, depth, heights = found_by(project, body, points=POINTS)
    written = earthworks.load("island.exr").height
    assert is_float
    assert (width, depth) == (257, 257)
    assert heights == pytest.approx([written[z, x] for x, z in POINTS])


def test_a_glb_imports_as_a_textured_mesh_of_the_lands_size(project, island):
    do("earthworks convert island.earthworks island.glb")
    body = """
var mesh = add(load("res://island.glb").instantiate()).find_children("*", "MeshInstance3D")[0]
var box = mesh.global_transform * mesh.get_aabb()
return [box.size.x, box.size.y, box.size.z, mesh.get_active_material(0).albedo_texture != null]
"""
    *size, textured = found_by(project, body)
    assert size == pytest.approx([256 * SPACING, np.ptp(HEIGHTS), 134 * SPACING], rel=0.01)
    assert textured


def test_boxes_rest_on_the_outlines_in_caves_and_under_the_sky(project):
    do(*blocks("physics.md", "Collisions in a physics engine", "sh"))
    ground = earthworks.load("caves.earthworks")
    places = drop_places(ground, roofed=True) + drop_places(ground, roofed=False)
    [script] = blocks("physics.md", "Godot 4", "gdscript")
    body = attach(project, script, "StaticBody2D") + "return await drop(given.places)"
    assert_at_rest(places, found_by(project, body, places=places))


def test_each_parallax_layer_scrolls_at_its_speed_and_repeats(project):
    do(*blocks("parallax.md", "A scrolling background", "sh"))
    [script] = blocks("parallax.md", "Godot 4.3 or later", "gdscript")
    body = """
var camera = add(Camera2D.new())
camera.anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT
var lefts = []
for x in [0, 500, 10000]:
    camera.position.x = x
    await steps(2)
    lefts.append(node.get_children().map(func(layer): return layer.get_child(0).global_position.x - x))
return [lefts, node.get_children().map(func(layer): return layer.get_child(0).texture.get_width())]
"""
    lefts, widths = found_by(project, attach(project, script, "Node2D") + body)
    speeds = np.array([layer["speed"] for layer in json.loads(Path("hills.json").read_text())["layers"]])
    assert len(set(speeds)) > 4
    assert set(widths) == {1920}
    for x, on_screen in zip((0, 500, 10000), lefts, strict=True):
        assert on_screen == pytest.approx(-(x * speeds % 1920), abs=0.01)


def test_the_levels_script_names_the_liquid_that_a_body_enters(project):
    do(*blocks("godot-level.md", "A level in Godot", "sh"))
    (project / "recipe.gd").write_text(*blocks("godot-level.md", "Swimming and burning", "gdscript"))
    ground = earthworks.load("caves.earthworks")
    places = [np.argwhere(~dilate(~ground.mask(name), 4))[0, ::-1].tolist() for name in ("lava", "water")]
    body = """
var level = load("res://level.tscn").instantiate()
level.set_script(load("res://recipe.gd"))
var entered = []
level.entered_liquid.connect(func(_body, liquid): entered.append(liquid))
add(level)
for place in given.places:
    with_ball(CharacterBody2D.new(), place, 2)
    await steps(3)
return entered
"""
    assert found_by(project, body, places=places) == ["lava", "water"]
