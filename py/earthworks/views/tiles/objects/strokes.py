"""How the object tools follow the pointer."""

import math
from collections.abc import Sequence

from earthworks.core.polygons import box_round
from earthworks.core.rect import Point, Rect, between
from earthworks.land.edit.content import put_objects
from earthworks.land.edit.painting.patches import NOTHING, Patch
from earthworks.land.model import Land
from earthworks.land.stack.objects import MapObject, ObjectList, Shape
from earthworks.land.stack.outlines import anchor_of
from earthworks.views.tiles.active_layer import LayerRefusal
from earthworks.views.tiles.objects.catalogue import copy_of
from earthworks.views.tiles.objects.changes import Located, add, change, located_near, object_layers
from earthworks.views.tiles.objects.fences import is_fence, is_gate, rejoined
from earthworks.views.tiles.objects.picking import (
    BOXES,
    Handle,
    decoration_at,
    handle_at,
    object_at,
    objects_in,
)
from earthworks.views.tiles.objects.reshaping import SMALLEST, dragged
from earthworks.views.tiles.objects.scattered import cell_of, clear
from earthworks.views.tiles.objects.snapping import rounded, snapped
from earthworks.views.tiles.objects.state import ObjectState
from earthworks.views.tiles.strokes import PerFrameStroke

_ERASER_STEP = 0.25  # cells
_INSIDE = 1 / 64


class ObjectStroke(PerFrameStroke):
    """A stroke that works on objects."""

    state: ObjectState
    paints = False
    _left_start = False

    def preview(self, visible: Rect) -> Patch:
        return NOTHING

    def follow(self) -> None:
        pass

    def ghosts(self) -> list[MapObject]:
        """List the objects that it would add if it ended now."""
        return []

    @property
    def has_moved(self) -> bool:
        """Whether it has become a drag, which takes more than the shake of a click."""
        self._left_start |= math.dist(self.start, self.point) > self.state.reach / 2
        return self._left_start

    def within_map(self, point: Point) -> Point:
        width, height = self.land.size
        return min(max(point[0], 0), width - _INSIDE), min(max(point[1], 0), height - _INSIDE)

    def on_grid(self, point: Point) -> Point:
        return rounded(self.within_map(point), snap=self.state.snap)

    def add(self, items: list[MapObject]) -> list[Located]:
        """Add objects to the active layer, and select them."""
        added = add(self.edit, self.tool_state.active.prepare(self.edit), items)
        self.state.select(added)
        return added


class AddingStroke(ObjectStroke):
    """Shows its ghosts while the button is down, and adds them when it comes up."""

    def press(self) -> None:
        if refusal := self.tool_state.active.refusal(self.land.content):
            raise LayerRefusal(refusal)

    def release(self) -> None:
        if items := self.ghosts():
            self.add(items)

    def add(self, items: list[MapObject]) -> list[Located]:
        """Add objects, unless the same one is there already: a double click would hide one under another."""
        layer = self.tool_state.active.prepare(self.edit)
        for found in located_near(object_layers(self.land.content), items[0].cells.grown(1)):
            if found.layer == layer and [found.on_map._replace(id=items[0].id)] == items:
                self.state.select([found])
                return [found]
        return super().add(items)


class PointStroke(AddingStroke):
    """Marks a point."""

    def ghosts(self) -> list[MapObject]:
        return self.standing(MapObject(0, "point", 0, 0), self.point) if self.is_on_map else []

    @property
    def is_on_map(self) -> bool:
        return self.land.bounds.holds(*self.start) or self.land.bounds.holds(*self.point)

    def standing(self, item: MapObject, point: Point) -> list[MapObject]:
        """Stand an object on the pointer's place, or with snapping in its cell."""
        (x, y), snap = self.within_map(point), self.state.snap or is_fence(item)
        if snap and item.shape != "point":
            y = math.floor(y) + 0.75
        if item.shape == "tile":
            across, down = anchor_of(item, self.land.content.tilesets)
            x, y = x + (across - 0.5) * item.width, y + (down - 1) * item.height
        return [snapped(item._replace(x=x, y=y), snap=snap)]


