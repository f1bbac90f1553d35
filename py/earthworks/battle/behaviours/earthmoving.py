"""Ways to add and clear earth, which hurt nobody directly."""

from typing import NamedTuple

from earthworks.battle.behaviours.behaviour import Threat
from earthworks.battle.events import Cue, Cut
from earthworks.battle.field import Act, Field, Shell
from earthworks.battle.players import length
from earthworks.core.rect import NOWHERE
from earthworks.core.shapes import Clipped, Disc, Line, Shape, box
from earthworks.ground.shaping.building import build
from earthworks.ground.shaping.carving import carve, under_sky

_STAGES = 8


class Heap(NamedTuple):
    """A ball of earth, or with a `height` a tower."""

    radius: int
    height: int = 0

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Field, shell: Shell) -> Act:
        built = NOWHERE
        field.events.append(Cue("heap", shell.at, self.radius * field.size))
        for stage in range(1, _STAGES + 1):
            grown = field.size * stage / _STAGES
            area = build(
                field.edit, Line(shell.at, (shell.x, shell.y - self.height * grown), self.radius * grown)
            )
            field.changed(area, loosen=False)
            built |= area
            yield
        field.changed(built)


class Clear(NamedTuple):
    radius: int

    @property
    def threat(self) -> Threat:
        return Threat(self.radius / 9, self.radius / 2)  # from the fall

    def act(self, field: Field, shell: Shell) -> Act:
        radius = self.radius * field.size
        _clear(field, shell, Disc(*shell.at, radius), radius)
        yield


class Spade(NamedTuple):
    """Clears a widening shaft along the barrel, and leaves the ground that the tank stands on."""

    distance: int

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Field, shell: Shell) -> Act:
        size = field.size
        stretch = self.distance * size / length(shell.run, shell.fall)
        shaft = Line(
            shell.at, (shell.x + shell.run * stretch, shell.y + shell.fall * stretch), 62 * size, 84 * size
        )
        left, top, right, _ = shaft.bounds
        _clear(field, shell, Clipped(shaft, box(left, top, right, shell.y + 16 * size)), 70 * size)
        yield


def _clear(field: Field, shell: Shell, shape: Shape, radius: float) -> None:
    spoil = carve(field.edit, shape, to_sky=under_sky(field.edit, shell.at, radius))
    field.changed(spoil.area)
    field.events += [Cut(shell.at, radius, spoil.removed, fiery=False), Cue("gust", shell.at, radius)]
