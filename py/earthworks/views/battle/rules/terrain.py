"""Generates the Ground for a round, or copies the user's."""

from bisect import bisect
from dataclasses import replace
from functools import partial

import numpy as np

from earthworks.core.rect import Size
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.classics import polygon_vertices
from earthworks.ground.materials import PICTURED
from earthworks.ground.model import Clock, Ground
from earthworks.ground.powders import shade_powders, smooth_powders
from earthworks.ground.squares import FLUID_BITS
from earthworks.ground.themes import GroundStyle
from earthworks.migrations.generators.ground import GROUND_VERSIONS
from earthworks.views.battle.rules.fields import FIELDS, Layout
from earthworks.views.battle.rules.fluids import flood
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.spawning import CLASSIC_PLACES

_POLYGONS = 16
"""The classic duel is fought on the fairest of this many."""
_WIDE_FLAT = (1280, 720)
_SETTINGS = {"rolling-hills": {"height": 36, "bumps": 12}, "mountains": {"height": 48, "crags": 30}}
"""Lower than in Dig, to leave the shells some sky."""


def terrain_of(setting: str, seed: int, round: int, rules: BattleRuleset) -> tuple[str, str]:
    """Return the name of a round's terrain, and its theme or else "". The ruleset says what "any" is."""
    if setting != "any":
        return setting, ""
    choices = rules.first_terrains if round == 1 else rules.later_terrains
    return choices[(seed + round) % len(choices)]


def fresh_ground(
    setting: str, seed: int, round: int, rules: BattleRuleset, tanks: int
) -> Work[tuple[Ground, Layout | None]]:
    """Generate a round's Ground, with its layout if it is a hazard field."""
    (terrain, theme), rng = terrain_of(setting, seed, round, rules), Rng(seed, f"ground {round}")
    if terrain in FIELDS:
        return (yield from FIELDS[terrain].make(rng.word(), tanks, rules.generators.get(terrain, 1)))
    generator = GROUND_VERSIONS.find(terrain, rules.generators.get(terrain, 1))
    seeds = [rng.word() for _ in range(_POLYGONS if terrain == "hills" else 1)]
    seed = min(seeds, key=partial(_unfairness, generator.size)) if terrain == "hills" else seeds[0]
    size = _WIDE_FLAT if terrain == "flat" else None
    ground = yield from generator.make(seed, _SETTINGS.get(terrain), size)
    if terrain == "floating-islands":
        ground = replace(ground, water_level=ground.bounds.height // 7)
    return (ground.recoloured(GroundStyle.of(theme)) if theme else ground), None


def playable(source: Ground, *, living: bool = False) -> Work[Ground]:
    """Return a copy of a Ground that looks as the rules treat it.

    The sea fills all the air under its line. Unless the earth is `living`, powders, springs and the like
    become plain earth of their own colours.
    """
    if living:
        ground = replace(source.copy(), clock=Clock())
        flood(ground, ground.bounds)
        return ground
    cells, materials = (yield from smooth_powders(source)), source.materials.copy()
    present = cells.tobytes()
    for material in MATERIALS.values():
        if material.colours and not material.fluid and any(number in present for number in material.numbers):
            materials[material.numbers, 3] |= PICTURED
    scorch = yield from shade_powders(source, cells)
    wall, flow = source.wall.copy(), source.flow & np.uint8(FLUID_BITS)
    ground = replace(
        source, cells=cells, wall=wall, scorch=scorch, flow=flow, materials=materials, clock=Clock()
    )
    flood(ground, ground.bounds)
    return ground


def _unfairness(size: Size, seed: int) -> float:
    """Score a classic polygon by how steeply its tanks are walled in, and how unequal their heights are."""
    xs, ys = (line.tolist() for line in polygon_vertices(GroundBuilder(size, seed), 20, 100))
    rows, walls = [], []
    for x, inwards in zip(CLASSIC_PLACES, (1, -1), strict=True):
        after = bisect(xs, x)
        row = ys[after - 1] + (ys[after] - ys[after - 1]) * (x - xs[after - 1]) / 20
        rows.append(row)
        walls += [(row - y) / abs(at - x) for at, y in zip(xs, ys, strict=True) if (at - x) * inwards > 12]
    return float(max(*walls, 0.8) + abs(rows[0] - rows[1]) / 60)