class PlaceStroke(PointStroke):
    """Places what the palette has chosen. A fence is laid in a row, or with Shift round a rectangle."""

    paints = True

    def press(self) -> None:
        if not self.opposite:
            super().press()

    def ghosts(self) -> list[MapObject]:
        item = self.state.choice.item
        if self.opposite or not self.is_on_map:
            return []
        if not is_fence(item) or is_gate(item):
            return self.standing(item, self.point)
        first, last = (self.standing(item, point)[0] for point in (self.start, self.point))
        if not self.tool_state.shift:
            level = abs(last.x - first.x) >= abs(last.y - first.y)
            last = last._replace(y=first.y) if level else last._replace(x=first.x)
        left, top, right, bottom = box_round([(first.x, first.y), (last.x, last.y)])
        places = {(left + step, y) for step in range(round(right - left) + 1) for y in (top, bottom)}
        places |= {(x, top + step) for step in range(round(bottom - top) + 1) for x in (left, right)}
        pieces = ObjectList(item._replace(id=id, x=x, y=y) for id, (x, y) in enumerate(sorted(places)))
        return list(pieces.put(rejoined(pieces, pieces.items)))

    def release(self) -> None:
        if self.opposite:
            self._take()
        elif items := self.ghosts():
            gid = self.state.choice.on(self.edit).gid
            self.add([item._replace(gid=gid) for item in items])

    def _take(self) -> None:
        found = object_at(self.land, self.point, self.state.reach)
        item = found.item if found else decoration_at(self.land, self.point)
        if item and item.shape in ("sprite", "tile", "point"):
            self.state.choice = copy_of(self.land.content, item)


class RectangleStroke(AddingStroke):
    """Marks a rectangle, which Shift makes a square. With snapping it covers whole cells."""

    def ghosts(self) -> list[MapObject]:
        if not (self.land.bounds.holds(*self.start) or self.has_moved):
            return []
        ends = [self.within_map(point) for point in (self.start, self.corner)]
        left, top, right, bottom = box_round([rounded(end, snap=False) for end in ends])
        if self.state.snap:
            left, top, right, bottom = (math.floor(side) for side in (left, top, right + 1, bottom + 1))
        elif not self.has_moved:
            right, bottom = left + 1, top + 1
        return [
            MapObject(0, "rectangle", left, top, max(right - left, SMALLEST), max(bottom - top, SMALLEST))
        ]


class PolygonStroke(AddingStroke):
    """Adds a corner to the draft. One on its first or last corner closes it."""

    def ghosts(self) -> list[MapObject]:
        draft = self.state.draft
        return [outline((*draft, draft[0] if self._closes() else self.on_grid(self.point)), "polyline")]

    def release(self) -> None:
        draft, corner = self.state.draft, self.on_grid(self.point)
        if self._closes():
            self.add([outline(draft, "polygon")])
            self.state.draft = ()
        elif corner not in draft:
            self.state.draft = (*draft, corner)
            self.state.select()

    def _closes(self) -> bool:
        draft, corner = self.state.draft, self.on_grid(self.point)
        ends = (draft[0], draft[-1]) if len(draft) >= 3 else ()
        return any(end == corner or math.dist(end, self.point) <= self.state.reach for end in ends)


