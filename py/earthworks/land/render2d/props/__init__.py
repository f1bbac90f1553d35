"""Every built-in sprite by its stable name: buildings, fences, small things and all the decorations."""

from earthworks.core.raster import Drawing, placed
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.props.buildings import BUILDINGS
from earthworks.land.render2d.props.fences import FENCES
from earthworks.land.render2d.props.prop import Prop
from earthworks.land.render2d.props.scenery import SCENERY
from earthworks.land.render2d.props.things import THINGS
from earthworks.land.stack.objects import MapObject
from earthworks.land.themes import LandStyle
from earthworks.land.tilesets import FLIP_X

__all__ = ["PROPS", "Prop", "drawing_of", "scale_of"]

PROPS: dict[str, Prop] = {prop.name: prop for prop in (*BUILDINGS, *FENCES, *THINGS, *SCENERY)}


def scale_of(item: MapObject) -> float:
    """Return how many times its usual size a sprite is. It keeps its proportions, so its width decides."""
    prop = PROPS.get(item.sprite)
    return item.width / prop.size[0] if prop and item.width > 0 else 1


def drawing_of(item: MapObject, style: LandStyle, side: float) -> Drawing:
    """Draw a sprite with its foot at the origin and `side` pixels to a cell. An unknown one is empty."""
    if not (prop := PROPS.get(item.sprite)):
        return []
    return placed(prop.draw(style), scale=scale_of(item) * side / CELL, mirrored=bool(item.gid & FLIP_X))
