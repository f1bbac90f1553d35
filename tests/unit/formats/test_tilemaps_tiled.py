"""Tiled maps: what an export holds, and what becomes of edits when it is opened again."""

import base64
import copy
import gzip
import json
import sys
import zlib
from dataclasses import replace
from functools import cache
from itertools import product
from xml.etree import ElementTree

import numpy as np
import png
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.colour import channels, pack
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.formats import FORMATS, zips
from earthworks.land.collision import solid_cells, solid_objects
from earthworks.land.generators import GENERATORS
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.natural import FOREST, GRASS, NATURAL, SAND, SNOW, WATER
from earthworks.land.model import Land
from earthworks.land.render2d import Picture
from earthworks.land.render2d.scatter import scattered_in
from earthworks.land.render2d.tile_variants import ABYSS, DEEP, faces
from earthworks.land.styling import styled
from tests.helpers.format_helpers import files_of, mutated, opened, opens_or_is_refused

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TILE = 12
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
PROPS = {"name": "props", "tilecount": 10, "image": "props.png", "tilewidth": 12, "tileheight": 12}


@cache
def island():
    land = styled(
        finish(GENERATORS["island"].make(2, size=(30, 20))), {"theme": "autumn", "sand-colour": "#ffeecc"}
    )
    return replace(land, name='Tom & "Jo" <data /> é', cell_size=(12.5, 30))


@cache
def exported(format="tmj"):
    return files_of(island(), format, tile=TILE)


def map_file(format="tmj"):
    return next(iter(exported(format).values()))


@cache
def lean_map():
    """Without the bulk that only Tiled needs."""
    tiled = json.loads(map_file())
    tiled["tilesets"][0] |= {"tiles": [], "wangsets": []}
    return json.dumps(tiled)


def prop(node, name):
    return next(each for each in node["properties"] if each["name"] == name)


def blank(width, height):
    shape = height, width
    return Land("Flat", *(np.zeros(shape, dtype) for dtype in (np.float32, np.uint8, np.uint16, np.uint8)))


class Editor:
    """The exported island, to be changed as Tiled would change it."""

    def __init__(self, heights=True):
        self.map = json.loads(lean_map())
        self.layer = self.map["layers"][0]
        self.gids = np.array(self.layer["data"], np.uint32).reshape(21, 31)
        self.kinds = island().kinds()
        if not heights:
            self.map["properties"].remove(prop(self.map, "earthworks-world"))

    def gid(self, *corners):
        """Top left, top right, bottom left and bottom right."""
        return prop(self.map, "earthworks-corners")["value"].split().index("".join(map(str, corners))) + 1

    def brush(self, x, y, kind):
        self.kinds[y, x] = kind
        for row, column in product((y, y + 1), (x, x + 1)):
            self.gids[row, column] = self.gid(*self.kinds[row - 1 : row + 1, column - 1 : column + 1].flat)

    def new_layer(self, name, x, y, gid, **more):
        gids = np.zeros_like(self.gids)
        gids[y, x] = gid
        return {**self.layer, "name": name, "data": gids.ravel().tolist(), **more}

    def open(self, name="a.tmj"):
        size = dict(zip(("height", "width"), self.gids.shape, strict=True))
        self.map |= size
        if isinstance(self.layer.get("data"), list):
            self.layer |= {**size, "data": self.gids.ravel().tolist()}
        land, notes = opened(name, json.dumps(self.map, sort_keys=True).encode())
        return land, " ".join(note.text for note in notes)


def reopened(land):
    return opened("a.tmj", next(iter(files_of(land, "tmj", tile=TILE).values())))[0]


def pixels_in(data):
    width, height, rows, _ = png.Reader(bytes=data).asRGBA8()
    return np.array(list(rows), np.uint8).reshape(height, width, 4)


