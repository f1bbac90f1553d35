"""Bitboards: the squares of one material in part of a world, as the bits of one long Python integer.

Bits run up each column, and columns from left to right. So a shift moves every square at once, 30 to a
machine operation, and a carry runs up a column. Each column starts with a bit that is never set.
"""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask, indices
from earthworks.core.rect import Rect
from earthworks.core.rng import scramble

_NOISE_BITS = 16


class Layout:
    """Where each square of a rectangle lies in a bitboard."""

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.stride = rect.height + 1
        """The shift that moves a square one column to the right."""
        self.size = self.stride * rect.width
        self._bytes = (self.size + 4 * self.stride) // 8 + 1
        self._noise: dict[int, int] = {}

    def in_order(self, grid: Array, padding: int = 0) -> Array:
        """Flatten a grid of the rectangle's squares into the order of the bits."""
        columns = np.empty((self.rect.width, self.stride), grid.dtype)
        columns[:, 0], columns[:, :0:-1] = padding, grid.T
        return columns.reshape(-1)

    def unpack(self, board: int) -> Mask:
        """Return a bitboard's bits, followed by four clear columns that negative indices reach too."""
        packed = np.frombuffer(board.to_bytes(self._bytes, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").view(np.bool_)

    def places(self, board: int) -> Indices:
        """List the numbers of a bitboard's set bits."""
        packed = np.frombuffer(board.to_bytes(board.bit_length() // 8 + 1, "little"), np.uint8)
        used = (packed != 0).nonzero()[0]
        bits = np.unpackbits(packed[used], bitorder="little").view(np.bool_).nonzero()[0]
        places: Indices = used[bits >> 3] << 3 | bits & 7
        return places

    def squares(self, board: int) -> tuple[Indices, Indices]:
        """List the rows and columns of a bitboard's squares in the world."""
        across, up = np.divmod(self.places(board), self.stride)
        return self.rect.bottom - up, self.rect.left + across

    def board_of(self, places: Indices) -> int:
        """Make a bitboard from the numbers of its bits."""
        bits = np.zeros(self.size, np.bool_)
        bits[places] = True
        return pack(bits)

    def box(self, rect: Rect) -> int:
        """Make the bitboard of the squares in a rectangle."""
        if not (rect := rect & self.rect):
            return 0
        board, columns = (1 << rect.height) - 1, 1
        while columns < rect.width:
            more = min(columns, rect.width - columns)
            board, columns = board | board << more * self.stride, columns + more
        return board << (rect.left - self.rect.left) * self.stride + self.rect.bottom - rect.bottom + 1

    def around(self, board: int) -> int:
        """Return the squares that share a side with a bitboard's. Some may lie outside the rectangle."""
        return board << 1 | board >> 1 | board << self.stride | board >> self.stride

    @cached_property
    def even_rows(self) -> int:
        rows = indices(self.rect.top, self.rect.bottom)[:, None] & 1 == 0
        return pack(self.in_order(np.broadcast_to(rows, (self.rect.height, self.rect.width))))

    @cached_property
    def even_columns(self) -> int:
        columns = indices(self.rect.left, self.rect.right) & 1 == 0
        return pack(self.in_order(np.broadcast_to(columns, (self.rect.height, self.rect.width))))

    def pick(self, board: int, odds: int, seed: int) -> int:
        """Keep one in `odds` of a bitboard's squares, by a hash of the seed and of their places in the world.

        Each square has 16 random bits of its own. The seed names a few of them, and the values wanted.
        """
        choice = scramble(seed)
        bit, step = choice >> 16, choice >> 24 | 1
        while odds > 1 and board:
            kept = board & self._noise_board(bit % _NOISE_BITS)
            board = kept if choice & 1 else board ^ kept
            odds, choice, bit = odds >> 1, choice >> 1, bit + step
        return board

    def _noise_board(self, bit: int) -> int:
        if bit not in self._noise:
            self._noise[bit] = pack(self._noise_bytes[bit >> 3] & np.uint8(1 << (bit & 7)))
        return self._noise[bit]

    @cached_property
    def _noise_bytes(self) -> list[Bytes]:
        rows, columns = indices(self.rect.top, self.rect.bottom), indices(self.rect.left, self.rect.right)
        return [self.in_order(tile[rows & 63][:, columns & 127]) for tile in _NOISE_TILES]


_NOISE_TILES = scramble(np.arange(2 * 64 * 128, dtype=np.uint32)).astype(np.uint8).reshape(2, 64, 128)


def pack(bits: Mask | Bytes) -> int:
    """Make a bitboard from a flat array, in which whatever is not zero is set."""
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


def without(board: int, other: int) -> int:
    """Return `board & ~other`, without the negative number that makes that slow."""
    return board ^ board & other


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
