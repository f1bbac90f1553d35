"""One round's battlefield: its ground, its tanks, and whatever is under way on it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from earthworks.core.edit import Edit
from earthworks.core.params import Settings
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc
from earthworks.ground.edit.carving import blast, let_in_daylight
from earthworks.ground.edit.settling import Settling
from earthworks.ground.model import DEFAULT_SIZE, Ground, Pond
from earthworks.views.battle.rules import tank_physics
from earthworks.views.battle.rules.blast_effects import blast_and_ignite, break_roof
from earthworks.views.battle.rules.damage import drown, hurt
from earthworks.views.battle.rules.events import Cause, Effect, Event, TerrainRemoved
from earthworks.views.battle.rules.living_earth import LivingEarth
from earthworks.views.battle.rules.players import Motion, Player, Tank
from earthworks.views.battle.rules.settings import BattleSettings

Act = Iterator[None]
"""Something that takes time. Each yield is one tick, a sixtieth of a second."""
Slices = Iterator[object]
"""An act that also yields `MID_TICK` between the stages of a tick, so that a long tick can span frames."""
MID_TICK = object()

ShellSprite = Literal[
    "shell",
    "heavy",
    "pellet",
    "ball",
    "boulder",
    "frog",
    "clod",
    "flare",
    "missile",
    "drill",
    "nuke",
    "plane",
    "flask",
    "barrel",
    "sack",
    "crystal",
    "match",
    "grate",
    "torpedo",
    "saw",
    "cloud",
]
"""The names of the drawings that the page has. Rulesets store them."""

_SMALLEST_SIZE = 0.42


@dataclass(eq=False)
class Shell:
    """Anything in flight. `run` and `fall` are its velocity, in pixels a tick."""

    x: float
    y: float
    run: float = 0
    fall: float = 0
    sprite: ShellSprite = "shell"
    leaving: Tank | None = None
    """The tank that fired it, which it passes through until it is clear."""
    struck: Tank | None = None
    load: str = ""
    """The material that it carries, which colours its drawing."""
    scale: float = 1
    """The size of its drawing."""

    @property
    def at(self) -> Point:
        return self.x, self.y


@dataclass(eq=False)
class Pool:
    """Drops of liquid on a grid of squares, each `side` pixels wide."""

    sprite: str
    side: int
    drops: list[list[int]]


class Battlefield:
    """The ground, tanks and wind of one round or one duel, and everything that is moving there."""

    def __init__(self, ground: Ground, settings: BattleSettings, constants: Settings, rng: Rng) -> None:
        self.ground, self.settings, self.rng = ground, settings, rng
        self.constants = constants
        self.width, self.height = ground.size
        self.size = min(max(self.width / DEFAULT_SIZE[0], _SMALLEST_SIZE), 1)
        """The scale of tanks and blasts, which shrink on a small field."""
        self.reach = max(self.width / DEFAULT_SIZE[0], self.height / 2400, _SMALLEST_SIZE)
        """The scale of flights, so that full power crosses any field, and in the same time."""
        self.gravity: float = constants["gravity"] * self.reach * settings.gravity / 100
        self.full_speed: float = constants["full-speed"] * self.reach
        self.wind = 0
        self.stilled_wind = 0
        """The wind that returns at the end of this turn."""
        self._unit_pull: float = constants["wind-pull"]
        self.lakes: list[Pond] = []
        """Where liquid lay in the open when the round began. No tank is placed there."""
        self.tanks: list[Tank] = []
        self.shells: list[Shell] = []
        self.pools: list[Pool] = []
        self.events: list[Event] = []
        self.touched: list[Rect] = []
        self.shooter: Tank | None = None
        """The tank that is paid or fined for any damage."""
        self.living_earth = bool(constants.get("living-earth"))
        """Whether the flow is part of the rules. Campaign's duels have no such constant."""
        self.earth = LivingEarth(self)
        self._cells = ground.cells.reshape(-1).data
        self._acts: list[Act] = []
        self._crumbling: list[Rect] = []
        """The craters whose loose earth waits for the pieces to land."""
        self._begin_edit()

    @property
    def wind_pull(self) -> float:
        return self.wind * self._unit_pull * self.reach

    @property
    def living(self) -> list[Tank]:
        return [tank for tank in self.tanks if tank.alive]

    def foes_of(self, player: Player) -> list[Tank]:
        return [tank for tank in self.living if tank.player.side != player.side]

    def solid(self, x: float, y: float) -> bool:
        """Whether a point is in the ground. Below the world counts as solid, and above it as air."""
        if y < 0 or not 0 <= x < self.width:
            return False
        return y >= self.height or self._cells[int(y) * self.width + int(x)] != 0

    def unbreakable(self, x: float, y: float) -> bool:
        """Whether a point is in rock or below the world."""
        ground = self.ground
        return y >= self.height or (ground.solid_at(x, y) and bool(ground.rock(ground.cells[int(y), int(x)])))

    def floor_under(self, x: int, top: int, depth: int, spread: int = 0) -> int:
        """Return the first solid row from `top` down, or else the row `depth` below it.

        It is the deepest of those in the columns within `spread` of `x`.
        """
        left, right, end = x - spread, x + spread + 1, top + depth
        if left < 0 or right > self.width or top < 0 or end > self.height:
            left, right = min(max(left, 0), self.width - 1), max(right, 1)
            top, end = max(top, 0), min(end, self.height)
        if end <= top:
            return end
        pixels, rows = self.ground.cells[top:end, left:right].tobytes("F"), end - top
        return end - min([len(pixels[at : at + rows].lstrip(b"\0")) for at in range(0, len(pixels), rows)])

    def buried(self, tank: Tank) -> bool:
        return self.solid(*tank.pivot)

    def start(self, act: Act) -> None:
        """Add an act to those that `play` advances together."""
        self._acts.append(act)

    def play(self) -> Act:
        """Advance everything on the field until it is at rest, a whole tick at a time."""
        return (None for pause in self.play_in_slices() if pause is not MID_TICK)

    def play_in_slices(self, *, ends_turn: bool = False) -> Slices:
        """Advance every act, the falling earth and the tanks, until all are at rest.

        The living earth moves with them, and for a few seconds more.
        """
        ending = self.shooter if ends_turn and self.living_earth else None
        if ending:
            ending.endured.clear()
            self.earth.start()
        yield from self._play_to_rest()
        if self.living_earth:
            self.earth.finish(ending)
            while self._acts:  # that has destroyed a tank
                yield from self._play_to_rest()
                self.earth.finish(None)

    @property
    def _busy(self) -> bool:
        return bool(self._acts or self._settling)

    def _play_to_rest(self) -> Slices:
        while self._busy or self._crumbling or self.earth.running or any(tank.motion for tank in self.tanks):
            yield from self._advance_acts()
            if self._settling:
                yield from self._settle()
            for _ in self.earth.step(busy=self._busy, settling=self._settling.columns):
                yield MID_TICK
            while self._crumbling and not self.earth.pieces_fall:
                self._settling.loosen(self._crumbling.pop(), shallow=True)
            for tank in self.tanks:
                if tank.motion:
                    tank_physics.move(
                        self, tank, tank.motion, ground_at_rest=not (self._settling or self._crumbling)
                    )
            yield None
        let_in_daylight(self.edit, self.edit.extent, loose=self.settings.loose)
        self._begin_edit()

    def _advance_acts(self) -> Slices:
        acts, self._acts, unfinished = self._acts, [], []
        for act in acts:
            if next(act, True) is None:
                unfinished.append(act)
            yield MID_TICK
        self._acts[:0] = unfinished

    def _settle(self) -> Slices:
        """Let the loose earth fall for a tick, and wake the tanks near it."""
        told, first = len(self.touched), NOWHERE
        for landed in self._settling.step_in_slices():
            first = first or landed
            yield MID_TICK
        if first:
            self.events.append(Effect("land", ((first.left + first.right) / 2, first.bottom)))
        for area in self.touched[told:]:
            self._wake_tanks(area)

    def react_to_change(self, area: Rect, *, loosen: bool | None = None) -> None:
        """Let earth and tanks react to changed cells. Call it after any change to the ground.

        The settings decide whether earth falls, unless `loosen` does.
        """
        if self.settings.loose if loosen is None else loosen:
            self._settling.loosen(area)
        else:
            self._settling.disturb(area)
        self._wake_tanks(area)

    def crumble(self, area: Rect) -> None:
        """Let earth and tanks react to a hole. The caves under it keep their roofs."""
        if self.settings.loose and area:
            self._crumbling.append(area)
        self.react_to_change(area, loosen=False)

    def wake(self, tank: Tank) -> None:
        """Have a tank check whether it still stands on anything."""
        tank.motion = tank.motion or Motion()

    def explode(self, at: Point, radius: float, damage: int) -> None:
        """Blast a crater and hurt the tanks near it.

        Damage is whole on a direct hit, a quarter at the rim, and none a little beyond.
        """
        radius *= self.size
        if self.living_earth:
            carved = blast_and_ignite(self.edit, Disc(*at, radius))
            if self.settings.loose and carved.area:
                break_roof(self.edit, Disc(*at, radius))
            self.crumble(carved.area)
        else:
            carved = blast(self.edit, at, radius)
            self.react_to_change(carved.area)
        self.events.append(TerrainRemoved(at, radius, carved.removed, fiery=True))
        for tank in self.living:
            gap = max(0, tank.gap(at) - 2)  # a shell stops a step short of what it hits
            self.hurt(tank, round(damage * (1 - 0.75 * gap / radius)))

    def hurt(self, tank: Tank, damage: int, *, piercing: bool = False, cause: Cause = "blast") -> None:
        """Damage a tank, through its shield and plating. Neither stops damage that is `piercing`."""
        hurt(self, tank, damage, piercing=piercing, cause=cause)

    def drown(self, tank: Tank) -> None:
        drown(self, tank)

    def _wake_tanks(self, area: Rect) -> None:
        """Have the tanks near a changed area check whether they still stand on anything."""
        near = area.grown(40)
        for tank in self.tanks:
            if area and near.holds(tank.x, tank.y):
                self.wake(tank)

    def _touch(self, rect: Rect, layers: Collection[str]) -> None:
        only_flow = self.living_earth and set(layers) == {"flow"}
        if not only_flow:
            self.touched.append(rect)
        if self.living_earth and ("cells" in layers or "flow" in layers):
            self.earth.disturb(rect, only_flow=only_flow)

    def _begin_edit(self) -> None:
        self.edit = Edit(self.ground, self._touch)
        self._settling = Settling(self.edit, with_flow=self.living_earth)


def wait(ticks: int) -> Act:
    for _ in range(ticks):
        yield