class SelectStroke(ObjectStroke):
    """Selects by a click or a box, moves what is selected, or drags a handle."""

    _handle: Handle | None = None
    _grabbed: Located | None = None
    _decoration: MapObject | None = None
    _before: Land | None = None
    """The Land from before anything was dragged."""

    def target(self) -> tuple[Located | None, Handle | None]:
        """Find the object under the pointer, and the handle of it if the pointer is on one."""
        state, selected = self.state, self.state.selected(self.land.content)
        if len(selected) == 1 and (handle := handle_at(selected[0].on_map, self.point, state.reach)):
            return selected[0], handle
        found = object_at(self.land, self.point, state.reach)
        handle = handle_at(found.on_map, self.point, state.reach) if found and not selected else None
        return found, None if handle and handle.adds else handle

    def press(self) -> None:
        state, (found, handle) = self.state, self.target()
        self._earlier, self._adds = state.selected(self.land.content), self.tool_state.shift
        self._pressed, self._dragged = found, list[Located]()
        if self._adds:
            return
        self._grabbed, self._handle = found, handle
        if not found:
            chosen = state.decoration(self.land)
            self._decoration = chosen if chosen == decoration_at(self.land, self.point) else None
            state.select(decoration=self._decoration)
        elif found not in self._earlier:
            state.select([found])

    def follow(self) -> None:
        if not self.has_moved:
            return
        if self._decoration and not self._grabbed:
            if self.tool_state.active.refusal(self.land.content):
                return
            clear(self.edit, [cell_of(self._decoration)])
            [self._grabbed] = self.add([self._decoration])
        if not self._grabbed:
            self.state.box = self.start, self.point
            self.state.select([*self._earlier * self._adds, *objects_in(self.land, self.start, self.point)])
            return
        if not self._before:
            self._before, self._carried = self.land, self.state.selected(self.land.content)
        # Fences and decorations are seen to only where the drag ends.
        if (moved := self._moved(self._grabbed)) != (self._dragged or self._carried):
            self._dragged = moved
            for layer in {each.layer for each in moved}:
                put_objects(self.edit, layer, [each.item for each in moved if each.layer == layer])

    def release(self) -> None:
        super().release()
        state, found = self.state, self._pressed
        state.box = None
        if self._before and self._dragged:
            self.edit.exchange(self._before, self._dragged[0].item.cells)
            change(self.edit, self._dragged)
        elif self.has_moved:
            return
        elif found and self._adds:
            others = [each for each in self._earlier if each != found]
            state.select(others if found in self._earlier else [*others, found])
        elif not self._adds:
            # A second click reaches through a shape, to the decorations inside it.
            through = found and [found] == self._earlier and _is_area(found)
            under = (
                decoration_at(self.land, self.point) if not found or (through and not self._handle) else None
            )
            state.select([found] if found and not under else [], under)

    def _moved(self, grabbed: Located) -> list[Located]:
        if self._handle:
            x, y = self.on_grid(self.point)
            to = x - grabbed.offset[0], y - grabbed.offset[1]
            reach = SMALLEST if self.state.snap else self.state.reach
            return [grabbed._replace(item=dragged(grabbed.item, self._handle, to, reach))]
        item, (x, y) = grabbed.item, self.within_map(self.point)
        loose = item._replace(x=item.x + x - self.start[0], y=item.y + y - self.start[1])
        landed = snapped(loose, snap=self.state.snap or is_fence(item))
        return [each.moved(landed.x - item.x, landed.y - item.y) for each in self._carried]


class EraseStroke(ObjectStroke):
    """Removes what it is pressed on, and then the pictures and decorations along its path."""

    def press(self) -> None:
        self._reached = self.point
        self.state.select()
        self._erase(self.point, shapes=True)

    def follow(self) -> None:
        if self.has_moved:
            start, self._reached = self._reached, self.within_map(self.point)
            steps = min(math.ceil(math.dist(start, self._reached) / _ERASER_STEP), 400)
            for step in range(steps):
                self._erase(between(start, self._reached, (step + 1) / steps), shapes=False)

    def target(self) -> tuple[Located | None, Handle | None]:
        """Find the object that a press would remove. A shape gives way to a decoration inside it."""
        found = object_at(self.land, self.point, self.state.reach)
        return None if found and _is_area(found) and decoration_at(self.land, self.point) else found, None

    def _erase(self, point: Point, *, shapes: bool) -> None:
        found = object_at(self.land, point, self.state.reach)
        if (not found or _is_area(found)) and (decoration := decoration_at(self.land, point)):
            clear(self.edit, [cell_of(decoration)])
        elif found and (shapes or not _is_area(found)):
            change(self.edit, [], [found])


def _is_area(found: Located) -> bool:
    return found.item.shape in (*BOXES, "polygon")


def outline(points: Sequence[Point], shape: Shape) -> MapObject:
    """Make a polygon or a polyline whose origin is its first corner."""
    left, top = points[0]
    return MapObject(0, shape, left, top, points=tuple((x - left, y - top) for x, y in points))
