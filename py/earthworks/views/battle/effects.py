"""Turns the rules' events into fire, smoke and sound.

It has its own random numbers, so it never affects a match.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.colour import css
from earthworks.core.rect import Point
from earthworks.core.rng import Rng
from earthworks.editor.effects import Effects, repeat_colour
from earthworks.editor.flow_effects import FlowEffects
from earthworks.editor.particles import Spray
from earthworks.ground.catalogue import MATERIALS, Material
from earthworks.ground.squares import SIDE
from earthworks.turns.seats import PAINTS, TEAMS
from earthworks.views.battle.rules import immersion
from earthworks.views.battle.rules.battlefield import Battlefield, Shell
from earthworks.views.battle.rules.events import (
    Damaged,
    Effect,
    EffectName,
    Event,
    Message,
    Ray,
    TerrainRemoved,
)
from earthworks.views.battle.rules.fates import Fates
from earthworks.views.battle.rules.players import Player

_SPARKS = Spray(size=(2, 5), speed=(120, 380), life=(0.15, 0.4), gravity=300, drag=3, layer=5)
_SMOKE = Spray(size=(6, 13), speed=(15, 70), life=(0.5, 1), gravity=-70, drag=3, growth=0.2, layer=0)
_GUST = Spray(size=(6, 14), speed=(200, 520), life=(0.25, 0.5), drag=4, growth=0.15, layer=1)
_DROPS = Spray(size=(3, 8), speed=(40, 170), life=(0.5, 0.9), gravity=1100, lift=330)
_SCRAP = Spray(size=(4, 10), speed=(160, 480), life=(0.9, 1.5), gravity=900, lift=330, layer=5)
_FLAME = Spray(size=(6, 14), speed=(5, 40), life=(0.3, 0.6), gravity=-420, drag=1.5, growth=0.2, layer=2)
CONFETTI = Spray(size=(4, 7), speed=(90, 340), life=(1.1, 1.7), gravity=420, lift=420, drag=1.6, layer=5)
_BUBBLES = Spray(size=(2.5, 6), speed=(5, 30), life=(0.4, 0.8), gravity=-260, drag=2, growth=0.2, layer=5)
_MOST_DOTS, _TICKS_PER_DOT = 240, 3
_TICKS_PER_BUBBLE = 4


class EffectSpec(NamedTuple):
    """The sound, particles and screen shake of one named effect."""

    sound: str
    loudness: float
    sprays: tuple[tuple[Spray, str, int], ...] = ()
    """The kind, colour and number of particles of each spray."""
    shake: float = 0

    def of(self, material: Material) -> "EffectSpec":
        """Return this effect with a material's colour and sound. Water has the effect's own."""
        if not material.colours:
            return self
        sprays = tuple((kind, css(material.colours[0]), count) for kind, _, count in self.sprays)
        return self._replace(sound=material.sound, sprays=sprays)

    def play(self, effects: Effects, at: Point, spread: float, scale: float, force: float = 1) -> None:
        effects.sound(self.sound, self.loudness)
        effects.shake(self.shake * force)
        for kind, colour, count in self.sprays:
            effects.spray(kind, at, repeat_colour(colour, count), spread, scale)


EFFECT_SPECS: dict[EffectName, EffectSpec] = {
    "fire": EffectSpec("shot", 0.9, ((_SMOKE, "#f3ece4", 7), (_SPARKS, "#ffd75e", 9)), shake=2),
    "bounce": EffectSpec("boing", 0.8, ((_SMOKE, "#e9d3b3", 3),)),
    "split": EffectSpec("pop", 0.4, ((_SPARKS, "#fff3b0", 12),)),
    "splash": EffectSpec("splash", 0.9, ((_DROPS, "#d6f4ff", 14),)),
    "deflect": EffectSpec("clink", 1, ((_SPARKS, "#c9f6ff", 16),)),
    "quake": EffectSpec("quake", 1, shake=12),
    "ignite": EffectSpec("blaze", 1, ((_FLAME, "#ff8a2a", 12),)),
    "heap": EffectSpec("thud", 1, ((_SMOKE, "#e9d3b3", 14),), shake=3),
    "gust": EffectSpec("whoosh", 0.8, ((_GUST, "#ffffff", 16),)),
    "land": EffectSpec("thud", 0.5, ((_SMOKE, "#e9d3b3", 2),)),
    "plane": EffectSpec("drone", 0.9),
    "engine": EffectSpec("engine", 0.6, ((_SMOKE, "#cfc4ba", 1),)),
    "equip": EffectSpec("chime", 0.8, ((_SPARKS, "#c9f6ff", 14),)),
    "vanish": EffectSpec("warp", 0.8, ((_GUST, "#d9b8ff", 14),)),
    "wreck": EffectSpec("boom", 1, ((_SCRAP, "#3b3440", 14), (_SCRAP, "#ffb84d", 8)), shake=14),
    "spill": EffectSpec("splash", 1, ((_DROPS, "#d6f4ff", 16), (_GUST, "#d6f4ff", 6)), shake=2),
    "cloud": EffectSpec("thunder", 0.5, ((_GUST, "#dfe3ee", 18),)),
    "saw": EffectSpec("engine", 1, ((_SPARKS, "#ffd75e", 8),), shake=1),
    "wake": EffectSpec("bubble", 0.5, ((_SMOKE, "#e8f8ff", 2),)),
    "pump": EffectSpec("slurp", 1, ((_DROPS, "#d6f4ff", 8),)),
}


class BattleEffects:
    """Plays the effects of a battlefield's events, and records the path of each shot."""

    def __init__(self, effects: Effects) -> None:
        self.effects, self.flow = effects, FlowEffects(effects)
        self.notes: list[Damaged | Message | Ray] = []
        """Events that the page shows itself, waiting for it to take them."""
        self.traces: dict[int, list[Point]] = {}
        """The path of each seat's last shot, with the latest shot last."""
        self.fates = Fates()
        self._ticks = self._begun = 0
        self._submerged: set[Shell] = set()
        self._rng = Rng(1, "effects")

    def clear(self) -> None:
        self._begun = 0
        self.traces.clear()
        self.effects.particles.clear()

    def begin_trace(self, seat: int) -> None:
        self.traces.pop(seat, None)
        self.traces[seat] = []

    def show_blasts(self, field: Battlefield) -> None:
        """Play the new blasts and sprays of a tick, even before it ends. An impact's can take many frames."""
        for event in field.events[self._begun :]:
            if isinstance(event, Effect | TerrainRemoved):
                self._show(field, event)
        self._begun = len(field.events)

    def show(self, field: Battlefield) -> None:
        """Play the effects of the tick that has just run."""
        self._ticks += 1
        self.show_blasts(field)
        self._begun = 0
        for event in field.events:
            if not isinstance(event, Effect | TerrainRemoved):
                self._show(field, event)
        self._splash_in_lakes(field)
        if self._ticks % _TICKS_PER_BUBBLE == 0:
            self._blow_bubbles(field)
        if self._ticks % _TICKS_PER_DOT == 0 and field.shooter and field.shooter.last_impact is None:
            trace, shells = self.traces.get(field.shooter.player.index, []), field.shells
            if shells and len(trace) < _MOST_DOTS:
                trace.append(shells[len(shells) // 2].at)
        for pool in field.pools:
            if pool.sprite == "fire" and pool.drops and self._ticks % len(field.pools) == 0:
                column, row, _, _ = self._rng.pick(pool.drops)
                colour = self._rng.pick(("#ff7329", "#ffa12e", "#ffd75e"))
                if (at := (column * pool.side, row * pool.side))[1] < field.ground.water_line:
                    self.effects.spray(_FLAME, at, repeat_colour(colour, 2), 8, field.size)

    def celebrate(self, field: Battlefield, winners: Sequence[Player]) -> None:
        """Announce the end of a round, with confetti over the survivors."""
        self.notes.append(Message(f"{verdict(winners)} the round" if winners else "Nobody survives: a draw"))
        self.effects.sound("fanfare" if winners else "thud")
        confetti = np.concatenate([repeat_colour(code, 7) for code in PAINTS[:6]])
        for tank in field.living:
            self.effects.spray(CONFETTI, tank.pivot, confetti, 10, field.size)

    def _blow_bubbles(self, field: Battlefield) -> None:
        """Let bubbles rise from a few of the shells that are in a liquid, and from a tank that is under."""
        places = [shell.at for shell in self._submerged][:4]
        tank = field.tanks[self._ticks // _TICKS_PER_BUBBLE % len(field.tanks)]
        if tank.alive and field.living_earth and immersion.cabin_is_under(field.ground, tank):
            places.append(tank.pivot)
        for at in places:
            self.effects.spray(_BUBBLES, at, repeat_colour("#e8f8ff", 2), 8, field.size)

    def _splash_in_lakes(self, field: Battlefield) -> None:
        """Splash where a shell has entered a liquid. The rules report that only for the sea."""
        ground, before, self._submerged = field.ground, self._submerged, set()
        for shell in field.shells:
            if (fluid := immersion.fluid_at(ground, *shell.at)) and fluid.state == "liquid":
                self._submerged.add(shell)
                if shell not in before and shell.y < ground.water_line - SIDE:
                    splash = EFFECT_SPECS["splash"]
                    if fluid.colours:
                        splash = splash._replace(sprays=((_DROPS, css(fluid.colours[0]), 14),))
                    splash.play(self.effects, shell.at, 12, field.size)

    def _show(self, field: Battlefield, event: Event) -> None:
        effects = self.effects
        match event:
            case Effect(name, at, radius, material) if material:
                EFFECT_SPECS[name].of(MATERIALS[material]).play(effects, at, radius * 0.6, field.size)
            case Effect(name, at, radius):
                EFFECT_SPECS[name].play(effects, at, radius * 0.6, field.size)
            case TerrainRemoved(at, radius, materials, fiery=True):
                effects.explode(field.ground, at, radius, materials)
            case TerrainRemoved(at, radius, materials) if len(materials):
                effects.crumble(field.ground, at, radius, materials)
                effects.sound("crunch", 0.8)
            case Ray():
                effects.sound("thunder" if event.lightning else "zap")
                effects.shake(4)
                self.notes.append(event)
            case Message(text) if self.notes and isinstance(hit := self.notes[-1], Damaged) and hit.fatal:
                fate = self.fates.get(hit.seat)
                self.notes.append(Message(f"{text}\n{fate.text}") if fate else event)
            case Damaged() | Message():
                self.notes.append(event)


def format_damage(amount: int) -> str:
    """Write damage as a change of health, such as "−20"."""
    return f"{-amount:+}".replace("-", "−")


def verdict(winners: Sequence[Player]) -> str:
    """Say who wins, such as "Red wins" or "Team A wins"."""
    if len(winners) == 1:
        return f"{winners[0].seat.name} wins"
    return f"Team {TEAMS[winners[0].seat.team - 1]} wins"
