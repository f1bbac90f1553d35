"""Maps that were made in Tiled: what becomes of each part, their side files, and what is refused."""

import base64
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.formats import Source, zips
from earthworks.formats.side_files import MissingFilesError, SuppliedFiles
from earthworks.formats.tilemaps.tiled.reader.tilesets import read_tileset
from earthworks.land.collision import solid_cells
from earthworks.land.kinds.natural import SAND, WATER
from earthworks.land.properties import Property
from earthworks.land.tilesets import Frame, pixels_of
from tests.helpers import tiled_maps as maps
from tests.helpers.format_helpers import mutated, opened, read, write
from tests.helpers.tiled_maps import PLAIN, layer, noise, opened_files, plain_tileset, tmx

GROUND = layer([[1, 2], [3, 4]])


@pytest.fixture(scope="module")
def town():
    return opened_files(maps.town())[0]


def small(inside=GROUND, tileset=None, **options):
    text = tmx((plain_tileset() if tileset is None else tileset) + inside, **{"size": (2, 2), **options})
    return {"a.tmx": text, "plain.png": PLAIN}


def as_bytes(files):
    return {name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()}


def test_tilesets_keep_their_layout_and_what_they_say_of_their_tiles(town):
    _, spaced, props, sky = town.content.tilesets
    assert (spaced.first, spaced.grid, spaced.margin, spaced.spacing, spaced.offset) == (
        9,
        (4, 2),
        2,
        1,
        (2, -3),
    )
    assert not spaced.sheet[::3, ::2].any()
    assert spaced.sheet[1::3].all()
    assert spaced.properties == (Property("artist", "string", "Zoë"),)
    assert (spaced.tiles[1].probability, spaced.tiles[1].extra["type"]) == (0.25, "Wall")
    assert spaced.tiles[1].extra["objectgroup"]["objects"][0]["width"] == 6.5
    assert spaced.tiles[2].animation == (Frame(2, 100), Frame(3, 250))
    assert [id for id, tile in spaced.tiles.items() if tile.solid] == [1, 4]
    assert props.is_collection
    assert props.rect_of(1) is None
    assert sky.derived
    assert np.array_equal(channels(pixels_of(town.content.tilesets, 22)), noise(5, 4, 3))


def test_layers_keep_their_order_groups_and_settings(town):
    sky, ground, upper, walls, _, _, marks, hidden = stack = town.content.stack
    assert [each.group for each in stack] == [0, 0, 0, 3, 3, 0, 0, 0]
    assert (sky.offset, upper.offset, walls.offset) == ((5 / 8, 3 / 8), (0.5, 0.25), (-0.5, -0.25))
    assert ground.locked
    assert ground.extra == {"parallaxx": 0.5}
    assert not marks.by_depth
    assert (hidden.visible, hidden.opacity, hidden.tint) == (False, 0.5, "#ff8000")
    assert np.array_equal(ground.tiles.read(town.bounds), maps.scattered(1, 8, 1, share=0.7))
    assert (town.content.shows_kinds, town.content.tile_size) == (False, (8, 8))


def test_objects_of_every_shape_are_measured_in_cells(town):
    spawn, box, ellipse, polygon, polyline, text = town.content.layer(7).objects
    assert spawn[:8] == (3, "point", 12.5 / 8, 20.25 / 8, 0, 0, "spawn", "Start")
    assert (box.shape, box.rotation, box.solid, ellipse.shape, ellipse.visible) == (
        "rectangle",
        30,
        True,
        "ellipse",
        False,
    )
    assert (polygon.shape, polygon.points) == ("polygon", ((0, 0), (2, -0.5), (1, 12.5 / 8)))
    assert (polyline.shape, text.shape) == ("polyline", "text")
    assert text.extra == {"text": {"wrap": True, "pixelsize": 9, "bold": True, "text": "To <town>"}}


def test_an_object_takes_what_it_does_not_state_from_its_template(town):
    chest = town.content.layer(6).objects.get(9)
    assert (chest.name, chest.type, chest.gid, chest.x, chest.width) == ("chest", "Loot", 14, 8, 1)
    assert {each.name: each.value for each in chest.properties} == {"gold": 50, "trap": False}


def test_a_template_brings_a_tileset_that_the_map_lacks():
    files = maps.town() | small('<objectgroup><object template="templates/chest.tx"/></objectgroup>')
    content = opened_files(files, "a.tmx")[0].content
    assert [(each.name, each.first) for each in content.tilesets] == [("plain", 1), ("spaced", 9)]
    assert content.stack[0].objects.get(1).gid == 14


def test_properties_have_their_types(town):
    values = [3, True, "#80102030", 9.5, -3, "town.ogg", "One & two\nthree"]
    assert [each.value for each in town.content.properties] == values
    members = """<properties><property name="stats" type="class" propertytype="Stats"><properties>
        <property name="hp" type="int" value="7"/>
        <property name="bag" type="class">
            <properties><property name="data" value="x"/></properties></property>
    </properties></property>
    <property name="way" type="list"><item type="int" value="2"/></property></properties>"""
    assert opened_files(small(members))[0].content.properties == (
        Property("stats", "class", {"hp": 7, "bag": {"data": "x"}}, "Stats"),
        Property("way", "list", [{"type": "int", "value": 2}]),
    )


