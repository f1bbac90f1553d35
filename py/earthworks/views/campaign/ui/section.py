"""The cross-section in which a duel is fought."""

import time

from earthworks.browser.dom import el
from earthworks.editor.gestures import Gestures
from earthworks.turns.seats import PAINTS
from earthworks.views.battle.aim_input import AimInput
from earthworks.views.battle.camera_follow import CameraFollow
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.ui.art import parts
from earthworks.views.battle.ui.sprite_layer import SpriteLayer
from earthworks.views.battle.ui.tank_sprite import TankSkin
from earthworks.views.campaign.duel_controller import DuelController, SectionCamera
from earthworks.views.campaign.ui.art import DRAWINGS
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.services import AppServices


class SectionScene:
    """Shows a duel with Battle's ground scene, sprites and pointer aiming."""

    def __init__(self, app: AppServices, duel_controller: DuelController) -> None:
        self._app, self._scene = app, GroundScene(duel_controller.field.ground, app.stage)
        camera = self._camera = SectionCamera(duel_controller.field.ground.bounds, *app.stage.size)
        self._scene.camera = camera
        self.aim_input, self._camera_follow = AimInput(camera), CameraFollow(camera, 0.04, 0)
        self._sprites = SpriteLayer(camera)
        self.gestures, self.element = Gestures(camera, self.aim_input), self._scene.element
        self.element.classList.add("cross-section")
        self._scene.mount(self._sprites.element)

    def frame(self, duel_controller: DuelController, seconds: float, since: float) -> bool:
        """Draw one frame, and return whether another is wanted.

        It also runs before the section opens, to paint the new field. `since` is when this frame's work
        began.
        """
        scene, effects, field = self._scene, self._app.effects, duel_controller.field
        if self.aim_input.aim_state is not duel_controller:
            self.aim_input.aim_state, self._camera.units = duel_controller, field.tanks
            scene.show(field.ground, clearings=[tank.x for tank in field.tanks])
            self._sprites.show(field, lambda tank: _skin(duel_controller, tank))
            return True  # that was enough for one frame
        while duel_controller.dug:
            scene.changed(duel_controller.dug.pop())
        scene.flowed(duel_controller.flowed)
        duel_controller.flowed = []
        animating = self._camera_follow.follow(
            duel_controller, seconds, reduced_motion=effects.reduced_motion or not duel_controller.open
        )
        busy = duel_controller.duel.firing or self.gestures.pressed
        unfinished = scene.frame(effects.shake_offset, busy=busy, spent=time.perf_counter() - since)
        duel_controller.painted = scene.drawn
        self._sprites.update(duel_controller, effects.shake_offset, held=self.aim_input.held, guided=True)
        self._sprites.show_notes(duel_controller)
        if duel_controller.open:
            scene.draw_effects(effects)
        return animating or unfinished


def _skin(duel_controller: DuelController, tank: Tank) -> TankSkin:
    """Return the look of the Campaign unit that a duel's tank stands for."""
    duel = duel_controller.duel
    unit = duel.units[duel.field.tanks.index(tank)]
    drawing, facing = DRAWINGS[unit.kind.name], 1 if unit is duel.attacker else -1
    hull = el("g", "", parts(*drawing.hull), transform=f"scale({facing} 1)")
    return TankSkin(PAINTS[unit.side], hull, parts(*drawing.barrel), unit.kind.health)
