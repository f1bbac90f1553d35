"""Tiled maps with layers, objects and tilesets: written in both syntaxes, and opened again."""

import json
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.world import same
from earthworks.formats.tilemaps.baking.marks import SYMBOLS
from earthworks.land.kinds.natural import GRASS
from earthworks.land.properties import Property
from earthworks.land.stack.layers import Layer, ObjectLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.tilesets import Frame, Tile, WangSet
from tests.helpers.exported_maps import AWKWARD, busy_village, reopened, sprite
from tests.helpers.format_helpers import files_of, opened
from tests.helpers.layered_maps import EVERYWHERE, layered_map, noise_tileset, random_layer
from tests.helpers.villages import OBJECTS, TILES

SYNTAXES = "tmj", "tmx"


@cache
def exported(format="tmj", **options):
    return files_of(busy_village(), format, **options)


def edited(change, **options):
    tiled = json.loads(exported(**options)["Village.tmj"])
    change(tiled, {layer["name"]: layer for layer in tiled["layers"]})
    return reopened(exported(**options), json.dumps(tiled).encode())


def foreign_map(**extra):
    """Make a map as the reader leaves one from Tiled, with much that we do not model."""
    shape = {"id": 1, "x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 1.5}, {"x": 0, "y": 5}]}
    tiles = {
        0: Tile(0.25, (Frame(0, 100), Frame(1, 50)), extra={"type": "torch"}),
        1: Tile(solid=True, extra={"objectgroup": {"draworder": "index", "objects": [shape]}}),
    }
    colour = {"name": "Moss", "color": "#00ff00", "probability": 1, "tile": 2}
    brush = WangSet("Ground", "edge", (colour,), {2: (1, 0, 1, 0, 1, 0, 1, 0)}, {"tile": 2})
    flips = {"hflip": True, "vflip": False, "rotate": True, "preferuntransformed": False}
    tileset = noise_tileset(
        (10, 6), tiles=tiles, wang_sets=(brush,), offset=(1, -2), extra={"transformations": flips}
    )
    stats = Property("stats", "class", {"hp": 3, "boss": True, "drop": {"name": AWKWARD}}, "Monster")
    objects = (
        MapObject(7, "tile", 1.25, 2.5, 1, 1, gid=2, properties=(stats,)),
        MapObject(9, "text", 0, 0, 3, 1, name=AWKWARD, extra={"text": {"text": AWKWARD, "bold": True}}),
    )
    stack = (
        Layer(8, "Far", extra={"parallaxx": 0.5, "class": "Sky"}),
        random_layer(3, 1, 0.7, group=8, tint="#80ff0000", offset=(0.3, 0), follows_kinds=True),
        ObjectLayer(5, "Things", objects=ObjectList(objects), extra={"color": "#123456"}),
    )
    return layered_map((10, 6), [tileset], stack, backgroundcolor="#203040", nextobjectid=40, **extra)


@pytest.mark.parametrize("format", SYNTAXES)
@pytest.mark.parametrize("tile", [16, 21])
def test_an_export_opens_as_the_land_that_it_was_with_or_without_its_pictures(format, tile):
    files = exported(format, tile=tile)
    land, notes = reopened(files)
    assert same(land, busy_village())
    assert not notes
    assert same(opened(*next(iter(files.items())))[0], busy_village())


def test_without_its_heights_it_keeps_its_kinds_and_content():
    land, notes = reopened(exported(**{"keep-heights": False}))
    assert np.array_equal(land.kinds(), busy_village().kinds())
    assert same(replace(busy_village(), content=land.content), busy_village())
    assert notes.startswith("The map holds no heights")


@pytest.mark.parametrize("format", SYNTAXES)
def test_an_export_of_the_first_release_opens(format):
    with zipfile.ZipFile(Path(__file__).parents[2] / "samples" / "tiled-1.zip") as archive:
        land, notes = opened(f"island.{format}", archive.read(f"island.{format}"))
        assert same(land, opened("island.earthworks", archive.read("island.earthworks"))[0])
    assert not notes


def test_edits_to_the_users_layers_and_tiles_come_back():
    def change(tiled, layers):
        props = next(each for each in tiled["tilesets"] if each["name"] == "props")
        props["tiles"].append({"id": 9, "properties": [{"name": "solid", "type": "bool", "value": True}]})
        layers["Props"]["data"][5 * 41 + 6] = props["firstgid"] + 4
        layers["Props"]["name"] = "Clutter"
        things = {each["id"]: each for each in layers["Things"]["objects"]}
        things[5]["x"] += 32
        layers["Things"]["objects"].remove(things[3])
        layers["Things"]["objects"] += [
            {**things[6], "id": 9000},
            {"id": 9001, "point": True, "x": 24, "y": 40},
        ]

    land, notes = edited(change)
    layer, things = land.content.layer(TILES), land.content.layer(OBJECTS).objects
    assert (layer.name, layer.offset, layer.tiles.read(land.bounds)[5, 6]) == ("Clutter", (0, 0), 5)
    assert land.content.tilesets[0].tiles[9].solid
    assert things.get(5) == busy_village().content.layer(OBJECTS).objects.get(5)._replace(x=16)
    assert things.get(3) is None
    assert things.get(9000)[1:6] == pytest.approx(things.get(6)[1:6], abs=1 / 32)
    assert things.get(9001)[1:4] == ("point", 1, 2)
    assert not notes


def test_kinds_that_were_painted_and_erased_on_any_layer_come_back():
    kinds = busy_village().kinds()

    def change(tiled, layers):
        def gid(name, kind):
            tileset = next(each for each in tiled["tilesets"] if each["name"] == name)
            return tileset["firstgid"] + tileset["properties"][0]["value"].split().index(SYMBOLS[kind] * 4)

        layers["Heather"]["data"][2 * 41 + 8] = gid("heather", kinds[17, 6])
        layers["Road, bridge"]["data"][16 * 41 + 16] = gid("road, bridge", kinds[12, 0])
        layers["Hedge"]["data"][21 * 41 + 2] = 0

    kinds[1:3, 7:9], kinds[15:17, 15:17], kinds[21, 2] = kinds[17, 6], kinds[12, 0], GRASS
    assert np.array_equal(edited(change)[0].kinds(), kinds)


def test_a_tileset_that_was_added_in_tiled_joins_the_land_or_is_named():
    def change(tiled, layers, image="Village-props.png"):
        tiled["tilesets"].append(
            {"firstgid": 9000, "name": "new", "image": image, "tilewidth": 16, "tileheight": 16}
        )
        layers["Props"]["data"][0] = 9003

    content = edited(change)[0].content
    assert content.layer(TILES).tiles.read(EVERYWHERE)[0, 0] == content.tilesets[-1].first + 3
    land, notes = edited(lambda *map: change(*map, "lost.png"))
    assert same(land, busy_village())
    assert "in the layer 'Props'. To keep all, put 'lost.png' beside" in notes


@pytest.mark.parametrize("format", SYNTAXES)
@pytest.mark.parametrize("extra", [{}, {"infinite": True, "origin": [-16, 32]}], ids=["finite", "infinite"])
def test_a_map_from_tiled_is_written_back_as_it_was(format, extra):
    land = foreign_map(**extra)
    files = files_of(land, format)
    assert list(files) == [f"Village.{format}", "Village-noise-10x6.png"]
    assert b"earthworks" not in files[f"Village.{format}"]
    back, notes = reopened(files)
    ours, read = land.content, back.content
    assert not notes
    assert back.size == ((16, 16) if extra else land.size)
    assert read.extra.items() >= ours.extra.items()
    for one, other in zip(ours.stack, read.stack, strict=True):
        plain = [
            {**vars(each), "tiles": None, "objects": [*getattr(each, "objects", ())]} for each in (one, other)
        ]
        assert plain[0] == plain[1]
    assert np.array_equal(*(each.layer(3).tiles.read(EVERYWHERE) for each in (ours, read)))
    [one], [other] = ours.tilesets, read.tilesets
    assert np.array_equal(one.sheet, other.sheet)
    assert (one.offset, one.wang_sets, one.extra, one.tiles[0]) == (
        other.offset,
        other.wang_sets,
        other.extra,
        other.tiles[0],
    )
    assert other.tiles[1].extra["objectgroup"]["objects"][0]["polygon"][1] == {"x": 4, "y": 1.5}


def test_what_is_added_to_a_map_from_tiled_is_not_added_twice():
    land = foreign_map()
    things = land.content.layer(5)
    things = replace(things, objects=things.objects.put([sprite(50, "well", 4, 5)]))
    land = replace(land, content=land.content.with_layer(things))
    files = files_of(land, "tmj", collision=True, **{"keep-heights": True})
    assert [each["name"] for each in json.loads(files["Village.tmj"])["layers"]][2:] == [
        "Collision",
        "Obstacles",
    ]
    back, _ = reopened(files)
    assert [each.name for each in back.content.stack] == [each.name for each in land.content.stack]
    assert back.content.layer(5).objects.get(50)[1:6] == pytest.approx(things.objects.get(50)[1:6])
    assert (len(back.content.tilesets), back.content.properties) == (1, ())
    assert np.array_equal(back.height, land.height)


def test_side_files_have_safe_names_that_differ_in_more_than_case():
    tilesets = [replace(noise_tileset((4, 4)), name=name) for name in ("../a", "A", "", "a" * 300, "a 2")]
    names = list(files_of(layered_map((4, 4), tilesets, []), "tmx"))[1:]
    assert names == [f"Village-{word}.png" for word in ("a", "A-2", "picture", "a" * 40, "a-2-2")]


def test_text_stays_text_and_what_xml_cannot_hold_is_refused():
    root = ElementTree.fromstring(exported("tmx")["Village.tmx"])
    assert root.find("objectgroup/object/text").text == AWKWARD
    land = layered_map((4, 4), [], [Layer(1, "bell \x07")])
    assert json.loads(files_of(land, "tmj")["Village.tmj"])["layers"][0]["name"] == "bell \x07"
    with pytest.raises(UserError, match="export as JSON"):
        files_of(land, "tmx")
