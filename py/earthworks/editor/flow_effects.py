"""Turns what the flow has done into spray, explosions and sounds."""

import math
from collections import Counter

import numpy as np

from earthworks.core.colour import WHITE, mix, pack
from earthworks.core.rng import Rng
from earthworks.editor.effects import Effects
from earthworks.editor.landings import show_landing
from earthworks.editor.particles import Spray
from earthworks.ground.catalogue import Material
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.themes import THEMES

_DROPS = Spray(size=(2, 5), speed=(70, 250), life=(0.3, 0.55), gravity=1500, lift=270)
_GRAINS = Spray(size=(1.5, 3), speed=(40, 150), life=(0.2, 0.4), gravity=1500, lift=130)
_SPRAY_GAP = 0.06
_MOST_PARTICLES = 70
"""No spray is added to more than this, because drawing them would take the frame from the flow."""
_SOUND_GAP = 0.22
"""A material's sound lasts twice this long, so that its repeats overlap into one."""
_MOST_SOUNDS = 3


class FlowEffects:
    """Asks `Effects` for the particles and sounds of a flow, at a rate that does not depend on the frames."""

    def __init__(self, effects: Effects) -> None:
        self._effects, self._rng = effects, Rng(1, "spray")
        self._since_spray = self._since_sound = math.inf
        self._heard: Counter[str] = Counter()

    def show(self, flow: Flow, report: Report, seconds: float) -> None:
        for disc, carved in report.blasts[:2]:
            self._effects.explode(flow.ground, (disc.x, disc.y), disc.radius, carved.removed)
        for landing in report.landings:
            show_landing(self._effects, flow.ground, landing)
        for material, squares in report.amounts.items():
            self._heard[material.sound] += squares
        for reaction, squares in report.reactions.items():
            self._heard[reaction.sound] += 8 * squares
        self._since_spray += seconds
        self._since_sound += seconds
        if self._since_spray >= _SPRAY_GAP and report.amounts:
            self._since_spray = 0
            self._spray(flow)
        if self._since_sound >= _SOUND_GAP and self._heard:
            self._since_sound = 0
            del self._heard[""]
            for name, squares in self._heard.most_common(_MOST_SOUNDS):
                self._effects.sound(name, min(math.sqrt(squares) / 45, 0.8))
            self._heard.clear()

    def _spray(self, flow: Flow) -> None:
        """Throw up drops or grains from one of the places where each material has landed."""
        for material, x, y in flow.take_landings():
            count = min(int(math.sqrt(len(x)) + self._rng.between(-1, 0.5)), 7)
            if count > 0 and len(self._effects.particles) < _MOST_PARTICLES:
                # The lower of two, since most that land in mid-air are only drops that have met.
                place = max((self._rng.integer(0, len(x) - 1) for _ in range(2)), key=lambda at: int(y[at]))
                kind = _DROPS if material.fluid else _GRAINS
                colours = np.full(count, _spray_colour(flow, material), np.uint32)
                self._effects.spray(kind, (int(x[place]), int(y[place])), colours, 8, 0.55 + count / 14)


def _spray_colour(flow: Flow, material: Material) -> int:
    if material.colours:
        return int(pack(material.colours[1]))
    return int(pack(mix(THEMES[flow.ground.style.theme].water, WHITE, 0.8)))
