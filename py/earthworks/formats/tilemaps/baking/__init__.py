"""Turns what we draw ourselves into plain content, which another program can draw: tiles and tile objects.

The result of `bake` has no kinds, scattered decorations or built-in sprites. `marks` tells its layers apart.
"""

from dataclasses import replace
from typing import NamedTuple

from earthworks.core.errors import UserError
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.art_layers import art_layer
from earthworks.formats.tilemaps.baking.collision_layers import collision_layers
from earthworks.formats.tilemaps.baking.decorations import Decorations
from earthworks.formats.tilemaps.baking.drawn_layers import DrawnLayer, Run, kinds_in_use, runs_of
from earthworks.formats.tilemaps.baking.frame import Frame
from earthworks.formats.tilemaps.baking.sprites import Sprites
from earthworks.formats.tilemaps.baking.user_content import plain_layer, plain_tilesets
from earthworks.land.content import Content
from earthworks.land.model import Land
from earthworks.land.names import distinct_name
from earthworks.land.stack.layers import Layer, ObjectLayer
from earthworks.land.tilesets import NUMBER_BITS, Tileset, next_first

__all__ = ["Baked", "Frame", "bake", "marks"]


class Baked(NamedTuple):
    """A plain map. Its lengths are in its own tiles, from its own top left corner."""

    content: Content
    """The user's layers and objects keep their ids. It may be past the limits of a Land's."""
    frame: Frame

    @property
    def size(self) -> Size:
        return self.frame.size


def bake(land: Land, tile: int, *, decorations: bool = True, collision: bool = True) -> Work[Baked]:
    """Make the plain map of a Land, with tiles that are `tile` pixels wide.

    From the bottom up it has the kinds, the decorations, the user's layers, and hidden ones for `collision`.
    """
    frame, own = Frame.of(land, tile), land.content
    tilesets: list[Tileset] = []
    under: list[Layer] = []
    scattered = None
    if own.shows_kinds:
        terrain, *others = runs_of(land, (yield from kinds_in_use(land)))
        assert isinstance(terrain, Run)
        drawn = yield from DrawnLayer.of(land, terrain, frame)
        under.append((yield from drawn.bake(tilesets)))
        if decorations and land.style.density:
            scattered = yield from Decorations.of(land, frame, tilesets)
        for each in others:
            if isinstance(each, Run):
                drawn = yield from DrawnLayer.of(land, each, frame)
                under.append((yield from drawn.bake(tilesets)))
            else:
                under.append((yield from art_layer(land, each, frame, tilesets)))
    shift = next_first(tilesets) - 1
    tilesets += yield from plain_tilesets(own, frame, shift)
    sprites, stack = Sprites(land, frame, next_first(tilesets)), []
    for layer in own.stack:
        stack.append((yield from plain_layer(layer, frame, shift, sprites)))
    tilesets += sprites.tilesets(tilesets)
    over: list[Layer] = []
    next_id = max(own.next_object_id, marks.stated_id(own, "nextobjectid"))
    if scattered:
        behind, *in_front = yield from scattered.layers(next_id)
        under.append(behind)
        over += in_front
        next_id += scattered.count
    if collision:
        over += yield from collision_layers(land, frame, tilesets, next_id)
    if next_first(tilesets) > NUMBER_BITS:
        raise UserError("Its tiles' numbers are too high to leave room for those of the export.")
    added = _numbered([*under, *over], own)
    layers = [*added[: len(under)], *stack, *added[len(under) :]]
    _lower_foreground(layers)
    plain = Content(
        tilesets=tuple(tilesets), tile_size=frame.tile_size, stack=tuple(layers), shows_kinds=False
    )
    return Baked(replace(plain, properties=own.properties, extra=frame.extra(own.extra)), frame)


def _numbered(layers: list[Layer], own: Content) -> list[Layer]:
    """Give the layers that we add ids and names which the user's do not have."""
    names, numbered = {layer.name for layer in own.stack}, []
    for id, layer in enumerate(layers, max(own.next_layer_id, marks.stated_id(own, "nextlayerid"))):
        numbered.append(replace(layer, id=id, name=distinct_name(layer.name, names)))
        names.add(numbered[-1].name)
    return numbered


def _lower_foreground(layers: list[Layer]) -> None:
    """Move the decorations that stand before objects to just above the last of those."""
    for index, layer in enumerate(layers):
        if marks.role_of(layer.properties) == marks.FOREGROUND:
            place = 1 + max(at for at in range(index) if isinstance(layers[at], ObjectLayer))
            while layers[place].group:
                place += 1
            layers.insert(place, layers.pop(index))
