"""What lies over the map for its objects: shapes, names, the selection, and the ghost of the tool."""

import math

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Watch
from earthworks.browser.stage import Stage
from earthworks.browser.touch import is_touch_device
from earthworks.core.edit import Edit
from earthworks.core.polygons import box_round
from earthworks.core.rect import NOWHERE, Rect
from earthworks.editor.gestures import Gestures
from earthworks.land.render2d.cell_size import art_size, cell_size, is_pixel_art
from earthworks.land.stack.objects import MapObject
from earthworks.views.shared.ui.svg_paths import box_path
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.objects.changes import objects_key
from earthworks.views.tiles.objects.marks import MOST_SHAPES, Marks, marks_in, marks_of, path_of, thinned
from earthworks.views.tiles.objects.picking import decoration_at, frame_of, handles_of
from earthworks.views.tiles.objects.pictures import picture_of, side_for
from earthworks.views.tiles.objects.strokes import EraseStroke, PolygonStroke, SelectStroke, outline
from earthworks.views.tiles.objects.text import text_of
from earthworks.views.tiles.ui.map_canvas import AMBER, BLUE, Bitmap, MapCanvas
from earthworks.views.tiles.ui.solid_overlay import SolidOverlay

_REACH, _FINGERS_REACH = 8, 16  # screen pixels
_MOST_GHOSTS, _MOST_HANDLES, _MOST_BITMAPS = 200, 400, 32
_SLACK = 160  # screen pixels that the map can pan before its marks are drawn again
_LARGEST_GHOST = 1024  # pixels
_SMALLEST_TEXT = 4  # screen pixels


