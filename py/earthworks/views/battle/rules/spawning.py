"""Where tanks can stand: in the open, dry, apart, and on a levelled patch where the ground is too steep."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Mask, indices, looked_up
from earthworks.core.errors import UserError
from earthworks.core.masks import box_counts, window
from earthworks.core.rect import Rect
from earthworks.core.shapes import box
from earthworks.ground.edit.building import fill
from earthworks.ground.edit.carving import carve
from earthworks.ground.generators.columns import runs
from earthworks.ground.materials import FIRST_BAND, SKIN
from earthworks.ground.model import Ground, Pond, skyline
from earthworks.ground.ponds import pools_of
from earthworks.ground.squares import IS_LIQUID, SIDE, fluid_codes, pixels_of, whole_squares
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.islets import islet_sites, raise_islet
from earthworks.views.battle.rules.players import HALF_TRACK, Motion, Tank
from earthworks.views.battle.rules.tank_physics import ground_contact

CLASSIC_PLACES = (42, 628)
_TOPSOIL = 7
_APART = 2.8
"""Half the least gap between a tank that teleports and the others, in half tracks."""
_ISLET_FLAW = 3.5
"""Worse than any land that can be levelled."""


class SpawnPoint(NamedTuple):
    """A column where a tank can be placed."""

    x: int
    flaw: float
    """0 for level ground. At 1 and above it needs levelling, or is the bare floor."""
    islet: bool = False
    """Whether it lies in the sea, so that an islet must be raised there."""


def find_lakes(ground: Ground) -> list[Pond]:
    """List the stretches of liquid that lie under the open sky and above the sea."""
    squares = whole_squares(ground.bounds)
    area = pixels_of(squares._replace(bottom=min(squares.bottom, ground.sea_row)))
    liquid = looked_up(IS_LIQUID, fluid_codes(ground.flow[area.slices]))
    if not liquid.any():
        return []
    rows = skyline(liquid) * SIDE
    wet = rows < skyline(ground.cells[area.slices])[::SIDE]
    return [Pond(left * SIDE, right * SIDE, int(rows[left:right].min())) for left, right in runs(wet)]


def free_spawn_points(field: Battlefield) -> list[SpawnPoint]:
    """Return the spawn points that need no levelling and are away from every living tank."""
    gap = 2 * _APART * HALF_TRACK * field.size
    return [
        b
        for b in _spawn_points(field)
        if b.flaw < 1 and all(abs(b.x - tank.x) > gap for tank in field.living)
    ]


def line_up(field: Battlefield, count: int, *, classic: bool) -> list[SpawnPoint]:
    """Choose a spawn point for each seat, spread over the field in a random order."""
    if classic and count == len(CLASSIC_PLACES):
        return [SpawnPoint(x, 1) for x in CLASSIC_PLACES]
    least = field.constants["least-gap"] * HALF_TRACK * field.size
    spawn_points, gap = _choices(field, count, least)
    packed = _packed(spawn_points, gap)
    chosen: list[SpawnPoint] = []
    for seat in range(count):
        share = 0.12 + 0.76 * seat / (count - 1) if count < 5 else (seat + 0.5) / count
        wanted = (share + field.rng.between(-0.15, 0.15) / count) * field.width
        apart = [
            spawn_point
            for spawn_point in spawn_points
            if all(abs(spawn_point.x - other.x) >= gap for other in chosen)
        ]
        if not apart:
            chosen = [packed[index * (len(packed) - 1) // (count - 1)] for index in range(count)]
            break
        chosen.append(
            min(apart, key=lambda spawn_point: abs(spawn_point.x - wanted) + spawn_point.flaw * least * 1.5)
        )
    return [chosen.pop(field.rng.integer(0, len(chosen) - 1)) for _ in range(count)]


def _choices(field: Battlefield, count: int, least: float) -> tuple[list[SpawnPoint], float]:
    """Return the spawn points to choose from and the gap to keep. Islets are used before the gap narrows."""
    dry, wanted = _spawn_points(field), max(least, field.constants["spread"] * field.width / count)
    sites = islet_sites(field.ground, field.size) if field.constants["islets"] else []
    every = sorted([*dry, *(SpawnPoint(x, _ISLET_FLAW, islet=True) for x in sites)])
    for spawn_points, gap in ((dry, wanted), (every, wanted), (every, (wanted + least) / 2), (every, least)):
        if (room := len(_packed(spawn_points, gap))) >= count:
            return spawn_points, gap
    raise UserError(
        f"This ground has room for {room} of the {count} tanks. "
        f"Each needs a dry place under the open sky, at least {round(least)} pixels from the next."
    )


def _packed(spawn_points: Sequence[SpawnPoint], gap: float) -> list[SpawnPoint]:
    """Take as many spawn points as keep a gap, from the left."""
    packed: list[SpawnPoint] = []
    for spawn_point in spawn_points:
        if not packed or spawn_point.x - packed[-1].x >= gap:
            packed.append(spawn_point)
    return packed


def share_out(field: Battlefield, places: Sequence[int], sides: Sequence[int]) -> list[SpawnPoint]:
    """Give each seat one of a field's level places at random, with teammates next to each other."""
    draws = {side: field.rng.word() for side in sides}
    order = sorted(range(len(sides)), key=lambda seat: (draws[sides[seat]], seat))
    return [SpawnPoint(places[order.index(seat)], 0) for seat in range(len(sides))]


