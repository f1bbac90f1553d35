"""The kinds of layer. A Land's stack lists them from the bottom up, each group before what it holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from earthworks.land.properties import Extra, Properties
from earthworks.land.stack.objects import ObjectList
from earthworks.land.stack.tile_grid import TileGrid

MOST_LAYERS = 32


@dataclass(frozen=True, eq=False)
class Layer:
    """What all layers have. By itself it is a group."""

    type: ClassVar[str] = "group"

    id: int
    """Unique in its Land, from 1."""
    name: str
    visible: bool = True
    locked: bool = False
    opacity: float = 1
    offset: tuple[float, float] = (0, 0)
    """How far it is moved, in cells."""
    tint: str = ""
    """A colour that its own are multiplied by, as `#aarrggbb` or `#rrggbb`."""
    group: int = 0
    """The id of the group that holds it, if any."""
    properties: Properties = ()
    extra: Extra = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class TileLayer(Layer):
    """A gid for each cell. A tile stands on the bottom left corner of its cell."""

    type: ClassVar[str] = "tiles"

    tiles: TileGrid = field(default_factory=TileGrid)
    solid: bool = False
    """Whether each of its tiles blocks the way, whatever its tileset says."""
    follows_kinds: bool = False
    """Whether painting a kind also lays the tiles of its `wang` colour here."""


@dataclass(frozen=True, eq=False)
class ObjectLayer(Layer):
    """Objects, which are drawn from the farthest to the nearest or else in their order."""

    type: ClassVar[str] = "objects"

    objects: ObjectList = field(default_factory=ObjectList)
    by_depth: bool = True


@dataclass(frozen=True, eq=False)
class ImageLayer(Layer):
    """One picture, with its top left corner at the layer's offset."""

    type: ClassVar[str] = "image"

    gid: int = 0
    repeats: tuple[bool, bool] = (False, False)


LAYER_TYPES = {each.type: each for each in (Layer, TileLayer, ObjectLayer, ImageLayer)}


def argb_of(colour: object) -> bytes:
    """Parse one of Tiled's colours into alpha, red, green and blue, or into nothing if it is none."""
    try:
        parts = bytes.fromhex(str(colour).removeprefix("#"))
    except ValueError:
        return b""
    return parts.rjust(4, b"\xff") if len(parts) in (3, 4) else b""


def _multiplied(tint: str, other: str) -> str:
    if not (argb_of(tint) and argb_of(other)):
        return tint or other
    return "#" + bytes(round(a * b / 255) for a, b in zip(argb_of(tint), argb_of(other), strict=True)).hex()


def flattened(stack: Sequence[Layer]) -> list[Layer]:
    """List the layers that are no groups, each with its groups' visibility, lock, opacity and offset."""
    groups: dict[int, Layer] = {}
    layers = []
    for own in stack:
        layer = own
        if group := groups.get(own.group):
            layer = replace(
                own,
                visible=own.visible and group.visible,
                locked=own.locked or group.locked,
                opacity=own.opacity * group.opacity,
                offset=(own.offset[0] + group.offset[0], own.offset[1] + group.offset[1]),
                tint=_multiplied(own.tint, group.tint),
            )
        if type(layer) is Layer:
            groups[layer.id] = layer
        else:
            layers.append(layer)
    return layers
