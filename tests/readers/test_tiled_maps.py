"""Maps that were made in Tiled draw as it draws them, and are written back with all that they held."""

import json
import os
import subprocess
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
import pytmx
from click.testing import CliRunner
from PIL import Image

import earthworks
from earthworks.cli.main import earthworks as command
from earthworks.core.errors import UserError
from tests.helpers import tiled_maps as maps
from tests.helpers.external_tools import program

MAPS = [maps.town, maps.endless, maps.oblong, maps.meadow, maps.outside]


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / next(iter(files))


def run(name, folder, *arguments):
    quiet = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    words = [program(name), *map(str, arguments)]
    subprocess.run(words, cwd=folder, env=os.environ | quiet, check=True, capture_output=True, timeout=60)


def load(path):
    with warnings.catch_warnings(action="ignore", category=earthworks.FileWarning):
        return earthworks.load(path)


def visible(pixels):
    return pixels * (pixels[..., 3:] != 0)


def converted(path):
    run(
        "tiled",
        path.parent,
        "--embed-tilesets",
        "--detach-templates",
        "--export-map",
        "tmx",
        path,
        "seen.tmx",
    )
    return ElementTree.parse(path.with_name("seen.tmx"))


def rasterised(path):
    """What Tiled draws, without the outlines by which it marks shapes."""
    tree = converted(path)  # since the rasteriser reads no templates
    for item in tree.iter("object"):
        if "gid" not in item.attrib:
            item.set("visible", "0")
    tree.write(path.with_name("unmarked.tmx"))
    run("tmxrasterizer", path.parent, "--no-smoothing", "unmarked.tmx", "drawn.png")
    return visible(np.asarray(Image.open(path.with_name("drawn.png")).convert("RGBA")))


def as_tiled_sees_it(path):
    """Tiled's own conversion, without file names, encodings and what means nothing."""
    tree = converted(path)
    for layer in tree.iter("layer"):
        del layer.attrib["width"], layer.attrib["height"]
    for shapes in tree.iterfind(".//tile/objectgroup"):
        shapes.attrib.pop("id", None)
    for data in tree.iter("data"):
        data.attrib.clear()
        data.text = None
        for chunk in data:
            chunk.text = None
    for name in "nextlayerid", "nextobjectid":  # which most of these maps leave out
        del tree.getroot().attrib[name]
    for image in tree.iter("image"):
        image.attrib.clear()
    return ElementTree.canonicalize(ElementTree.tostring(tree.getroot()), strip_text=True).replace(
        "><", ">\n<"
    )


@pytest.mark.parametrize("files", MAPS)
@pytest.mark.parametrize("syntax", ["tmx", "json"])
def test_it_draws_as_tiled_draws_it(tmp_path, files, syntax):
    path = put(tmp_path, files())
    run("tiled", tmp_path, "--export-map", syntax, path, f"saved.{syntax}")
    # Tiled's picture grows by its layers' offsets.
    theirs, left = rasterised(path), 100 * (files is maps.endless)
    for opened in path, tmp_path / f"saved.{syntax}":
        land = load(opened)
        ours = visible(earthworks.draw(land, tile=land.content.tile_size[0]))
        assert np.array_equal(ours, theirs[: len(ours), left : left + ours.shape[1]])


@pytest.mark.parametrize("files", MAPS)
@pytest.mark.parametrize("extension", ["tmx", "tmj"])
def test_tiled_finds_all_that_it_held_when_it_is_written_back(tmp_path, files, extension):
    path = put(tmp_path, files())
    land, back = load(path), tmp_path / f"back.{extension}"
    earthworks.save(land, back)
    assert as_tiled_sees_it(back) == as_tiled_sees_it(path)
    assert np.array_equal(rasterised(back), rasterised(path))


def test_pytmx_reads_the_same_tiles_and_objects_after_it_is_written_back(tmp_path):
    path = put(tmp_path, maps.outside())
    earthworks.save(load(path), tmp_path / "back.tmx")
    seen = []
    for tiled in map(pytmx.TiledMap, (path, tmp_path / "back.tmx")):
        tiles = [[(x, y, tiled.tiledgidmap[gid]) for x, y, gid in each if gid] for each in tiled.layers[:2]]
        objects = [(each.id, each.name, each.type, each.x, each.y, each.properties) for each in tiled.objects]
        seen.append((tiles, objects, tiled.properties))
    assert seen[0] == seen[1]
    assert len(seen[0][1]) == 29


def test_tilesets_and_templates_in_json_are_read_as_those_in_xml(tmp_path):
    path = put(tmp_path, files := maps.town())
    before = earthworks.draw(load(path), tile=8)
    run("tiled", tmp_path, "--export-tileset", "json", "sets/spaced.tsx", "sets/spaced.tsj")
    template = {
        "type": "template",
        "tileset": {"firstgid": 1, "source": "../sets/spaced.tsj"},
        "object": {"gid": 6},
    }
    text = files["town.tmx"].replace(".tsx", ".tsj").replace('.tx"', '.tj"')
    put(tmp_path, {"town.tmx": text, "templates/chest.tj": json.dumps(template)})
    land = load(path)
    assert np.array_equal(earthworks.draw(land, tile=8), before)
    assert land.content.tilesets[1].tiles[1].solid


@pytest.mark.parametrize(
    "stated", ["../art/plain.bmp", "..\\ART\\Plain.bmp", "{}/art/plain.bmp", "C:/my/beside.bmp"]
)
def test_a_picture_is_found_by_its_path_in_any_case_or_beside_the_map(tmp_path, stated):
    text = maps.tmx(maps.plain_tileset(stated.format(tmp_path)) + maps.layer([[1, 2], [5, 6]]), (2, 2))
    path, pixels = put(tmp_path, {"maps/a.tmx": text, "art/plain.bmp": b""}), maps.noise(32, 16)[..., :3]
    for name in "art/plain.bmp", "maps/beside.bmp":
        Image.fromarray(pixels).save(tmp_path / name)
    assert np.array_equal(earthworks.draw(load(path), tile=8)[..., :3], pixels[:, :16])


@pytest.mark.parametrize("make", ["link", "pipe", "folder"])
def test_a_path_leads_only_to_a_plain_file_of_the_right_type(tmp_path, make):
    path = put(tmp_path, {"a.tmx": maps.tmx(maps.plain_tileset()), "notes.txt": maps.PLAIN})
    picture = tmp_path / "plain.png"
    {
        "link": lambda: picture.symlink_to("notes.txt"),
        "pipe": lambda: os.mkfifo(picture),
        "folder": picture.mkdir,
    }[make]()
    with pytest.raises(UserError, match=r"it needs 'plain\.png', which was not found"):
        load(path)


def test_the_command_does_not_write_over_a_picture_that_it_found_by_name(tmp_path):
    path = put(tmp_path, {"a.tmx": maps.tmx(maps.plain_tileset("C:/art/a.png")), "a.png": maps.PLAIN})
    result = CliRunner().invoke(command, ["convert", str(path), str(tmp_path / "a.png")])
    assert "is used by the input" in str(result.exception)


def test_a_terrain_that_the_library_paints_is_there_in_tiled(tmp_path):
    land = load(put(tmp_path, maps.meadow()))
    earthworks.paint(land, (10, 9), 2, "Water")
    earthworks.save(land, tmp_path / "back.tmx")
    row = rasterised(tmp_path / "back.tmx")[9 * 8, :, :3].tolist()
    assert list(dict.fromkeys(map(tuple, row))) == [maps.MEADOW, maps.BEACH, maps.WATER]
