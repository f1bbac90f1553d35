"""What buttons, keys and the inspector do to the selected objects. Each command is one step of history."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.editor.editor import Editor, in_order
from earthworks.editor.tool import StrokeContext
from earthworks.land.edit.flipping_objects import flipped_object
from earthworks.land.model import Land
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import FLIP_X
from earthworks.views.tiles.active_layer import LayerRefusal
from earthworks.views.tiles.objects.catalogue import Placeable, copy_of
from earthworks.views.tiles.objects.changes import Located, add, change, object_layers
from earthworks.views.tiles.objects.reshaping import box_of
from earthworks.views.tiles.objects.scattered import cell_of, clear
from earthworks.views.tiles.objects.snapping import rounded
from earthworks.views.tiles.objects.state import ObjectState
from earthworks.views.tiles.objects.strokes import ObjectStroke, outline
from earthworks.views.tiles.objects.tools import PLACE, SELECT
from earthworks.views.tiles.strokes import TileToolState


class ObjectCommands:
    """The part of the tile editor that works on objects."""

    def __init__(
        self,
        editor: Editor[Land],
        tool_state: TileToolState,
        warn: Callable[[str], object],
        run_on_active_layer: Callable[[Callable[[], object]], None],
    ) -> None:
        self._editor, self._tool_state, self._warn = editor, tool_state, warn
        self._run_on_active_layer = run_on_active_layer
        self.state = ObjectState()
        self.copied: list[Placeable] = []
        editor.document.watchers.append(self._changed)

    @property
    def land(self) -> Land:
        return self._editor.document.world

    @property
    def selected(self) -> list[Located]:
        return self.state.selected(self.land.content)

    @property
    def decoration(self) -> MapObject | None:
        return self.state.decoration(self.land)

    @property
    def has_selection(self) -> bool:
        return bool(self.selected or self.decoration)

    def run_in_order(self, action: Callable[[], object]) -> None:
        self._run_on_active_layer(action)

    def stroke_at(self, point: Point | None) -> ObjectStroke | None:
        """Return the stroke under way, or else one that is never pressed, to ask what it would do."""
        editor = self._editor
        stroke = editor.held_stroke
        if not stroke and point:
            stroke = editor.tool.start(StrokeContext(Edit(self.land), editor.effects, point, 1, False))
            editor.configure(stroke)
        return stroke if isinstance(stroke, ObjectStroke) else None

    def choose(self, choice: Placeable) -> None:
        """Choose what to place, and take up the tool that places it."""
        self._editor.choose(PLACE)
        self.state.choice = choice
        self.state.select()

    def drop_selection(self) -> None:
        self.state.select()
        self.state.draft = ()

    def select_all(self) -> None:
        self._editor.choose(SELECT)
        self.state.select(self._all())

    def select_next(self, step: int) -> None:
        """Select the object after the selected one, or with -1 the one before."""
        if objects := self._all():
            self._editor.choose(SELECT)
            at = next((index for index, each in enumerate(objects) if each.item.id in self.state.ids), None)
            self.state.select([objects[min(step, 0) if at is None else (at + step) % len(objects)]])

    def drop_corner(self) -> None:
        self.state.draft = self.state.draft[:-1]

    @in_order
    def close_polygon(self) -> None:
        with self._editing() as edit:
            if len(self.state.draft) >= 3:
                self._add(edit, [outline(self.state.draft, "polygon")])
                self.state.draft = ()

    @in_order
    def update(self, changed: Callable[[MapObject], MapObject]) -> None:
        """Change each selected object."""
        with self._editing() as edit:
            change(edit, [each._replace(item=changed(each.item)) for each in self.selected])

    @in_order
    def nudge(self, right: float, down: float) -> None:
        """Move the selection, unless that would take all of it off the map."""
        with self._editing() as edit:
            moved = [each.moved(right, down) for each in self._kept(edit)]
            if self._overhang(moved) <= self._overhang(self.selected):
                change(edit, moved)

    def flip_choice(self) -> None:
        """Mirror the sprite that is to be placed."""
        item, pixels = self.state.choice
        if item.shape != "point":
            flipped = None if pixels is None else pixels[:, ::-1].copy()
            self.state.choice = Placeable(item._replace(gid=item.gid ^ FLIP_X), flipped)

    @in_order
    def flip(self, axis: int) -> None:
        """Mirror the selection from top to bottom (axis 0) or from left to right (axis 1)."""
        tilesets = self.land.content.tilesets
        with self._editing() as edit:
            if selected := self._kept(edit):
                box = box_of([each.on_map for each in selected], tilesets)
                middle = (box[1 - axis] + box[3 - axis]) / 2
                flipped = (
                    flipped_object(each.item, axis, middle - each.offset[1 - axis], tilesets)
                    for each in selected
                )
                change(edit, [each._replace(item=item) for each, item in zip(selected, flipped, strict=True)])

    @in_order
    def delete(self) -> None:
        with self._editing() as edit:
            if decoration := self.decoration:
                clear(edit, [cell_of(decoration)])
            change(edit, [], self.selected)

    @in_order
    def keep(self) -> None:
        """Turn the selected decoration into an object, which stays when the others are scattered again."""
        with self._editing() as edit:
            self._kept(edit)

    def copy(self) -> None:
        if items := [each.on_map for each in self.selected] or list(filter(None, [self.decoration])):
            self.copied = [copy_of(self.land.content, item) for item in items]

    def cut(self) -> None:
        self.copy()
        self.delete()

    @in_order
    def paste(self, centre: Point) -> None:
        """Add what was copied, moved by whole cells to about a point of the map."""
        if not self.copied:
            return
        with self._editing() as edit:
            items = [each.on(edit) for each in self.copied]
            left, top, right, bottom = box_of(items, edit.world.content.tilesets)
            x, y = (min(max(at, 0.5), side - 0.5) for at, side in zip(centre, self.land.size, strict=True))
            self._add_moved(edit, items, rounded((x - (left + right) / 2, y - (top + bottom) / 2), snap=True))

    @in_order
    def duplicate(self) -> None:
        """Add a copy of the selection beside it."""
        with self._editing() as edit:
            if items := [each.on_map for each in self._kept(edit)]:
                left, _, right, _ = box_of(items, self.land.content.tilesets)
                step = max(math.ceil(right - left - 0.01), 1)
                room = 1 if right + step <= self.land.bounds.width else -1 if left >= step else 0
                self._add_moved(edit, items, (step * room, 0 if room else 1))

    @contextmanager
    def _editing(self) -> Iterator[Edit[Land]]:
        try:
            with self._editor.editing() as edit:
                yield edit
        except LayerRefusal as refusal:
            self._warn(str(refusal))

    def _add(self, edit: Edit[Land], items: list[MapObject]) -> None:
        self.state.select(add(edit, self._tool_state.active.prepare(edit), items))

    def _add_moved(self, edit: Edit[Land], items: list[MapObject], by: Point) -> None:
        self._add(edit, [item._replace(x=item.x + by[0], y=item.y + by[1]) for item in items])
        self._editor.choose(SELECT)

    def _kept(self, edit: Edit[Land]) -> list[Located]:
        """Return the selection, after making an object of a selected decoration."""
        if decoration := self.decoration:
            clear(edit, [cell_of(decoration)])
            self._add(edit, [decoration])
        return self.selected

    def _all(self) -> list[Located]:
        layers = object_layers(self.land.content, editable=True)
        return [
            Located(item, each.id, each.offset) for each in layers for item in each.objects if item.visible
        ]

    def _overhang(self, objects: list[Located]) -> float:
        """Return how far outside the map the box round some objects begins."""
        if not objects:
            return 0
        left, top, right, bottom = box_of([each.on_map for each in objects], self.land.content.tilesets)
        width, height = self.land.size
        return max(left - width + 0.25, 0.25 - right, 0) + max(top - height + 0.25, 0.25 - bottom, 0)

    def _changed(self, rect: Rect | None, _layers: Collection[str]) -> None:
        if rect is None:
            self.drop_selection()
