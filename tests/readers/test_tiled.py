"""Tiled, Phaser and pytmx read our maps, and we read what Tiled saves."""

import base64
import io
import json
import os
import re
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import pytmx
from PIL import Image

from earthworks.core.colour import channels
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.land.collision import solid_cells
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import NATURAL, SNOW
from earthworks.land.render2d import Picture
from earthworks.land.stack.outlines import corners
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.pins import Pin
from tests.helpers.browser import chromium
from tests.helpers.exported_maps import AWKWARD, busy_village, reopened
from tests.helpers.external_tools import program
from tests.helpers.format_helpers import files_of, opened
from tests.helpers.hosting import hosted
from tests.helpers.villages import OBJECTS

PHASER = Pin("npm", "phaser", "4.3.0", "96e20860d1b39f64c2a9f06565d54a47b77c80ec5bb23647836ef2dcd4cd7b5d")
RECIPE = Path(__file__).parents[2] / "docs" / "recipes" / "phaser.md"
FIRST_RECIPE = Path(__file__).parents[1] / "samples" / "phaser-recipe-1.js"
TILE = 32
# A stamp of four different corners under each of the eight flips, at these tiles.
STAMPS = {(2 + 3 * flips, 2): flips << 29 for flips in range(8)}


@pytest.fixture(scope="module")
def land():
    return replace(finish(GENERATORS["island"].make(2, size=(30, 20))), name="island")


