"""A tank on the page, with its name tag."""

import math
from typing import NamedTuple

from earthworks.browser.dom import Child, el, icon
from earthworks.core.camera import Camera
from earthworks.turns.seats import PAINTS, TEAMS
from earthworks.views.battle.conditions import Condition
from earthworks.views.battle.rules.players import FULL_HEALTH, Tank
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.damage_numbers import DamageNumbers
from earthworks.views.games.ui.elements import LastShown

_TAG_HEIGHT, _TAG_DROP = 70, 18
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
        self._plight, name = el("em"), (el("b", "", seat.name), icon("shield-check"))
        self.tag = el("div", "name-tag", self._plight, team, name, self._health, self._bar, style=paint)
        self.condition, self.numbers = Condition("", ""), DamageNumbers()
        self._shown = LastShown()

    def update(self, angle: int, wind: int, camera: Camera, *, active: bool) -> None:
        """Match the elements to the tank, touching only those that have changed."""
        tank, zoom = self.tank, camera.zoom
        size = max(tank.size, _SMALLEST / zoom)
        if self._shown.changed("pose", (tank.x, tank.y, tank.slope, angle, wind, zoom)):
            tilt = math.degrees(math.atan(tank.slope))
            pivot, centre = (
                f"translate({(x - tank.x) / tank.size:.1f} {(y - tank.y) / tank.size:.1f})"
                for x, y in (tank.pivot, tank.centre)
            )
            lift = min(abs(wind) / 16, 1) * 72 + 14 * bool(wind)
            for element, transform in (
                (self.element, f"translate({tank.x} {tank.y:.1f}) scale({size:.3f})"),
                (self._body, f"rotate({tilt:.1f})"),
                (self._gun, f"{pivot} rotate({-angle})"),
                (self._bubble, centre),
                (self._flag, f"translate(-23 -47) rotate({90 - math.copysign(lift, wind) - tilt:.0f})"),
            ):
                element.setAttribute("transform", transform)
        floating = bool(tank.motion and tank.motion.parachute and tank.motion.speed)
        fitted = tank.plated, tank.floats, tank.heatproof, tank.anchored, tank.least_health
        if self._shown.changed("state", (tank.health, tank.shield, fitted, floating, active, self.condition)):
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
            self._plight.textContent, self._plight.className = self.condition.label, self.condition.name
            self.element.setAttribute("class", " ".join(["tank", *names]))
            self.element.dataset.shield = tank.shield.kind if tank.shield else ""
            self.tag.className = "name-tag" + " active" * active + " guarded" * bool(tank.least_health)
            self.tag.style.display = "" if tank.alive else "none"
            self._health.textContent = f"{tank.health}" + (f" +{tank.shield.strength}" if tank.shield else "")
            self._bar.style.setProperty("--filled", f"{100 * tank.health / self._full_health}%")

    def place_tag(self, camera: Camera, *, below: bool) -> None:
        """Put the tag above the tank, or `below` it to clear the aiming arrow.

        For a tank beyond the window, it stays at the edge and points there.
        """
        size = max(self.tank.size, _SMALLEST / camera.zoom)
        tank, inset = self.tank, 36 + 3.5 * len(self.tank.player.seat.name)
        x = tank.x * camera.zoom + camera.x
        across = min(max(x, inset), camera.width - inset) - camera.x
        down = (tank.y + (_TAG_DROP if below else -_TAG_HEIGHT) * size) * camera.zoom
        place = f"{across:.0f}px calc({down:.0f}px + {100 * below}%)"
        if self._shown.changed("below", below):
            self.tag.toggleAttribute("data-below", below)
        if self._shown.changed("tag", place):
            self.tag.style.translate = place
            self.tag.dataset.beyond = "left" if x < 0 else "right" if x > camera.width else ""
