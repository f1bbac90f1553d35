"""A match on ground made to order, with tanks where the test wants them."""

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc, box
from earthworks.core.work import finish
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.serialization import restore
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.ballistics import power_for
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.events import TerrainRemoved
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.spawning import SpawnPoint, park

LEVEL, HEIGHT, WIDTH = 400, 700, 1920
EARTH, ROCK = 64, 1
BANK = 500


def ground_under(surface=LEVEL, width=WIDTH, **header):
    """`surface` is a row, or a function from columns to rows."""
    rows = surface(np.arange(width)) if callable(surface) else np.full(width, surface)
    return restore(header, {"cells": (np.arange(HEIGHT)[:, None] >= rows).astype(np.uint8) * EARTH})


def valley(x):
    """Its bottom is at column 1200."""
    return LEVEL + np.maximum(0, 150 - np.abs(x - 1200) // 2)


def lake_beside_a_pit(liquid="water", left=380):
    """A thin bank at `BANK` holds the lake back."""
    ground = ground_under(width=960)
    edit = Edit(ground)
    carve(edit, box(left, 0, BANK - 8, LEVEL + 60), to_sky=True)
    carve(edit, box(BANK + 8, 0, BANK + 120, LEVEL + 200), to_sky=True)
    pour(edit, box(left, LEVEL + 4, BANK, HEIGHT), MATERIALS[liquid])
    return ground


def pour_on(field, at, radius, material):
    field.earth.credit_shooter()
    pour(field.edit, Disc(*at, radius * field.size), MATERIALS[material])


def shot_at(field, tank, x, weapon):
    """A high shot at the ground in a column, as nearly as whole numbers allow."""
    point, angles = (x, field.floor_under(x, 0, HEIGHT)), range(60, 80) if x > tank.x else range(100, 120)
    powers = {angle: power_for(field, tank, point, angle, field.wind_pull) for angle in angles}
    angle = min(powers, key=lambda angle: abs(powers[angle] - round(powers[angle])))
    return Fire(weapon, angle, round(powers[angle]))


class BattleHarness:
    def __init__(self, places=(300, 1200), ground=None, teams=(), **game_settings):
        seats = [PlayerSlot("", "", team) for team in teams or [0] * len(places)]
        game_settings = BattleSettings.create(seats, {"wind": 0, "loose": False} | game_settings)
        self.home = ground or ground_under()
        self.match = finish(Match.begin(game_settings, 1, self.home))
        self.field, self.tanks = self.match.field, self.match.field.tanks
        self.cells = self.field.ground.cells
        self.cells[...] = self.home.cells
        for tank, x in zip(self.tanks, places, strict=True):
            park(self.field, tank, SpawnPoint(x, 0))
            tank.least_health = 0
            tank.player.stock = {
                name: 9
                for name, item in current_rules().shop_items.items()
                if item.price and name != "parachute"
            }
        self.settle()
        self.events, self.flights = [], {}

    def settle(self):
        for _ in self.field.play():
            pass
        self.field.events.clear()

    def do(self, command):
        self.match.submit(command)
        self.events, self.flights, self.drops = [], {}, []
        for _ in range(3000):
            self.match.step()
            for shell in self.field.shells:
                self.flights.setdefault(shell, []).append(shell.at)
            for pool in self.field.pools:
                self.drops = [(x * pool.side, y * pool.side) for x, y, _, _ in pool.drops]
            if self.match.at_rest:
                self.events, self.field.events[:] = list(self.field.events), []
                return self
        raise AssertionError(f"{command} never came to rest")

    def shoot(self, weapon="shell", at=1200, angle=45):
        """At the ground in a column, as nearly as whole numbers allow."""
        tank, point = self.match.tank, (at, self.top(at) - 5)
        angles = [angle + nudge if at > tank.x else 180 - angle - nudge for nudge in range(-2, 3)]
        powers = {angle: power_for(self.field, tank, point, angle, 0) for angle in angles}
        angle = min(powers, key=lambda angle: abs(powers[angle] - round(powers[angle])))
        return self.do(Fire(weapon, angle, round(powers[angle])))

    def idle(self):
        """Pass the turn."""
        return self.do(Fire("spade", 90, 0))

    def top(self, x):
        return self.field.floor_under(x, 0, HEIGHT)

    @property
    def blasts(self):
        return [event for event in self.events if isinstance(event, TerrainRemoved) and event.fiery]

    @property
    def health(self):
        return [tank.health for tank in self.tanks]

    @property
    def dug(self):
        return (self.home.cells != 0) & (self.cells == 0)

    @property
    def built(self):
        return (self.home.cells == 0) & (self.cells != 0)
