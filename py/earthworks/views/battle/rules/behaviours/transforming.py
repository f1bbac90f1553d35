"""Behaviours that turn one material into another, lay a solid, or cut the ground apart."""

from typing import NamedTuple

import numpy as np

from earthworks.core.angles import cos, sin
from earthworks.core.arrays import Mask, repeat_in_squares
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Disc, Line
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import is_available, lay
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour_squares, squares_in
from earthworks.ground.patterns import pattern_of
from earthworks.ground.squares import CODES, SIDE, pixels_of
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, wait
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat, showing
from earthworks.views.battle.rules.events import Effect, TerrainRemoved

_STAGES = 6
_CUT_RADIUS, _CUT_PACE = 8, 8


class Transform(NamedTuple):
    """Turns all of a `source` in a disc into a `product`. A tank that touches any of it takes `harm`."""

    source: str
    product: str
    radius: int
    harm: int = 0
    then: Behaviour | None = None

    @property
    def threat(self) -> Threat:
        amount = 3 * self.radius * self.radius // (2 * SIDE * SIDE)
        more = self.then.threat if self.then else Threat()
        return Threat(max(self.harm, more.damage), self.radius / 2, self.product, amount)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        if not is_available(field.ground, MATERIALS[self.product]):
            return
        field.events.append(Effect("spill", shell.at, self.radius * field.size, self.product))
        unhurt = field.living
        for stage in range(1, _STAGES + 1):
            disc = Disc(*shell.at, self.radius * field.size * stage / _STAGES)
            squares, inside = squares_in(field.ground, disc)
            if not squares:
                continue
            chosen = inside & (field.ground.squares(squares) == CODES[self.source])
            if chosen.any():
                area, mask = pixels_of(squares), repeat_in_squares(chosen, SIDE)
                for tank in list(unhurt):
                    body = Rect.around(*tank.centre, tank.radius) & area
                    if body and mask[body.within(area)].any():
                        unhurt.remove(tank)
                        field.hurt(tank, self.harm)
                self._replace_squares(field, squares, chosen)
                field.react_to_change(area, loosen=False)
            yield from wait(2)
        yield from self.then.act(field, shell) if self.then else ()

    def _replace_squares(self, field: Battlefield, squares: Rect, chosen: Mask) -> None:
        ground, area, material = field.ground, pixels_of(squares), MATERIALS[self.product]
        mask = repeat_in_squares(chosen, SIDE)
        field.earth.credit_shooter()
        field.edit.touch(area, "cells", "scorch", "flow")
        cells = ground.cells[area.slices]
        gone = mask & ~ground.rock(cells)
        cells[gone] = ground.scorch[area.slices][gone] = ground.flow[area.slices][gone] = 0
        if material.state == "solid":
            np.copyto(cells, pattern_of(material, area), where=gone)
        else:
            pour_squares(field.edit, squares, chosen, material)


class Lay(NamedTuple):
    """Lays a disc of a solid, in place of air and earth, unless the shell lies in that solid already.

    A tank in the disc takes `harm`.
    """

    solid: str
    radius: int
    harm: int = 0

    @property
    def threat(self) -> Threat:
        return Threat(self.harm, self.radius, self.solid, 3 * self.radius * self.radius // (SIDE * SIDE))

    def act(self, field: Battlefield, shell: Shell) -> Act:
        material, radius = MATERIALS[self.solid], self.radius * field.size
        if is_available(field.ground, material) and field.ground.material_at(*shell.at) is not material:
            area = lay(field.edit, Disc(*shell.at, radius), material, replacing=True)
            field.react_to_change(area, loosen=False)
            field.events.append(Effect("spill", shell.at, radius, self.solid))
            for tank in field.living:
                field.hurt(tank, self.harm * (tank.gap(shell.at) < radius))
        yield


class Cut(NamedTuple):
    """Saws a slot straight down, through air too, as far as rock. Each tank on its way takes `damage`."""

    depth: int
    damage: int

    @property
    def threat(self) -> Threat:
        return Threat(self.damage, _CUT_RADIUS)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        radius, cut, unhurt = max(_CUT_RADIUS * field.size, 5), NOWHERE, field.living
        with showing(field, shell, "saw"):
            for tick in range(self.depth // _CUT_PACE):
                start, ahead = shell.at, (shell.x, shell.y + _CUT_PACE * field.size)
                if field.unbreakable(*ahead):
                    break
                shell.y, shell.run, shell.fall = ahead[1], cos(tick * 50), sin(tick * 50)  # it spins
                carved = carve(field.edit, Line(start, ahead, radius))
                cut |= carved.area
                field.react_to_change(carved.area, loosen=False)
                if tick % 3 == 0 and len(carved.removed):
                    field.events += [
                        TerrainRemoved(ahead, radius, carved.removed, fiery=False),
                        Effect("saw", ahead, radius),
                    ]
                for tank in [tank for tank in unhurt if tank.gap(ahead) < radius]:
                    unhurt.remove(tank)
                    field.hurt(tank, self.damage)
                yield
        field.react_to_change(cut, loosen=False)
