"""The dust, thud and shake of a piece that lands, and the splash of one that falls into a liquid."""

import math
from collections.abc import Iterable

import numpy as np

from earthworks.core.colour import WHITE, mix, pack
from earthworks.core.rect import Point
from earthworks.editor.effects import Effects
from earthworks.editor.particles import Spray
from earthworks.ground.catalogue import Material
from earthworks.ground.flow.pieces.falling import Landing
from earthworks.ground.model import Ground
from earthworks.ground.themes import THEMES

_CLOUDS = Spray(size=(9, 20), speed=(50, 190), life=(0.45, 0.9), gravity=-70, drag=4, growth=0.2, layer=0)
_CHIPS = Spray(size=(2.5, 6), speed=(60, 260), life=(0.4, 0.75), gravity=1300, lift=230)
_DROPS = Spray(size=(3, 8), speed=(60, 240), life=(0.5, 0.85), gravity=1400, lift=430)
_DUST = (233, 211, 179)
_HARDEST = 2600
"""The speed times the square root of the size, for a landing that gets the full effect."""


def show_landing(effects: Effects, ground: Ground, landing: Landing) -> None:
    """Ask for the particles, sound and shake of a landing, in proportion to its force."""
    force = min(landing.speed * math.sqrt(landing.size) / _HARDEST, 1)
    if force < 0.03:
        return
    if landing.liquid:
        show_splash(effects, ground, (landing.points[0], landing.points[-1]), landing.liquid, force)
        return
    count, scale = 1 + round(force * 2), 0.45 + force * 0.8
    for point, cell in zip(landing.points, landing.cells.tolist(), strict=True):
        colour = tuple(ground.materials[cell, :3].tolist())
        effects.spray(_CLOUDS, point, np.full(count, pack(mix(colour, _DUST, 0.75)), np.uint32), 12, scale)
        effects.spray(_CHIPS, point, np.full(count - 1, pack(colour), np.uint32), 8, scale)
    effects.sound("thud", 0.35 + force)
    if force > 0.5:
        effects.sound("quake", force * 0.6)
    if force > 0.15:
        effects.shake(force * 8)


def show_splash(
    effects: Effects, ground: Ground, points: Iterable[Point], liquid: Material, force: float
) -> None:
    """Throw up drops of a liquid at some points, in proportion to a force of about 1."""
    body = liquid.colours[0] if liquid.colours else THEMES[ground.style.theme].water
    colours = np.array([pack(mix(body, WHITE, share)) for share in (0.3, 0.8)], np.uint32)
    for point in points:
        effects.spray(_DROPS, point, np.tile(colours, 1 + round(force * 4)), 14, 0.6 + force * 0.6)
    effects.sound("splash", 0.35 + force)
