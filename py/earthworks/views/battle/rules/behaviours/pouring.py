"""Behaviours that add a gas, a liquid or a powder, and leave the rest to the flow.

An `amount` is in squares of the flow, on a field of the usual size.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Mask, indices, looked_up
from earthworks.core.components import connected_to
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Line, Shape, box
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import is_available
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import IS_HEAVY, pour_squares, squares_in
from earthworks.ground.model import skyline
from earthworks.ground.squares import CODES, FIRST_SOLID, SIDE, whole_squares
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, wait
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat, showing
from earthworks.views.battle.rules.events import Effect, TerrainRemoved
from earthworks.views.battle.rules.hazards import DROWNING, HAZARDS, Hazard
from earthworks.views.battle.rules.players import Motion, Tank

_TICKS_A_BATCH = 4
_POUR_BATCHES, _SMALLEST_BATCH = 20, 60
_RAIN_BATCHES, _CLOUD_HEIGHT, _CLOUD_DRIFT = 30, 250, 40
_JET_BATCHES, _JET_RADIUS, _JET_DEPTH = 14, 16, 60
_ENOUGH_TO_HARM, _ENOUGH_TO_DROWN = 300, 3000


def threat_of(material: str, amount: int, reach: float = 0) -> Threat:
    """Estimate the threat of an amount of a material, which spreads at least as far as `reach`."""
    hazard = HAZARDS.get(material, Hazard())
    harm = hazard.harm * min(math.sqrt(amount / _ENOUGH_TO_HARM), 1.5)
    drowning = hazard.drowns * DROWNING * min(amount / _ENOUGH_TO_DROWN, 1) / 2  # it needs a hollow
    return Threat(max(harm, drowning), max(reach, 30 + 2.5 * math.sqrt(amount)), material, amount)


def spill(field: Battlefield, at: Point, material: str, count: int) -> int:
    """Fill the `count` free squares that are nearest to a point, or to the top of the pool that it lies in.

    Nothing passes a wall, so a small cave takes only what it has room for. It returns the row of that top.
    """
    ground, grid = field.ground, whole_squares(field.ground.bounds)
    column = min(max(int(at[0]) // SIDE, 0), grid.right - 1)
    row = min(max(int(at[1]) // SIDE, 0), grid.bottom - 1)
    heavy = looked_up(IS_HEAVY, ground.squares(Rect(column, 0, column + 1, row + 1))).tobytes()
    if (deepest := heavy.rfind(1, -3)) >= 0:  # a point on the bed shares its square with the ground
        row = max(len(heavy[:deepest].rstrip(b"\1")) - 1, 0)
    squares = Rect.around(column, row, 4 + int(1.5 * math.sqrt(count))) & grid
    codes = ground.squares(squares)
    across, down = indices(squares.left, squares.right) - column, indices(squares.top, squares.bottom) - row
    away, unwalled = across * across // 3 + (down * down)[:, None], codes < FIRST_SOLID
    free = connected_to(unwalled, unwalled & (away <= 2)) & ~looked_up(IS_HEAVY, codes)
    places = (free & (codes != CODES[material])).reshape(-1).nonzero()[0]
    chosen = np.zeros(codes.size, np.bool_)
    chosen[places[np.argsort(away.reshape(-1)[places], kind="stable")[:count]]] = True
    _fill(field, squares, chosen.reshape(codes.shape), material)
    return row * SIDE


def _fill(field: Battlefield, squares: Rect, chosen: Mask, material: str) -> None:
    if is_available(field.ground, MATERIALS[material]):
        field.earth.credit_shooter()
        pour_squares(field.edit, squares, chosen, MATERIALS[material])


def _scatter(field: Battlefield, shape: Shape, material: str, count: int) -> None:
    """Fill about `count` squares of a shape, chosen at random."""
    squares, inside = squares_in(field.ground, shape)
    if squares and (room := int(np.count_nonzero(inside))):
        chances = field.rng.array(inside.size).reshape(inside.shape)
        _fill(field, squares, inside & (chances < count / room), material)


def _batches(field: Battlefield, amount: int, count: int) -> Iterator[int]:
    """Scale an amount to the field, and share it among `count` batches."""
    total = round(amount * field.size * field.size)
    return (total * (index + 1) // count - total * index // count for index in range(count))


class Pour(NamedTuple):
    """Spills a material where the shell is. If it is `lit`, burning oil comes with it."""

    material: str
    amount: int
    lit: bool = False
    then: Behaviour | None = None

    @property
    def threat(self) -> Threat:
        own = threat_of("burning-oil" if self.lit else self.material, self.amount)
        more = self.then.threat if self.then else Threat()
        return own._replace(damage=own.damage + more.damage, reach=max(own.reach, more.reach))

    def act(self, field: Battlefield, shell: Shell) -> Act:
        burning = self.lit or MATERIALS[self.material].look == "flames"
        spilling = Effect("spill", shell.at, 30 * field.size, self.material)
        field.events.append(Effect("ignite", shell.at) if burning else spilling)
        y = top = shell.y
        pause = _TICKS_A_BATCH * (2 if MATERIALS[self.material].state == "powder" else 1)
        for count in _batches(field, self.amount, min(1 + self.amount // _SMALLEST_BATCH, _POUR_BATCHES)):
            while y > top and field.solid(shell.x, y):  # what it has poured may have set
                y -= SIDE
            if flames := count // 3 * self.lit:
                spill(field, (shell.x, y), "burning-oil", flames)
            top = min(top, spill(field, (shell.x, y), self.material, count - flames) - SIDE)
            yield from wait(pause)
        yield from self.then.act(field, shell) if self.then else ()


class Linger(NamedTuple):
    """Keeps the flow going for some `ticks`, however little of it moves, so that mud can set."""

    ticks: int

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Battlefield, shell: Shell) -> Act:
        yield from wait(self.ticks)


class Rain(NamedTuple):
    """Gathers a cloud above the shell, which drifts with the wind and drops a material over its `width`."""

    material: str
    amount: int
    width: int

    @property
    def threat(self) -> Threat:
        threat = threat_of(self.material, self.amount, self.width / 2 + 40)
        return threat._replace(damage=threat.damage * 0.6)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        half = round(self.width * field.size / 2)
        under = Rect(int(shell.x) - half - 1, 0, int(shell.x) + half + 1, field.height) & field.ground.bounds
        top = int(skyline(field.ground.cells[under.slices][:, ::8]).min()) if under else shell.y
        altitude = max(min(top, shell.y, field.ground.water_line) - _CLOUD_HEIGHT * field.size, 24)
        cloud = Shell(shell.x, altitude, field.wind_pull * _CLOUD_DRIFT, load=self.material)
        cloud.scale = self.width / 200
        field.events.append(Effect("cloud", cloud.at, half))
        with showing(field, cloud, "cloud"):
            yield from wait(16)
            for count in _batches(field, self.amount, _RAIN_BATCHES):
                x, y = round(cloud.x), round(cloud.y)
                _scatter(field, box(x - half, y, x + half, y + 12 * SIDE), self.material, count)
                for _ in range(_TICKS_A_BATCH):
                    cloud.x += cloud.run
                    yield
            yield from wait(10)


class Jet(NamedTuple):
    """Opens a vent that spouts a material `height` pixels up. With a `lift`, it throws tanks that high."""

    material: str
    amount: int
    height: int
    lift: int = 0

    @property
    def threat(self) -> Threat:
        threat = threat_of(self.material, self.amount)
        return threat._replace(damage=max(threat.damage, self.lift / 6))

    def act(self, field: Battlefield, shell: Shell) -> Act:
        radius, height = _JET_RADIUS * field.size, self.height * field.size
        x, y = shell.x, field.floor_under(int(shell.x), int(shell.y), round(100 * field.size))
        carved = carve(field.edit, Line((x, y), (x, y + _JET_DEPTH * field.size), radius * 0.6))
        field.react_to_change(carved.area, loosen=False)
        field.events += [
            TerrainRemoved((x, y), radius, carved.removed, fiery=False),
            Effect("quake", (x, y), radius),
        ]
        for tank in field.living:
            if self.lift and not tank.anchored and tank.gap(shell.at) < 3 * radius:
                field.start(_throw(field, tank, self.lift, 1 if tank.x > x else -1))
        for index, count in enumerate(_batches(field, self.amount, _JET_BATCHES)):
            top = y - 2 * SIDE
            while top > max(y - height * min((index + 1) / 5, 1), 0) and not field.solid(x, top - SIDE):
                top -= SIDE
            _scatter(field, Line((x, y - radius), (x, top), radius / 2, radius), self.material, count // 2)
            for side in (-1, 1):  # the spray arches out, farther at each batch
                tip = x + side * radius * (2 + index / 3), top + radius * index / 5
                if not field.solid(*tip):
                    _scatter(field, Line((x, top), tip, radius * 0.7, radius), self.material, count // 4)
            field.events.append(Effect("spill", (x, top), radius, self.material))
            yield from wait(_TICKS_A_BATCH)


def _throw(field: Battlefield, tank: Tank, height: int, direction: int) -> Act:
    """Raise a tank, more and more slowly and a little to one side, until it meets a roof. Then it falls."""
    ticks, edge = (_JET_BATCHES + 2) * _TICKS_A_BATCH, 30 * field.size
    y = tank.y
    for tick in range(ticks):
        y -= height * field.size * (2 * (ticks - tick) - 1) / (ticks * ticks)
        if not tank.alive or y < 0 or field.solid(tank.x, y - edge):
            break
        ahead = tank.x + direction * 2 * edge
        if edge < ahead < field.width - edge and not field.solid(ahead, y):
            tank.x += direction * (field.size > 0.7 or tick % 2)
        tank.y, tank.motion = y, Motion()
        yield
