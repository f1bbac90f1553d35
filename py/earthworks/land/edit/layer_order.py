"""Adds, copies, moves and removes the layers of a stack. A group takes all that it holds along."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from earthworks.land.content import Content
from earthworks.land.names import distinct_name
from earthworks.land.stack.layers import Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import ObjectList

LONGEST_LAYER_NAME = 80


def span(stack: Sequence[Layer], id: int) -> slice:
    """Find a layer in a stack, with all that it holds."""
    start = next(index for index, layer in enumerate(stack) if layer.id == id)
    ids, stop = {id}, start + 1
    while stop < len(stack) and stack[stop].group in ids:
        ids.add(stack[stop].id)
        stop += 1
    return slice(start, stop)


def listed(stack: Sequence[Layer], group: int = 0, depth: int = 0) -> list[tuple[Layer, int]]:
    """List the layers from the top down, each group before what it holds, with how deep each is nested."""
    layers = (layer for layer in reversed(stack) if layer.group == group)
    return [row for layer in layers for row in ((layer, depth), *listed(stack, layer.id, depth + 1))]


def with_new_layer(
    content: Content, wanted: type[Layer], above: Layer | None = None
) -> tuple[Content, Layer]:
    """Add an empty layer above another, or else on top, though tiles then stay under the top objects."""
    name = _free_name(content, wanted.type.capitalize())
    layer = wanted(content.next_layer_id, name, group=above.group if above else 0)
    stack, index = content.with_layer(layer).stack[:-1], len(content.stack)
    if above:
        index = span(stack, above.id).stop
    elif wanted is TileLayer:
        while index and isinstance(stack[index - 1], ObjectLayer) and not stack[index - 1].group:
            index -= 1
    return replace(content, stack=(*stack[:index], layer, *stack[index:])), layer


def with_duplicate(content: Content, id: int) -> tuple[Content, Layer]:
    """Add a copy of a layer above it, with new ids for all that it holds."""
    place, stack = span(content.stack, id), content.stack
    ids = {layer.id: new for new, layer in enumerate(stack[place], content.next_layer_id)}
    object_ids = count(content.next_object_id)
    for layer in stack[place]:
        name = _free_name(content, f"{layer.name} copy") if layer.id == id else layer.name
        copy = replace(layer, id=ids[layer.id], name=name, group=ids.get(layer.group, layer.group))
        if isinstance(copy, ObjectLayer):
            copy = replace(copy, objects=ObjectList(it._replace(id=next(object_ids)) for it in copy.objects))
        content = content.with_layer(copy)
    copies = content.stack[len(stack) :]
    return replace(content, stack=(*stack[: place.stop], *copies, *stack[place.stop :])), copies[0]


def without_layer(content: Content, id: int) -> Content:
    place = span(content.stack, id)
    return replace(content, stack=content.stack[: place.start] + content.stack[place.stop :])


def moved_beside(content: Content, id: int, other: int, *, above: bool) -> Content:
    """Move a layer to just above or below another's row in `listed`. Below a group's row is inside it."""
    moved, rest = content.stack[span(content.stack, id)], without_layer(content, id)
    if not (target := rest.layer(other)):
        return content
    place, enters = span(rest.stack, other), type(target) is Layer and not above
    index, group = place.stop if above or enters else place.start, other if enters else target.group
    first = moved[0] if moved[0].group == group else replace(moved[0], group=group)
    stack = (*rest.stack[:index], first, *moved[1:], *rest.stack[index:])
    return content if stack == content.stack else replace(content, stack=stack)


def moved_one_row(content: Content, id: int, *, up: bool) -> Content:
    """Move a layer one row in `listed`, which may take it into a group or out of one."""
    moved, rest = content.stack[span(content.stack, id)], without_layer(content, id).stack
    group = moved[0].group
    siblings = [layer for layer in content.stack if layer.group == group]
    beside = siblings.index(moved[0]) + (1 if up else -1)
    if 0 <= beside < len(siblings):
        other = siblings[beside]
        place = span(rest, other.id)
        if type(other) is Layer:
            index, group = place.start + 1 if up else place.stop, other.id
        else:
            index = place.stop if up else place.start
    elif holder := content.layer(group):
        place = span(rest, group)
        index, group = place.stop if up else place.start, holder.group
    else:
        return content
    return replace(content, stack=(*rest[:index], replace(moved[0], group=group), *moved[1:], *rest[index:]))


def _free_name(content: Content, name: str) -> str:
    return distinct_name(name, {layer.name for layer in content.stack})
