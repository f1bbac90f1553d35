"""A tank on the page, with its name tag."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from earthworks.browser.dom import Child, el, icon
from earthworks.core.camera import Camera
from earthworks.turns.seats import PAINTS, TEAMS
from earthworks.views.battle.conditions import Condition
from earthworks.views.battle.rules.players import FULL_HEALTH, Tank
from earthworks.views.battle.tag_layout import TagBox, lifts
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.damage_numbers import DamageNumbers
from earthworks.views.games.ui.elements import LastShown

_TAG_HEIGHT, _TAG_DROP = 70, 18
_TAG_ROWS, _CONDITION_ROWS, _TAG_INSET = 29, 20, 10  # screen pixels
_SMALLEST = 0.38
"""The fewest screen pixels to a unit of the art. From afar, a tank is drawn larger than it is."""


class TankSkin(NamedTuple):
    """How a tank looks: its colour, its SVG parts, and the health at which its bar is full."""

    paint: str
    hull: Child
    barrel: Child
    full_health: int = FULL_HEALTH


def default_skin(tank: Tank) -> TankSkin:
    return TankSkin(PAINTS[tank.player.index], art.hull(), art.barrel())


class TankSprite:
    """The SVG of one tank, and the tag above it with its name and health."""

    def __init__(self, tank: Tank, skin: TankSkin) -> None:
        self.tank, seat = tank, tank.player.seat
        self.paint, self._full_health = skin.paint, skin.full_health
        paint = {"--paint": skin.paint}
        self._gun, self._flag = el("g", "", skin.barrel), el("g", "", art.pennant())
        mast = el("g", "mast", el("path", "cords", d="M-23-22v-30"), self._flag)
        self._body, self._bubble = (
            el("g", "", mast, skin.hull, art.fittings()),
            el("g", "shield", art.bubble()),
        )
        chute = el("g", "chute", art.parachute())
        self.element = el(
            "g", "tank", chute, el("g", "gun", self._gun), self._body, self._bubble, style=paint
        )
        self._health, self._bar = el("span"), el("i")
        team = el("small", "", TEAMS[seat.team - 1], data_team=seat.team) if seat.team else None
        self._condition_label, name = el("em"), (el("b", "", seat.name), icon("shield-check"))
        self.tag = el(
            "div", "name-tag", self._condition_label, team, name, self._health, self._bar, style=paint
        )
        self.stem = el("div", "tag-stem", style=paint)
        self.condition, self.numbers = Condition("", ""), DamageNumbers()
        self._shown = LastShown()

    def update(self, angle: int, wind: int, camera: Camera, *, active: bool) -> bool:
        """Match the elements to the tank, touching only those that have changed. Return whether any has."""
        tank, zoom = self.tank, camera.zoom
        size = max(tank.size, _SMALLEST / zoom)
        if moved := self._shown.changed("pose", (tank.x, tank.y, tank.slope, angle, wind, zoom)):
            tilt = math.degrees(math.atan(tank.slope))
            pivot, centre = (
                f"translate({(x - tank.x) / tank.size:.1f} {(y - tank.y) / tank.size:.1f})"
                for x, y in (tank.pivot, tank.centre)
            )
            lift = min(abs(wind) / 16, 1) * 72 + 14 * bool(wind)
            transforms = (
                (self.element, f"translate({tank.x} {tank.y:.1f}) scale({size:.3f})"),
                (self._body, f"rotate({tilt:.1f})"),
                (self._gun, f"{pivot} rotate({-angle})"),
                (self._bubble, centre),
                (self._flag, f"translate(-23 -47) rotate({90 - math.copysign(lift, wind) - tilt:.0f})"),
            )
            for index, (element, transform) in enumerate(transforms):
                if self._shown.changed(f"transform {index}", transform):
                    element.setAttribute("transform", transform)
        floating = bool(tank.motion and tank.motion.parachute and tank.motion.speed)
        fitted = tank.plated, tank.floats, tank.heatproof, tank.anchored, tank.least_health
        state = tank.health, tank.shield, fitted, floating, active, self.condition
        if altered := self._shown.changed("state", state):
            states = {
                "wreck": not tank.alive,
                "plated": tank.plated,
                "floating": floating,
                "buoyed": tank.floats and tank.alive,
                "anchored": tank.anchored and tank.alive,
                "heatproof": tank.heatproof and tank.alive,
                self.condition.name: True,
            }
            names = [name for name, holds in states.items() if holds]
            self._condition_label.textContent = self.condition.label
            self._condition_label.className = self.condition.name
            self.element.setAttribute("class", " ".join(["tank", *names]))
            self.element.dataset.shield = tank.shield.kind if tank.shield else ""
            self.tag.className = "name-tag" + " active" * active + " guarded" * bool(tank.least_health)
            self.tag.style.display = self.stem.style.display = "" if tank.alive else "none"
            self._health.textContent = f"{tank.health}" + (f" +{tank.shield.strength}" if tank.shield else "")
            self._bar.style.setProperty("--filled", f"{100 * tank.health / self._full_health}%")
        return moved or altered

    def tag_box(self, camera: Camera, *, below: bool) -> TagBox:
        """Return the tag's own place on the field: above the tank, or `below` it to clear the aiming arrow.

        For a tank beyond the window, it is at the edge. Its size is estimated, as measuring forces a layout.
        """
        tank, label = self.tank, self.condition.label
        size, height = max(tank.size, _SMALLEST / camera.zoom), _TAG_ROWS + _CONDITION_ROWS * bool(label)
        extras = 17 * bool(tank.least_health) + 22 * bool(tank.player.seat.team) + 23 * bool(tank.shield)
        width = max(42 + 7.2 * len(tank.player.seat.name) + extras, 62, 14 + 6.5 * len(label))
        inset = width / 2 + _TAG_INSET
        across = min(max(tank.x * camera.zoom + camera.x, inset), camera.width - inset) - camera.x
        down = (tank.y + (_TAG_DROP if below else -_TAG_HEIGHT) * size) * camera.zoom
        return TagBox(across, down + height * below, width, height)

    def place_tag(self, camera: Camera, box: TagBox, lift: float, *, below: bool) -> None:
        """Put the tag in its box, or so far above it on a stem. It points to a tank beyond the window."""
        x = self.tank.x * camera.zoom + camera.x
        beyond = "left" if x < 0 else "right" if x > camera.width else ""
        bottom = box.bottom - (box.height - _TAG_ROWS) * below - lift
        if self._shown.changed("below", below):
            self.tag.toggleAttribute("data-below", below)
        if self._shown.changed("tag", place := f"{box.middle:.0f}px {bottom:.0f}px"):
            self.tag.style.translate = place
        if self._shown.changed("beyond", beyond):
            self.tag.dataset.beyond = beyond
        if self._shown.changed("stem", stem := 0 if beyond else round(lift)):
            self.stem.style.height = f"{stem}px"
        if stem and self._shown.changed("stem place", (foot := round(x - camera.x), round(box.bottom))):
            self.stem.style.translate = f"{foot}px calc({box.bottom:.0f}px - 100%)"


def place_tags(sprites: Sequence[TankSprite], camera: Camera, below: Tank | None) -> None:
    """Place the living tanks' tags so that none covers another. The tank `below` has its own under it."""

    def precedence(sprite: TankSprite) -> tuple[bool, float, int]:
        x = sprite.tank.x * camera.zoom + camera.x
        return sprite.tank is not below, max(-x, x - camera.width, 0), sprite.tank.x

    living = sorted((sprite for sprite in sprites if sprite.tank.alive), key=precedence)
    boxes = [sprite.tag_box(camera, below=sprite.tank is below) for sprite in living]
    for sprite, box, lift in zip(living, boxes, lifts(boxes), strict=True):
        sprite.place_tag(camera, box, lift, below=sprite.tank is below)
