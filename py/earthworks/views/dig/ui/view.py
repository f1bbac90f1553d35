"""Puts the Dig editor on the page."""

import time
from functools import partial

from earthworks.browser.controls import switch
from earthworks.browser.dom import el, icon
from earthworks.browser.keys import Shortcut
from earthworks.core.work import Work
from earthworks.editor.flow_effects import FlowEffects
from earthworks.ground import serialization
from earthworks.ground.generators import DEFAULT
from earthworks.ground.model import Ground
from earthworks.ground.render.flow import preload_looks
from earthworks.storage.autosaver import Autosaver
from earthworks.views.dig.editor import DigEditor
from earthworks.views.dig.hints import has_lake_and_lava
from earthworks.views.dig.placing import PLACE
from earthworks.views.dig.ui.find_counts import FINDS_TIP, FindCounts
from earthworks.views.dig.ui.palette import (
    PALETTE_GUIDE,
    material_palette,
    palette_options,
    palette_shortcuts,
)
from earthworks.views.dig.ui.panel import DigPanel
from earthworks.views.dig.ui.placing import PlacingPreview, placing_palette
from earthworks.views.dig.ui.playback_controls import playback_controls, playback_shortcuts
from earthworks.views.dig.ui.shape_preview import ShapePreview
from earthworks.views.shared.ui.editor_controls import (
    BrushCursor,
    tool_guide,
    tool_options,
    tool_shortcuts,
    toolbar,
)
from earthworks.views.shared.ui.editor_view import EditorView
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.keyboard_pointer import MOVES, pointer_shortcuts
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.view import Topic

_LOOSE_EARTH = "Ground with nothing under it falls."


class DigView(EditorView[Ground]):
    """The Dig view: its scene, toolbar, panels and keys."""

    restore = staticmethod(serialization.restore)
    editor: DigEditor
    name = "dig"
    moves = MOVES
    hint, hint_preference = "Drag through the ground to dig", "has-dug"

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        document = self.open_document(app, Ground.kind, autosaver)
        self.editor = DigEditor(document, app.jobs, app.effects)
        self._scene = GroundScene(document.world, app.stage, least_height=0.85)
        self.set_up(app, self.editor, self._scene)
        self._flow_effects = FlowEffects(app.effects)
        self._finds = FindCounts(lambda: self.world.finds, self._scene.camera, self.scene)
        self._cursor = BrushCursor(self.editor, self.gestures, self.scene)
        self._preview = ShapePreview(self.editor, self._scene.camera, self.scene)
        self._placing_preview = PlacingPreview(self.editor, self.gestures, self.scene)

        panel = DigPanel(app, self.editor)
        loose = switch(
            "Loose earth", lambda: self.editor.loose_earth, self._set_loose_earth, data_tip=_LOOSE_EARTH
        )
        over_sky = el("div", "over-sky", playback_controls(self.editor.playback), self._finds.element)
        invitation = el("a", "invitation", icon("sprout"), el("b", "", "Play puzzles"), href="#puzzles")
        options = tool_options(self.editor, partial(palette_options, self.editor))
        dock = el("div", "panel dock", options, el("hr"), loose)
        materials = material_palette(self.editor, hidden=lambda: self.editor.tool is PLACE)
        self.panels = el(
            "div",
            "dig",
            toolbar(self.editor),
            materials,
            placing_palette(self.editor),
            over_sky,
            invitation,
            dock,
            panel.element,
        )
        self.guide = [
            *tool_guide(self.editor),
            *PALETTE_GUIDE,
            Topic("Loose earth", _LOOSE_EARTH, icon="arrow-down-to-line", key="E"),
            Topic("Finds", FINDS_TIP, icon="gem"),
        ]
        self.shortcuts = [
            *tool_shortcuts(self.editor),
            *playback_shortcuts(self.editor.playback),
            *palette_shortcuts(self.editor),
            *pointer_shortcuts(self.gestures),
            Shortcut(("e",), "", lambda: self._set_loose_earth(not self.editor.loose_earth)),
            Shortcut(("g",), "Generate other terrain", panel.reroll),
        ]

    @staticmethod
    def preload_art() -> Work[None]:
        return preload_looks()

    def generate_world(self, seed: int) -> Work[Ground]:
        return DEFAULT.make(seed)

    def hint_for_world(self) -> str:
        return "Drag to dig from the lake to the lava" if has_lake_and_lava(self.world) else self.hint

    def frame(self, seconds: float) -> bool:
        effects, scene, start = self._app.effects, self._scene, time.perf_counter()
        self.editor.playback.waiting = scene.behind
        # The flow waits for a dialog, so that Export and My worlds show and write one moment.
        working = self.editor.tick(0 if self._app.dialog.element.open else seconds)
        flow = self.editor.playback.flow
        report = flow.take_report()
        self._flow_effects.show(flow, report, seconds)
        scene.follow(flow, report)
        busy = working or effects.active or self.gestures.pressed
        unfinished = scene.frame(effects.shake_offset, busy=busy, spent=time.perf_counter() - start)
        self._cursor.update()
        self._preview.update()
        self._placing_preview.update()
        while effects.lifted:
            self._finds.fly_in(*effects.lifted.pop())
        scene.draw_effects(effects)
        return working or unfinished

    def _set_loose_earth(self, loose: bool) -> None:
        self.editor.loose_earth = loose


VIEW = DigView
