"""The scattered decorations as objects, and their removal."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.polygons import box_round
from earthworks.core.rect import NOWHERE, Rect
from earthworks.land.collision import solid_outline
from earthworks.land.edit.content import set_content
from earthworks.land.edit.painting.patches import cell_at
from earthworks.land.model import Land
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.props.scenery import FOOT
from earthworks.land.render2d.scatter import scattered_in
from earthworks.land.stack.objects import MapObject
from earthworks.views.tiles.objects.catalogue import built_in

_WIDE = 1.5  # cells, from which a sprite counts as a building


def decorations_in(land: Land, cells: Rect) -> list[MapObject]:
    """List the decorations that show in some cells, as the objects that they would become."""
    content = land.content
    if not content.shows_kinds:
        return []
    return [built_in(name)._replace(x=x, y=y + FOOT / CELL) for name, x, y in scattered_in(land, cells)]


def cell_of(decoration: MapObject) -> Rect:
    x, y = cell_at((decoration.x, decoration.y - FOOT / CELL))
    return Rect(x, y, x + 1, y + 1)


def cells_under(land: Land, item: MapObject, offset: tuple[float, float]) -> Rect:
    """Return the cells that an object clears. A building also clears the row before its door."""
    if item.shape not in ("sprite", "tile"):
        return NOWHERE
    left, top, right, bottom = box_round(
        solid_outline(land, item._replace(x=item.x + offset[0], y=item.y + offset[1]))
    )
    beside, before = (0.1, 0.9) if item.shape == "sprite" and item.width >= _WIDE else (-0.05, -0.05)
    return Rect.covering(left - beside, top + 0.05, right + beside, bottom + before)


def clear(edit: Edit[Land], areas: Iterable[Rect]) -> None:
    """Keep decorations off some cells from now on."""
    land = edit.world
    cleared, changed = land.content.cleared, NOWHERE
    for area in filter(None, (area & land.bounds for area in areas)):
        cleared, changed = (
            cleared.written(area, np.ones((area.height, area.width), np.uint32)),
            changed | area,
        )
    if cleared is not land.content.cleared:
        set_content(edit, replace(land.content, cleared=cleared), changed)
