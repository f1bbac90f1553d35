"""An attack, fought on one of Battle's fields: the cross-section between two units."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from earthworks.core.arrays import floats
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Point, between
from earthworks.core.rng import Rng
from earthworks.core.work import Work, finish
from earthworks.land.cut.earth import Outline, bare_ground, ground_under, outline_of
from earthworks.land.cut.scale import WIDTH
from earthworks.land.model import Land
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules import commands as battle
from earthworks.views.battle.rules.ballistics import clamp_shot, find_shot, towards
from earthworks.views.battle.rules.battlefield import Act, Battlefield, wait
from earthworks.views.battle.rules.events import Event, TerrainRemoved
from earthworks.views.battle.rules.firing import fire_weapon
from earthworks.views.battle.rules.players import HALF_TRACK, Player, Tank, length
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.commands import Fire
from earthworks.views.campaign.rules.ruleset import CampaignRuleset
from earthworks.views.campaign.rules.units import Unit

_NARROWEST, _LEAST_MARGIN = 7, 1.25
"""The least width of a section, and the least that it shows behind each unit, in cells."""
_PAD, _PAD_SLOPE, _PAD_FREEBOARD = HALF_TRACK + 8, 50, 24
"""Half of the level patch under a unit, the bank around it, and its height above the sea, in pixels."""
_ELEVATIONS = (40, 52, 62, 70, 76, 82, 86)
_BEFORE_ANSWER, _AFTERWARDS = 40, 30
"""The pauses before the defender's answer and at the end of a duel, in ticks."""


class Hole(NamedTuple):
    """A blast's crater, as it is to be dug into the board."""

    at: Point
    """The crater's centre on the board, in cells."""
    depth: float
    """The crater's depth, in levels."""


