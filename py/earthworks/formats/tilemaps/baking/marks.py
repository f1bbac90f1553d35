"""The properties that mark what baking has added, for games and for opening an export again."""

import string
from collections.abc import Iterable

from earthworks.land.content import Content
from earthworks.land.kinds.kind import MOST_KINDS, Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.properties import Properties, Property
from earthworks.land.render2d.tile_variants import ABYSS, DEEP

ROLE = "earthworks-role"
"""What a layer or a tileset is for. The user's own have none."""
TERRAIN = "terrain"
"""The lowest tiles. Their corners have the kinds of all cells, even those that a higher layer draws."""
OVERLAY = "overlay"
"""The tiles of a kind with art, or of the drawn kinds that rank above one."""
DECORATIONS, FOREGROUND = "decorations", "foreground"
"""The scattered decorations, and those of them that stand before an object."""
KINDS, COLLISION = "kinds", "collision"
"""Hidden tiles that lie on the cells: one of each cell's kind, and one in each solid cell."""
OBSTACLES = "obstacles"
"""Hidden outlines of the solid objects."""
SPRITES = "sprites"
"""The tileset of the built-in sprites."""

DRAWS = "earthworks-kinds"
"""The numbers of the kinds that an overlay draws, with spaces between them."""
ON_CELLS = "earthworks-on-cells"
"""It is true of an overlay whose tiles lie on the cells and not between them."""
CORNERS = "earthworks-corners"
"""The faces at each tile's corners, as four of the `SYMBOLS` a tile.

The map repeats the terrain's, because that may be moved to a file that we never see.
"""
_FACES = [0, *NATURAL, DEEP, ABYSS, *range(len(NATURAL) + 1, MOST_KINDS + 1)]
SYMBOLS = dict(zip(_FACES, f"01234567{string.ascii_letters}89!#$%+", strict=True))
"""The character for each face, and `0` for none."""
SPRITE = "earthworks-sprite"
"""The name of the built-in sprite that a tile shows."""
SCALE = "earthworks-scale"
"""How many times its usual size that sprite is drawn."""
BY_DEPTH = Property("earthworks-by-depth", "bool", True)
"""It marks a layer whose objects are listed by the depth of their feet, which Tiled cannot sort by."""
FOOT_X, FOOT_Y = "foot-x", "foot-y"
"""Where a sprite or a decoration meets the ground, in pixels from its tile's top left."""


def role(name: str) -> Property:
    return Property(ROLE, "string", name)


def role_of(properties: Properties) -> str:
    return next((str(each.value) for each in properties if each.name == ROLE), "")


def legend(tiles: Iterable[Iterable[int]]) -> Property:
    """Make the `CORNERS` property, from each tile's top left, top right, bottom left and bottom right."""
    return Property(
        CORNERS, "string", " ".join(["".join([SYMBOLS[face] for face in each]) for each in tiles])
    )


def foot(x: int, y: int) -> Properties:
    return Property(FOOT_X, "int", x), Property(FOOT_Y, "int", y)


def kind_properties(kind: Kind, *, solid: bool | None = None) -> Properties:
    """List what a game needs to know of a kind. The user's own properties cannot replace the rest."""
    known = [Property("kind", "string", kind.name), Property("cost", "float", kind.cost)]
    known += [] if solid is None else [Property("solid", "bool", solid)]
    return *known, *(each for each in kind.properties if each.name not in ("kind", "cost", "solid"))


def layer_name(name: str) -> str:
    return name[0].upper() + name[1:]


def stated_id(content: Content, key: str) -> int:
    """Return the next id that a map from Tiled stated, below which some were used and deleted."""
    stated = content.extra.get(key)
    return stated if type(stated) is int else 0
