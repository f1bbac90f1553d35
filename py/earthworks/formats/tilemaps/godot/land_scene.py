"""A Land as a scene for Godot 4: its settings, its limits and its format."""

from earthworks.core.params import BoolParam, Settings
from earthworks.core.work import Work, finish
from earthworks.formats.format import STEM, Bundle
from earthworks.formats.tilemaps.baking import Frame, bake
from earthworks.formats.tilemaps.baking.drawn_layers import check_sheets
from earthworks.formats.tilemaps.godot.land_nodes import LandNodes
from earthworks.formats.tilemaps.godot.scene_format import scene_format
from earthworks.formats.tilemaps.godot.terrain import NAVIGATED_SQUARE
from earthworks.formats.tilemaps.tiled.exporter import (
    OBJECTS,
    TILE,
    check_area,
    has_decorations,
    nearest_to_art,
    preview,
    size_lines,
    tile_width,
)
from earthworks.land.model import Land
from earthworks.land.spawns import spawn_of

PLAYER = BoolParam("player", "A player and a camera", True)
LARGEST_SQUARE, LARGEST_DECORATED, USUALLY_DECORATED = 1025, 513, 257
"""Sides of maps, which limit their areas. Each decoration is a node."""


def _defaults(land: Land) -> Settings:
    small = land.bounds.area <= USUALLY_DECORATED**2
    return {TILE.name: nearest_to_art(land), OBJECTS.name: small and land.content.shows_kinds}


def _check_limits(land: Land, settings: Settings) -> None:
    check_area(land, LARGEST_SQUARE, "A Godot scene", "Make it smaller first.")
    if has_decorations(land, settings):
        check_area(land, LARGEST_DECORATED, "A scene with decorations", f"Turn {OBJECTS.name} off.")


def _summary(land: Land, settings: Settings) -> str:
    _check_limits(land, settings)
    frame, content = Frame.of(land, tile_width(land, settings)), land.content
    cells = f"{land.size[0]} × {land.size[1]} cells"
    lines = size_lines(land, frame, cells, "for Godot 4.4 or later with no add-on")
    if content.shows_kinds:
        finish(check_sheets(land, frame))
        lines.append("The layer Terrain has each cell's kind and collision, and a brush for each kind.")
        if land.style.density and not has_decorations(land, settings):
            lines.append("The decorations are left out.")
    if land.bounds.area > NAVIGATED_SQUARE**2:
        lines.append("Navigation is switched off, because it is slow on a map of this size.")
    if settings[PLAYER.name]:
        where = "at the spawn" if spawn_of(land) else "near the middle. Name a point “spawn” to move it"
        lines.append(f"The player starts {where}.")
    return "\n".join(lines)


def _write(land: Land, settings: Settings) -> Work[Bundle]:
    _check_limits(land, settings)
    baked = yield from bake(
        land, tile_width(land, settings), decorations=has_decorations(land, settings), collision=False
    )
    return (yield from LandNodes(land, baked, settings[STEM]).files(with_player=settings[PLAYER.name]))


FORMAT = scene_format(
    "tscn",
    "Godot scene",
    "A tile map for Godot 4, with terrains, collision, navigation, objects and a player.",
    kinds=("land",),
    write=_write,
    params=(TILE, OBJECTS, PLAYER),
    defaults=_defaults,
    preview=preview,
    summary=_summary,
)
