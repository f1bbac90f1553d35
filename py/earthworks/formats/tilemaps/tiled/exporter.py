"""Exports a Land as a Tiled map: its settings, its limits, and the files that it makes."""

from collections.abc import Callable
from dataclasses import replace

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.work import Work, finish
from earthworks.formats.format import PREVIEW_SIDE, STEM, Bundle
from earthworks.formats.tilemaps.baking import Frame, bake
from earthworks.formats.tilemaps.baking.drawn_layers import check_sheets
from earthworks.formats.tilemaps.tiled.export_nodes import MapNodes
from earthworks.formats.tilemaps.tiled.limits import LARGEST_TILE, LARGEST_WHOLE
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.own.record import NAMES, record_of
from earthworks.land.model import Land
from earthworks.land.render2d import thumbnail
from earthworks.land.render2d.cell_size import art_size

TILE = IntParam("tile", "Tile size", 32, 4, LARGEST_TILE, " px")
OBJECTS = BoolParam("objects", "Decorations as objects", True)
KEEP = BoolParam("keep-heights", "Keep the heights in the map", True)
COLLISION = BoolParam("collision", "Layers of kinds and collision", True)
PARAMS = TILE, OBJECTS, COLLISION, KEEP
LARGEST_SQUARE = 2049
"""The side of the largest map. Any shape of no more area passes."""


def defaults(land: Land) -> Settings:
    """Choose the art's tile size, and add nothing to a map that came from Tiled."""
    ours = land.content.shows_kinds
    small = ours and land.bounds.area <= LARGEST_WHOLE**2
    return {TILE.name: nearest_to_art(land), OBJECTS.name: small, COLLISION.name: ours, KEEP.name: small}


def preview(land: Land, settings: Settings) -> Pixels:
    style = replace(land.style, density=land.style.density * settings[OBJECTS.name])
    return thumbnail(replace(land, style=style), PREVIEW_SIDE)


def summary(land: Land, settings: Settings) -> str:
    _check_limits(land, settings)
    frame, content = Frame.of(land, tile_width(land, settings)), land.content
    tiles = f"{frame.size[0]} × {frame.size[1]} tiles"
    lines = size_lines(land, frame, tiles, "and the pictures of its tilesets")
    if settings[COLLISION.name]:
        lines.append("The hidden layer Collision has a tile in each solid cell.")
    if not content.shows_kinds:
        return "\n".join(lines)
    finish(check_sheets(land, frame))
    lines.append("Cells lie on the tiles' corners, so there is one more row and column.")
    if land.style.shading:
        lines.append("Deep water has tiles of its own. Tiles carry no hill shading.")
    if land.style.density and not has_decorations(land, settings):
        lines.append("The decorations are left out.")
    kept = "heights and all" if settings[KEEP.name] else "but without its heights"
    return "\n".join([*lines, f"Edit it in Tiled and it opens here again, {kept}."])


def export_map(
    land: Land, settings: Settings, extension: str, serialize: Callable[[Node], Work[bytes]]
) -> Work[Bundle]:
    """Write the map's file with `serialize`, and the pictures that it names."""
    _check_limits(land, settings)
    tile, decorations = tile_width(land, settings), has_decorations(land, settings)
    baked = yield from bake(land, tile, decorations=decorations, collision=settings[COLLISION.name])
    record = yield from record_of(land, baked, heights=settings[KEEP.name])
    own = [each for each in baked.content.properties if each.name not in NAMES]
    content = replace(baked.content, properties=(*own, *record))
    nodes = MapNodes(content, baked.size, baked.frame.tile_size, settings[STEM])
    files = {extension: (yield from serialize(nodes.root))}
    return files | (yield from nodes.pictures.written())


def nearest_to_art(land: Land) -> int:
    return min(max(art_size(land.content)[0], TILE.low), TILE.high)


def tile_width(land: Land, settings: Settings) -> int:
    """Return the width of a tile. A map from Tiled keeps its own even if the setting does not reach that."""
    tile: int = settings[TILE.name]
    return (
        art_size(land.content)[0] if not land.content.shows_kinds and tile == nearest_to_art(land) else tile
    )


def has_decorations(land: Land, settings: Settings) -> bool:
    return bool(settings[OBJECTS.name] and land.style.density and land.content.shows_kinds)


def _check_limits(land: Land, settings: Settings) -> None:
    """Refuse a Land that is too large for a map with these settings, and say what to change."""
    for wanted, side, what, way_out in (
        (land.content.shows_kinds, LARGEST_SQUARE, "A Tiled map", "Make it smaller first."),
        (has_decorations(land, settings), LARGEST_WHOLE, "A map with objects", f"Turn {OBJECTS.name} off."),
        (settings[KEEP.name], LARGEST_WHOLE, "A map that keeps its heights", f"Turn {KEEP.name} off."),
    ):
        if wanted:
            check_area(land, side, what, way_out)


def check_area(land: Land, side: int, what: str, way_out: str) -> None:
    """Refuse a Land with more cells than a square has."""
    if land.bounds.area > side**2:
        raise UserError(
            f"{what} can have as many cells as {side}x{side}, and this is "
            f"{land.bounds.width}x{land.bounds.height}. {way_out}"
        )


def size_lines(land: Land, frame: Frame, what: str, remark: str) -> list[str]:
    """Begin a summary: `what` at the tile size with a remark, and whether the user's art is scaled."""
    (across, down), art = frame.tile_size, land.content.tile_size
    lines = [f"{what} of {across if across == down else f'{across} × {down}'} px, {remark}"]
    if art and art != frame.tile_size:
        lines.append(f"Your art is scaled from {art[0]} px.")
    return lines
