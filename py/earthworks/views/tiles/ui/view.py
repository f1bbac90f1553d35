"""Puts the Tiles editor on the page."""

from collections.abc import Collection, Sequence
from functools import partial

from earthworks.browser.controls import icon_button
from earthworks.browser.dom import Child, Watch, el, icon, rebuilt
from earthworks.browser.keys import Shortcut, key_label
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.editor.gestures import Gestures
from earthworks.land import serialization
from earthworks.land.edit.painting.patches import cell_at
from earthworks.land.generators import DEFAULT
from earthworks.land.model import Land
from earthworks.land.render2d import Picture
from earthworks.storage.autosaver import Autosaver
from earthworks.views.land.ui.blank_map import offer_blank_map
from earthworks.views.land.ui.cut_panel import CutPanel
from earthworks.views.shared.ui.default_world import default_world
from earthworks.views.shared.ui.editor_controls import tool_guide, tool_options, tool_shortcuts, toolbar
from earthworks.views.shared.ui.editor_view import EditorView
from earthworks.views.shared.ui.keyboard_pointer import MOVES, pointer_shortcuts
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.strokes import kind_at
from earthworks.views.tiles.tools import MODE_TOOLS
from earthworks.views.tiles.ui.dialogs import TileDialogs
from earthworks.views.tiles.ui.dock import SELECTION_GUIDE, selection_shortcuts, tool_extras
from earthworks.views.tiles.ui.kinds_palette import KIND_KEYS
from earthworks.views.tiles.ui.minimap import Minimap
from earthworks.views.tiles.ui.object_controls import ObjectControls
from earthworks.views.tiles.ui.object_overlay import ObjectOverlay
from earthworks.views.tiles.ui.overlay import TileOverlay
from earthworks.views.tiles.ui.panel import TilePanel
from earthworks.views.tiles.ui.preview import TilePreview
from earthworks.views.tiles.ui.scene import TileScene
from earthworks.views.tiles.ui.stamp_ghost import StampGhost
from earthworks.views.tiles.ui.system_clipboard import SystemClipboard
from earthworks.views.tiles.ui.walk import Walk

_LEAST_SEA = 0.2  # of a map, for its hint to speak of the sea