def test_nothing_is_solid_unless_the_map_says_so(town):
    walls = town.content.layer(4).tiles.read(town.bounds) & 0xFF
    assert np.array_equal(solid_cells(town, town.bounds), (walls == 10) | (walls == 13))
    assert not any(kind.solid for kind in town.content.kinds)


def test_an_infinite_map_covers_its_chunks_and_remembers_its_origin():
    land, _ = opened_files(maps.endless())
    ground, empty, sign, things = land.content.stack
    assert (land.size, land.content.extra["origin"]) == ((48, 32), [-32, -16])
    assert np.array_equal(ground.tiles.read(Rect(32, 16, 48, 32)), maps.scattered(1, 8, 99, (16, 16), 0.5))
    assert not empty.tiles
    assert (sign.offset, things.objects.get(1)[2:4]) == ((32 - 12.5, 16 + 9 / 8), (27, 15))


@pytest.mark.parametrize(
    "files", [maps.town(), maps.endless(), maps.meadow()], ids=lambda files: next(iter(files))
)
def test_it_is_saved_whole_as_a_world(files):
    land, _ = opened_files(files)
    again = read(write(land))
    assert same(again, land)
    assert again.content.kinds == land.content.kinds


def test_each_terrain_is_a_kind_that_is_painted_where_its_tiles_are():
    tileset, picture = maps.wang_tileset(
        "corner", {"Deep sea": maps.WATER, "Dirt": maps.BEACH, "": maps.MEADOW}, maps.SHORE
    )
    sea, dirt, other = (maps.SHORE.index((0, colour) * 4) + 1 for colour in (1, 2, 3))
    land, _ = opened_files(small(layer([[sea, sea], [dirt, other]]), tileset) | {"terrain.png": picture})
    kinds = [land.content.kinds[number] for number in land.kinds().ravel()]
    assert [kind.name for kind in kinds] == ["Deep sea", "Deep sea", "Dirt", "terrain 3"]
    assert (kinds[0].acts_as, kinds[2].acts_as, kinds[0].colour) == (WATER, SAND, maps.WATER)
    assert land.height[0, 0] < land.climate.sea_level < land.height[1, 0]
    assert land.content.stack[0].follows_kinds


@pytest.mark.parametrize(
    "inside",
    [
        '<terraintypes><terrain name="A" tile="0"/><terrain name="B" tile="1"/></terraintypes>'
        '<tile id="2" terrain="0,1,,1"/>',
        '<wangsets><wangset name="Old"><wangcornercolor name="A"/><wangcornercolor name="B"/>'
        '<wangtile tileid="2" wangid="0x10002020"/></wangset></wangsets>',
    ],
    ids=["terrain types", "hexadecimal"],
)
def test_the_terrains_of_earlier_versions_become_a_corner_set(inside):
    [wang_set] = opened_files(small(tileset=plain_tileset(inside=inside)))[0].content.tilesets[0].wang_sets
    assert (wang_set.type, wang_set.tiles) == ("corner", {2: (0, 2, 0, 2, 0, 0, 0, 1)})
    assert [colour["name"] for colour in wang_set.colours] == ["A", "B"]


def test_the_json_of_version_1_0_opens():
    tileset = {"firstgid": 1, "name": "a", "tilewidth": 8, "tileheight": 8, "image": "..\\art\\PLAIN.png"}
    tileset |= {"tileproperties": {"1": {"collides": True}}, "tiles": {"2": {"probability": 0.5}}}
    layers = [
        {"type": "tilelayer", "name": "A", "width": 2, "height": 2, "data": [1, 2, 3, 4]},
        {"type": "objectgroup", "name": "B", "objects": [{"gid": 1, "x": 8, "y": 8}, {"x": 0, "y": 0}]},
    ]
    tiled = {
        "width": 2,
        "height": 2,
        "tilewidth": 8,
        "tileheight": 8,
        "tilesets": [tileset],
        "layers": layers,
    }
    tiled |= {"properties": {"fog": "#ff000000", "objects": "0"}, "propertytypes": {"fog": "color"}}
    land, _ = opened_files({"a.json": json.dumps(tiled), "plain.png": PLAIN})
    assert land.content.properties == (
        Property("fog", "color", "#ff000000"),
        Property("objects", "string", "0"),
    )
    assert solid_cells(land, land.bounds).tolist() == [[False, True], [False, False]]
    assert [(item.id, item.width) for item in land.content.layer(2).objects] == [(1, 1), (2, 0)]


def test_a_picture_inside_the_map_is_read():
    image = f'<image format="png"><data encoding="base64">{base64.b64encode(PLAIN).decode()}</data></image>'
    files = small(tileset=f'<tileset firstgid="1" name="a" tilewidth="8" tileheight="8">{image}</tileset>')
    land, _ = opened("a.tmx", files["a.tmx"].encode())
    assert np.array_equal(channels(land.content.tilesets[0].sheet), noise(32, 16))


