"""Chooses the pieces of fences and gates that meet their neighbours."""

from collections.abc import Collection, Iterable

from earthworks.core.rect import NOWHERE
from earthworks.land.render2d.props.fences import FENCE, GATE, SIDE_GATE, SIDES, fence_name
from earthworks.land.stack.objects import MapObject, ObjectList

_FINE = 16  # places to a cell that are told apart


def is_fence(item: MapObject) -> bool:
    """Return whether it is a piece of fence or a gate, of the size that fits one cell."""
    return item.sprite.startswith(("fence:", "gate:")) and item.width == 1 and not item.rotation


def is_gate(item: MapObject) -> bool:
    return item.sprite in (GATE, SIDE_GATE)


def place_of(item: MapObject) -> tuple[int, int]:
    return round(item.x * _FINE), round(item.y * _FINE)


def fences_near(objects: ObjectList, items: Iterable[MapObject]) -> dict[tuple[int, int], MapObject]:
    area = NOWHERE
    for item in items:
        area |= item.cells
    return {place_of(item): item for item in objects.near(area.grown(2)) if is_fence(item)}


def rejoined(objects: ObjectList, changed: Collection[MapObject]) -> list[MapObject]:
    """Return the pieces that must change, now that some have come to their places or left them."""
    fences = fences_near(objects, changed)
    steps = {side: (x * _FINE, y * _FINE) for side, (x, y) in SIDES.items()}
    places = {
        (x + right, y + down) for x, y in map(place_of, changed) for right, down in ((0, 0), *steps.values())
    }
    pieces = []
    for x, y in sorted(places & fences.keys()):
        item = fences[x, y]
        sides = "".join(side for side, (right, down) in steps.items() if (x + right, y + down) in fences)
        if is_gate(item):
            upright = sum(side in "ns" for side in sides) > sum(side in "ew" for side in sides)
            piece = item._replace(sprite=SIDE_GATE if upright else GATE)
        else:
            piece = item._replace(sprite=fence_name(sides) if sides else FENCE, gid=0)
        if piece != item:
            pieces.append(piece)
    return pieces
