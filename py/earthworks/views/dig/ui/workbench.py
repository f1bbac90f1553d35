"""Dig's tools on the page, for any editor that has them."""

import time
from collections.abc import Callable

from earthworks.browser.dom import Child
from earthworks.editor.flow_effects import FlowEffects
from earthworks.editor.gestures import Gestures
from earthworks.views.dig.editor import DigEditor
from earthworks.views.dig.placing import PLACE
from earthworks.views.dig.ui.palette import material_palette, palette_options, palette_shortcuts
from earthworks.views.dig.ui.placing import PlacingPreview, placing_palette
from earthworks.views.dig.ui.playback_controls import playback_shortcuts
from earthworks.views.dig.ui.shape_preview import ShapePreview
from earthworks.views.shared.ui.editor_controls import BrushCursor, tool_options, tool_shortcuts, toolbar
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.keyboard_pointer import pointer_shortcuts
from earthworks.views.shared.ui.services import AppServices


class Workbench:
    """Builds an editor's toolbar, palettes, options and keys, and draws its frames with their previews."""

    def __init__(
        self,
        app: AppServices,
        editor: DigEditor,
        scene: GroundScene,
        gestures: Gestures,
        more_options: Callable[[], Child] = lambda: None,
    ) -> None:
        self._app, self._editor, self._scene, self._gestures = app, editor, scene, gestures
        self._flow_effects = FlowEffects(app.effects)
        self._previews = (
            BrushCursor(editor, gestures, scene.element),
            ShapePreview(editor, scene.camera, scene.element),
            PlacingPreview(editor, gestures, scene.element),
        )
        self.panels = (
            toolbar(editor),
            material_palette(editor, hidden=lambda: editor.tool is PLACE),
            placing_palette(editor),
        )
        self.options = tool_options(editor, lambda: (palette_options(editor), more_options()))
        self.shortcuts = [
            *tool_shortcuts(editor),
            *playback_shortcuts(editor.playback),
            *palette_shortcuts(editor),
            *pointer_shortcuts(gestures),
        ]

    def frame(self, seconds: float) -> bool:
        """Advance and draw one frame, and return whether another is wanted."""
        effects, editor, scene, start = self._app.effects, self._editor, self._scene, time.perf_counter()
        editor.playback.waiting = scene.behind
        # The flow waits for a dialog, so that Export and My worlds show and write one moment.
        working = editor.tick(0 if self._app.dialog.element.open else seconds)
        flow = editor.playback.flow
        report = flow.take_report()
        self._flow_effects.show(flow, report, seconds)
        scene.follow(flow, report)
        busy = working or effects.active or self._gestures.pressed
        unfinished = scene.frame(effects.shake_offset, busy=busy, spent=time.perf_counter() - start)
        for preview in self._previews:
            preview.update()
        scene.draw_effects(effects)
        return working or unfinished