def test_a_tileset_is_read_by_itself():
    files = as_bytes(maps.town())
    picture = SuppliedFiles([Source("spaced.png", files["art/spaced.png"])])
    assert finish(read_tileset(Source("spaced.tsx", files["sets/spaced.tsx"], beside=picture))).count == 8


def test_a_zip_opens_with_its_folders_and_files_dropped_without_theirs(town):
    files = as_bytes(maps.town())
    decoy = {"other/plain.png": maps.png_of(noise(32, 16, 9)), "__MACOSX/game/._town.tmx": b"\0"}
    zipped = finish(zips.pack(decoy | {f"game/{name}": data for name, data in files.items()}))
    assert same(opened("game.zip", zipped)[0], town)
    assert same(opened_files({name.split("/")[-1]: data for name, data in files.items()})[0], town)


def test_all_that_is_missing_is_named_at_once():
    files = {name: data for name, data in maps.town().items() if "tree" not in name and "spaced" not in name}
    with pytest.raises(
        MissingFilesError, match=r"town\.tmx: it needs 'sets/spaced\.tsx' and 'art/tree"
    ) as error:
        opened_files(files)
    assert error.value.paths == ["sets/spaced.tsx", "art/tree.png"]


def test_one_picture_never_stands_for_two_of_the_same_name():
    with pytest.raises(MissingFilesError, match=r"'b/plain\.png'"):
        opened_files(small(tileset=plain_tileset("a/plain.png") + plain_tileset("b/plain.png", first=9)))


def test_the_only_missing_picture_may_have_another_name():
    supplied, picture = SuppliedFiles(), Source("copy.png", PLAIN)
    assert supplied.supply(["a.png", "b.png"], [picture]) == ["copy.png"]
    assert supplied.supply(["art/a.png"], [picture]) == []
    assert supplied("art/a.png") is picture


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        *(
            (small(orientation=name), f"is {name}, and only orth")
            for name in ("isometric", "staggered", "hexagonal")
        ),
        (small(size=(10**6, 2)), "1000000x2 cells"),
        (small("<group/>" * 33), "32 layers"),
        (small(f"<objectgroup>{'<object/>' * 100_001}</objectgroup>"), "100,000 objects"),
        (small(tileset=plain_tileset() * 257), "256 tilesets"),
        (small('<objectgroup><object x="1e99"/></objectgroup>'), "x '1"),
        (small(layer([[1, 2]]).replace('height="1"', 'height="2"')), "only 2 of the 4 tiles"),
        (small() | {"plain.png": maps.png_of(noise(8193, 1))}, "8193x1 pixels"),
        (small() | {"plain.png": PLAIN[:200]}, r"'plain\.png' cannot be used"),
    ],
    ids=range(11),
)
def test_a_map_that_cannot_be_opened_says_why(files, cause):
    with pytest.raises(UserError, match=f"Cannot open a.tmx: .*{cause}"):
        opened_files(files)


@pytest.mark.parametrize(
    "inside",
    [
        plain_tileset("diary.txt"),
        plain_tileset("diary.png"),
        '<tileset firstgid="1" source="diary.json"/>',
        '<tileset firstgid="1" source="diary.xml"/>',
        '<objectgroup><object template="diary.json"/></objectgroup>',
    ],
    ids=range(5),
)
def test_a_path_to_another_type_of_file_is_refused_without_showing_it(inside):
    diary = '{"type": "private", "name": "private", "tilewidth": "private"}'
    others = {"diary.txt": PLAIN, "diary.png": diary, "diary.json": diary, "diary.xml": "<private><private>"}
    with pytest.raises(UserError, match="diary") as error:
        opened_files(small(inside, "") | others)
    assert "private" not in str(error.value)


FILES = as_bytes(maps.town() | maps.meadow((3, 3)))


@pytest.mark.parametrize("name", ["town.tmx", "sets/spaced.tsx", "templates/chest.tx", "meadow.tmx"])
@settings(max_examples=40, deadline=None, derandomize=True)
@given(data=st.data())
def test_a_mutated_file_opens_and_saves_or_is_refused(name, data):
    files = FILES | {name: data.draw(mutated(FILES[name]))}
    try:
        land, _ = opened_files(files, name if name.endswith(".tmx") else "town.tmx")
    except UserError:
        return
    assert same(read(write(land)), land)


def test_ids_that_were_written_as_floats_are_kept():
    layers = [{"type": "objectgroup", "id": 4.0, "objects": [{"id": 7.0, "x": 1, "y": 1, "point": True}]}]
    root = {
        "type": "map",
        "orientation": "orthogonal",
        "width": 2,
        "height": 2,
        "tilewidth": 8,
        "tileheight": 8,
    }
    land, _ = opened("a.tmj", json.dumps(root | {"tilesets": [], "layers": layers}).encode())
    [layer] = land.content.stack
    assert (layer.id, [each.id for each in layer.objects]) == (4, [7])
