"""Puts the Dig studio on the page."""

from typing import TYPE_CHECKING

from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.editor.dig.studio import Studio
from earthworks.ground import stored
from earthworks.ground.generators import DEFAULT
from earthworks.ground.model import Ground
from earthworks.storage.autosaver import Autosaver
from earthworks.web.controls import switch
from earthworks.web.dig.panel import WorldPanel
from earthworks.web.dom import el
from earthworks.web.editing import (
    BrushCursor,
    tool_guide,
    tool_options,
    tool_shortcuts,
    toolbar,
)
from earthworks.web.keyed_pointer import MOVES, pointer_shortcuts
from earthworks.web.keys import Shortcut
from earthworks.web.scene import Scene
from earthworks.web.view import Topic
from earthworks.web.workshop import WorkshopView

if TYPE_CHECKING:
    from earthworks.web.app import App

_LOOSE_EARTH = "Ground with nothing under it falls."


class DigView(WorkshopView[Ground]):
    restore = staticmethod(stored.restore)
    name = "dig"
    moves = MOVES
    hint, learnt = "Drag through the ground to dig", "has-dug"

    def __init__(self, app: "App", autosaver: Autosaver | None) -> None:
        document = self.hold(app, Ground.kind, autosaver)
        self.studio = Studio(document, app.jobs, app.effects)
        self._scene = Scene(document.world, app.stage, least_height=0.85)
        self.set_up(app, self.studio, self._scene)
        self._cursor = BrushCursor(self.studio, self.gestures, self.scene)

        panel = WorldPanel(app, self.studio)
        loose = switch("Loose earth", lambda: self.studio.loose_earth, self._loosen, data_tip=_LOOSE_EARTH)
        dock = el("div", "panel dock", tool_options(self.studio), el("hr"), loose)
        self.panels = el("div", "", toolbar(self.studio), dock, panel.element)
        self.guide = [
            *tool_guide(self.studio),
            Topic("Loose earth", _LOOSE_EARTH, icon="arrow-down-to-line", key="L"),
        ]
        self.shortcuts = [
            *tool_shortcuts(self.studio),
            *pointer_shortcuts(self.gestures),
            Shortcut(("l",), "", lambda: self._loosen(not self.studio.loose_earth)),
            Shortcut(("g",), "Generate other terrain", panel.reroll),
        ]

    def made(self, seed: int) -> Work[Ground]:
        return DEFAULT.make(seed)

    def frame(self, seconds: float) -> bool:
        effects, scene = self._app.effects, self._scene
        working = self.studio.tick(seconds)
        unfinished = scene.frame(effects.jolt, busy=working or effects.lively or self.gestures.pressed)
        self._cursor.update()
        scene.scatter(effects)
        return working or unfinished

    def _loosen(self, loose: bool) -> None:
        self.studio.loose_earth = loose

    def redraw(self, rect: Rect | None) -> None:
        if rect:
            self._scene.changed(rect)
        else:
            self._scene.show(self.world)


VIEW = DigView