class Duel:
    """An attacker's shot, and perhaps the defender's answer.

    `field.tanks` are the attacker's, on the left, and the defender's. The `index` of a tank's player is its
    unit's side, and so is the `seat` of a `Damaged`: it is not a place in `field.tanks`.
    """

    def __init__(
        self,
        rules: CampaignRuleset,
        land: Land,
        units: tuple[Unit, Unit],
        seats: tuple[PlayerSlot, ...],
        wind: int,
        luck: int,
        answers: bool,
    ) -> None:
        self.units = self.attacker, self.defender = units
        self.answers = answers
        """Whether the defender has the attacker in range."""
        self.phase: Literal["fighting", "over"] = "fighting"
        self.firing = False
        self.holes: list[Hole] = []
        self.start, self.end, columns = _section_line(land, self.attacker.cell, self.defender.cell)
        """The ends of the section on the board, in cells."""
        self._rules, self._land, self._luck = rules, land, luck
        self._outline = _with_pads(outline_of(land, self.start, self.end), columns)
        settings = BattleSettings.create(seats, {"loose": False, "wind": abs(wind)})
        self.field = field = Battlefield(
            bare_ground(land, self._outline), settings, rules.constants, Rng(luck)
        )
        for unit, x, other in zip(units, columns, columns[::-1], strict=True):
            seat = seats[unit.side]
            seat = seat._replace(name=f"{seat.name}'s {unit.kind.name}")
            player, y = (
                Player(unit.side, seat, 0, {}, [0] * len(seats)),
                field.floor_under(x, 0, field.height),
            )
            tank = Tank(player, field.size, x, y, health=unit.health, weapon=unit.kind.weapon or "shell")
            tank.angle = towards(tank, other, tank.angle)
            field.tanks.append(tank)
        self.tank = field.shooter = field.tanks[0]
        """Whose shot it is. It becomes the defender's a while before the answer, with its barrel laid."""
        field.wind = wind

    @cached_property
    def crew_aim(self) -> Fire:
        """The shot that `Crew` fires. Read it before the duel is played."""
        aim = finish(self._aim_crew(*self.field.tanks))
        return Fire(aim.angle, aim.power)

    def add_scenery(self) -> Work[None]:
        """Replace `field` by one with strata and topsoil, to be shown. That changes no result.

        Finish it before the shot is given, or the field stays bare.
        """
        dressed = yield from ground_under(self._land, self._outline, finds=0)
        if self.phase == "fighting" and not self.firing:
            bare = self.field
            self.field = Battlefield(dressed, bare.settings, bare.constants, bare.rng)
            self.field.tanks, self.field.shooter, self.field.wind = bare.tanks, bare.shooter, bare.wind

    def play(self, aim: Fire) -> Act:
        """Fire the attacker's shot, followed by the answer of the defender's crew."""
        attacker, defender = self.field.tanks
        attacker.angle, attacker.power, self.firing = aim.angle, aim.power, True
        return self._exchange(attacker, defender)

    def _exchange(self, attacker: Tank, defender: Tank) -> Act:
        yield from self._shoot(attacker)
        if self.answers and attacker.alive and defender.alive:
            self.tank = self.field.shooter = defender
            aim = finish(self._aim_crew(defender, attacker))
            defender.angle, defender.power = aim.angle, aim.power
            yield from wait(_BEFORE_ANSWER)
            yield from self._shoot(defender)
        yield from wait(_AFTERWARDS)
        self.phase, self.firing = "over", False

    def _shoot(self, tank: Tank) -> Act:
        """Play one shot to its end, and collect the holes that it makes."""
        field = self.field
        fire_weapon(field, tank, self._rules.weapons[tank.weapon])
        ticks = field.play()
        while True:
            told = len(field.events)  # whoever watches may clear them between ticks
            if next(ticks, self) is self:
                return
            self.holes += self._holes_in(field.events[told:])
            yield

    def _holes_in(self, events: list[Event]) -> Iterator[Hole]:
        for event in events:
            if isinstance(event, TerrainRemoved) and len(event.materials):
                at = between(self.start, self.end, event.at[0] / WIDTH)
                yield Hole(at, len(event.materials) / self._rules.constants["earth-a-level"])

    def _aim_crew(self, tank: Tank, target: Tank) -> Work[battle.Fire]:
        """Find an arc over the ground, and misjudge its power: the longer the shot, the greater the miss."""
        best = yield from find_shot(self.field, tank, target, target.centre, _ELEVATIONS)
        rng = Rng(self._luck, f"crew {tank.player.index}")
        most = self._rules.constants["power-error"]
        error = rng.between(-most, most) + rng.between(-most, most)
        return clamp_shot(tank.weapon, best.angle + rng.integer(-1, 1), best.power * (1 + error))


def _section_line(land: Land, one: Cell, other: Cell) -> tuple[Point, Point, tuple[int, int]]:
    """Return the ends of the section through two cells, kept on the board, and each cell's column in it."""
    across, down = other[0] - one[0], other[1] - one[1]
    apart = length(across, down)
    wanted = max((_NARROWEST - apart) / 2, _LEAST_MARGIN) / apart

    def margin(cell: Cell, sign: int) -> float:
        """Return how far the section runs on past a cell, as a share of the way between the two cells."""
        ways = zip(cell, (across * sign, down * sign), land.size, strict=True)
        return min(wanted, *((side * (way > 0) - at - 0.5) / way for at, way, side in ways if way))

    before, after = margin(one, -1), margin(other, 1)
    start = one[0] + 0.5 - across * before, one[1] + 0.5 - down * before
    end = other[0] + 0.5 + across * after, other[1] + 0.5 + down * after
    left, right = (int(WIDTH * share / (before + 1 + after)) for share in (before, before + 1))
    return start, end, (left, right)


def _with_pads(outline: Outline, columns: tuple[int, int]) -> Outline:
    """Flatten the outline under each unit, so that it stands level and dry as it does on the board."""
    surface, x = outline.surface, floats(0, WIDTH)
    for column in columns:
        ponds = (pond.row for pond in outline.ponds if pond.left <= column < pond.right)
        row = min(math.floor(outline.surface[column]), outline.water_line - _PAD_FREEBOARD, *ponds)
        surface = surface + (row - surface) * smoothstep(1 + (_PAD - np.abs(x - column)) / _PAD_SLOPE)
    return outline._replace(surface=surface)