class ObjectOverlay:
    """Draws the objects' marks on two canvases: one that follows the map, and a small one for the pointer."""

    def __init__(self, editor: TileEditor, gestures: Gestures, scene: Js, stage: Stage) -> None:
        self._editor, self._objects, self._state = editor, editor.objects, editor.objects.state
        self._gestures, self._camera, self._stage = gestures, gestures.camera, stage
        self.solid = SolidOverlay(editor.document)
        self._map_layer = MapCanvas(self._camera, scene, _SLACK)
        self._pointer_layer = MapCanvas(self._camera, scene)
        self._cells = NOWHERE
        """The part of the map that is gathered. It has a margin, so that most pans gather nothing."""
        self._marks, self._editing, self._walking = Marks(), False, False
        self._bitmaps: dict[object, tuple[Js, Rect]] = {}
        self._cached_choice = self._state.choice
        self._touch = is_touch_device()
        self.cursor = ""
        self._watches = [
            Watch(self._marks_key, lambda _: self._gather()),
            Watch(self._map_layer_key, lambda _: self._draw_map_layer()),
            Watch(self._pointer_layer_key, lambda _: self._draw_pointer_layer()),
        ]

    def update(self, *, walking: bool) -> None:
        camera, hover = self._camera, self._gestures.hover
        self._walking, self._editing = walking, self._editor.mode == "objects" and not walking
        reach = _FINGERS_REACH if self._touch or (hover and hover.touch) else _REACH
        self._state.reach = reach / camera.zoom
        self._map_layer.follow_camera(self._stage.pixel_ratio)
        visible = self._map_layer.visible
        wanted = visible.grown(max(visible.width, visible.height) // 6 + 2)
        if visible & self._cells != visible or self._cells.area > 2 * wanted.area:
            self._cells = wanted
        for watch in self._watches:
            watch.update()

    def _marks_key(self) -> object:
        return objects_key(self._editor.land.content), self._cells, self._editing

    def _gather(self) -> None:
        self._marks = marks_in(self._editor.land, self._cells, self._camera.zoom, all_names=self._editing)

    def _map_layer_key(self) -> object:
        selection = self._editing and (self._state.ids, self._objects.decoration, self._editor.tool)
        solid = self.solid.shown and self._editor.changes + 1
        view = self._map_layer.view, self._stage.pixel_ratio
        return view, self._marks_key(), selection, solid, self._walking

    def _draw_map_layer(self) -> None:
        canvas, marks, land = self._map_layer, self._marks, self._editor.land
        selected = [each.on_map for each in thinned(self._objects.selected, MOST_SHAPES)] * self._editing
        selected += filter(None, [self._objects.decoration] * self._editing)
        solid = self._cells & land.bounds if self.solid.shown else NOWHERE
        area = marks.extent | solid
        for item in selected:
            area |= item.cells
        if not area & self._cells:
            canvas.hide()
            return
        canvas.begin(area, self._stage.pixel_ratio)
        if solid:
            self.solid.draw(canvas, solid)
        for item in marks.texts:
            self._draw_text(item)
        if self._walking:
            return
        canvas.shapes(marks, BLUE)
        self._highlight(canvas, selected, AMBER, 2)
        canvas.names(marks.names)
        if len(selected) == 1 and self._editor.tool.stroke_class is SelectStroke:
            handles = handles_of(selected[0])[:_MOST_HANDLES]
            canvas.dots([each.at for each in handles if each.adds], 3, AMBER)
            canvas.dots([each.at for each in handles if not each.adds], 5, "#fff")

    def _highlight(self, canvas: MapCanvas, items: list[MapObject], colour: str, width: float) -> None:
        land = self._editor.land
        framed = (frame_of(land, item) for item in items if item.shape in ("sprite", "tile", "text"))
        canvas.path("".join(map(path_of, framed)), colour, width=width)
        canvas.shapes(marks_of(land, items), colour, width)

    def _draw_text(self, item: MapObject) -> None:
        context, text = self._map_layer.context, text_of(item)
        across, down = art_size(self._editor.land.content)
        if text.size / across * self._camera.zoom < _SMALLEST_TEXT:
            return
        context.save()
        context.translate(item.x, item.y)
        context.scale(1 / across, 1 / down)
        context.rotate(math.radians(item.rotation))
        context.font, context.fillStyle, context.textBaseline = text.font, text.colour, "top"
        for line in text.lines(
            item.width * across, item.height * down, lambda part: context.measureText(part).width
        ):
            context.fillText(*line)
        context.restore()

    def _pointer_layer_key(self) -> object:
        editor, state = self._editor, self._state
        if not self._editing:
            return None
        tool = editor.tool, editor.stroking, editor.pointer, editor.shift, editor.changes
        return self._pointer_layer.view, tool, id(state.choice), state.snap, state.draft, state.box, state.ids

    def _draw_pointer_layer(self) -> None:
        editor, state, canvas = self._editor, self._state, self._pointer_layer
        stroke = self._objects.stroke_at(editor.pointer) if self._editing else None
        ghosts, hovered, self.cursor = stroke.ghosts() if stroke else [], None, ""
        if isinstance(stroke, SelectStroke | EraseStroke) and not editor.stroking:
            found, handle = stroke.target()
            hovered = found.on_map if found else decoration_at(editor.land, stroke.point)
            if isinstance(stroke, SelectStroke):
                self.cursor = "handle" if handle else "move" if found else "arrow"
                if hovered == self._objects.decoration or (found and found.item.id in state.ids):
                    hovered = None
        draft = state.draft * self._editing
        ghosts = ghosts or ([outline(draft, "polyline")] if draft else [])
        box = state.box if self._editing and editor.stroking else None
        area = Rect.covering(*box_round(box)).grown(1) if box else NOWHERE
        for item in filter(None, (*ghosts, hovered)):
            area |= item.cells.grown(1)
        if not area:
            canvas.hide()
            return
        canvas.begin(area, self._stage.pixel_ratio)
        visible = self._camera.visible
        canvas.context.globalAlpha = 1 if editor.stroking else 0.7
        pictured = [item for item in ghosts if item.shape in ("sprite", "tile") and item.cells & visible]
        for item in pictured[:_MOST_GHOSTS]:
            self._draw_ghost(item)
        canvas.shapes(marks_of(editor.land, ghosts), AMBER, 2)
        if hovered:
            self._highlight(
                canvas, [hovered], "#ff7a6b" if isinstance(stroke, EraseStroke) else "#ffffff", 1.5
            )
        canvas.context.globalAlpha = 1
        corner = [stroke.on_grid(stroke.point)] if isinstance(stroke, PolygonStroke) else []
        canvas.dots([*corner, *draft], 4.5, "#fff")
        if box:
            canvas.path(box_path(*box_round(box)), "#fff", fill="#ffffff26")

    def _draw_ghost(self, item: MapObject) -> None:
        land, choice = self._editor.land, self._state.choice
        side = side_for(self._camera.zoom * self._stage.pixel_ratio)
        side = art_size(land.content)[0] if item.shape == "tile" else side
        side = max(min(side, int(_LARGEST_GHOST / max(item.width, item.height, 1))), 1)
        across, down = cell_size(land.content, side)
        key = item.sprite, side, land.style
        if choice is not self._cached_choice or (
            key not in self._bitmaps and len(self._bitmaps) > _MOST_BITMAPS
        ):
            self._bitmaps, self._cached_choice = {}, choice
        if key not in self._bitmaps:
            # A block of tiles joins the Land's tilesets only when it is placed.
            edit = Edit(land)
            at_origin = item._replace(x=0, y=0, gid=choice.on(edit).gid)
            left, top, right, bottom = at_origin.reach
            rect = Rect.covering(left * across, top * down, right * across, bottom * down)
            self._bitmaps[key] = Bitmap().show(picture_of(edit.world, [at_origin], rect, side)), rect
        image, rect = self._bitmaps[key]
        box = item.x + rect.left / across, item.y + rect.top / down, rect.width / across, rect.height / down
        self._pointer_layer.picture(
            image, *box, smooth=item.shape != "tile" or not is_pixel_art(land.content)
        )
