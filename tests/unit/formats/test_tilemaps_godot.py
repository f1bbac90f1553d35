"""The text of Godot's scenes, and a Land's. tests/godot runs them in the engine."""

import base64
import io
import re
import struct
import zipfile

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.formats import FORMATS, format_for, references
from earthworks.formats.destinations import destinations
from earthworks.formats.tilemaps.godot.metadata import metadata
from earthworks.formats.tilemaps.godot.navigation import cells_shut_by
from earthworks.formats.tilemaps.godot.scene_text import Scene, text_of, vector
from earthworks.formats.tilemaps.godot.tile_sets import CellWriter
from earthworks.land.properties import Property
from tests.helpers.format_helpers import files_of, summary_of, write
from tests.helpers.villages import meadow, village


def cells_in(literal):
    data = base64.b64decode(literal.split('"')[1])
    assert data[:2] == b"\0\0"
    return {(x, y): tuple(tile) for x, y, *tile in struct.iter_unpack("<2h4H", data[2:])}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ('a "b"\\\n\x07ü', '"a \\"b\\"\\\\\\n\\u0007ü"'),
        ("\0\ud800", '"\ufffd\ufffd"'),
        (2.0, "2.0"),
        (10**30, "9223372036854775807"),
        ({"a": [True, None, vector(-0.0, 1.5)]}, '{"a": [true, null, Vector2(0, 1.5)]}'),
    ],
    ids=["escapes", "illegal", "float", "huge", "nested"],
)
def test_values_are_written_in_godots_syntax(value, text):
    assert text_of(value) == text


def test_node_names_are_legal_and_differ_among_siblings():
    scene = Scene()
    root = scene.node("Root", "Node2D", None)
    paths = [scene.node(name, "Node2D", root) for name in ("a", "a2", "a", "a", "..", 'x/y:"z"', " ")]
    assert paths == ["a", "a2", "a3", "a4", "__", "x_y__z_", "Node2D"]
    assert scene.node("a", "Node2D", "a") == "a/a"


def test_equal_resources_and_files_are_written_once():
    scene = Scene()
    assert scene.file("Texture2D", "a.png") == scene.file("Texture2D", "a.png")
    shapes = [scene.resource("CircleShape2D", {"radius": 1.0}, shared=each) for each in (True, True, False)]
    assert shapes[0] == shapes[1] != shapes[2]
    assert scene.encoded().startswith(b"[gd_scene load_steps=4 format=4]")


def test_a_property_that_must_be_renamed_takes_no_others_name():
    found = metadata((Property("a b", "int", 1), Property("a_b", "int", 2), Property("id", "int", 3)), id=9)
    names = {name.removeprefix("metadata/"): value for name, value in found.items()}
    assert names == {"id": 9, "a_b": 2, "a_b_2": 1, "id_2": 3, "properties": {"a b": 1, "a_b": 2, "id": 3}}


def test_cells_without_a_tile_are_left_out():
    cells = CellWriter({2: (1, 2, 3, 4096), 5: (0, 0, 1, 0)})
    cells.add(Rect(-1, 7, 4, 8), np.array([[2, 0, 3, 5, 0xFFFFFFFF]], np.uint32))
    assert cells_in(cells.data) == {(-1, 7): (1, 2, 3, 4096), (2, 7): (0, 0, 1, 0)}


def test_a_house_shuts_the_cells_that_it_covers_and_a_fence_one_side():
    bounds = Rect(0, 0, 9, 9)
    assert cells_shut_by([(0.9, 0.9), (3.1, 0.9), (3.1, 2.1), (0.9, 2.1)], bounds) == {(1, 1), (2, 1)}
    assert cells_shut_by([(4.1, -5), (4.2, -5), (4.2, 2), (4.1, 2)], bounds) == {(4, 0), (4, 1)}


def test_the_scene_names_its_files_by_relative_paths_and_has_each_cells_kind():
    land = village()
    files = files_of(land, "tscn")
    scene = files.pop("Village.tscn")
    assert references.file_names(scene) == files.keys()
    assert b"res://" not in scene
    cells = cells_in(re.search(r"tile_map_data = (.*)", scene.decode())[1])
    numbers = list(land.content.kinds.names)
    assert [[numbers[cells[x, y][1]] for x in range(40)] for y in range(24)] == land.kinds().tolist()


def test_the_zip_holds_one_folder_and_the_player_can_be_left_out():
    data = write(meadow(4, 3), "tscn", tile=8, player=False, objects=False)
    names = [f"Village/Village{end}" for end in (".tscn", "-kinds.png", "-terrain.png", "-terrain.gd")]
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == names


def test_it_is_a_lands_first_choice_for_godot():
    formats = {name: format for name, format in FORMATS.items() if "land" in format.kinds}
    [godot] = [each for each in destinations(formats) if each.label == "Godot"]
    assert godot.options[0].format == format_for("a.tscn", "land").name == "tscn"


def test_a_large_map_is_told_what_it_loses_or_is_refused():
    assert "Navigation is switched off" in summary_of(meadow(600, 500), "tscn")
    with pytest.raises(UserError, match="Turn objects off"):
        summary_of(meadow(600, 500), "tscn", objects=True)
    with pytest.raises(UserError, match="1025x1025"):
        files_of(meadow(1100, 1000), "tscn")