def test_the_tiles_make_the_same_pixels_as_the_picture():
    editor, (_, sheet, _) = Editor(), exported().values()
    columns, step = editor.map["tilesets"][0]["columns"], TILE + 2
    tiles = pixels_in(sheet).reshape(-1, step, columns, step, 4).swapaxes(1, 2).reshape(-1, step, step, 4)
    drawn = tiles[editor.gids - 1, 1:-1, 1:-1].swapaxes(1, 2).reshape(21 * TILE, 31 * TILE, 4)
    ours = Picture(island(), decorated=False).paint(island().bounds.scaled(TILE), TILE)
    assert np.array_equal(drawn[TILE // 2 : -TILE // 2, TILE // 2 : -TILE // 2], channels(ours))
    assert np.array_equal(tiles[:, 0], tiles[:, 1])
    assert np.array_equal(tiles[:, :, -1], tiles[:, :, -2])


def test_the_terrain_set_is_complete_and_says_what_each_corner_is():
    editor = Editor()
    tileset = json.loads(map_file())["tilesets"][0]
    terrain, depths = tileset["wangsets"]
    assert [(colour["name"], colour["probability"]) for colour in terrain["colors"]] == [
        (name, 1) for name in NATURAL.values()
    ]
    wang = {tile["tileid"]: tile["wangid"] for tile in terrain["wangtiles"]}
    laid = {tuple(wang[tile["id"]][1::2]) for tile in tileset["tiles"] if "probability" not in tile}
    assert laid == set(product(NATURAL, repeat=4))
    assert len({tuple(tile["wangid"]) for tile in depths["wangtiles"]}) == 3**4
    for y, x in product(range(19), range(29)):
        (top_left, top_right), (bottom_left, bottom_right) = editor.kinds[y : y + 2, x : x + 2].tolist()
        assert wang[editor.gids[y + 1, x + 1] - 1] == [
            0,
            top_right,
            0,
            bottom_right,
            0,
            bottom_left,
            0,
            top_left,
        ]


def test_the_pictures_are_named_as_the_map_says():
    name, *pictures = exported("tmx")
    assert [
        image.get("source") for image in ElementTree.fromstring(map_file("tmx")).iter("image")
    ] == pictures
    assert [tileset["image"] for tileset in Editor().map["tilesets"]] == pictures
    assert pictures == [name.replace(".tmx", "-terrain.png"), name.replace(".tmx", "-decorations.png")]


@pytest.mark.parametrize("name", ["a.tmj", "a.tmx", "a.json", "a.txt"])
@pytest.mark.parametrize("format", ["tmj", "tmx"])
def test_an_unedited_map_comes_back_whole_under_any_name(format, name):
    land, notes = opened(name, map_file(format))
    assert same(land, island())
    assert not notes


def test_a_map_that_is_called_a_json_list_opens_as_a_map():
    assert same(opened("a.json", map_file(), "json")[0], island())


def test_our_zip_opens():
    land = finish(land_from_kinds(np.array([[1, 2], [3, 5]], np.uint8), "Small"))
    name, data = finish(formats.write_one(land, FORMATS["tmx"], {"tile": 12, "objects": False}))
    assert name == "Small.zip"
    assert same(opened(name, data)[0], land)


def test_without_its_heights_a_map_keeps_its_name_and_its_terrain_looks_the_same():
    files = files_of(island(), "tmj", **{"tile": 12, "objects": False, "keep-heights": False})
    assert len(files) == 2
    land, [note] = opened("a.tmj", next(iter(files.values())))
    assert "no heights" in note.text
    assert (land.name, land.style, land.cell_size) == (island().name, island().style, (12.5, 30))
    one, other = (
        Picture(each, decorated=False).paint(land.bounds.scaled(12), 12) for each in (land, island())
    )
    assert np.array_equal(one, other)


@pytest.mark.parametrize("compression", PACKERS)
def test_a_brushed_cell_is_paint_over_the_old_heights(compression):
    editor = Editor()
    editor.brush(3, 4, SNOW)
    packed = PACKERS[compression](editor.gids.astype("<u4").tobytes())
    editor.layer |= {
        "encoding": "base64",
        "compression": compression,
        "data": base64.b64encode(packed).decode(),
    }
    land, notes = editor.open()
    assert np.array_equal(land.kinds(), editor.kinds)
    assert np.argwhere(land.paint).tolist() == [[4, 3]]
    assert np.array_equal(land.height, island().height)
    assert not notes


def test_gids_that_a_script_saved_as_floats_are_read():
    editor = Editor()
    editor.gids = editor.gids.astype(np.float64)
    assert same(editor.open()[0], island())


def test_a_layer_of_tile_elements_opens():
    editor, root = Editor(), ElementTree.fromstring(map_file("tmx"))
    editor.brush(3, 4, SNOW)
    editor.gids[0, 0] = 0
    data = root.find("layer/data")
    data.clear()
    data.extend([ElementTree.Element("tile", {"gid": str(gid)} if gid else {}) for gid in editor.gids.flat])
    assert np.array_equal(opened("a.tmx", ElementTree.tostring(root))[0].kinds(), editor.kinds)


@pytest.mark.parametrize("heights", [True, False])
@pytest.mark.parametrize(
    ("kind", "width", "height"), [(SAND, 1, 1), (SAND, 2, 1), (SNOW, 1, 5), (SAND, 2, 2)]
)
def test_tiles_stamped_by_hand_win_their_corners(heights, kind, width, height):
    editor = Editor(heights)
    editor.gids[2 : 2 + height, 2 : 2 + width] = kind
    editor.kinds[1 : 2 + height, 1 : 2 + width] = kind
    assert np.array_equal(editor.open()[0].kinds(), editor.kinds)


@pytest.mark.parametrize(
    ("flags", "corners"),
    [
        (ACROSS, [[2, 1], [5, 4]]),
        (DOWN, [[4, 5], [1, 2]]),
        (DIAGONAL, [[1, 4], [2, 5]]),
        (DIAGONAL | ACROSS, [[4, 1], [5, 2]]),
        (DIAGONAL | DOWN, [[2, 5], [1, 4]]),
        (ACROSS | DOWN | 1 << 28, [[5, 4], [2, 1]]),
    ],
)
def test_flips_move_the_corners_of_a_tile(flags, corners):
    editor = Editor()
    editor.gids[2, 2] = editor.gid(1, 2, 4, 5) | flags
    assert editor.open()[0].kinds()[1:3, 1:3].tolist() == corners


def test_layers_are_stacked_as_tiled_shows_them():
    editor = Editor()
    editor.map["tilesets"].append({**PROPS, "firstgid": 5000})
    editor.layer["name"] = "Renamed"
    hidden = {"type": "group", "visible": False, "layers": [editor.new_layer("Draft", 8, 2, FOREST)]}
    moved = {"type": "group", "offsetx": 2 * TILE, "layers": [editor.new_layer("Patch", 2, 2, SNOW)]}
    editor.map["layers"] += [
        hidden,
        moved,
        editor.new_layer("Roads", 4, 2, 5001),
        {"type": "imagelayer", "name": "Sky"},
    ]
    editor.map["layers"].insert(0, editor.new_layer("Under", 15, 10, SAND))
    editor.kinds[1:3, 3:5] = SNOW
    land, notes = editor.open()
    assert np.array_equal(land.kinds(), editor.kinds)
    assert notes == (
        "Some tiles or pictures were not kept, in the layer 'Roads'. "
        "To keep all, put 'props.png' beside the map."
    )


@pytest.mark.parametrize("last", [False, True])
def test_a_tileset_that_was_made_external_and_renumbered_is_known(last):
    editor = Editor()
    count = editor.map["tilesets"][0]["tilecount"]
    editor.map["tilesets"] = [{"firstgid": 1, "source": "props.tsx"}, {"firstgid": 11, "source": "mine.tsx"}]
    editor.map["tilesets"] += [{"firstgid": 11 + count, "source": "more.tsx"}] * (not last)
    editor.gids += 10
    land, notes = editor.open()
    assert same(land, island())
    assert ("'mine.tsx' is taken to be" in notes) == last


def test_tiles_from_a_second_export_are_read_by_their_own_tileset():
    editor = Editor()
    other = {**PROPS, "firstgid": 5000, "properties": [{"name": "earthworks-corners", "value": "1111 5454"}]}
    editor.map["tilesets"].append(other)
    editor.gids[2, 2] = 5001
    assert editor.open()[0].kinds()[1:3, 1:3].tolist() == [[5, 4], [5, 4]]


@pytest.mark.parametrize(("gid", "note"), [(0, "9 tiles are empty"), (5000, "were not kept")])
def test_erased_land_is_water_and_land_under_other_tiles_stays(gid, note):
    editor = Editor()
    editor.map["tilesets"].append({**PROPS, "firstgid": 5000})
    assert (editor.kinds[9:11, 14:16] != WATER).any()
    editor.gids[9:12, 14:17] = gid
    if not gid:
        editor.kinds[9:11, 14:16] = WATER
    land, notes = editor.open()
    assert np.array_equal(land.kinds(), editor.kinds)
    assert note in notes


def test_the_heights_follow_a_map_that_was_cropped_and_extended():
    editor = Editor()
    editor.gids = np.pad(editor.gids[3:], ((0, 0), (4, 2)))
    land, _ = editor.open()
    assert land.size == (36, 17)
    assert np.array_equal(land.kinds()[:, 4:34], editor.kinds[3:])
    assert np.array_equal(land.height[:, 4:34], island().height[3:])
    assert (land.kinds()[:, :3] == WATER).all()
    assert land.style.corner == (-4, 3)


def test_the_heights_follow_a_map_that_was_shifted_but_not_a_piece_that_was_copied():
    editor = Editor()
    editor.gids = np.roll(editor.gids, 2, axis=1)
    assert np.array_equal(editor.open()[0].height[:, 2:], island().height[:, :-2])
    editor = Editor()
    editor.gids[:9, :9] = editor.gids[6:15, 10:19].copy()
    assert np.array_equal(editor.open()[0].height, island().height)


def test_heights_that_cannot_be_placed_are_dropped_with_a_word():
    editor = Editor()
    editor.gids = np.full((6, 9), GRASS, np.uint32)
    land, notes = editor.open()
    assert (land.natural_kinds() == GRASS).all()
    assert "too little of it is left" in notes


def test_an_infinite_map_opens_from_its_chunks_wherever_they_lie():
    editor = Editor()
    wide = np.pad(editor.gids, ((5, 6), (9, 8)))
    editor.map["infinite"] = True
    del editor.layer["data"]
    editor.layer["chunks"] = [
        {
            "x": x - 32,
            "y": y - 16,
            "width": 16,
            "height": 16,
            "data": wide[y : y + 16, x : x + 16].ravel().tolist(),
        }
        for y, x in product((0, 16), (0, 16, 32))
    ]
    assert same(editor.open()[0], island())
    editor.layer["chunks"][0]["x"] = -1_000_000
    with pytest.raises(UserError, match=r"it is 1?\d{6}x20 cells"):
        editor.open()


def scattered(land):
    return {(int(x), int(y)): name for name, x, y in scattered_in(land, land.bounds)}


@pytest.mark.parametrize("heights", [True, False])
def test_decorations_that_were_moved_named_or_deleted_in_tiled_stay_so(heights):
    editor = Editor(heights)
    objects, before = editor.map["layers"][1]["objects"], scattered(island())
    cells = list(before)
    objects[5]["x"] += 2 * TILE
    objects[7]["name"] = "old oak"
    del objects[9]
    objects.append({"id": 9000, "name": "spawn", "point": True, "x": 66, "y": 78})
    land, notes = editor.open()
    assert "not kept" not in notes
    assert not scattered(land).keys() & {cells[5], cells[7], cells[9]}
    [layer] = land.content.stack
    *sprites, spawn = layer.objects
    assert (spawn.name, spawn.x, spawn.y) == ("spawn", 5, 6)
    assert len(sprites) + len(scattered(land)) == len(before) - 1
    if heights:
        assert [(each.sprite, each.name, int(each.x)) for each in sprites] == [
            (before[cells[5]], "", cells[5][0] + 2),
            (before[cells[7]], "old oak", cells[7][0]),
        ]
        again, notes = opened("b.tmx", next(iter(files_of(land, "tmx", tile=TILE).values())))
        assert (scattered(again), len(again.content.stack[0].objects), notes) == (scattered(land), 3, [])


def test_a_deleted_decoration_is_found_in_a_map_that_was_cropped():
    editor = Editor()
    editor.gids, objects = editor.gids[2:, 3:], editor.map["layers"][1]["objects"]
    index, (x, y) = next((i, cell) for i, cell in enumerate(scattered(island())) if min(cell) > 8)
    del objects[index]
    for item in objects:
        item["x"], item["y"] = item["x"] - 3 * TILE, item["y"] - 2 * TILE
    content = editor.open()[0].content
    assert np.argwhere(content.cleared.read(Rect(0, 0, 27, 18))).tolist() == [[y - 2, x - 3]]
    assert not content.stack


def test_what_was_added_to_the_layers_of_collision_still_blocks():
    editor = Editor()
    layers = editor.map["layers"]
    blocked = next(each for each in layers if each["name"] == "Collision")["data"]
    x, y = next(
        (x, y) for y, x in np.argwhere(editor.kinds != WATER) if WATER not in editor.kinds[y, x : x + 3]
    )
    blocked[y * 31 + x : y * 31 + x + 3] = [max(blocked)] * 3
    role = [{"name": "earthworks-role", "type": "string", "value": "obstacles"}]
    wall = {"id": 9000, "name": "wall", "x": 18, "y": 30, "width": 24, "height": 12}
    layers.append({"type": "objectgroup", "name": "Obstacles", "properties": role, "objects": [wall]})
    land, notes = editor.open()
    found = solid_objects(land, land.bounds)
    assert [(each.x, each.y, each.width, each.height) for each in found] == [(1, 2, 2, 1), (x, y, 3, 1)]
    assert len({each.id for each in found}) == 2
    assert not notes


@pytest.mark.parametrize("heights", [True, False])
def test_edits_to_collision_hold_through_another_export(heights):
    editor = Editor(heights)
    blocked = next(each for each in editor.map["layers"] if each["name"] == "Collision")["data"]
    y, x = np.argwhere(editor.kinds != WATER)[0]
    blocked[y * 31 + x], blocked[:2] = max(blocked), [0, 0]
    expected = editor.kinds == WATER
    expected[0, :2] = False
    land, notes = editor.open()
    assert "Collision" not in notes
    assert land.content.kinds[land.kinds()[0, 0]].name == "passable water"
    for each in land, reopened(land):
        assert np.array_equal(solid_cells(each, each.bounds), expected)
        assert [(item.x, item.y) for item in solid_objects(each, each.bounds)] == [(x, y)]


def test_hidden_terrain_becomes_a_hidden_layer_that_looks_the_same():
    editor = Editor()
    editor.map["layers"].append(editor.new_layer("Draft", 8, 2, SNOW, visible=False))
    land, notes = editor.open()
    assert (np.array_equal(land.kinds(), editor.kinds), notes) == (True, "")
    for each in land, reopened(land):
        [layer], [tileset] = each.content.stack, each.content.tilesets
        assert (layer.name, layer.visible, layer.offset) == ("Draft", False, (-0.5, -0.5))
        assert np.argwhere(layer.tiles.read(each.bounds) == tileset.first).tolist() == [[2, 8]]
        assert (tileset.sheet == pack(each.colour(SNOW))).mean() > 0.5


def test_the_sea_bed_follows_edited_tones_and_nothing_else_moves():
    editor, before = Editor(), faces(island(), ...)
    assert (before[:2, :2] >= DEEP).all()
    editor.gids[:3, :3] = WATER
    editor.gids[10, 15] = editor.gid(7, 7, 7, 7)
    land, notes = editor.open()
    after = faces(land, ...)
    assert ((after[:2, :2] == WATER).all(), (after[9:11, 14:16] == ABYSS).all(), notes) == (True, True, "")
    moved = land.height != island().height
    moved[:3, :3] = moved[9:11, 14:16] = False
    assert not moved.any()


def test_notes_tell_what_was_not_kept():
    editor = Editor()
    editor.map["layers"].append({"type": "objectgroup", "name": "Spawns", "objects": [{"x": 1, "y": 2}]})
    land, notes = editor.open()
    assert [layer.name for layer in land.content.stack] == ["Spawns"]
    assert not notes
    editor.map["layers"][1]["objects"][5]["x"] += 0.5
    editor.map["tilesets"][1] = {"firstgid": editor.map["tilesets"][1]["firstgid"], "source": "away.tsj"}
    assert "Changes to the decorations were not kept" in editor.open()[1]


def test_damaged_properties_cost_only_what_they_held():
    editor = Editor()
    prop(editor.map, "earthworks-world")["value"] = "UEsDBAAA"
    prop(editor.map, "earthworks")["value"] = "[1"
    land, notes = editor.open("Mine.tmj")
    assert np.array_equal(land.kinds(), editor.kinds)
    assert land.name == "Mine"
    assert "are damaged" in notes
    assert "usual colours" in notes


def small_map(layer=None, **changes):
    legend = [{"name": "earthworks-corners", "value": "1111 2222 1234"}]
    layer = {"type": "tilelayer", "name": "A", "width": 3, "height": 3, "data": [1] * 9, **(layer or {})}
    tilesets = [{"firstgid": 1, "properties": legend}]
    return {"type": "map", "width": 3, "height": 3, "tilesets": tilesets, "layers": [layer], **changes}


def packed_layer(compression, data):
    return {"encoding": "base64", "compression": compression, "data": base64.b64encode(data).decode()}


@pytest.mark.parametrize(
    ("tiled", "cause"),
    [
        (
            small_map(tilesets=[], properties=[{"name": "earthworks-corners", "value": "1111"}]),
            "has been removed",
        ),
        (small_map(type="tileset"), "a Tiled tileset, not a map"),
        (small_map(orientation="hexagonal"), "back to orthogonal"),
        (small_map(width=10**6), "999999x2 cells"),
        (small_map(width="wide"), "width 'wide'"),
        (small_map({"width": 1 << 26, "height": 1}), "the limit is 4097 a side"),
        (small_map(layers=small_map({"width": 4000, "height": 4000})["layers"] * 5), "unpack to more than"),
        (small_map(layers=[{"type": "group"}] * 1001), "1000 layers"),
        (small_map({"data": [0] * 9}), "none of its layers"),
        (small_map({"data": [1] * 8}), "layer 'A' has only 8 of the 9 tiles"),
        (small_map({"data": [1, 1, -1]}), "tile number 3"),
        (small_map(packed_layer("zlib", b"nonsense")), "layer 'A' is damaged"),
        (small_map(packed_layer("zstd", b"nonsense")), "layer 'A' is damaged"),
        (small_map(packed_layer("lzma", b"") | {"data": "AAAA"}), "compressed with 'lzma'"),
        *(
            (small_map(packed_layer(name, pack(bytes(1 << 16)))), "more than the 9")
            for name, pack in PACKERS.items()
        ),
    ],
)
def test_a_map_that_cannot_be_opened_says_why(tiled, cause):
    with pytest.raises(UserError, match=f"Cannot open a.tmj: .*{cause}"):
        opened("a.tmj", json.dumps(tiled).encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><map width="&b;"/>', "entities"),
        (b'<map width="3">' + b"<group>" * 1000, "more than the limit"),
        (b'<tileset name="a"/>', "a Tiled tileset, not a map"),
        (b"<html><body/></html>", "not a Tiled map"),
        (b'<map a="1">\n<layer></map>', r"not valid XML \(line 2"),
        (b'{"tilesets": [],\n"layers": [{"objects": [{},\n{}]},\n{"data": [1,\n1]}\n{}]}', r"JSON \(line 6"),
        (b'{"tilesets": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", "nesting"),
        (b'{"tilesets": ' + b'["]\\"]\\\\",' * 1000, "nesting"),
        (b"<map ><layer><data/><data><tile/></data></layer></map>", "no width"),
        (b'<map ><layer width="2" height="1"><data>' + b"<tile/>" * 3, "more tiles than its size"),
        # Parsing would have stopped at the stray bracket.
        (b"<map ><<" + b"<a/>" * 500_000, "objects and other parts"),
        (b"hello", "not a Tiled map"),
    ],
    ids=range(12),
)
def test_text_that_is_no_map_says_why(data, cause):
    with pytest.raises(UserError, match=f"Cannot open a.tmx: .*({cause})"):
        opened("a.tmx", data)


def test_an_endless_tag_is_refused(monkeypatch):
    monkeypatch.setattr("earthworks.formats.tilemaps.tiled.xml_syntax._LONGEST_TAG", 1 << 17)
    with pytest.raises(UserError, match="tag longer than"):
        opened("a.tmx", b'<map a="' + b"a" * (1 << 20))


def test_deep_nesting_is_refused_in_our_other_json_too():
    deep = b'{"a": ' + b"[" * 100_000
    for name, data in ("a.json", deep), ("a.earthworks", finish(zips.pack({"world.json": deep}))):
        with pytest.raises(UserError, match="nesting"):
            opened(name, data)


@pytest.mark.parametrize("format", ["tmj", "tmx"])
def test_a_cut_off_map_says_so(format):
    data = map_file(format)
    for length in (30, len(data) // 2, data.rindex(b"Terrain") + 900, len(data) - 500, len(data) - 3):
        with pytest.raises(UserError, match="cut off"):
            opened(f"a.{format}", data[:length])


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((2050, 2049), {}, "Make it smaller"),
        ((514, 513), {"objects": True}, "Turn objects off"),
        ((514, 513), {"keep-heights": True}, "Turn keep-heights off"),
    ],
)
def test_the_summary_and_the_export_refuse_a_map_past_the_limits(size, options, cause):
    land, format = blank(*size), FORMATS["tmj"]
    with pytest.raises(UserError, match=cause):
        format.summary(land, format.settings(land, options))
    with pytest.raises(UserError, match=cause):
        files_of(land, "tmj", **options)


def test_the_summary_for_a_large_map_says_what_is_left_out():
    land, format = blank(600, 600), FORMATS["tmx"]
    summary = format.summary(land, format.settings(land))
    assert all(words in summary for words in ("601 × 601", "decorations are left out", "without its heights"))


def test_a_tileset_too_large_for_a_picture_names_the_largest_tile_that_fits():
    rng = np.random.default_rng(1)
    land, format = finish(land_from_kinds(rng.integers(1, 6, (300, 300), np.uint8), "Noise")), FORMATS["tmj"]
    land.paint[...] = land.kinds()
    land.height[...] = rng.integers(-50, 0, (300, 300))
    with pytest.raises(UserError, match="largest tile that fits") as refusal:
        format.summary(land, format.settings(land, {"tile": 128}))
    largest = int(str(refusal.value).split()[-2])
    format.summary(land, format.settings(land, {"tile": largest}))
    with pytest.raises(UserError):
        format.summary(land, format.settings(land, {"tile": largest + 1}))


SMALL_JSON = small_map(
    packed_layer("zlib", zlib.compress(np.arange(9, dtype="<u4").tobytes())), tilewidth=8, tileheight=8
)
SMALL_JSON["layers"] += [
    {"type": "group", "offsetx": 8, "layers": small_map()["layers"]},
    {"type": "tilelayer", "chunks": [{"x": -1, "y": 0, "width": 2, "height": 1, "data": [2, 3]}]},
    {"type": "objectgroup", "objects": [{"gid": 4, "x": 1.5}]},
]
SMALL_XML = b"""<?xml version="1.0" encoding="UTF-8"?><map width="3" height="3" tilewidth="8"
tileheight="8" infinite="1">
<tileset firstgid="1"><properties><property name="earthworks-corners">1111 2345</property></properties>
</tileset>
<layer width="3" height="3"><data encoding="csv"><chunk x="-3" y="0" width="3" height="2">
1,2,1,2,1,2</chunk></data>
</layer><group><layer width="2" height="1" offsetx="8"><data><tile gid="2"/><tile/></data></layer></group>
<layer width="1" height="3"><data encoding="base64">AQAAAAEAAAABAAAA</data></layer>
<objectgroup><object gid="3" x="1"/></objectgroup></map>"""


@pytest.mark.parametrize(
    ("name", "valid"), [("a.tmj", json.dumps(SMALL_JSON).encode()), ("a.tmx", SMALL_XML)], ids=["tmj", "tmx"]
)
@settings(max_examples=30)
@given(data=st.data())
def test_a_mutated_map_opens_or_is_refused(name, valid, data):
    assert opened(name, valid)[0].kind == "land"
    opens_or_is_refused(name, data.draw(mutated(valid)))


def places_in(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places_in(value)


@pytest.mark.parametrize("odd", [None, -1, 10**400, float("inf"), "x", [], [[1]], [{}], {}], ids=range(9))
def test_a_map_with_any_value_of_another_type_opens_or_is_refused(odd):
    tiled = copy.deepcopy(SMALL_JSON)
    for node, key in list(places_in(tiled)):
        usual, node[key] = node[key], odd
        opens_or_is_refused("a.tmj", json.dumps(tiled).encode())
        node[key] = usual
