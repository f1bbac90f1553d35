"""How each kind covers the ground in 3D, by its surface layer and its habitat."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import pack
from earthworks.land.kinds.natural import NATURAL, SURFACE_LAYERS
from earthworks.land.model import Land

_CHANNELS = {SURFACE_LAYERS[layer]: channel for channel, layer in enumerate(("sediment", "canopy", "cap"))}
"""The cover texture's channel for each kind that is blended over the base, as in the shaders' `Cover`."""
_TREE_CHANCES = {"forest": 0.95, "swamp": 0.12, "grass": 0.025}
"""The share of a habitat's plots that grow a tree."""
COVER_WEIGHT = 21
"""Twelve of these add up in a byte."""


class Covers(NamedTuple):
    """What each number of kind looks like, as tables to look up."""

    blended: Pixels
    """`COVER_WEIGHT` in the byte of its channel, if it has one. Water lies on sediment."""
    own_colours: Pixels | None
    """The colour of a dry kind that is not natural, with full alpha. Other kinds are clear.

    It is None if all are.
    """
    tree_chances: Floats


def covers(land: Land) -> Covers:
    """Tabulate how a Land's kinds are drawn."""
    (blended, own_colours), tree_chances = np.zeros((2, 256), np.uint32), np.zeros(256, np.float32)
    for kind in land.content.kinds:
        if kind.wet:
            blended[kind.number] = COVER_WEIGHT
            continue
        tree_chances[kind.number] = _TREE_CHANCES.get(kind.decorations, 0)
        if kind.number not in NATURAL:
            own_colours[kind.number] = pack(land.colour_of(kind))
        elif kind.number in _CHANNELS:
            blended[kind.number] = COVER_WEIGHT << 8 * _CHANNELS[kind.number]
    return Covers(blended, own_colours if own_colours.any() else None, tree_chances)
