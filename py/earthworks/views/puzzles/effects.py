"""Turns what happens in an attempt into particles and sounds."""

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Pixels, looked_up
from earthworks.core.rect import Point
from earthworks.editor.effects import Effects, repeat_colour
from earthworks.editor.particles import Spray
from earthworks.ground.catalogue import HEAT
from earthworks.views.puzzles.rules.attempt import Attempt, BrushMove
from earthworks.views.puzzles.rules.codes import HARD
from earthworks.views.puzzles.rules.puzzle import Seedling
from earthworks.views.puzzles.rules.strokes import RADII

_PROBES = [(0.0, 0.0), *((angles.cos(turn) * 10, angles.sin(turn) * 10) for turn in range(0, 360, 60))]
"""They lie well inside the brush, so that one which only brushes past rock does not ring."""
_SPARKS = Spray(size=(1.5, 3.5), speed=(180, 420), life=(0.14, 0.32), gravity=900, lift=60, layer=5)
_LEAVES = Spray(size=(3, 7), speed=(160, 520), life=(0.7, 1.4), gravity=260, lift=190, drag=3, layer=5)
_SMOKE = Spray(size=(7, 15), speed=(10, 50), life=(0.7, 1.4), gravity=-190, drag=2, growth=0.3, layer=0)
_CONFETTI = Spray(size=(4, 8), speed=(200, 760), life=(1.4, 2.6), gravity=330, lift=260, drag=2.2, layer=5)
_CONFETTI_COLOURS = "#ff5fa2", "#ffd23f", "#5fe0e8", "#a6e35f", "#ffffff"
_SIPS = 8
"""A seedling is heard to swallow this many times before it is full."""


class AttemptEffects:
    """Asks `Effects` for whatever has changed in an attempt since it last looked."""

    def __init__(self, effects: Effects, attempt: Attempt) -> None:
        self._effects, self._attempt, self._seen = effects, attempt, attempt.tally
        self._hard = looked_up(HARD, attempt.ground.cell_codes)

    def forget(self) -> None:
        """Take the attempt as it now is for seen, as after an Undo."""
        self._seen = self._attempt.tally
        self._attempt.brush_moves.clear()

    def show(self) -> None:
        effects, puzzle, tally, seen = self._effects, self._attempt.puzzle, self._attempt.tally, self._seen
        for work in self._attempt.brush_moves[-3:]:
            self._show_brush(work)
        for index in tally.gems - seen.gems:
            effects.glitter(puzzle.gems[index], _colours(("#ff5fa2", "#ffc2dd"), 5))
            effects.sound("coin")
        for seedling, before, drunk in zip(puzzle.seedlings, seen.drunk, tally.drunk, strict=True):
            if before < drunk == seedling.thirst:
                effects.spray(
                    _LEAVES, _above(seedling, 60), _colours(("#a6e35f", "#55b649", "#ffffff"), 12), 30
                )
                effects.sound("boing")
            elif before * _SIPS // seedling.thirst < drunk * _SIPS // seedling.thirst:
                effects.sound("gulp", 0.8)
        if tally.won_at is not None and seen.won_at is None:
            effects.sound("fanfare")
        if tally.killed and not seen.killed:
            index, material = tally.killed
            effects.spray(_SMOKE, _above(puzzle.seedlings[index], 24), repeat_colour("#6f6470", 9), 16)
            effects.sound("sizzle" if material.name in HEAT else "fizz")
            effects.sound("sigh")
        self.forget()

    def _show_brush(self, work: BrushMove) -> None:
        effects, ground, (tool, at, carved) = self._effects, self._attempt.ground, work
        if tool == "build":
            if carved.area:
                effects.dust(at, RADII[tool], 1)
                effects.sound("pat", 0.7)
            return
        if len(carved.removed):
            effects.crumble(ground, at, RADII[tool], carved.removed)
            effects.sound("crunch", 0.45 + len(carved.removed) / 2500)
        for across, down in _PROBES:
            x, y = int(at[0] + across), int(at[1] + down)
            if ground.bounds.holds(x, y) and self._hard[ground.cells[y, x]]:
                effects.spray(_SPARKS, (x, y), _colours(("#ffe15a", "#ffffff"), 2), 4)
                effects.sound("clink", 0.7)
                break


def throw_confetti(effects: Effects, at: Point, count: int) -> None:
    """Throw up `count` pieces of each colour, with a chime."""
    effects.spray(_CONFETTI, at, _colours(_CONFETTI_COLOURS, count), 60)
    effects.sound("chime")


def _above(seedling: Seedling, height: float) -> Point:
    return seedling.x, seedling.y - height


def _colours(codes: tuple[str, ...], count: int) -> Pixels:
    return np.concatenate([repeat_colour(code, count) for code in codes])
