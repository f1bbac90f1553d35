"""Changes to a Land's table of kinds. Nothing is changed in place."""

from dataclasses import replace

import numpy as np

from earthworks.core.colour import Colour, hsb
from earthworks.land.content import Content
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL, UNPAINTED, WATER
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import Land
from earthworks.land.stack.layers import ImageLayer, ObjectLayer
from earthworks.land.tilesets import tileset_of

_CLIFF = "cliff"
_SHARE_OF_CLIFFS, _GENTLEST_CLIFF = 0.1, 0.2
_MOST_SAMPLES = 256
_HUE_STEP = 137
"""About the golden angle, so that each new kind's colour is far from the last few."""


def with_table(land: Land, table: KindTable) -> Land:
    content, arts = replace(land.content, kinds=table), [kind.art for kind in table]
    lost_art = any(kind.art and kind.art not in arts for kind in land.content.kinds)
    return replace(land, content=without_unused_art(content) if lost_art else content)


def new_kind(table: KindTable, name: str = "") -> Kind:
    """Make a kind for a table to take in. One named as a built-in kind starts as that."""
    if built_in := BUILT_IN.get(name.strip().lower()):
        return built_in._replace(name=name)
    names = (f"kind {number}" for number in range(len(table) + 1, 2 * len(table) + 2))
    colour = hsb(len(table) * _HUE_STEP % 360, 110, 215)
    return Kind(0, name or next(each for each in names if not table.named(each)), colour=colour)


def with_kind(land: Land, kind: Kind) -> Land:
    """Put a kind in the place of the one with its number."""
    return with_table(land, land.content.kinds.changed(kind))


def with_colour(land: Land, number: int, colour: Colour) -> Land:
    if number not in NATURAL:
        return with_kind(land, land.content.kinds[number]._replace(colour=colour))
    colours = tuple(colour if kind == number else land.style.colour(kind) for kind in NATURAL)
    return replace(land, style=replace(land.style, colours=colours))


def without_kind(land: Land, number: int) -> Land:
    """Remove a kind. Its cells follow the land again."""
    land, painted = with_table(land, land.content.kinds.without(number)), land.paint == number
    return replace(land, paint=np.where(painted, np.uint8(UNPAINTED), land.paint)) if painted.any() else land


def with_cliffs(land: Land, shown: bool) -> Land:
    """Show cliffs on about the steepest tenth of the dry land, or let no kind follow from the slope."""
    table = land.content.kinds
    for kind in table.steep:
        table = table.changed(kind._replace(steeper_than=0))
    if shown:
        some = (slice(None, None, -(-max(land.size) // _MOST_SAMPLES)),) * 2
        slopes = np.sort(land.slope(some)[land.natural_kinds(some) != WATER])
        steep = float(slopes[int(len(slopes) * (1 - _SHARE_OF_CLIFFS))]) if len(slopes) else 0
        table, cliff = table.with_built_in(_CLIFF)
        table = table.changed(cliff._replace(steeper_than=round(max(steep, _GENTLEST_CLIFF), 2)))
    return with_table(land, table)


def without_unused_art(content: Content) -> Content:
    """Drop the derived tilesets that no kind, object or image layer is drawn with any more."""
    gids = set(content.kinds.art_gids)
    gids |= {item.gid for layer in content.layers_of(ObjectLayer) for item in layer.objects}
    gids |= {layer.gid for layer in content.layers_of(ImageLayer)}
    used = {tileset_of(content.tilesets, gid) for gid in gids}
    return replace(
        content, tilesets=tuple(each for each in content.tilesets if each in used or not each.derived)
    )
