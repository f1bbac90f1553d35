"""Bitboards: the squares of one material in part of a world, as the bits of one long Python integer.

Bits run up each column, and columns from left to right. So a shift moves every square at once, 30 to a
machine operation, and a carry runs up a column. Each column starts with a bit that is never set.
"""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask, indices
from earthworks.core.masks import pack_bits
from earthworks.core.rect import Rect
from earthworks.core.rng import scramble

_NOISE_BITS, _CYCLE = 16, 8
_NOISE = scramble(np.arange(64 * 48, dtype=np.uint32)).astype(np.uint16).reshape(64, 48)
_BITS = np.array([1 << bit for bit in range(8)], np.uint8)


class Layout:
    """Where each square of a rectangle lies in a bitboard."""

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.stride = rect.height + 1
        """The shift that moves a square one column to the right."""
        self.size = self.stride * rect.width
        self._bytes = (self.size + 8 * self.stride) // 8 + 1
        self._some: dict[tuple[int, int], int] = {}

    def in_order(self, grid: Array, padding: int = 0) -> Array:
        """Flatten a grid of the rectangle's squares into the order of the bits."""
        columns = np.empty((self.rect.width, self.stride), grid.dtype)
        columns[:, 0], columns[:, :0:-1] = padding, grid.T
        return columns.reshape(-1)

    def bytes_of(self, board: int) -> Bytes:
        """Return a bitboard for `bits_at`, and then clear columns, which negative places reach too."""
        return np.frombuffer(board.to_bytes(self._bytes, "little"), np.uint8)

    def places(self, board: int) -> Indices:
        """List the numbers of a bitboard's set bits."""
        packed = np.frombuffer(board.to_bytes(board.bit_length() // 8 + 1, "little"), np.uint8)
        used = packed.astype(np.bool_).nonzero()[0]
        bits = np.unpackbits(packed[used], bitorder="little").view(np.bool_).nonzero()[0]
        places: Indices = used[bits >> 3] << 3 | bits & 7
        return places

    def squares(self, board: int) -> tuple[Indices, Indices]:
        """List the rows and columns of a bitboard's squares in the world."""
        return self.squares_at(self.places(board))

    def squares_at(self, places: Indices) -> tuple[Indices, Indices]:
        across, up = np.divmod(places, self.stride)
        return self.rect.bottom - up, self.rect.left + across

    def board_of(self, places: Indices) -> int:
        """Make a bitboard from the numbers of its bits, none of them twice."""
        packed = np.zeros(int(places.max()) // 8 + 1, np.uint8)
        np.add.at(packed, places >> 3, _BITS[places & 7])
        return int.from_bytes(packed.tobytes(), "little")

    def board_from(self, rect: Rect, mask: Mask) -> int:
        """Make a bitboard from the mask of some rectangle of squares."""
        if not (shared := rect & self.rect):
            return 0
        columns = np.zeros((self.rect.height, shared.width), np.bool_)
        columns[shared.top - self.rect.top : shared.bottom - self.rect.top] = mask[shared.within(rect)]
        layout = Layout(self.rect._replace(left=shared.left, right=shared.right))
        return pack_bits(layout.in_order(columns)) << (shared.left - self.rect.left) * self.stride

    def box(self, rect: Rect) -> int:
        """Make the bitboard of the squares in a rectangle."""
        if not (rect := rect & self.rect):
            return 0
        board = self._repeated((1 << rect.height) - 1, 1, rect.width)
        return board << (rect.left - self.rect.left) * self.stride + self.rect.bottom - rect.bottom + 1

    def around(self, board: int) -> int:
        """Return the squares that share a side with a bitboard's. Some may lie outside the rectangle."""
        return board << 1 | board >> 1 | board << self.stride | board >> self.stride

    @cached_property
    def even_rows(self) -> int:
        return self._tiled(np.array([[True], [False]]))

    @cached_property
    def even_columns(self) -> int:
        return self._tiled(np.array([[True, False]]))

    def pick(self, board: int, odds: int, seed: int) -> int:
        """Keep one in `odds` of a bitboard's squares, by a hash of the seed and of their places in the world.

        Each square has 16 random bits of its own. The seed names a few of them, and the values wanted.
        """
        choice = scramble(seed)
        bit, step = choice >> 16, choice >> 24 | 1
        while odds > 1 and board:
            board &= self._noise[bit % _NOISE_BITS][choice & 1]
            odds, choice, bit = odds >> 1, choice >> 1, bit + step
        return board

    def some(self, odds: int, tick: int) -> int:
        """Pick one in `odds` of all squares, in a short cycle of ticks, which is quicker than `pick`."""
        if (key := (odds, tick % _CYCLE)) not in self._some:
            self._some[key] = self.pick((1 << self.size) - 1, *key)
        return self._some[key]

    @cached_property
    def _noise(self) -> list[tuple[int, int]]:
        """For each of the squares' random bits, the bitboards of where it is 0 and where it is 1."""
        (height, width), rect, everywhere = _NOISE.shape, self.rect, (1 << self.size) - 1
        tile = _NOISE[indices(rect.top, rect.bottom) % height][
            :, indices(rect.left, rect.left + width) % width
        ]
        strip = Layout(Rect(0, 0, width, rect.height)).in_order(tile)
        boards = (
            self._repeated(pack_bits(strip & 1 << bit != 0), width, rect.width) for bit in range(_NOISE_BITS)
        )
        return [(board ^ everywhere, board) for board in boards]

    def _tiled(self, tile: Mask) -> int:
        """Make the bitboard of a pattern that repeats from the world's corner."""
        (height, width), rect = tile.shape, self.rect
        columns = tile.T[indices(rect.left, rect.left + width) % width]
        strip = np.zeros((width, self.stride), np.bool_)
        strip[:, :0:-1] = columns[:, indices(rect.top, rect.bottom) % height]
        return self._repeated(pack_bits(strip.reshape(-1)), width, rect.width)

    def _repeated(self, board: int, columns: int, wanted: int) -> int:
        """Repeat the first columns of a bitboard."""
        while columns < wanted:
            board, columns = board | board << columns * self.stride, 2 * columns
        return board & (1 << wanted * self.stride) - 1


def bits_at(packed: Bytes, places: Indices) -> Mask:
    """Look up some places in the bytes of a bitboard."""
    found: Mask = (packed[places >> 3] & _BITS[places & 7]).astype(np.bool_)
    return found


def without(board: int, other: int) -> int:
    """Return `board & ~other`, without the negative number that makes that slow."""
    return board ^ board & other


def shifted(board: int, shift: int) -> int:
    return board << shift if shift > 0 else board >> -shift


def fill_up(through: int, seeds: int) -> int:
    """Return the squares of `through` that lie in an unbroken run above a seed, which is one of them."""
    return (through + seeds ^ through) & through | seeds


def fill_sideways(through: int, seeds: int, shift: int, doublings: int) -> int:
    """Spread seeds along their rows, up to `2**doublings - 1` squares. A positive shift goes right."""
    for _ in range(doublings):
        if shift > 0:
            more = seeds | through & seeds << shift
            through &= through << shift
        else:
            more = seeds | through & seeds >> -shift
            through &= through >> -shift
        if more == seeds:
            break
        seeds, shift = more, 2 * shift
    return seeds