def park(field: Battlefield, tank: Tank, spawn_point: SpawnPoint) -> None:
    """Put a tank down at a spawn point, levelling the ground there if it is too steep."""
    half, ground = _half_pad(field), field.ground
    if spawn_point.islet:
        raise_islet(field.edit, spawn_point.x, field.size)
    columns = Rect(spawn_point.x - half, 0, spawn_point.x + half + 1, field.height)
    tops = skyline(ground.cells[columns.slices])
    tank.x, tank.y, tank.slope = spawn_point.x, int(tops.min()), 0
    if spawn_point.flaw >= 1 and not spawn_point.islet:
        tank.y = _level_pad(field, columns, tops)
    for _ in range(3):  # each tilt moves the wheels
        tank.y, tank.slope = ground_contact(field, tank, tank.x, lift=half // 2)
    tank.motion = Motion()


def _level_pad(field: Battlefield, columns: Rect, tops: Array) -> int:
    """Cut and fill some columns to the height of their middle, restore the topsoil, and return that row."""
    ground, middle = field.ground, columns.width // 2
    row, x, lowest = int(tops[middle]), columns.left + middle, int(tops.max())
    topsoil, subsoil = ground.cells[[min(y, field.height - 1) for y in (row, lowest + 40)], x]
    carve(field.edit, box(columns.left, -1, columns.right, row), to_sky=True)
    patch = columns._replace(top=int(tops.min()), bottom=min(lowest, row + 4 * columns.width))
    if under := patch._replace(top=row):
        hollow = indices(under.top, under.bottom)[:, None] < tops
        fill(field.edit, under, hollow)
        if subsoil >= FIRST_BAND:
            ground.cells[under.slices][hollow] = ground.wall[under.slices][hollow] = subsoil
    if ground.has_flag(SKIN)[topsoil]:
        patch = patch.grown(_TOPSOIL) & ground.bounds
        near_air = box_counts(window(ground.cells, *patch.grown(_TOPSOIL)) == 0, _TOPSOIL) > 0
        field.edit.touch(patch)
        ground.cells[patch.slices][near_air & ground.earth(ground.cells[patch.slices])] = topsoil
    return row


def _half_pad(field: Battlefield) -> int:
    """Return half the width of the ground that a tank needs to stand on."""
    return round((HALF_TRACK + 6) * field.size)


def _spawn_points(field: Battlefield) -> list[SpawnPoint]:
    """List every dry place under the open sky where a tank fits, with how uneven it is."""
    ground, half = field.ground, _half_pad(field)
    if field.width <= 2 * half + 1:
        return []
    tops = skyline(ground.cells)
    stony = ground.rock(ground.cells[::4]).max(axis=0)  # rock cannot be levelled
    places = indices(half, field.width - half)[:: max(2, field.width // 400)]
    under = places[:, None] + indices(-half, half + 1)
    lowest, middle = tops[under].max(axis=1), tops[places]
    flaws = (lowest - tops[under].min(axis=1)) / (1.7 * half)
    # A dome or a ditch would leave the track sunk or hanging, however level its ends.
    flaws = np.maximum(flaws, np.abs(tops[under[:, 0]] + tops[under[:, -1]] - 2 * middle) / (0.7 * half))
    rough = flaws >= 1
    depth = np.where(rough, middle, lowest)
    fit = _dry(field, places, depth) & (middle > 2 * half) & ~(rough & stony[under].any(axis=1))
    flaws = np.minimum(flaws, 3) + 20 * (middle == field.height)
    return [SpawnPoint(*pair) for pair in zip(places[fit].tolist(), flaws[fit].tolist(), strict=True)]


def _dry(field: Battlefield, places: Array, rows: Array) -> Mask:
    """Mask the columns at which a tank that stands on these rows is above the sea and any lake."""
    ground, shore = field.ground, _half_pad(field) + SIDE
    lakes = [Pond(max(left - shore, 0), right + shore, row) for left, right, row in field.lakes]
    water = np.full(field.width, ground.water_line, np.intp)
    for left, right, row in lakes if field.constants["avoid-lakes"] else pools_of(ground):
        water[left:right] = water[left:right].clip(max=row)
    dry: Mask = (rows < water[places]) | (water[places] == field.height)
    return dry
