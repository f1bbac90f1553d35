"""The liquids and gases of a battlefield. They are shown and saved, but no rule reads them once they move."""

from collections.abc import Callable, Collection

import numpy as np

from earthworks.core.arrays import looked_up, repeat_in_squares
from earthworks.core.rect import NOWHERE, Rect, bounding
from earthworks.core.work import Work
from earthworks.editor.ticks import TickBudget
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    FLUID_BITS,
    SIDE,
    fluid_codes,
    pixels_of,
    reduce_squares,
    whole_squares,
)

_SEA = MATERIALS["water"].number
_LIQUIDS = [material.number for material in MATERIALS.values() if material.state == "liquid"]
_UNDER_SEA = np.array([number if number in _LIQUIDS else _SEA for number in range(256)], np.uint8)
"""What each value of `Ground.flow` becomes under the water line."""
_MOST_UNSEEN_TICKS, _TICKS_AT_ONCE = 1200, 4


def flood(ground: Ground, rect: Rect) -> Rect:
    """Fill the air under the water line in a rectangle, and return the pixels that changed.

    A tank drowns anywhere under that line, so even a sealed hole there must show water. Earth that comes
    there removes the liquid, and does not raise it.
    """
    squares = rect.divided(SIDE) & whole_squares(ground.bounds)._replace(top=ground.sea_row)
    if not squares:
        return NOWHERE
    area = pixels_of(squares)
    before = ground.flow[area.slices][::SIDE, ::SIDE]
    after = looked_up(_UNDER_SEA, before) * (reduce_squares(np.maximum, ground.cells[area.slices]) == 0)
    if not (changed := Rect.of(before != after)):
        return NOWHERE
    area = pixels_of(changed.moved(squares.left, squares.top))
    ground.flow[area.slices] = repeat_in_squares(after[changed.slices], SIDE)
    return area


class Fluids:
    """Keeps a Ground's sea full and lets its other fluids run, while the rules change its cells."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._unsaved = NOWHERE
        self._moved: list[Rect] = []
        self._budget = TickBudget()
        self._flood(ground.bounds)
        # A sea alone never moves, and then a shot costs no more than on dry ground.
        self._flow = Flow(ground, self._touched, inert=True) if _has_more_than_sea(ground) else None

    @property
    def at_rest(self) -> bool:
        return not self._flow or self._flow.at_rest

    def disturb(self, rect: Rect) -> None:
        """Note some cells that have changed."""
        self._flood(rect)
        if self._flow:
            self._flow.disturb(rect)

    def advance(self, seconds: float, show: Callable[[Flow, Report, float], object]) -> None:
        """Play and `show` the ticks that fall in a frame. A heavy flow slows down, and the game does not."""
        if self._flow and not self.at_rest:
            show(self._flow, self._play(self._flow, *self._budget.take(seconds)), seconds)

    def run_to_rest(self) -> Work[None]:
        """Play unseen until nothing moves, or for twenty seconds of the flow's time."""
        for tick in range(0, _MOST_UNSEEN_TICKS, _TICKS_AT_ONCE):
            if not self._flow or self.at_rest:
                return
            self._play(self._flow, _TICKS_AT_ONCE, lambda: False)
            yield tick / _MOST_UNSEEN_TICKS

    def take_moved(self) -> list[Rect]:
        """List the areas that need repainting since the last call."""
        moved, self._moved = self._moved, []
        return moved

    def take_unsaved(self) -> Rect:
        """Return the bounds of all that was written since the last call."""
        unsaved, self._unsaved = self._unsaved, NOWHERE
        return unsaved

    def _play(self, flow: Flow, ticks: int, out_of_time: Callable[[], bool]) -> Report:
        flow.play(ticks, out_of_time)
        report = flow.take_report()
        self._moved += report.moved
        if refilled := self._flood(bounding(report.moved)):  # oil can burn away under the line
            flow.disturb(refilled)
        return report

    def _flood(self, rect: Rect) -> Rect:
        if changed := flood(self._ground, rect):
            self._moved.append(changed)
            self._unsaved |= changed
        return changed

    def _touched(self, rect: Rect, _layers: Collection[str]) -> None:
        self._unsaved |= rect


def _has_more_than_sea(ground: Ground) -> bool:
    flow = ground.flow[pixels_of(whole_squares(ground.bounds)).slices]
    above, below = flow[: ground.sea_row * SIDE], flow[ground.sea_row * SIDE :: SIDE, ::SIDE] & FLUID_BITS
    return bool(fluid_codes(above).any() or ((below != 0) & (below != _SEA)).any())
