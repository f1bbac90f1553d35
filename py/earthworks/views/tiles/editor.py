"""The editor behind the Tiles view, with no browser."""

import weakref
from collections.abc import Callable, Collection
from copy import copy
from dataclasses import replace

from earthworks.core.arrays import Array
from earthworks.core.document import Document, Step
from earthworks.core.edit import Edit
from earthworks.core.params import validate
from earthworks.core.rect import Point, Rect, Size
from earthworks.core.rng import LARGEST_SEED
from earthworks.editor.drawing import DrawingEditor
from earthworks.editor.editor import in_order
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke, StrokeContext, Tool
from earthworks.land.content import Content
from earthworks.land.edit.crop_rotate import Anchor, resize_canvas
from earthworks.land.edit.painting.inks import lay
from earthworks.land.edit.painting.patches import NOTHING, Patch, cell_at, rectangle
from earthworks.land.edit.painting.selection import Selection
from earthworks.land.edit.painting.surfaces import Surface
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import GRASS
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import CELLS_AT_ONCE, Land, check_size
from earthworks.land.stack.layers import Layer, TileLayer
from earthworks.land.styling import SCATTER
from earthworks.views.land.editor import LandEditor
from earthworks.views.tiles.active_layer import LayerRefusal, Mode
from earthworks.views.tiles.kind_choices import KindChoice, choice_of, kind_choices
from earthworks.views.tiles.objects.commands import ObjectCommands
from earthworks.views.tiles.objects.strokes import ObjectStroke
from earthworks.views.tiles.stamps import Stamp
from earthworks.views.tiles.strokes import TileStroke, TileToolState
from earthworks.views.tiles.tools import MODE_TOOLS, SELECT, TOOLS, FillStroke, PickStroke

_LARGEST_GHOST = 4096  # cells


