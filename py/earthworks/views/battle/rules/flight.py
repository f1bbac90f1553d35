"""The flight of a shell. Moving one changes nothing else, so bots and the aiming guide can try shots out."""

from collections.abc import Iterator
from enum import Enum, auto

from earthworks.core.angles import cos, sin
from earthworks.views.battle.rules.battlefield import Battlefield, Shell
from earthworks.views.battle.rules.immersion import hazard_at
from earthworks.views.battle.rules.players import Tank, length

LONGEST_FLIGHT = 1200


class Contact(Enum):
    """What ended a shell's flight."""

    GROUND = auto()
    TANK = auto()
    LOST = auto()


def launch(field: Battlefield, tank: Tank, angle: int, power: int) -> Shell:
    """Return a shell as it leaves a tank's barrel."""
    speed = field.full_speed * power / 100
    return Shell(*tank.pivot, cos(angle) * speed, -sin(angle) * speed, leaving=tank)


def forecast(field: Battlefield, shell: Shell) -> Iterator[Shell]:
    """Yield the shell after each tick of its flight, up to its first contact."""
    for _ in range(LONGEST_FLIGHT):
        contact = advance(field, shell)
        yield shell
        if contact:
            return


def advance(field: Battlefield, shell: Shell) -> Contact | None:
    """Move a shell by one tick under gravity, wind, repulsors and drag, and return what it met.

    It moves by the mean of its old and new velocity, which keeps it exactly on the parabola.
    """
    pull, weight = field.wind_pull, field.gravity
    if field.living_earth and (liquid := hazard_at(field.ground, shell.x, shell.y)) and liquid.drag:
        pull, weight = -shell.run * liquid.drag, weight - shell.fall * liquid.drag
    for tank in field.tanks:
        if tank.shield and tank.shield.kind == "repulsor" and tank is not field.shooter:
            across, down = shell.x - tank.x, shell.y - tank.y
            if 0 < (away := length(across, down)) < field.constants["repulsor-reach"] * field.size:
                push = field.constants["repulsor-push"] * field.reach / away
                pull, weight = pull + across * push, weight + down * push
    shell.run += pull
    shell.fall += weight
    return sweep(field, shell, shell.run - pull / 2, shell.fall - weight / 2)


def sweep(field: Battlefield, shell: Shell, run: float, fall: float) -> Contact | None:
    """Move a shell along a straight step, stop it in the last free pixel, and return what it met.

    It visits every pixel on the way, corners too, so that nothing is too thin to hit. This is a hot path.
    """
    x, y = shell.x, shell.y
    if shell.leaving and shell.leaving.gap((x, y)) > 0:
        shell.leaving = None
    span = abs(run) + abs(fall) + 80
    near = [t for t in field.tanks if abs(t.x - x) < span and abs(t.y - y) < span and t is not shell.leaving]
    if not near and _all_clear(field, x, y, x + run, y + fall):
        shell.x, shell.y = x + run, y + fall
        return None
    targets = [(tank, *tank.centre, tank.radius * tank.radius) for tank in near if tank.alive]
    steps, solid = int(max(abs(run), abs(fall))) + 1, field.solid
    for _ in range(steps):
        shell.x, shell.y = x, y
        x, y = x + run / steps, y + fall / steps
        if not 0 <= x < field.width:
            if field.settings.walls != "open":
                return _meet_wall(field, shell, x)
            if y > field.height or abs(x - field.width / 2) > field.width:
                return Contact.LOST
        elif solid(x, y) or solid(x, shell.y):
            return Contact.GROUND
        for tank, middle_x, middle_y, squared in targets:
            across, down = x - middle_x, y - middle_y
            if across * across + down * down < squared and across * run + down * fall < 0:
                shell.struck = tank
                return Contact.TANK
    shell.x, shell.y = x, y
    return None


def rebound(shell: Shell, across: float, down: float, spring: float) -> None:
    """Reflect a shell's velocity off a surface with this normal, and scale it by `spring`."""
    if span := length(across, down):
        into = min(0, shell.run * across + shell.fall * down) * 2 / (span * span)
        shell.run, shell.fall = (shell.run - into * across) * spring, (shell.fall - into * down) * spring
    else:
        shell.run, shell.fall = -shell.run * spring, -shell.fall * spring


def ground_normal(field: Battlefield, shell: Shell) -> tuple[float, float]:
    """Estimate the ground's normal beside a shell, at no particular length, from a ring of samples."""
    across = down = 0.0
    for angle in range(0, 360, 15):
        if field.solid(shell.x + cos(angle) * 7, shell.y + sin(angle) * 7):
            across, down = across - cos(angle), down - sin(angle)
    return across, down


def _all_clear(field: Battlefield, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether the box between two points is inside the walls and holds only air."""
    left, right, top, bottom = min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)
    if left < 0 or right >= field.width or bottom >= field.height:
        return False
    rows, columns = slice(max(int(top), 0), int(bottom) + 1), slice(int(left), int(right) + 1)
    return bottom < 0 or not field.ground.cells[rows, columns].tobytes().strip(b"\0")


def _meet_wall(field: Battlefield, shell: Shell, x: float) -> Contact | None:
    """Bounce, wrap or stop a shell that has reached the side of the field."""
    if field.settings.walls == "bounce":
        shell.run = abs(shell.run) if x < 0 else -abs(shell.run)
        return None
    if field.settings.walls == "wrap":
        shell.x = field.width - 0.5 if x < 0 else 0.5
        return Contact.GROUND if field.solid(*shell.at) else None
    return Contact.GROUND
