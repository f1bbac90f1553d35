"""Puts the Relief editor on the page."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

from earthworks.browser.controls import option
from earthworks.browser.dom import Child, Watch, el, rebuilt, watch
from earthworks.browser.keys import ARROWS, Shortcut
from earthworks.browser.preferences import recall, remember
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land import serialization
from earthworks.land.generators import DEFAULT
from earthworks.land.kinds.natural import FOREST, NATURAL
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import Land
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.view_settings import restore_settings
from earthworks.storage.autosaver import Autosaver
from earthworks.views.land.ui.blank_map import offer_blank_map
from earthworks.views.land.ui.cut_panel import CutPanel
from earthworks.views.land.ui.line_overlay import LineOverlay
from earthworks.views.land.ui.panel import kind_icon
from earthworks.views.relief.camera_controls import CameraControls, grid_step
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.relief.overlay_paths import overlay_paths, screen_point
from earthworks.views.relief.tools import PAINT
from earthworks.views.relief.ui.camera_panel import CameraPanel
from earthworks.views.relief.ui.panel import ReliefPanel
from earthworks.views.relief.ui.scene import Margins, ReliefScene
from earthworks.views.relief.ui.view_options import view_shortcuts
from earthworks.views.shared.ui.editor_controls import tool_guide, tool_options, tool_shortcuts, toolbar
from earthworks.views.shared.ui.editor_view import EditorView
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.side_panel import is_cramped

if TYPE_CHECKING:
    from earthworks.formats import Format

_NARROW_WINDOW = 760
_SKETCH_SIZE = 80, 80  # square, as game engines want their heightmaps


def _panel_margins(width: float, height: float, *, folded: bool = True) -> Margins:
    """Estimate how much the panels hide at each side of a window of this size."""
    if height > width and is_cramped(width, height):
        # The panel opens from the top. Without it there is height to spare, so the map overhangs the sides.
        return (-width * 0.1, 60, -width * 0.1, 110) if folded else (8, height * 0.46, 8, 50)
    if width < _NARROW_WINDOW:
        return 8, 0, 8, 50
    return 84, 22, 84 if folded or is_cramped(width, height) else 280, min(76, height * 0.14)


class ReliefView(EditorView[Land]):
    """The Relief view: its scene, toolbar, panels and keys."""

    restore = staticmethod(serialization.restore)
    editor: ReliefEditor
    name = "relief"
    hint, hint_preference = "Drag to raise land. Right-drag or twist to turn it", "has-sculpted"
    moves = (
        ("Turn, and screen skew", "Right drag"),
        ("Height scale", "Shift + right drag"),
        ("Move the point cursor", "Arrow keys"),
    )

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        document = self.open_document(app, Land.kind, autosaver)
        editor = self.editor = ReliefEditor(document, app.jobs, app.effects)
        camera = OrbitCamera(editor.land, restore_settings(recall("stance")), *app.stage.size)
        camera.crops_sea = True
        scene = self._scene = ReliefScene("Relief", camera, _panel_margins, app.stage, app.loop)
        self._before_preview: Rect | None = None
        """While a preview shows, the bounds of the Land that it hides."""
        self.set_up(app, editor, scene)
        document.follow_up_watchers.append(self.redraw_follow_up)
        controls = self._controls = CameraControls(camera)
        self._camera_panel, self._cut_panel = CameraPanel(controls), CutPanel(app, editor)
        self._line_overlay = LineOverlay()
        self.scene.append(self._line_overlay.element)
        self._watches = [
            Watch(self._overlay_state, lambda _: self._draw_overlay()),
            Watch(
                lambda: self.gestures.grabbing,
                lambda grab: self.scene.setAttribute("data-pointer", "grab" if grab else "brush"),
            ),
        ]
        watch(self.scene, lambda: camera.settings, lambda settings: remember("stance", asdict(settings)))

        panel = ReliefPanel(app, editor, controls)
        watch(self.scene, lambda: panel.folded, self._make_room_for_panel)
        dock = el("div", "panel dock", tool_options(editor, partial(self._kind_swatches, app)))
        parts = toolbar(editor), self._camera_panel.element, dock, self._cut_panel.element, panel.element
        self.panels = el("div", "relief", parts if scene.gl else None)
        self.guide = tool_guide(editor)
        self.shortcuts = self._list_shortcuts(panel) if scene.gl else []

    def generate_world(self, seed: int) -> Work[Land]:
        return DEFAULT.make(seed)

    def new(self) -> None:
        """Generate a new island, and offer a blank map in its place."""
        super().new()
        offer_blank_map(self._app, self.editor, "Sculpt it, or sketch your own.", _SKETCH_SIZE)

    def own_formats(self) -> Sequence["Format"]:
        # Only Export asks for this, by when the formats that it needs are loaded.
        from earthworks.views.relief.ui.screenshot import screenshot_format  # lazy

        return [screenshot_format(self._scene)]

    def enter(self) -> None:
        if self._scene.gl:
            super().enter()

    def frame(self, seconds: float) -> bool:
        editor = self.editor
        editor.locked = bool(self._scene.problem)
        self._follow_preview()
        running = editor.tick(seconds) | self._controls.tick(seconds)
        running |= self._scene.frame(seconds, stroking=editor.changing)
        for each in self._watches:
            each.update()
        self._cut_panel.update()
        self._camera_panel.update(editor.readout())
        return running

    def redraw(self, rect: Rect | None) -> None:
        if self._before_preview:
            self._scene.camera.keep_view(self._before_preview)
            self._before_preview = rect = None
            self._line_overlay.element.style.visibility = ""
        super().redraw(rect)

    def _make_room_for_panel(self, folded: bool) -> None:
        scene, size = self._scene, self._app.stage.size
        before, scene.panel_margins = scene.panel_margins(*size), partial(_panel_margins, folded=folded)
        if scene.panel_margins(*size) != before:
            scene.measure()
            self._app.loop.wake()

    def _follow_preview(self) -> None:
        """Show the editor's preview in the Land's place, for as long as it has one."""
        camera, preview = self._scene.camera, self.editor.coarse_world
        if preview and preview is not camera.land:
            self._before_preview = self._before_preview or camera.world
            self._line_overlay.element.style.visibility = "hidden"
            camera.keep_view(preview.bounds)
            self._scene.show(preview)
        elif self._before_preview and not preview:
            self.redraw(None)

    def _list_shortcuts(self, panel: ReliefPanel) -> list[Shortcut]:
        editor, move = self.editor, self._move_cursor
        use_tool = "Use the tool at the point. Hold to drag"
        return [
            *tool_shortcuts(editor),
            *(Shortcut((str(kind),), "", partial(editor.choose_kind, kind)) for kind in NATURAL),
            *(Shortcut((key,), "", partial(move, *way), repeats=True) for key, way in ARROWS.items()),
            Shortcut(("+", "pageup", "="), "Raise the point", partial(editor.lift_point, 1), repeats=True),
            Shortcut(("-", "pagedown"), "Lower the point", partial(editor.lift_point, -1), repeats=True),
            Shortcut(("enter",), use_tool, self._press_at_cursor, release=editor.release),
            *view_shortcuts(self._controls),
            Shortcut(("g",), "Generate another map", panel.reroll),
        ]

    def _overlay_state(self) -> object:
        """Gather all that the overlay depends on, so that it is drawn only when that changes."""
        editor, camera = self.editor, self._scene.camera
        tool = editor.tool, editor.radius, editor.settings.get("falloff"), editor.stroking
        marks = editor.pointer, editor.cursor, editor.cut, editor.changes
        return tool, marks, camera.settings, camera.x, camera.y, camera.zoom

    def _draw_overlay(self) -> None:
        self._line_overlay.draw(**overlay_paths(self.editor, self._scene.camera)._asdict())

    def _move_cursor(self, right: int, down: int) -> None:
        camera = self._scene.camera
        x, z = self.editor.move_cursor(*grid_step(camera, right, down))
        self._controls.scroll_into_view(screen_point(camera, (x + 0.5, z + 0.5)))
        if self.editor.stroking and not self.gestures.pressed:
            self.editor.move((x + 0.5, z + 0.5))

    def _press_at_cursor(self) -> None:
        if not self.gestures.pressed:
            x, z = self.editor.move_cursor(0, 0)
            self.editor.press((x + 0.5, z + 0.5), False)
            self.editor.cursor = x, z  # a stroke puts it away

    def _kind_swatches(self, app: AppServices) -> Child:
        """Build the buttons that choose a kind, while Paint is the tool."""
        editor = self.editor

        def table() -> KindTable:
            return editor.land.content.kinds

        def swatch(kind: int, name: str) -> Child:
            art = kind_icon(
                editor, lambda: table()[kind if kind in table() else FOREST], app.stage.pixel_ratio
            )
            return option(
                art,
                str(kind),
                lambda: editor.kind,
                lambda _: editor.choose_kind(kind),
                aria_label=name.title(),
                data_tip=f"{name.title()} ({kind})" if kind in NATURAL else name.title(),
            )

        return editor.tool is PAINT and rebuilt(
            el("div", "swatches", role="group", aria_label="Kind"),
            lambda: table().names,
            lambda: [swatch(*each) for each in table().names.items()],
        )


VIEW = ReliefView
