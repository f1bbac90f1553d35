"""Adds a figure that walks round the map, with a camera, and walls along the map's edges."""

import numpy as np

from earthworks.core.polygons import sides_of
from earthworks.core.raster import placed, sprite
from earthworks.core.rect import NOWHERE, Point, Size
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking.sheets import TileSheet
from earthworks.formats.tilemaps.godot.scene_text import Literal, Scene, vector, vectors
from earthworks.formats.tilemaps.godot.textures import Textures
from earthworks.land.model import Land
from earthworks.land.obstacles import LEAST_COST, MOST_COST, RADIUS, SPEED, Obstacles
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.figure import FRAMES_A_CELL, SWINGS, figure
from earthworks.land.spawns import spawn_of

_FACINGS = (0, 1), (0, -1), (1, 0), (-1, 0)
_CELL_ON_SCREEN = 64
_LINEAR = 2

SOURCE = f"""extends CharacterBody2D
## A figure to try the map with. The arrow keys, WASD and a gamepad move it. Delete it when you have your own.

const FRAMES_A_CELL = {FRAMES_A_CELL}

## In cells a second, where the cost is 1.
@export var speed := {SPEED}

var _walked := 0.0

@onready var _terrain := $"../Terrain"
@onready var _figure: Sprite2D = $Figure


func _ready() -> void:
    var size: Vector2 = _terrain.get_used_rect().size * _terrain.tile_set.tile_size
    var start: Vector2 = _terrain.to_global(Vector2.ZERO)
    var end: Vector2 = _terrain.to_global(size)
    $Camera.limit_left = roundi(start.x)
    $Camera.limit_top = roundi(start.y)
    $Camera.limit_right = roundi(end.x)
    $Camera.limit_bottom = roundi(end.y)


func _physics_process(delta: float) -> void:
    var heading := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
    heading = (heading + Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))).limit_length()
    var side: float = _terrain.tile_set.tile_size.x
    velocity = heading * side * speed / _cost()
    move_and_slide()
    if heading:
        _walked += get_real_velocity().length() * delta / side
        if absf(heading.x) > absf(heading.y) - 0.1:
            _figure.frame_coords.y = 2 if heading.x > 0 else 3
        else:
            _figure.frame_coords.y = 0 if heading.y > 0 else 1
    else:
        _walked = 0
    _figure.frame_coords.x = int(_walked * FRAMES_A_CELL) % _figure.hframes


func _axis(less: Key, more: Key) -> float:
    return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


func _cost() -> float:
    var data: TileData = _terrain.get_cell_tile_data(_terrain.cell_at(global_position))
    return clampf(data.get_custom_data("cost"), {LEAST_COST}, {MOST_COST}) if data else 1.0
"""


def start_of(land: Land) -> Point:
    """Find the free place that is nearest to the spawn, or without one to the middle of the map."""
    wanted = spawn_of(land) or (land.size[0] // 2 + 0.5, land.size[1] // 2 + 0.5)
    return Obstacles(land).nearest_free(wanted) or wanted


def add_player(land: Land, cell: Size, scene: Scene, textures: Textures, script: Literal) -> Work[None]:
    zoom, (x, y) = max(_CELL_ON_SCREEN // cell[0], 1), start_of(land)
    sprites, box = [], NOWHERE
    for facing in _FACINGS:
        for swing in SWINGS:
            sprites.append(sprite(placed(figure(facing, swing), scale=cell[0] * zoom / CELL)))
            box |= sprites[-1].rect.grown(1)
            yield len(sprites) / len(_FACINGS) / len(SWINGS)
    frames = np.zeros((len(sprites), box.height, box.width), np.uint32)
    for frame, each in zip(frames, sprites, strict=True):
        frame[each.rect.within(box)] = each.pixels
    sheet = TileSheet(len(SWINGS), len(_FACINGS), (box.width, box.height), 0)
    sheet.put(pixels := sheet.blank(), 0, frames)
    body = {"position": vector(x * cell[0], y * cell[1]), "motion_mode": 1, "wall_min_slide_angle": 0.0}
    player = scene.node("Player", "CharacterBody2D", ".", body | {"script": script})
    picture = {
        "texture_filter": _LINEAR,
        "scale": vector(1 / zoom, 1 / zoom),
        "texture": textures.new("player", pixels),
        "centered": False,
        "offset": vector(box.left, box.top),
        "hframes": sheet.columns,
        "vframes": sheet.rows,
    }
    scene.node("Figure", "Sprite2D", player, picture)
    feet = scene.resource("CircleShape2D", {"radius": RADIUS * min(cell)})
    scene.node("Feet", "CollisionShape2D", player, {"shape": feet})
    scene.node("Camera", "Camera2D", player, {"zoom": vector(zoom, zoom), "process_callback": 0})
    width, height = land.size[0] * cell[0], land.size[1] * cell[1]
    sides = sides_of([(0, 0), (width, 0), (width, height), (0, height)])
    walls = scene.resource(
        "ConcavePolygonShape2D", {"segments": vectors(end for side in sides for end in side)}
    )
    scene.node("Shape", "CollisionShape2D", scene.node("Edges", "StaticBody2D", "."), {"shape": walls})
