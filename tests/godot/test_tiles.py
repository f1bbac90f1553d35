"""Godot 4 loads a Land's scene from a folder of a project, and it behaves as the Land does."""

import io
import json
import math
import shutil
import subprocess
import zipfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import earthworks
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.formats.tilemaps.baking import bake, marks
from earthworks.formats.world.kinds import GENERATORS
from earthworks.land.edit.content import built_in_kind, put_objects, write_tiles
from earthworks.land.kinds.art import PATTERNS, Art, Choice
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import WATER
from earthworks.land.obstacles import RADIUS, Obstacles
from earthworks.land.properties import Property
from earthworks.land.render2d.props import PROPS
from earthworks.land.render2d.tile_variants import DEEP, KIND_OF, faces
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tile, Tileset
from tests.godot import engine
from tests.helpers import tiled_maps
from tests.helpers.format_helpers import write
from tests.helpers.villages import OBJECTS, TILES, meadow, village

AWKWARD = 'a "b"\\c/d:e.f@g%h [i] ü\n日本'
_CONFIG = """config_version=5
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
[rendering]
environment/defaults/default_clear_color=Color(0, 0, 0, 1)
"""


class Game:
    """A project with an export unzipped two folders down."""

    def __init__(self, folder, land, **settings):
        self.folder, self.land = folder, land
        zipfile.ZipFile(io.BytesIO(write(land, "tscn", **settings))).extractall(folder / "maps")
        [scene] = folder.glob("maps/*/*.tscn")
        self.scene = f"res://{scene.relative_to(folder)}"
        (folder / "project.godot").write_text(_CONFIG)
        shutil.copy(Path(__file__).with_name("tile_checks.gd"), folder)
        _assert_quiet(engine.run(folder, "--import"))

    def ask(self, *, drawn=False, **steps):
        """Call functions of tile_checks.gd in order, each with its arguments, and return the results."""
        job = {"scene": self.scene, "steps": [[name, *step] for name, step in steps.items()]}
        (self.folder / "job.json").write_text(json.dumps(job))
        arguments = "--fixed-fps", "60", "-s", "tile_checks.gd"
        _assert_quiet((_run_drawn if drawn else engine.run)(self.folder, *arguments))
        return json.loads((self.folder / "found.json").read_text())

    def difference(self, land, **steps):
        """Return the share of Godot's pixels, after some steps, that are far from those of a Land."""
        self.ask(
            drawn=True, **steps, picture=["picture", "res://godot.png"], screen=["screen", "res://screen.png"]
        )
        theirs = Image.open(self.folder / "godot.png").convert("RGB")
        ours = Image.fromarray(earthworks.draw(land, tile=theirs.width // land.size[0]))
        ours.save(self.folder / "ours.png")
        opaque = np.array(ours)[..., 3] == 255
        far = np.abs(np.array(theirs, int) - np.array(ours.convert("RGB"), int)).max(axis=2) > 24
        return far[opaque].mean()


def _assert_quiet(printed):
    assert "ERROR" not in printed, printed[:3000]


def _run_drawn(project, *arguments):
    if not shutil.which("xvfb-run"):
        pytest.skip("Godot needs xvfb-run to draw.")
    line = ["xvfb-run", "-a", *engine.command(), "--path", project, "--audio-driver", "Dummy"]
    line += ["--rendering-driver", "opengl3", *arguments]
    done = subprocess.run(line, check=False, capture_output=True, text=True, timeout=240)
    return done.stdout + done.stderr


def island():
    return finish(GENERATORS["land"]["island"].make(3))


def bare(land):
    return replace(land, style=replace(land.style, density=0))


def own_village():
    """Add houses, a fence, a diagonal bridge, and layers of every sort to the village."""
    land = village()
    rng = np.random.default_rng(1)
    blocks = (rng.integers(0, 1 << 24, (8, 12)) | 0xFF000000).astype(np.uint32).repeat(4, 0).repeat(4, 1)
    content, large = land.content.with_tileset(Tileset("large", 0, blocks, (24, 32), offset=(2, -3)))
    tiles = {0: Tile(0.25, properties=(Property("depth", "float", 2),))}
    content, small = content.with_tileset(Tileset("small", 0, blocks, (16, 16), tiles=tiles))
    for layer in (
        Layer(3, "Group", opacity=0.5, offset=(1, 0)),
        TileLayer(4, "Faint", group=3),
        TileLayer(5, "Walls", visible=False, solid=True),
        TileLayer(6, "Roofs"),
        ImageLayer(7, "Banner", offset=(3, 22), gid=small.first + 1, repeats=(True, False)),
    ):
        content = content.with_layer(layer)
    edit = Edit(replace(land, content=content))
    flips = np.array(
        [[x | y | d for x in (0, FLIP_X) for y in (0, FLIP_Y) for d in (0, FLIP_DIAGONAL)]], np.uint32
    )
    write_tiles(edit, 6, Rect(24, 1, 32, 2), flips + small.first)
    write_tiles(
        edit, 6, Rect(24, 20, 32, 21), (flips + large.first) * np.array([1, 0, 0, 1, 0, 0, 1, 0], np.uint32)
    )
    write_tiles(edit, 4, Rect(12, 2, 14, 3), np.full((1, 2), small.first, np.uint32))
    write_tiles(edit, 5, Rect(35, 10, 36, 11), np.full((1, 1), small.first, np.uint32))
    write_tiles(edit, TILES, Rect(2, 4, 3, 5), np.full((1, 1), 3, np.uint32))
    house = MapObject(5, "sprite", 14, 11, *PROPS["house"].size, sprite="house", solid=True)
    things = [
        house,
        house._replace(id=6, x=24, gid=FLIP_X),
        MapObject(7, "polyline", 3, 6, points=((0, 0), (0, 4), (2, 4)), solid=True, name="fence"),
        MapObject(8, "tile", 34, 6, 3, 2, gid=large.first | FLIP_X, rotation=30, name="sign"),
        MapObject(9, "tile", 5, 14, 1, 1, gid=3, name="flame"),
        MapObject(10, "polygon", 14, 17, points=((0, 0), (3, 3), (3, 0), (0, 3)), name="bow"),
        MapObject(11, "ellipse", 34, 15, 3, 2, solid=True, name="pond"),
    ]
    put_objects(edit, OBJECTS, things)
    land.paint[0:3, 36:40] = WATER
    land.paint[3, 36:38] = land.paint[2, 38:40] = WATER
    land.paint[[1, 2, 3], [38, 37, 36]] = built_in_kind(edit, "bridge").number
    return edit.world


def sixteen_kinds():
    """Scatter all the built-in kinds and one with blob art."""
    edit = Edit(meadow())
    for name in BUILT_IN:
        built_in_kind(edit, name)
    sheet = np.zeros((32, 32 * 47), np.uint32)
    for index, pattern in enumerate(PATTERNS["blob"]):
        sheet[4:28, index * 32 + 4 : index * 32 + 28] = 0xFF000000 | pattern * 0x3579B1 & 0xFFFFFF
    content, drawn = edit.world.content.with_tileset(Tileset("hedge", 0, sheet, (32, 32), derived=True))
    art = Art("blob", {each: (Choice(gid),) for gid, each in enumerate(PATTERNS["blob"], drawn.first)})
    kinds, _ = content.kinds.added(Kind(0, "hedge", art=art, solid=True))
    assert len(kinds) >= 16
    land = replace(edit.world, content=replace(content, kinds=kinds))
    land.paint[:] = np.random.default_rng(2).choice(list(kinds.names), (12, 20)).repeat(2, 0).repeat(2, 1)
    land.paint[:6] = np.random.default_rng(3).choice(list(kinds.names), (6, 40))
    return land


def awkward():
    properties = (
        Property(AWKWARD, "string", AWKWARD),
        Property("name", "int", 7),
        Property("tint", "color", "#80ff0000"),
        Property("weight", "float", 2),
        Property("loot", "class", {"gold": [1, 2.5, True]}),
    )
    land = meadow(8, 6)
    kinds, kind = land.content.kinds.added(Kind(0, AWKWARD, properties=properties))
    land.paint[2, 3] = kind.number
    items = [MapObject(id, "point", id, 1, name=AWKWARD, properties=properties) for id in (1, 2)]
    items += [MapObject(3, "text", 1, 3, 4, 1, extra={"text": {"text": AWKWARD}})]
    items += [MapObject(4, "polyline", 1, 4, points=((0, 0), (2, 1)), name="..")]
    stack = (
        ObjectLayer(1, AWKWARD, objects=ObjectList(items)),
        *(TileLayer(id, name) for id, name in enumerate(("Terrain", "Player", "", AWKWARD), 2)),
    )
    return replace(land, name="Île #1 [50%] 'x'", content=replace(land.content, kinds=kinds, stack=stack))


def outside(folder):
    for name, data in tiled_maps.outside().items():
        (folder / name).write_bytes(data)
    return earthworks.load(folder / "orthogonal-outside.tmx")


LANDS = {"island": island, "village": own_village, "sixteen": sixteen_kinds, "awkward": awkward}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    made = {}

    def game(name):
        if name not in made:
            plain = name.removeprefix("bare_")
            land = LANDS[plain]() if plain in LANDS else outside(tmp_path_factory.mktemp("tiled"))
            made[name] = Game(tmp_path_factory.mktemp(name), land if plain == name else bare(land))
        return made[name]

    return game


def names_of(land):
    return [[land.content.kinds.names[number] for number in row] for row in land.kinds().tolist()]


def probes(land):
    """List places near the middle and corners of each cell, off the seams between convex shapes."""
    offsets = [(0.513, 0.479), *((x, y) for x in (0.071, 0.913) for y in (0.113, 0.947))]
    return [(x + dx, y + dy) for y in range(land.size[1]) for x in range(land.size[0]) for dx, dy in offsets]


def assert_same_collision(land, found):
    obstacles = Obstacles(land)
    assert [
        at for at, solid in zip(probes(land), found, strict=True) if solid != obstacles.is_inside(at)
    ] == []


def along(path):
    for a, b in pairwise(path):
        steps = int(math.dist(a, b) * 10) + 1
        yield from np.linspace(a, b, steps + 1).tolist()


def painted(land, strokes):
    """Return a Land with some cells painted, and the steps that paint them in Godot."""
    land = replace(land, paint=land.paint.copy())
    for name, cells in strokes.items():
        for x, y in cells:
            land.paint[y, x] = land.content.kinds.named(name).number
    return land, {name: ["brush", "Terrain", cells, name] for name, cells in strokes.items()}


@pytest.mark.parametrize("name", [*LANDS, "outside"])
def test_every_cell_has_its_kind_and_its_collision(games, name):
    game = games(name)
    found = game.ask(kinds=["kinds"], solid=["solid", probes(game.land)], start=["walk", None, [], 2])
    assert found["kinds"] == names_of(game.land)
    assert_same_collision(game.land, found["solid"])
    assert Obstacles(game.land).is_free(tuple(found["start"]))


def test_the_player_crosses_bridges_and_is_stopped_by_what_is_solid(games):
    found = games("village").ask(
        spawn=["walk", None, [], 1],
        bridge=["walk", None, ["Right"], 120],
        river=["walk", [18.5, 14.5], ["D"], 90],
        house=["walk", [14, 12.5], ["W"], 90],
        edge=["walk", [1.5, 12.5], ["Left"], 60],
        diagonal=["walk", [35.5, 4.5], ["Up", "Right"], 90],
    )
    assert found["spawn"] == [10.5, 12.5]
    assert found["bridge"][0] > 23
    assert found["river"] == pytest.approx([20 - RADIUS, 14.5], abs=0.02)
    assert 10 < found["house"][1] < 11.5
    assert found["edge"][0] == pytest.approx(RADIUS, abs=0.02)
    assert found["diagonal"] == pytest.approx([39 - RADIUS, 1 + RADIUS], abs=0.05)


def test_paths_go_over_bridges_and_round_obstacles(games):
    game = games("village")
    ends = {
        "river": ([18.5, 20.5], [22.5, 20.5]),
        "shop": ([23.5, 5], [29.5, 5]),
        "fence": ([1.5, 8.5], [4.5, 8.5]),
        "wall": ([34.5, 10.5], [36.5, 10.5]),
        "diagonal": ([35.5, 4.5], [38.5, 1.5]),
    }
    found = game.ask(**{name: ["path", *each] for name, each in ends.items()})
    obstacles = Obstacles(game.land)
    for name, (_, end) in ends.items():
        assert found[name][-1] == pytest.approx(end), name
        # A path may touch a wall.
        near = [(dx, dy) for dx in (-0.08, 0.08) for dy in (-0.08, 0.08)]
        assert not any(
            all(obstacles.is_inside((x + dx, y + dy)) for dx, dy in near) for x, y in along(found[name])
        )
    assert any(20 < x < 21 and 12 <= y <= 13 for x, y in along(found["river"]))
    assert min(len(found[name]) for name in ("shop", "fence", "wall")) > 2


def test_tiles_layers_and_objects_keep_their_data(games):
    found = games("village").ask(
        heather=["data", "Terrain", 6, 17],
        road=["data", "Terrain", 3, 12],
        water=["data", "Terrain", 20, 3],
        animated=["data", "Props", 2, 4],
        rare=["data", "Roofs", 25, 1],
        nodes=["nodes"],
    )
    assert (
        found["heather"].items() >= {"kind": "heather", "kind_number": 6, "honey": 3, "solid": False}.items()
    )
    assert (found["road"]["cost"], found["water"]["solid"]) == (0.5, True)
    assert (found["animated"]["frames"], found["animated"]["seconds"]) == (2, pytest.approx(0.4))
    assert (found["rare"]["probability"], found["rare"]["depth"]) == (0.25, 2)
    nodes = found["nodes"]
    classes = {"spawn": "Marker2D", "house": "StaticBody2D", "polygon": "Area2D", "flame": "AnimatedSprite2D"}
    assert {name: nodes[f"Things/{name}"]["class"] for name in classes} == classes
    assert nodes["Things/spawn"]["meta"]["facing"] == ["String", "east"]
    assert nodes["Things/house"]["at"] == [14, 11]
    assert (nodes["."]["filter"], nodes["Group"]["opacity"], nodes["Walls"]["visible"]) == (1, 0.5, False)
    assert all(nodes[name]["sorts"] and not nodes[name]["z"] for name in (".", "Things", "Decorations"))
    assert nodes["Terrain"]["z"] < nodes["Props"]["z"] < nodes["Player"]["z"] < nodes["Roofs"]["z"]


def test_awkward_names_and_typed_properties_survive(games):
    found = games("awkward").ask(nodes=["nodes"], data=["data", "Terrain", 3, 2])
    assert found["data"][AWKWARD] == AWKWARD
    first, second = (each["meta"] for each in found["nodes"].values() if each["class"] == "Marker2D")
    assert (first["id"][1], second["id"][1], first["name"][1]) == (1, 2, AWKWARD)
    assert [first[name][0] for name in ("name_2", "tint", "weight")] == ["int", "Color", "float"]
    assert first["loot"] == ["Dictionary", {"gold": [1, 2.5, True]}]
    assert first["properties"][1][AWKWARD] == AWKWARD
    assert found["nodes"]["Player"]["class"] == "CharacterBody2D"


def test_the_brush_makes_land_in_deep_sea_and_changes_nothing_else(games):
    game = games("island")
    deep = faces(game.land, np.s_[:, :]) >= DEEP
    assert deep[:5, :8].all()
    width, height = game.land.size
    strokes = {
        "sand": [(2, 2)],
        "grass": [(5, 1), (6, 2), (6, 3), (5, 3)],
        "water": [(0, 4), *((x, height // 2) for x in range(width))],
    }
    land, steps = painted(game.land, strokes)
    ground = ["tiles", "Terrain/Ground"]
    found = game.ask(before=ground, **steps, after=ground, kinds=["kinds"], solid=["solid", probes(land)])
    assert found["kinds"] == names_of(land)
    assert_same_collision(land, found["solid"])
    tileset = finish(bake(game.land, 32)).content.tilesets[0]
    legend = next(each.value for each in tileset.properties if each.name == marks.CORNERS).split()
    face_of = {symbol: face for face, symbol in marks.SYMBOLS.items()}
    after = np.array(found["after"], int)
    assert after.min() >= 0
    shown = np.array([[face_of[symbol] for symbol in each] for each in legend])[after @ (1, tileset.grid[0])]
    kinds = np.pad(land.kinds(), 1, "edge")
    assert (
        KIND_OF[shown] == np.stack([kinds[:-1, :-1], kinds[:-1, 1:], kinds[1:, :-1], kinds[1:, 1:]], 2)
    ).all()
    # Neighbours agree on the depth too.
    assert (shown[:, :-1, 1::2] == shown[:, 1:, ::2]).all()
    assert (shown[:-1, :, 2:] == shown[1:, :, :2]).all()
    changed = np.argwhere(land.kinds() != game.land.kinds())
    for tile in np.argwhere((after != found["before"]).any(axis=2)):
        assert np.abs(changed + 0.5 - tile).max(axis=1).min() <= 1.5


VILLAGE_STROKES = {
    "heather": [(11, 16), (12, 15), (13, 14), (30, 12), (21, 5)],
    "water": [(7, 17), (28, 9), (29, 8), (29, 9), (28, 8)],
    "bridge": [(20, 20), (28, 9), (29, 8)],
    "road": [(18, 20), (19, 20), (21, 20), (8, 19), (8, 20)],
}


def test_a_bridge_painted_in_godot_can_be_crossed(games):
    land, steps = painted(games("village").land, VILLAGE_STROKES)
    found = games("village").ask(
        **steps, solid=["solid", probes(land)], path=["path", [18.5, 20.5], [22.5, 20.5]]
    )
    assert_same_collision(land, found["solid"])
    assert sum(math.dist(a, b) for a, b in pairwise(found["path"])) == pytest.approx(4)


def test_the_terrains_of_a_map_from_tiled_can_be_painted(games):
    game = games("outside")
    name = game.land.content.tilesets[0].wang_sets[0].colours[1]["name"]
    cells = [(x, y) for x in range(20, 24) for y in range(24, 28)]
    found = game.ask(
        before=["corners", "Ground"], _=["brush", "Ground", cells, name], after=["corners", "Ground"]
    )
    before, after = np.array(found["before"]), np.array(found["after"])
    assert (after[25:27, 21:23] == 1).all()
    assert not (before[25:27, 21:23] == 1).all()
    near = after[23:29, 19:25]
    assert (near[:, :-1, 1::2] == near[:, 1:, ::2]).all()
    assert (near[:-1, :, 2:] == near[1:, :, :2]).all()
    before[23:29, 19:25] = near
    assert (before == after).all()


@pytest.mark.parametrize("name", ["island", "village", "sixteen", "outside"])
def test_godot_draws_our_picture(games, name):
    assert games(name).difference(games(name).land) < 0.005


@pytest.mark.parametrize(
    ("name", "strokes"),
    [
        ("bare_village", VILLAGE_STROKES),
        ("bare_sixteen", {"hedge": [(x, 12) for x in range(4, 30)], "lava": [(x, x) for x in range(8, 22)]}),
    ],
)
def test_the_picture_follows_the_brush(games, name, strokes):
    land, steps = painted(games(name).land, strokes)
    unpainted = games(name).difference(land)
    # Variants, foam beside art, the direction of planks and rare meetings of kinds may differ.
    assert games(name).difference(land, **steps) < unpainted * 0.6
