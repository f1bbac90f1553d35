"""A Ground as a scene for Godot 4: its layers, a body for all that is solid, and an area for each liquid."""

from collections.abc import Callable
from functools import partial

import numpy as np

from earthworks.core.arrays import Bytes, Mask, Pixels, looked_up
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, STEM, Bundle
from earthworks.formats.images.ground_picture import overview
from earthworks.formats.images.png_writer import write_png
from earthworks.formats.levels.background import distant_layers
from earthworks.formats.levels.layers import Span
from earthworks.formats.levels.level_layers import WATER_IN_FRONT, picture_layers
from earthworks.formats.levels.monotone import Polygon, monotone_polygons
from earthworks.formats.levels.outlines import SPECKS, TOLERANCE, cells_to_outline, rings_of
from earthworks.formats.levels.tracing import check_smooth_enough, trace
from earthworks.formats.tilemaps.godot.scene_format import scene_format
from earthworks.formats.tilemaps.godot.scene_text import Fields, Scene, vector, vectors
from earthworks.ground.model import Ground
from earthworks.ground.squares import FIRST_POWDER, IS_LIQUID, MATERIAL_OF, SIDE, whole_squares

PARALLAX = BoolParam("parallax", "Parallax background", True)
MOST_POLYGONS = 20_000
"""Each is a node, and Godot is slow to open a body with more."""
_WIDEST_VIEW = 3840
"""The background repeats often enough to fill a view of this many pixels."""
_SQUARES_AT_ONCE = 1 << 15


def summary(ground: Ground, settings: Settings) -> str:
    check_smooth_enough(ground.cells)
    tolerance = settings[TOLERANCE.name]
    fit = f"within {tolerance:g} px of the solid earth" if tolerance else "along the edges of the pixels"
    return (
        f"{ground.size[0]} × {ground.size[1]} pixels, as a scene and a PNG for each layer\n"
        f"Collision polygons {fit}, and an Area2D for each liquid"
    )


def write(ground: Ground, settings: Settings) -> Work[Bundle]:
    cells = yield from cells_to_outline(ground, settings)
    solid = yield from monotone_polygons((yield from rings_of(cells, settings)))
    liquids = yield from _liquid_polygons(ground)
    if len(solid) + sum(map(len, liquids.values())) > MOST_POLYGONS:
        raise UserError(
            f"This world is too ragged for a Godot scene: it needs more than {MOST_POLYGONS:,} polygons. "
            "Drop its small pieces and holes, or make it smaller."
        )
    scene = Scene()
    root = scene.node(ground.name, "Node2D", None, {"metadata/size": vector(*ground.size)})
    pictures = yield from _add_layers(scene, root, ground, settings)
    yield from _add_polygons(scene, scene.node("Solid", "StaticBody2D", root), solid)
    group = scene.node("Liquids", "Node2D", root)
    for name, polygons in liquids.items():
        area = scene.node(name, "Area2D", group, {"metadata/material": name})
        yield from _add_polygons(scene, area, polygons)
    return {".tscn": scene.encoded(), **pictures}


def _add_layers(scene: Scene, root: str, ground: Ground, settings: Settings) -> Work[Bundle]:
    """Add a sprite for each layer, from the back to the front, and return their pictures."""
    pictures: Bundle = {}

    def add(name: str, parent: str, paint: Callable[[Rect], Pixels], fields: Fields) -> Work[None]:
        suffix = f"-{name}.png"
        pictures[suffix] = yield from write_png(ground.bounds, paint, opaque=False)
        texture = scene.file("Texture2D", settings[STEM] + suffix)
        scene.node(_node_name(name), "Sprite2D", parent, {**fields, "texture": texture, "centered": False})

    in_front, width = settings[WATER_IN_FRONT.name], ground.bounds.width
    painters = picture_layers(ground, water_in_front=in_front)
    if settings[PARALLAX.name]:
        del painters["sky"]
        background = scene.node("Background", "Node2D", root)
        repeats = {"repeat_size": vector(width, 0), "repeat_times": 2 * -(-_WIDEST_VIEW // width)}
        for layer in (yield from distant_layers(ground, Span(width, wraps=True))):
            scrolling = {"scroll_scale": vector(layer.speed, 1), **repeats}
            parallax = scene.node(_node_name(layer.name), "Parallax2D", background, scrolling)
            yield from add(layer.name, parallax, layer.paint, {})
    for name, paint in painters.items():
        # A game's own nodes have a z-index of 0, wherever it puts them in the tree.
        order = {"z_index": 1} if in_front and name == "water" else {}
        yield from add(name, root, partial(paint, scale=1), order)
    return pictures


def _node_name(layer: str) -> str:
    return layer.title().replace("-", "")


def _add_polygons(scene: Scene, parent: str, polygons: list[Polygon]) -> Work[None]:
    for index, polygon in enumerate(polygons):
        scene.node("Polygon", "CollisionPolygon2D", parent, {"polygon": vectors(polygon)})
        yield index / len(polygons)


def _liquid_polygons(ground: Ground) -> Work[dict[str, list[Polygon]]]:
    """Return the polygons of each liquid that a Ground holds, by its name."""
    bounds, polygons = whole_squares(ground.bounds), {}
    if not bounds:
        return {}
    squares = np.empty((bounds.height, bounds.width), np.uint8)
    for strip in bounds.strips(_SQUARES_AT_ONCE):
        squares[strip.slices] = ground.squares(strip)
        yield strip.bottom / bounds.height
    for code in sorted(set(squares[looked_up(IS_LIQUID, squares)].tobytes())):
        rings = yield from trace(_with_shore(squares, code).view(np.uint8))
        rings = rings._replace(points=rings.points * SIDE)
        polygons[MATERIAL_OF[code].name] = yield from monotone_polygons(rings)
    return polygons


def _with_shore(squares: Bytes, code: int) -> Mask:
    """Mask a liquid's squares and the solid ones round them, in whose air the picture shows it too.

    Those at its upper corners are left out, so that its surface stays level.
    """
    liquid = np.pad(squares == code, 1)
    wider = liquid[:, :-2] | liquid[:, 1:-1] | liquid[:, 2:]
    near = wider[1:-1] | wider[:-2] | liquid[2:, 1:-1]
    covered: Mask = liquid[1:-1, 1:-1] | near & (squares >= FIRST_POWDER)
    return covered


FORMAT = scene_format(
    "ground-tscn",
    "Godot scene",
    "The layers as a scene for Godot 4.3 or later, with collision polygons and an area for each liquid.",
    kinds=("ground",),
    write=write,
    params=(PARALLAX, WATER_IN_FRONT, TOLERANCE, SPECKS),
    preview=lambda ground, _: overview(ground, PREVIEW_SIDE),
    summary=summary,
)
