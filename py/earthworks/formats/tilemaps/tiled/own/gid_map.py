"""Maps the gids of a Tiled map, its global tile ids, to the terrain at the tiles' corners."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.formats.tilemaps.baking.marks import CORNERS, SYMBOLS
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.own.record import properties_of

FACE_BITS = 7
EMPTY, FOREIGN = 0, 1 << 4 * FACE_BITS
"""The codes for no tile and for another tileset's tile.

Any other code is a terrain tile's faces, `FACE_BITS` each from the top left up.
"""
_FLAGS_FROM = 28
_MOST_TILESETS, _LONGEST_LEGENDS = 1000, 1 << 22


class GidMap:
    """Looks up the code of any gid, from the corner properties that we exported with the map."""

    def __init__(self, tiled: Node) -> None:
        tilesets = children(tiled, "tilesets")
        if len(tilesets) > _MOST_TILESETS:
            raise UserError(f"it has more than the limit of {_MOST_TILESETS} tilesets.")
        by_gid = {number(tileset, "firstgid", 1, 1 << _FLAGS_FROM): tileset for tileset in tilesets}
        firsts = sorted(by_gid)
        capacities = dict(zip(firsts, np.diff([*firsts, 1 << _FLAGS_FROM]).tolist(), strict=True))
        texts = {first: properties_of(by_gid[first]).get(CORNERS, "") for first in firsts}
        self.assumed = ""
        """The file of a tileset that is taken for ours, if nothing in the map bears that out."""
        own = properties_of(tiled).get(CORNERS, "")
        if len(own) + sum(map(len, texts.values())) > _LONGEST_LEGENDS:
            raise UserError(f"its {CORNERS} properties list more tiles than any export has.")
        if own and own not in texts.values():
            count = len(own.split())
            # Tiled numbers tilesets without gaps, so only the last one's size is unknown.
            fitting = [
                first
                for first in firsts
                if not texts[first]
                and (capacities[first] == count if first != firsts[-1] else "source" in by_gid[first])
            ]
            if fitting:
                texts[fitting[0]] = own
                self.assumed = str(by_gid[fitting[0]]["source"]) if fitting[0] == firsts[-1] else ""
        if not any(texts.values()):
            raise UserError(
                "its Earthworks tileset has been removed, so nothing says which tiles are which terrain."
            )
        self.firsts = {first for first in firsts if texts[first]}
        """The first gids of the tilesets of kinds."""
        # One table for all the tilesets, in which each ends with an entry for any gid past its last tile.
        tables = [np.array([EMPTY, FOREIGN], np.uint32), *(_codes(texts[first]) for first in firsts)]
        self._firsts = np.array([0, *firsts], np.intp)
        self._lasts = np.array([len(table) - 1 for table in tables], np.intp)
        self._starts = self._lasts.cumsum(dtype=np.intp) - self._lasts + np.arange(len(tables), dtype=np.intp)
        self._codes = np.concatenate(tables)

    def codes(self, gids: Array) -> Array:
        """Return the code of each gid, with its corners moved as the gid's flip bits say."""
        plain = (gids & np.uint32((1 << _FLAGS_FROM) - 1)).astype(np.intp)
        tilesets = self._firsts.searchsorted(plain, "right") - 1
        ids = np.minimum(plain - self._firsts[tilesets], self._lasts[tilesets])
        codes = self._codes[self._starts[tilesets] + ids]
        if (gids >> _FLAGS_FROM).any():
            # Tiled's order: across the diagonal, from left to right, and from top to bottom.
            for bit, places in (29, (0, 2, 1, 3)), (31, (1, 0, 3, 2)), (30, (2, 3, 0, 1)):
                flipped = codes & FOREIGN
                for place, old in enumerate(places):
                    flipped |= (codes >> FACE_BITS * old & (1 << FACE_BITS) - 1) << FACE_BITS * place
                codes = np.where(gids >> bit & 1, flipped, codes)
        return np.asarray(codes, np.uint32)


def _codes(legend: str) -> Array:
    """Parse a `CORNERS` property into each tile's code, with `FOREIGN` after the last."""
    words, faces = legend.split(), {symbol: face for face, symbol in SYMBOLS.items()}
    if {*map(len, words)} - {4} or {*"".join(words)} - faces.keys():
        raise UserError(
            f"its {CORNERS} property has been changed. It must have four digits or letters a tile."
        )
    codes = [sum(faces[symbol] << FACE_BITS * at for at, symbol in enumerate(word)) for word in words]
    return np.array([*(code or FOREIGN for code in codes), FOREIGN], np.uint32)
