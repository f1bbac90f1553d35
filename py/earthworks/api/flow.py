"""Keeps a `Flow` for each Ground that a program holds, and finds what the program has written into it."""

from collections.abc import Collection
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from earthworks.api.world_types import require
from earthworks.core.arrays import Array
from earthworks.core.edit import Edit, W
from earthworks.core.errors import UserError
from earthworks.core.params import FloatParam, checked
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Ground
from earthworks.ground.serialization import checked_flow

_SECONDS = FloatParam("seconds", "Seconds", 0, 0, 1e9)
_SECONDS_A_REPORT = 10
"""Nobody reads the flow's report, which grows until it is taken."""


def advance(ground: Ground, seconds: float) -> bool:
    """Let liquids, gases, powders and cut-off pieces move for some time, and return whether all is at rest.

    It sees whatever was written into `cells` and `flow` since the Ground was made, loaded or last advanced.
    """
    require(ground, "be advanced", Ground)
    seconds = checked(_SECONDS, seconds)
    check_layers(ground)
    return _TRACKERS[tracked(ground)].advance(seconds)


def tracked(world: W) -> W:
    """Return a world. If it is a Ground, what is removed from it from now on counts as cut away."""
    if isinstance(world, Ground) and world not in _TRACKERS and not _unfit_layer(world):
        _TRACKERS[world] = _Tracker(world)
    return world


def begin_edit(ground: Ground) -> Edit[Ground]:
    """Start an edit that can cut free even what was added since the last `advance`."""
    tracker = _TRACKERS.get(tracked(ground))
    return Edit(ground, tracker.prepare) if tracker else Edit(ground)


def check_layers(ground: Ground) -> None:
    """Raise `UserError` unless the flow can write into each of a Ground's layers."""
    if name := _unfit_layer(ground):
        raise UserError(
            f"This Ground's {name} must be a writable uint8 array in C order, of the same shape as its cells."
        )


class _Tracker:
    """The flow of one Ground, with the layers as that flow last left them."""

    def __init__(self, ground: Ground) -> None:
        # Another Ground on the same arrays and clock, so that the program's own can be collected.
        self._flow = Flow(replace(ground), squeezes=True)
        self._known: dict[str, Array] = {}
        self._edited = NOWHERE

    def prepare(self, rect: Rect, _layers: Collection[str]) -> None:
        """Note some pixels that one of the library's edits is about to write."""
        self._flow.pieces.expect_cut(rect)
        self._edited |= rect

    def advance(self, seconds: float) -> bool:
        flow, ground = self._flow, self._flow.ground
        self._read_changes()
        while seconds > _SECONDS_A_REPORT and not flow.advance(_SECONDS_A_REPORT):
            seconds -= _SECONDS_A_REPORT
            flow.take_report()
        at_rest = flow.advance(min(seconds, _SECONDS_A_REPORT))
        flow.take_report()
        self._known = {"cells": ground.cells.copy(), "flow": ground.flow.copy()}
        return at_rest

    def _read_changes(self) -> None:
        flow, ground = self._flow, self._flow.ground
        if not (self._known and np.array_equal(self._known["flow"], ground.flow)):
            try:
                ground.flow[...] = checked_flow(ground.flow)
            except UserError as error:
                raise UserError(f"Cannot advance this Ground: {error}") from error
        changed, self._edited = self._edited, NOWHERE
        for name, known in self._known.items():
            changed |= Rect.of(known != ground.layers[name])
        if not self._known:
            flow.pieces.disturb(ground.bounds)  # the rest of the flow has read nothing yet
        elif changed:
            flow.disturb(changed)


_TRACKERS: WeakKeyDictionary[Ground, _Tracker] = WeakKeyDictionary()


def _unfit_layer(ground: Ground) -> str | None:
    def fits(layer: object) -> bool:
        return (
            isinstance(layer, np.ndarray)
            and (layer.dtype, layer.ndim, layer.shape) == (np.uint8, 2, np.shape(ground.cells))
            and layer.flags.c_contiguous
            and layer.flags.writeable
        )

    return next((name for name, layer in ground.layers.items() if not fits(layer)), None)
