"""Puts the Dig editor on the page."""

from earthworks.browser.controls import button, switch
from earthworks.browser.dom import el
from earthworks.browser.keys import Shortcut
from earthworks.core.work import Work
from earthworks.ground import serialization
from earthworks.ground.generators import DEFAULT
from earthworks.ground.model import Ground
from earthworks.ground.render.flow import preload_looks
from earthworks.storage.autosaver import Autosaver
from earthworks.views.dig.editor import DigEditor
from earthworks.views.dig.hints import has_lake_and_lava
from earthworks.views.dig.ui.find_counts import FINDS_TIP, FindCounts
from earthworks.views.dig.ui.palette import PALETTE_GUIDE
from earthworks.views.dig.ui.panel import DigPanel
from earthworks.views.dig.ui.playback_controls import playback_controls
from earthworks.views.dig.ui.poster import Poster, offered_poster
from earthworks.views.dig.ui.workbench import Workbench
from earthworks.views.shared.ui.editor_controls import tool_guide
from earthworks.views.shared.ui.editor_view import EditorView
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.keyboard_pointer import MOVES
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
        self._finds = FindCounts(lambda: self.world.finds, self._scene.camera, self.scene)
        self._workbench = bench = Workbench(app, self.editor, self._scene, self.gestures)
        poster = None if autosaver else offered_poster()
        self._poster = poster and Poster(poster, document, self._scene, self.gestures)

        panel = DigPanel(app, self.editor)
        loose = switch(
            "Loose earth", lambda: self.editor.loose_earth, self._set_loose_earth, data_tip=_LOOSE_EARTH
        )
        over_sky = el("div", "over-sky", playback_controls(self.editor.playback), self._finds.element)
        invitation = button(
            "Play puzzles", lambda: app.loop.spawn(app.resume_play("puzzles")), "invitation", icon="sprout"
        )
        dock = el("div", "panel dock", bench.options, el("hr"), loose)
        self.panels = el(
            "div",
            "dig",
            bench.panels,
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
            *bench.shortcuts,
            Shortcut(("e",), "", lambda: self._set_loose_earth(not self.editor.loose_earth)),
            Shortcut(("g",), "Generate other terrain", panel.reroll),
        ]

    @staticmethod
    def preload_art() -> Work[None]:
        return preload_looks()

    @property
    def drawn(self) -> bool:
        return super().drawn or bool(self._poster and self._poster.showing)

    def generate_world(self, seed: int) -> Work[Ground]:
        return DEFAULT.make(seed)

    def hint_for_world(self) -> str:
        return "Drag to dig from the lake to the lava" if has_lake_and_lava(self.world) else self.hint

    def frame(self, seconds: float) -> bool:
        working, lifted = self._workbench.frame(seconds), self._app.effects.lifted
        while lifted:
            self._finds.fly_in(*lifted.pop())
        return bool(self._poster and self._poster.frame(painting=working)) or working

    def _set_loose_earth(self, loose: bool) -> None:
        self.editor.loose_earth = loose


VIEW = DigView
