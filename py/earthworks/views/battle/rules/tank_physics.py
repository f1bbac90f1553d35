"""How a tank meets the ground: resting, driving, sliding and falling."""

from collections.abc import Iterator
from typing import NamedTuple

from earthworks.views.battle.rules import immersion
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.players import HALF_TRACK, Motion, Tank, length
from earthworks.views.battle.rules.surroundings import Surroundings

_WHEELS = (0.2, 0.6, 1)
_STEEPEST_CLIMB, _STEEPEST_REST, _STEEPEST_TILT = 1.25, 1.4, 1.6
_PROBE_DEPTH = 64
_GRAVITY, _FASTEST_FALL, _PARACHUTE_SPEED = 0.35, 14, 2.2
_SINKING_SPEED, _RISING_SPEED, _DRAUGHT = 4, 3, 8


class GroundContact(NamedTuple):
    """The line on which a track rests: its row at the tank's middle, and its slope."""

    y: float
    slope: float


def ground_contact(field: Surroundings, tank: Tank, x: int, lift: int = 0) -> GroundContact:
    """Return where a track would rest at column `x`: on the highest line through one wheel on each side.

    A wheel is three columns wide and finds the deepest, so a spike holds nothing up.
    """
    bed = _bed(field, tank, x, lift)
    if tank.floats and tank.alive:
        # It looks just over the bed, and at its own track, in case the liquid is deeper than the probes.
        for row in (tank.y - 2, min(bed.y - 6, tank.y + 8)):
            surface = immersion.surface_around(field.ground, x, row, round(HALF_TRACK * tank.size / 2))
            if surface is not None and surface + _DRAUGHT * tank.size < bed.y:
                return GroundContact(surface + _DRAUGHT * tank.size, 0)
    return bed


def _bed(field: Surroundings, tank: Tank, x: int, lift: int) -> GroundContact:
    half = HALF_TRACK * tank.size / length(1, tank.slope)
    offsets = [max(2, round(half * wheel)) for wheel in _WHEELS]

    def floor(offset: int) -> int:
        return field.floor_under(
            x + offset, round(tank.y + tank.slope * offset) - lift, _PROBE_DEPTH, spread=1
        )

    lefts, rights = [(-at, floor(-at)) for at in offsets], [(at, floor(at)) for at in offsets]
    lines = [
        (y0 - x0 * (y1 - y0) / (x1 - x0), x1 - x0, (y1 - y0) / (x1 - x0))
        for x0, y0 in lefts
        for x1, y1 in rights
    ]
    # Of the lines that are as high as any, within a pixel, the longest has the steadiest slope.
    highest = min(lines)[0]
    y, _, slope = max((line for line in lines if line[0] < highest + 1), key=lambda line: line[1])
    return GroundContact(y, min(max(slope, -_STEEPEST_TILT), _STEEPEST_TILT))


def next_step(field: Surroundings, tank: Tank, direction: int) -> GroundContact | None:
    """Return where a tank would rest one pixel along, or None if something is in the way."""
    x, half = tank.x + direction, HALF_TRACK * tank.size
    if not half <= x <= field.width - half or field.buried(tank):
        return None
    for other in field.living:
        if 0 < (other.x - tank.x) * direction < 2.2 * half and abs(other.y - tank.y) < 1.5 * half:
            return None
    there, (pivot_x, pivot_y) = ground_contact(field, tank, x, lift=4), tank.pivot
    too_steep = -there.slope * direction > _STEEPEST_CLIMB
    return None if too_steep or field.solid(pivot_x + direction * half / 3, pivot_y - 4) else there


def step(field: Surroundings, tank: Tank, direction: int) -> bool:
    """Move a tank one pixel along, and return whether it moved and is still on the ground."""
    if (there := next_step(field, tank, direction)) is None:
        return False
    tank.x += direction
    if there.y > tank.y + 6:
        return False
    tank.y, tank.slope = there
    return True


