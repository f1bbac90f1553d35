"""Puts the sculpting studio on the page."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.editor.relief import tracing
from earthworks.editor.relief.steering import Steering, grid_step
from earthworks.editor.relief.studio import ReliefStudio
from earthworks.editor.relief.tools import PAINT
from earthworks.land import stored
from earthworks.land.generators import DEFAULT
from earthworks.land.kinds import KINDS
from earthworks.land.model import Land
from earthworks.land.relief.orbit import Orbit
from earthworks.land.relief.stance import SIZE_IN_3D, restored
from earthworks.storage.autosaver import Autosaver
from earthworks.web.controls import option
from earthworks.web.dom import Child, Watch, el, watch
from earthworks.web.editing import tool_guide, tool_options, tool_shortcuts, toolbar
from earthworks.web.keys import ARROWS, Shortcut
from earthworks.web.land.panel import kind_emblem
from earthworks.web.land.section import Section
from earthworks.web.land.traces import Traces
from earthworks.web.preferences import recall, remember
from earthworks.web.relief.helm import Helm
from earthworks.web.relief.outlook import stance_shortcuts
from earthworks.web.relief.panel import ReliefPanel
from earthworks.web.relief.scene import Margins, ReliefScene
from earthworks.web.sidepanel import starts_folded
from earthworks.web.workshop import WorkshopView

if TYPE_CHECKING:
    from earthworks.formats import Format
    from earthworks.web.app import App

_NARROW_WINDOW = 760


def _covered(width: float, height: float) -> Margins:
    if width < _NARROW_WINDOW or (height > width and starts_folded(width, height)):
        return 8, height * 0.42 * (height > width), 8, 50  # the panel opens from the top
    return 84, 22, 84 if starts_folded(width, height) else 280, min(76, height * 0.14)


class ReliefView(WorkshopView[Land]):
    restore = staticmethod(stored.restore)
    name = "relief"
    hint, learnt = "Drag to raise land. Right-drag or twist to turn it", "has-sculpted"
    moves = (
        ("Turn, and screen skew", "Right drag"),
        ("Height scale", "Shift + right drag"),
        ("Move the point cursor", "Arrow keys"),
    )

    def __init__(self, app: "App", autosaver: Autosaver | None) -> None:
        studio = self.studio = ReliefStudio(self.hold(app, Land.kind, autosaver), app.jobs, app.effects)
        camera = Orbit(studio.land, restored(recall("stance")), *app.stage.size)
        scene = self._scene = ReliefScene("Relief", camera, _covered, app.stage, app.loop)
        self.set_up(app, studio, scene)
        steering = Steering(camera)
        self._steering, self._helm, self._section = steering, Helm(steering), Section(app, studio)
        self._traces = Traces()
        self.scene.append(self._traces.element)
        self._watches = [
            Watch(self._traced, lambda _: self._trace()),
            Watch(
                lambda: self.gestures.grabbing,
                lambda grab: self.scene.setAttribute("data-pointer", "grab" if grab else "brush"),
            ),
        ]
        watch(self.scene, lambda: camera.stance, lambda stance: remember("stance", asdict(stance)))

        panel, dock = (
            ReliefPanel(app, studio, steering),
            el("div", "panel dock", tool_options(studio, partial(self._kinds, app))),
        )
        parts = toolbar(studio), self._helm.element, dock, self._section.element, panel.element
        self.panels = el("div", "relief", parts if scene.gl else None)
        self.guide = tool_guide(studio)
        self.shortcuts = (
            [
                *tool_shortcuts(studio),
                *(Shortcut((str(kind),), "", partial(studio.choose_kind, kind)) for kind in KINDS),
                *(
                    Shortcut((key,), "", partial(self._move_cursor, *way), repeats=True)
                    for key, way in ARROWS.items()
                ),
                Shortcut(
                    ("+", "pageup", "="), "Raise the point", partial(studio.lift_point, 1), repeats=True
                ),
                Shortcut(("-", "pagedown"), "Lower the point", partial(studio.lift_point, -1), repeats=True),
                Shortcut(
                    ("enter",),
                    "Use the tool at the point. Hold to drag",
                    self._press_at_cursor,
                    release=studio.release,
                ),
                *stance_shortcuts(steering),
                Shortcut(("g",), "Generate another map", panel.reroll),
            ]
            if scene.gl
            else []
        )

    def made(self, seed: int) -> Work[Land]:
        return DEFAULT.make(seed, None, SIZE_IN_3D)

    def own_formats(self) -> Sequence["Format"]:
        from earthworks.web.relief.photograph import photograph

        return [photograph(self._scene)]

    def enter(self) -> None:
        if self._scene.gl:
            super().enter()

    def frame(self, seconds: float) -> bool:
        studio = self.studio
        studio.locked = bool(self._scene.excuse)
        lively = studio.tick(seconds) | self._steering.tick(seconds)
        lively |= self._scene.frame(seconds, stroking=studio.stroking)
        for each in self._watches:
            each.update()
        self._section.update()
        self._helm.update(studio.readout())
        return lively

    def redraw(self, rect: Rect | None) -> None:
        if rect:
            self._scene.changed(rect)
        else:
            self._scene.show(self.world)

    def _traced(self) -> object:
        studio, camera = self.studio, self._scene.camera
        tool = studio.tool, studio.radius, studio.settings.get("falloff"), studio.stroking
        marks = studio.pointer, studio.cursor, studio.cut, studio.changes
        return tool, marks, camera.stance, camera.x, camera.y, camera.zoom

    def _trace(self) -> None:
        self._traces.draw(**tracing.marks(self.studio, self._scene.camera)._asdict())

    def _move_cursor(self, right: int, down: int) -> None:
        camera = self._scene.camera
        x, z = self.studio.move_cursor(*grid_step(camera, right, down))
        self._steering.bring_into_sight(tracing.pin(camera, (x + 0.5, z + 0.5)))
        if self.studio.stroking and not self.gestures.pressed:
            self.studio.move((x + 0.5, z + 0.5))

    def _press_at_cursor(self) -> None:
        if not self.gestures.pressed:
            x, z = self.studio.move_cursor(0, 0)
            self.studio.press((x + 0.5, z + 0.5), False)
            self.studio.cursor = x, z  # a stroke puts it away

    def _kinds(self, app: "App") -> Child:
        studio = self.studio

        def swatch(kind: int, name: str) -> Child:
            art, choose = kind_emblem(studio, kind, app.stage.pixel_ratio), lambda _: studio.choose_kind(kind)
            return option(
                art,
                str(kind),
                lambda: studio.kind,
                choose,
                aria_label=name.title(),
                data_tip=f"{name.title()} ({kind})",
            )

        return studio.tool is PAINT and el(
            "div", "swatches", [swatch(*each) for each in KINDS.items()], role="group", aria_label="Kind"
        )


VIEW = ReliefView