@pytest.fixture(scope="module")
def folder(land, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiled")
    for format in ("tmj", "tmx"):
        for name, data in files_of(land, format, tile=TILE).items():
            (folder / name).write_bytes(data)
    return folder


@pytest.fixture(scope="module")
def village_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("village")
    for format in ("tmj", "tmx"):
        for name, data in files_of(busy_village(), format).items():
            (folder / name).write_bytes(data)
    return folder


def run(name, folder, *arguments):
    quiet = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    command = [program(name), *arguments]
    subprocess.run(command, cwd=folder, env=os.environ | quiet, check=True, capture_output=True, timeout=60)


def rasterised(folder, name, *options):
    run("tmxrasterizer", folder, "--no-smoothing", *options, name, "drawn.png")
    return np.asarray(Image.open(folder / "drawn.png").convert("RGBA"))


def saved_by_tiled(folder, tiled, syntax):
    (folder / "edited.tmj").write_text(json.dumps(tiled))
    run("tiled", folder, "--export-map", syntax, "edited.tmj", f"saved.{syntax}")
    return (folder / f"saved.{syntax}").read_bytes()


def differences(drawn, land, tile=TILE, *, decorated):
    """From our picture, by pixel. The map has half a tile more on every side."""
    ours = channels(Picture(land, decorated=decorated).paint(land.bounds.scaled(tile), tile))
    # Tiled leaves room for the layers that lie on the cells.
    assert not drawn[len(ours) + tile :, :, 3].any()
    assert drawn[: len(ours) + tile, : ours.shape[1] + tile, 3].all()
    return np.abs(drawn[tile // 2 :, tile // 2 :][: len(ours), : ours.shape[1]].astype(int) - ours).max(
        axis=2
    )


def assert_nearly_ours(drawn, land):
    """Soft edges are rounded differently, and where two of them overlap, our picture blends only one."""
    off = differences(drawn, land, decorated=True)
    assert (off > 2).mean() < 0.002
    assert (differences(drawn, land, decorated=False) > 2).mean() > 0.05


@pytest.mark.parametrize("name", ["island.tmj", "island.tmx"])
def test_tiled_draws_our_picture(land, folder, name):
    assert not differences(
        rasterised(folder, name, "--hide-layer", "Decorations"), land, decorated=False
    ).any()
    assert_nearly_ours(rasterised(folder, name), land)


def test_tiled_draws_the_same_pixels_with_small_odd_tiles_and_an_awkward_name(land, tmp_path):
    files = files_of(replace(land, name="Tom & Jo's é #1 %s"), "tmx", tile=7, objects=False)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert not differences(rasterised(tmp_path, next(iter(files))), land, 7, decorated=False).any()


@contextmanager
def phaser_page(script, folder):
    """Run a script beside a folder's files, with its game stopped so that a test can step it."""
    files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    files["phaser.js"] = (package_folder(PHASER) / "dist" / "phaser.min.js").read_bytes()
    files["index.html"] = f'<body><script src="phaser.js"></script><script>{script}</script>'.encode()
    with hosted(files) as url, chromium() as browser:
        page, complaints = browser.new_page(), []
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda line: re.search("(?i)tile|frame", line.text) and complaints.append(line.text)
        )
        page.goto(url)
        page.wait_for_function("game.scene.scenes[0]?.children?.length > 1")
        page.evaluate("() => { game.loop.sleep(); window.scene = game.scene.scenes[0]; }")
        yield page
    assert not complaints


def canvas_of(page):
    """Draw one frame. Frames are dear without a graphics card, so only those that are looked at are drawn."""
    url = page.evaluate("() => { game.step(0, 0); return game.canvas.toDataURL(); }")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA"))


def test_phaser_draws_our_picture_by_the_recipe_of_the_first_release(land, folder):
    with phaser_page(FIRST_RECIPE.read_text(), folder) as page:
        assert_nearly_ours(canvas_of(page), land)
        page.evaluate("scene.children.list.slice(1).forEach(sprite => sprite.setVisible(false))")
        assert not differences(canvas_of(page), land, decorated=False).any()
        collides = "([x, y]) => scene.children.list[0].getTileAt(x, y).collides"
        assert [page.evaluate(collides, tile) for tile in ([0, 0], [6, 4])] == [True, False]


def test_a_player_walks_round_the_village_by_the_phaser_recipe(village_folder):
    [script] = re.findall(r"```js\n(.*?)```", RECIPE.read_text(), re.DOTALL)
    village = busy_village()

    def walk(key, frames, start=None):
        """Hold a key, and return where the player ends, in cells."""
        if start:
            page.evaluate("([x, y]) => scene.player.body.reset(x * 16 + 8, y * 16 + 8)", start)
        page.keyboard.down(key)
        page.evaluate("count => { for (let n = 0; n < count; n++) game.headlessStep(0, 1000 / 60); }", frames)
        page.keyboard.up(key)
        return page.evaluate("[scene.player.x / 16 - 0.5, scene.player.y / 16 - 0.5]")

    with phaser_page(script.replace("village.tmj", "Village.tmj"), village_folder) as page:
        assert walk("ArrowRight", 0) == [10.5, 12.5]
        assert walk("ArrowRight", 120)[0] > 28  # over the bridge, at the road's speed
        assert walk("ArrowRight", 120, [17.5, 14.5]) == pytest.approx([19.75, 14.5])  # the river
        assert walk("ArrowUp", 120, [3.5, 4.5]) == pytest.approx([3.5, 3.25])  # a solid tile
        assert walk("ArrowDown", 120, [4.5, 20.2]) == pytest.approx([4.5, 20.75])  # a hedge, with art
        assert walk("ArrowUp", 120, [26.5, 9]) == pytest.approx([26.5, 6.25])  # a solid rectangle
        assert walk("ArrowUp", 120, [14, 12])[1] == pytest.approx(10.25, abs=0.1)  # the house
        assert walk("ArrowRight", 120, [22, 15])[0] == pytest.approx(23.5, abs=0.1)  # a slanting side
        assert walk("ArrowLeft", 120, [3, 12.5]) == pytest.approx([0.25, 12.5])  # the end of the map
        names = page.evaluate("scene.kinds.layer.data.map(row => row.map(tile => tile.properties.kind))")
        assert [row[:-1] for row in names[:-1]] == [
            [village.content.kinds[kind].name for kind in row] for row in village.kinds().tolist()
        ]
        page.evaluate("() => { scene.player.setVisible(false); scene.cameras.main.stopFollow().setZoom(1); }")
        ours = channels(Picture(village).paint(village.bounds.scaled(16), 16))
        off = np.abs(canvas_of(page)[: len(ours), : ours.shape[1]].astype(int) - ours).max(axis=2)
        assert (off > 24).mean() < 0.01


@pytest.mark.parametrize("name", ["Village.tmj", "Village.tmx"])
def test_tiled_draws_our_picture_of_art_layers_and_objects(village_folder, name):
    village, drawn = busy_village(), rasterised(village_folder, name)
    off = differences(drawn, village, 16, decorated=True)
    # Tiled also draws the outlines of shapes, which are no part of our picture.
    for item in village.content.layer(OBJECTS).objects:
        if item.visible and item.shape not in ("sprite", "tile"):
            (left, top), (right, bottom) = (pick(corners(item), axis=0) for pick in (np.min, np.max))
            off[Rect.covering(left, top, right, bottom).grown(2).scaled(16).slices] = 0
    assert (off > 24).mean() < 0.002


@pytest.mark.parametrize(("name", "syntax"), [("Village.tmj", "tmx"), ("Village.tmx", "json")])
def test_the_village_that_tiled_saves_opens_as_it_was(village_folder, name, syntax):
    run("tiled", village_folder, "--export-map", syntax, name, f"saved.{syntax}")
    pictures = {path.name: path.read_bytes() for path in village_folder.glob("Village*.png")}
    back, notes = reopened({f"saved.{syntax}": (village_folder / f"saved.{syntax}").read_bytes(), **pictures})
    assert same(back, busy_village())
    assert not notes


def test_pytmx_loads_the_village_with_its_collision(village_folder):
    tiled, village = pytmx.TiledMap(str(village_folder / "Village.tmx")), busy_village()
    solid = np.array(tiled.get_layer_by_name("Collision 2").data)[:-1, :-1] != 0
    assert np.array_equal(solid, solid_cells(village, village.bounds))
    kinds = tiled.get_layer_by_name("Kinds").data
    assert tiled.get_tile_properties_by_gid(kinds[17][6])["honey"] == 3
    spawn = tiled.get_object_by_name("spawn")
    assert (spawn.x, spawn.y, spawn.properties["facing"]) == (11 * 16, 13 * 16, "east")
    assert tiled.get_object_by_name("home").properties["note"] == AWKWARD


def test_pytmx_loads_the_tiles_and_the_objects(land, folder):
    tiled, kinds = pytmx.TiledMap(str(folder / "island.tmx")), land.kinds()
    assert (tiled.width, tiled.height) == (31, 21)
    for y, x in np.ndindex(19, 29):
        around = [NATURAL[kind] for kind in kinds[y : y + 2, x : x + 2].flat]
        assert around.count(tiled.get_tile_properties(x + 1, y + 1, 0)["kind"]) == max(
            map(around.count, around)
        )
    objects = tiled.get_layer_by_name("Decorations")
    assert len(objects) == len(Picture(land).decorations(land.bounds, TILE).numbers)
    assert "oak" in {each.type for each in objects}


@pytest.mark.parametrize("name", ["island.tmj", "island.tmx"])
def test_tiled_keeps_the_whole_terrain_set(folder, name):
    run("tiled", folder, "--export-map", "json", name, "saved.json")
    theirs, ours = (
        json.loads((folder / each).read_text())["tilesets"][0]["wangsets"]
        for each in ("saved.json", "island.tmj")
    )
    assert theirs == ours


@pytest.mark.parametrize("syntax", ["json", "tmx"])
@pytest.mark.parametrize("compression", [None, "", "zlib", "gzip", "zstd"])
def test_what_tiled_saves_opens_in_every_encoding(land, folder, syntax, compression):
    root = ElementTree.parse(folder / "island.tmx").getroot()
    data = root.find("layer/data")
    # Tiled saves a map in the encoding of its last layer, and an empty one is enough to choose it.
    if compression is not None:
        empty = ElementTree.SubElement(root, "layer", name="Empty", width="31", height="21")
        ElementTree.SubElement(
            empty, "data", encoding="base64", **{"compression": compression} if compression else {}
        )
    gids = np.array(data.text.split(","), np.uint32).reshape(21, 31)
    gids[2, 2] = SNOW
    data.text = ",".join(map(str, gids.flat))
    ElementTree.ElementTree(root).write(folder / "edited.tmx")
    run("tiled", folder, "--export-map", syntax, "edited.tmx", f"saved.{syntax}")
    saved = (folder / f"saved.{syntax}").read_bytes()
    assert (b"base64" in saved) == (compression is not None)
    assert not compression or f'"{compression}"'.encode() in saved
    back, notes = opened(f"saved.{syntax}", saved)
    kinds = land.kinds()
    kinds[1:3, 1:3] = SNOW
    assert np.array_equal(back.kinds(), kinds)
    assert np.array_equal(back.height, land.height)
    assert not notes


@pytest.mark.parametrize("syntax", ["json", "tmx"])
def test_an_infinite_grouped_map_with_an_external_tileset_opens_as_tiled_saves_it(land, folder, syntax):
    tiled = json.loads((folder / "island.tmj").read_text())
    (folder / "mine.tsj").write_text(json.dumps({**tiled["tilesets"][0], "type": "tileset"}))
    tiled["tilesets"][0] = {"firstgid": 1, "source": "mine.tsj"}
    terrain, decorations, *_ = tiled["layers"]
    terrain["chunks"] = [{"x": -21, "y": -5, "width": 31, "height": 21, "data": terrain.pop("data")}]
    group = {"type": "group", "name": "All", "opacity": 1, "visible": True, "layers": [terrain, decorations]}
    tiled |= {
        "infinite": True,
        "layers": [group, {**terrain, "id": 9, "name": "Empty", "properties": [], "chunks": []}],
    }
    saved = saved_by_tiled(folder, tiled, syntax)
    assert b"-32" in saved
    assert b"wangid" not in saved
    back, notes = opened(f"saved.{syntax}", saved)
    assert [layer.name for layer in back.content.stack] == ["Empty"]
    assert same(replace(back, content=land.content), land)
    assert not notes


def test_a_flipped_tile_has_the_corners_that_tiled_draws(land, folder):
    tiled = json.loads((folder / "island.tmj").read_text())
    legend = tiled["tilesets"][0]["properties"][0]["value"].split()
    for (x, y), flips in STAMPS.items():
        tiled["layers"][0]["data"][y * 31 + x] = legend.index("1245") + 1 | flips
    kinds = opened("saved.tmx", saved_by_tiled(folder, tiled, "tmx"))[0].kinds()
    drawn = rasterised(folder, "saved.tmx", "--hide-layer", "Decorations")
    for x, y in STAMPS:
        ends = drawn[y * TILE : (y + 1) * TILE : TILE - 1, x * TILE : (x + 1) * TILE : TILE - 1, :3]
        nearest = np.abs(ends[..., None, :].astype(int) - land.style.colours).sum(axis=-1).argmin(axis=-1) + 1
        assert np.array_equal(nearest, kinds[y - 1 : y + 1, x - 1 : x + 1])
