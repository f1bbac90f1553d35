"""Behaviours that add and clear earth, and hurt nobody directly."""

from typing import NamedTuple

from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Clipped, Disc, Line, Shape, box
from earthworks.ground.edit.building import build
from earthworks.ground.edit.carving import carve, under_sky
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell
from earthworks.views.battle.rules.behaviours.behaviour import Threat
from earthworks.views.battle.rules.events import Effect, TerrainRemoved
from earthworks.views.battle.rules.players import length

_STAGES = 8


class Heap(NamedTuple):
    """Builds a ball of earth, or with a `height` a tower."""

    radius: int
    height: int = 0

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Battlefield, shell: Shell) -> Act:
        built = NOWHERE
        field.events.append(Effect("heap", shell.at, self.radius * field.size))
        for stage in range(1, _STAGES + 1):
            grown = field.size * stage / _STAGES
            area = build(
                field.edit, Line(shell.at, (shell.x, shell.y - self.height * grown), self.radius * grown)
            )
            field.react_to_change(area, loosen=False)
            built |= area
            yield
        field.react_to_change(built)


class Clear(NamedTuple):
    """Removes a disc of earth with no blast."""

    radius: int

    @property
    def threat(self) -> Threat:
        return Threat(self.radius / 9, self.radius / 2)  # from the fall

    def act(self, field: Battlefield, shell: Shell) -> Act:
        radius = self.radius * field.size
        field.react_to_change(_clear(field, shell, Disc(*shell.at, radius), radius))
        yield


class Spade(NamedTuple):
    """Clears a widening shaft along the barrel, and leaves the ground that the tank stands on.

    Unless it `spares_caves`, loose earth then falls into any cave under the tank.
    """

    distance: int
    spares_caves: bool = False

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Battlefield, shell: Shell) -> Act:
        size = field.size
        stretch = self.distance * size / length(shell.run, shell.fall)
        shaft = Line(
            shell.at, (shell.x + shell.run * stretch, shell.y + shell.fall * stretch), 62 * size, 84 * size
        )
        left, top, right, _ = shaft.bounds
        area = _clear(field, shell, Clipped(shaft, box(left, top, right, shell.y + 16 * size)), 70 * size)
        (field.crumble if self.spares_caves else field.react_to_change)(area)
        yield


def _clear(field: Battlefield, shell: Shell, shape: Shape, radius: float) -> Rect:
    carved = carve(field.edit, shape, to_sky=under_sky(field.edit, shell.at, radius))
    field.events += [
        TerrainRemoved(shell.at, radius, carved.removed, fiery=False),
        Effect("gust", shell.at, radius),
    ]
    return carved.area