class TileEditor(DrawingEditor[Land], LandEditor):
    """Edits a Land with the tile tools, and takes the selection along through undo and redo."""

    tool_state: TileToolState

    def __init__(self, document: Document[Land], jobs: Jobs, effects: Effects) -> None:
        super().__init__(document, TOOLS, jobs, effects)
        self.tool_state = TileToolState()
        self.objects = ObjectCommands(
            self, self.tool_state, lambda message: self.warn(message), self._run_on_active_layer
        )
        self._selected_before: Selection | None = None
        self._selections: dict[int, Selection | None] = {}
        """What was selected on the other side of each step that moved the selection, by the step's `id`."""
        self._previewed: tuple[object, Patch] = None, NOTHING
        self.warn: Callable[[str], object] = lambda _message: None
        """Says why something cannot be done, or what it loses."""
        self._previewed_origin = 0, 0
        self.stamp.follow(self.land.content)
        self._choices: tuple[KindTable | None, dict[KindChoice, Kind]] = None, {}
        self._replaced_kind: dict[KindChoice, KindChoice] = {}
        """The kind that the user chose, by the one that stands in for it, so that Redo brings it back."""
        self._left: dict[Mode, tuple[Tool[Land], dict[str, int]]] = {}
        """The tool and the sizes that each mode had when it was left."""
        self._settings |= {tool.name: validate(tool.params) for each in MODE_TOOLS.values() for tool in each}
        self._keep_kind_on_offer()
        self._leave_unseen_ground()

    @property
    def mode(self) -> Mode:
        return self.tool_state.active.mode

    @property
    def active_layer(self) -> Layer | None:
        """The layer that the tools work on. None is the ground, or one that the first stroke will make."""
        return self.tool_state.active.find(self.land.content)

    @property
    def surface(self) -> Surface:
        return self.tool_state.surface(self.land.content)

    @property
    def stamp(self) -> Stamp:
        return self.tool_state.stamp

    @property
    def refusal(self) -> str:
        """Why the chosen tool can neither paint nor erase now, if it would."""
        stroke = self.tool.stroke_class
        changes = issubclass(stroke, TileStroke) and (stroke.paints or stroke.erases)
        return self.tool_state.refusal(self.land.content, paints=stroke.paints) if changes else ""

    @property
    def kind_choices(self) -> dict[KindChoice, Kind]:
        if self._choices[0] is not (table := self.land.content.kinds):
            self._choices = table, kind_choices(table)
        return self._choices[1]

    @property
    def kind(self) -> Kind:
        """The kind to paint. Its number is 0 if it is a built-in one that the table has yet to take in."""
        return self.kind_choices.get(self.tool_state.kind) or self.land.content.kinds[GRASS]

    def choose_mode(self, mode: Mode) -> None:
        """Work on the ground, on tiles or on objects, with the tools of that mode."""
        self._activate(lambda: self.tool_state.active.choose_mode(mode))

    def choose_layer(self, id: int) -> None:
        if layer := self.land.content.layer(id):
            self._activate(lambda: self.tool_state.active.choose(layer))

    def _run_on_active_layer(self, action: Callable[[], object]) -> None:
        """Run an action in order, on the layer that is active now, even if the user leaves it meanwhile."""
        mode, layer = self.mode, self.active_layer

        def run() -> None:
            if layer and self.active_layer is not layer:
                self.choose_layer(layer.id)
            if self.mode != mode:
                self.choose_mode(mode)
            action()

        self.run_in_order(run)

    def _activate(self, change: Callable[[], None]) -> None:
        self.finish()
        mode, layer = self.mode, self.active_layer
        change()
        if self.mode != mode:
            self._left[mode], self.tools = (self.tool, self.sizes), MODE_TOOLS[self.mode]
            tool, self.sizes = self._left.get(self.mode, (self.tools[0], {}))
            self._painting_tool = None
            self.choose(tool)
        if self.mode != mode or self.active_layer is not layer:
            self.tool_state.selection, self._previewed = None, (None, NOTHING)

    def choose(self, tool: Tool[Land]) -> None:
        if tool is not self.tool:
            super().choose(tool)
            self.objects.state.draft = ()
            self.tool_state.selection = None

    def configure(self, stroke: Stroke[Land]) -> None:
        super().configure(stroke)
        if isinstance(stroke, ObjectStroke):
            stroke.state = self.objects.state

    def choose_kind(self, kind: KindChoice) -> None:
        """Choose the kind to paint. A tool that cannot paint gives way to the last one that could."""
        self.choose_mode("ground")
        self.tool_state.kind = choice_of(self.land.content.kinds, kind) if isinstance(kind, int) else kind
        self._replaced_kind = {}
        self._keep_kind_on_offer()
        if not self.pans:
            self.resume_painting()

    def next_kind(self) -> None:
        kinds = list(self.kind_choices.values())
        self.choose_nth_kind((kinds.index(self.kind) + 1) % len(kinds))

    def choose_nth_kind(self, index: int) -> None:
        """Choose a kind by its place in the palette, from 0."""
        for choice in list(self.kind_choices)[index : index + 1]:
            self.choose_kind(choice)

    def press(self, point: Point, opposite: bool) -> None:
        """Use the tool, or with the right button pick from the map. A layer that takes no stroke says why."""
        if opposite and self.mode != "objects":
            self._begin_stroke(point, opposite)
        elif refusal := self.refusal:
            self.warn(refusal)
        else:
            try:
                super().press(point, opposite)
            except LayerRefusal as error:
                self.warn(str(error))
            else:
                self._warn_if_unseen()

    def _warn_if_unseen(self) -> None:
        """Say so if the kind being painted has no tiles on a map that Tiled's terrains draw."""
        content, kind = self.land.content, self.kind
        unseen = content.kinds.terrains.any() and not (content.shows_kinds or kind.wang)
        if unseen and self.mode == "ground" and self.paints:
            self.warn(
                f"“{kind.name}” is not one of this Tiled map's terrains, so painting it changes no tile"
            )

    def release(self) -> None:
        picked = isinstance(self.held_stroke, PickStroke)
        super().release()
        if picked and not self.pans:
            self.resume_painting()

    def cancel(self) -> None:
        """Take back the stroke, or else drop the selection."""
        selection = self._selected_before if self.stroking else None
        if not self.stroking:
            self.objects.drop_selection()
        super().cancel()
        self.tool_state.selection = selection

    def preview(self, visible: Rect) -> Patch:
        """Return the cells that a press would work on, as the same object while they stay the same."""
        if not (self.pointer and (stroke := self._stroke_at(self.pointer))) or self.refusal:
            return NOTHING
        reason, patch = self._previewed
        if isinstance(stroke, FillStroke):
            # Its search is costly, and gives the same answer anywhere inside that answer.
            now: object = self.tool, visible
            if now == reason and patch.holds(stroke.cell):
                return patch
        else:
            halves = cell_at((self.pointer[0] * 2, self.pointer[1] * 2))
            now = self.tool, halves, self.radius, self.shift, id(self.tool_state.selection), stroke.block
            if now == reason:
                return patch
        self._previewed = now, stroke.preview(visible)
        self._previewed_origin = stroke.origin
        return self._previewed[1]

    def ghost(self, patch: Patch) -> Array | None:
        """Return the gids that a press would lay in the cells of the last preview, if it lays tiles."""
        if (
            self.mode != "tiles"
            or self.stroking
            or not (self.paints and 0 < patch.rect.area <= _LARGEST_GHOST)
        ):
            return None
        ink = self.stamp.ink(self.land.content, self.surface, self._previewed_origin)
        gids: Array = ink.gids(patch.rect) * patch.mask
        return gids

    def fill_all(self) -> None:
        """Cover the ground with the chosen kind, or the active layer with the stamp."""
        asked = replace(self.tool_state, stamp=copy(self.stamp))
        self._run_on_active_layer(lambda: self._fill_all(asked))

    def _fill_all(self, asked: TileToolState) -> None:
        # A job that came first may have taken away the tiles or the kind.
        asked.stamp.follow(self.land.content)
        if asked.kind not in self.kind_choices:
            asked.kind = self.tool_state.kind
        if refusal := asked.refusal(self.land.content, paints=True):
            self.warn(refusal)
            return
        layer = self.active_layer
        if isinstance(layer, TileLayer) and layer.tiles:
            self.tell(f"Filled “{layer.name}”. Undo brings back its tiles")
        elif self.mode == "ground" and self.land.paint.any():
            self.tell("Filled the ground. Undo brings back its paint")
        with self.editing() as edit:
            self.tool_state.selection, ink = None, asked.ink(edit, (0, 0))
            for strip in self.land.bounds.strips(8 * CELLS_AT_ONCE):
                lay(edit, rectangle(strip), ink)
        self.stamp.reroll()

    def change_content(self, change: Callable[[Content], Content], gesture: object = None) -> None:
        """Change the content, and so the whole picture. Calls with the same `gesture` make one step."""
        self.change_land(lambda land: replace(land, content=change(land.content)), gesture)

    @in_order
    def reroll_decorations(self) -> None:
        self.restyle({SCATTER.name: (self.land.style.seed + 1) & LARGEST_SEED})

    def resize_map(self, size: Size, anchor: Anchor) -> None:
        """Queue a job that adds sea or cuts cells off, around an anchor."""
        check_size(size)
        self.transform_world("Resizing", lambda land: resize_canvas(land, size, anchor))

    def _open_edit(self) -> Edit[Land]:
        self._selected_before = self.tool_state.selection
        return super()._open_edit()

    def _commit(self, edit: Edit[Land]) -> None:
        past = self.document.past
        latest = past[-1] if past else None
        super()._commit(edit)
        if past and past[-1] is not latest and self.tool_state.selection is not self._selected_before:
            self._remember_selection(past[-1], self._selected_before)

    def _remember_selection(self, step: Step[Land], selection: Selection | None) -> None:
        """Store the selection that crossing a step restores, for as long as history keeps that step."""
        self._selections[id(step)] = selection
        weakref.finalize(step, self._selections.pop, id(step))

    def _step_history(self, *, backwards: bool) -> None:
        """Undo or redo one step. One that moved the selection moves it back, and any other leaves its box."""
        self.finish()
        past, future = self.document.past, self.document.future
        source, target = (past, future) if backwards else (future, past)
        step, selection, bounds = source[-1] if source else None, self.tool_state.selection, self.land.bounds
        super()._step_history(backwards=backwards)
        if step is None:
            return
        if id(step) in self._selections:
            self._remember_selection(target[-1], selection)
            selection = self._selections[id(step)]
        elif selection:
            # What it held and what it hid may both have changed.
            box = self.land.bounds if selection.rect == bounds else selection.rect & self.land.bounds
            selection = Selection(selection.surface, box) if box else None
        if selection and selection.surface != self.surface:
            selection = None
        self.tool_state.selection = selection if self.tool is SELECT else None

    def _make_stroke(self, edit: Edit[Land], point: Point, opposite: bool) -> Stroke[Land]:
        if opposite and self.mode != "objects":
            return PickStroke(StrokeContext(edit, self.effects, point, 1, opposite))
        return super()._make_stroke(edit, point, opposite)

    def _stroke_at(self, point: Point) -> TileStroke | None:
        """Make a stroke of the chosen tool that is never pressed, to ask it what it would do."""
        stroke = self._make_stroke(Edit(self.land), point, False)
        if not isinstance(stroke, TileStroke):
            return None
        stroke.tool_state = self.tool_state
        return stroke

    def _changed(self, rect: Rect | None, layers: Collection[str]) -> None:
        super()._changed(rect, layers)
        self._previewed = None, NOTHING
        self.stamp.follow(self.land.content)
        if rect is None:
            self.tool_state.selection = None
            self._keep_kind_on_offer()
            if not self.document.past:
                self._leave_unseen_ground()

    def _keep_kind_on_offer(self) -> None:
        """Choose the palette's first kind for as long as the chosen one is missing from it."""
        state, choices = self.tool_state, self.kind_choices
        wanted = self._replaced_kind.get(state.kind, state.kind)
        state.kind = wanted if wanted in choices else next(iter(choices))
        self._replaced_kind = {state.kind: wanted}

    def _leave_unseen_ground(self) -> None:
        """Start on the tiles of a map that has no ground to paint."""
        content = self.land.content
        if self.mode == "ground" and not (content.shows_kinds or content.kinds.terrains.any()):
            self.choose_mode("tiles")