def drive(field: Surroundings, tank: Tank, direction: int) -> Iterator[None]:
    """Drive a tank as far as one unit of fuel takes it."""
    field.events.append(Effect("engine", (tank.x - direction * HALF_TRACK * tank.size, tank.y)))
    liquid = immersion.wades_in(field.ground, tank) if field.living_earth else None
    wading = liquid.wading if liquid and not tank.floats else 1
    for pixel in range(round(field.constants["pixels-a-fuel"] * tank.size * wading)):
        if not step(field, tank, direction):
            break
        if pixel % 2 or tank.size < 0.7 or wading < 1:
            yield
    tank.motion = Motion()


def move(field: Surroundings, tank: Tank, motion: Motion, *, ground_at_rest: bool) -> None:
    """Let a tank fall, skid or slide for one tick.

    Fall damage is dealt once, when both the tank and the ground are still.
    """
    in_sea = tank.centre[1] > field.ground.water_line and field.ground.water_level
    if in_sea and tank.alive and not field.living_earth:
        field.drown(tank)
    under = ground_contact(field, tank, tank.x)
    if tank.floats and under.y < tank.y - 1.5 and not (under.slope or motion.sank) and _can_rise(field, tank):
        tank.y, tank.slope, motion.fallen = max(under.y, tank.y - _RISING_SPEED), 0, 0
        motion.rose = True
        return
    if under.y > tank.y + 1.5:
        motion.sank = motion.rose
        _fall(field, tank, motion, under)
        return
    motion.speed, tank.slope = 0, under.slope
    if motion.shoved:
        direction = 1 if motion.shoved > 0 else -1
        for _ in range(min(abs(motion.shoved), 2 + abs(motion.shoved) // 20)):
            was = tank.x
            grounded = step(field, tank, direction)
            motion.shoved = motion.shoved - direction if tank.x != was else 0
            if not grounded:
                break
    elif not _slide(field, tank, motion) and ground_at_rest:
        tank.y, tank.motion = max(tank.y, under.y), None
        if motion.fallen > 12:
            field.events.append(Effect("land", (tank.x, tank.y), HALF_TRACK * tank.size))
        if not motion.parachute:
            excess = motion.fallen / tank.size - field.constants["safe-fall"]
            field.hurt(tank, round(excess / field.constants["fall-a-point"]), piercing=True, cause="fall")


def _can_rise(field: Surroundings, tank: Tank) -> bool:
    """Whether a tank is in a liquid, with no roof right over it."""
    wet = immersion.surface_over(field.ground, tank.x, tank.y - 2) is not None
    return wet and not field.buried(tank) and not field.solid(tank.x, tank.pivot[1] - 2 * _RISING_SPEED)


def _fall(field: Surroundings, tank: Tank, motion: Motion, under: GroundContact) -> None:
    """Drop a tank for one tick, and open its parachute if the fall has become harmful."""
    harmless = field.constants["safe-fall"] + field.constants["fall-a-point"]
    in_danger = motion.fallen / tank.size > harmless and tank.alive
    if in_danger and not motion.parachute and tank.player.stock.get("parachute"):
        tank.player.spend("parachute")
        motion.parachute = True
        field.events.append(Effect("gust", tank.pivot))
    fastest = _PARACHUTE_SPEED if motion.parachute else _FASTEST_FALL
    if field.living_earth and immersion.surface_over(field.ground, tank.x, tank.y - 10) is not None:
        if motion.speed > _SINKING_SPEED:
            field.events.append(Effect("splash", tank.centre, 50))
        fastest, motion.fallen = _SINKING_SPEED, 0  # a liquid breaks the fall
    motion.speed = min(max(motion.speed, 1) + _GRAVITY, fastest)
    drop = min(motion.speed, under.y - tank.y)
    tank.y += drop
    motion.fallen += drop


def _slide(field: Surroundings, tank: Tank, motion: Motion) -> bool:
    """Slide a tank down a slope that is too steep to rest on, and return whether it moved.

    It never turns back, or it would rock in a ditch for ever.
    """
    downhill, was = 1 if tank.slope > 0 else -1, tank.x
    if abs(tank.slope) > _STEEPEST_REST and motion.sliding != -downhill:
        motion.sliding = downhill
        if step(field, tank, downhill):
            step(field, tank, downhill)
    return tank.x != was