class TilesView(EditorView[Land]):
    """The Tiles view: its scene, toolbar, minimap, panels and keys."""

    restore = staticmethod(serialization.restore)
    editor: TileEditor
    name = "tiles"
    hint, hint_preference = "Drag across the sea to paint new land", "has-painted"
    moves = (
        ("Paste a selection or a code", key_label("ctrl+v")),
        ("Move the selection", "Arrow keys"),
        *MOVES,
    )

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        document = self.open_document(app, Land.kind, autosaver)
        editor = self.editor = TileEditor(document, app.jobs, app.effects)
        land = editor.land
        self._scene = TileScene(document, app.stage, app.loop)
        self.set_up(app, editor, self._scene)
        document.follow_up_watchers.append(self.redraw_follow_up)
        editor.warn = lambda message: app.notices.tell(message, icon("info"))
        camera = self._scene.camera
        self._preview = TilePreview(camera)
        self.scene.append(self._preview.element)
        objects = self._objects = ObjectOverlay(editor, self.gestures, self.scene, app.stage)
        overlay = self._overlay = TileOverlay(editor, self.gestures, self.scene, lambda: objects.cursor)
        walk = self._walk = Walk(app, editor, camera, self.scene, objects.solid, self._take_input)
        controls = ObjectControls(editor, camera)
        self._ghost = StampGhost(editor, camera, self.scene)
        self._minimap = Minimap(land, camera, app.loop)
        self._clipboard = SystemClipboard(app, editor, camera)

        self._cut_panel = CutPanel(app, editor)
        panel = TilePanel(app, editor, TileDialogs(app, editor, self._clipboard))

        def extras() -> Child:
            return controls.extras() if editor.mode == "objects" else tool_extras(editor, self._clipboard)

        dock = el("div", "panel dock", tool_options(editor, extras))
        readout = el("span", "readout")
        self._readout = Watch(self._readout_text, lambda text: setattr(readout, "textContent", text))
        grid = icon_button(
            "Grid", overlay.toggle_grid, icon="grid-3x3", keys="#", aria_pressed=lambda: overlay.grid
        )
        corner = el(
            "div", "panel minimap-panel", self._minimap.element, el("div", "row", readout, grid), walk.buttons
        )
        tools = rebuilt(el("div", "tools"), lambda: editor.mode, partial(toolbar, editor))
        self.panels = el(
            "div",
            "tiles",
            tools,
            corner,
            dock,
            self._cut_panel.element,
            panel.element,
            walk.bar,
            data_walking=lambda: bool(walk.walker),
        )
        self._scene.keep_clear_of(self.panels)
        self.guide = [*tool_guide(editor), *SELECTION_GUIDE, *controls.guide, *walk.guide]
        self.shortcuts = [
            *controls.shortcuts(),
            *walk.editor_shortcuts,
            *tool_shortcuts(editor, [tool for tools in MODE_TOOLS.values() for tool in tools]),
            *(Shortcut((str(key),), "", partial(editor.choose_nth_kind, key - 1)) for key in KIND_KEYS),
            Shortcut(("q",), "Next kind, or 1 to 9 to choose one", editor.next_kind),
            Shortcut(
                ("d",), "Random tiles", editor.stamp.toggle_random, applies=lambda: editor.mode == "tiles"
            ),
            Shortcut(("r",), "New decorations", editor.reroll_decorations),
            Shortcut(("g",), "Generate another map", panel.reroll),
            Shortcut(("#",), "Grid", overlay.toggle_grid),
            *selection_shortcuts(editor, self._clipboard),
            *pointer_shortcuts(self.gestures),
        ]
        self._editor_input = self.gestures, self.shortcuts

    @staticmethod
    def preload_art() -> Work[None]:
        """Paint some rows of the default map, so that most of its tiles are cached before the view opens."""
        land = default_world(TilesView.name, serialization.restore)
        for row in list(land.bounds.strips(1))[::8]:
            yield row.top / land.bounds.height
            Picture(land).paint(row.scaled(TileScene.unit), TileScene.unit)

    def generate_world(self, seed: int) -> Work[Land]:
        return DEFAULT.make(seed)

    def show_new_world(self) -> None:
        self._scene.begin_close_up(self.world)
        super().show_new_world()

    def hint_for_world(self) -> str:
        land = self.world
        sample = land.kinds((slice(None, None, 4),) * 2)
        has_sea = land.content.shows_kinds and land.wet(sample).mean() >= _LEAST_SEA
        return self.hint if has_sea else "Choose what to paint, and drag across the map"

    def new(self) -> None:
        """Generate a new island, and offer a blank map in its place."""
        super().new()
        self.editor.choose_mode("ground")
        offer_blank_map(self._app, self.editor, "Paint on it, or start from nothing.")

    def frame(self, seconds: float) -> bool:
        running = self.editor.tick(seconds)
        walking = self._walk.frame(seconds)
        busy = self.gestures.pressed
        unfinished = self._scene.update(busy=busy, animated=not self._app.effects.reduced_motion)
        self._preview.update(self.editor.coarse_world, painting=unfinished)
        self._objects.update(walking=bool(self._walk.walker))
        self._overlay.update()
        self._ghost.update()
        self._readout.update()
        self._cut_panel.update()
        return self._minimap.update(busy=busy or unfinished) or unfinished or walking or running

    def redraw(self, rect: Rect | None) -> None:
        super().redraw(rect)
        if rect:
            self._minimap.changed(rect, self.world)
        else:
            self._minimap.show(self.world)

    def affected(self, rect: Rect, layers: Collection[str]) -> Rect:
        return self._scene.follow_edit(rect, layers)

    def paste(self, text: str) -> None:
        self._clipboard.paste_on_stage(text)

    def pause(self) -> None:
        self._walk.stop()
        super().pause()

    def _take_input(self, taken: tuple[Gestures, Sequence[Shortcut]] | None) -> None:
        """Send the pointer and the keys elsewhere, or with None to the editor again."""
        self.gestures.release_all()
        self.gestures, self.shortcuts = taken or self._editor_input

    def _readout_text(self) -> str:
        land, hover, selection = self.world, self.gestures.hover, self.editor.tool_state.selection
        if selection:
            return f"{selection.rect.width} × {selection.rect.height} selected"
        cell = cell_at(self.gestures.camera.to_world(hover.x, hover.y)) if hover else (-1, -1)
        if kind := kind_at(land, cell):
            return f"{cell[0]}, {cell[1]} · {land.content.kinds[kind].name.capitalize()}"
        return f"{land.bounds.width} × {land.bounds.height} cells"


VIEW = TilesView
