"""What the drawn tiles need to know about a table of kinds: the rank, look and colour of each face."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Mask, Pixels
from earthworks.core.colour import Colour, mix, pack
from earthworks.land.kinds.table import KindTable
from earthworks.land.render2d.looks import LOOKS
from earthworks.land.render2d.looks.look import Deck, Liquid, Look
from earthworks.land.render2d.tile_variants import ABYSS, DEEP, KIND_OF
from earthworks.land.themes import THEMES, LandStyle

_DARKENING = {DEEP: 0.11, ABYSS: 0.21}
_MIDNIGHT = (18, 62, 150)


class DrawnKind(NamedTuple):
    """A kind as it is drawn."""

    number: int
    look: Look
    colour: Colour


class Palette:
    """The kinds from the lowest up, with tables of 256 that are indexed by face. Equal ones are shared."""

    def __init__(self, rows: tuple[tuple[int, str, Colour], ...], theme: str) -> None:
        self.kinds = [
            DrawnKind(number, LOOKS.get(look, LOOKS["plain"]), colour) for number, look, colour in rows
        ]
        self.theme, self.season = theme, THEMES[theme]
        self.liquids: Mask = np.array([isinstance(kind.look.relief, Liquid) for kind in self.kinds], np.bool_)
        """By rank."""
        networks = ["", *(kind.look.edge.network for kind in self.kinds)]
        self.networks: Bytes = np.array([networks.index(name) for name in networks[1:]], np.uint8)
        """By rank, a number for `Edge.network`, with 0 for none."""
        joined = {kind.look.edge.network for kind in self.kinds if isinstance(kind.look.relief, Deck)}
        self.ways: Mask = np.array([name in joined for name in networks[1:]], np.bool_)
        """By rank, whether a kind is in the network of a bridge."""
        ranks = np.zeros(256, np.uint8)
        ranks[[kind.number for kind in self.kinds]] = range(len(rows))
        self.ranks: Bytes = ranks[KIND_OF]
        """The index in `kinds`."""
        self.colours: Pixels = pack(np.array([kind.colour for kind in self.kinds], np.uint8))[self.ranks]
        for face in _DARKENING:
            self.colours[face] = pack(self.colour_of(face))
        decks = np.array([isinstance(kind.look.relief, Deck) for kind in self.kinds], np.bool_)
        self.decks: Mask = decks[self.ranks]
        """The bridges, whose tiles have their direction as their variant."""
        self.has_decks = bool(decks.any())
        textured = np.array([kind.look.surface is not None for kind in self.kinds], np.bool_)
        self.flat: Mask = ~(textured | decks)[self.ranks]
        """Those that are one colour away from their edges, in every variant."""

    def colour_of(self, face: int) -> Colour:
        return mix(self.kinds[self.ranks[face]].colour, _MIDNIGHT, _DARKENING.get(face, 0))


_shared = lru_cache(maxsize=8)(Palette)


def palette_of(table: KindTable, style: LandStyle) -> Palette:
    """Return the palette of some kinds in a style."""
    return _shared(
        tuple((kind.number, kind.look, style.colour_of(kind)) for kind in table.ranked), style.theme
    )
