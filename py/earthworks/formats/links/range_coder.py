"""An adaptive binary range coder, which stores a bit in less than a bit if its context predicts it.

Its encoder and decoder have the same methods, which take a value and return it. The decoder ignores what it
is given. So one function both writes and reads a format. All of the arithmetic is part of the format.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable

from earthworks.core.errors import UserError
from earthworks.formats.links.codec import TooLongError

MOST_BITS = 500_000
"""The limit of the bits in one stream, which bounds the work that a link can ask for."""
_ALL, _CERTAIN = 0xFFFF_FFFF, 1 << 16
_WIDEST_NUMBER = 32


class Coder(ABC):
    """The probabilities and the interval that encoding and decoding share."""

    def __init__(self) -> None:
        self._counts: dict[Hashable, list[int]] = defaultdict(lambda: [0, 0])
        self._low, self._high, self._bits_left = 0, _ALL, MOST_BITS

    def bit(self, value: bool, context: Hashable, detail: Hashable = None) -> bool:
        """Code a bit by how often it was set in its context. A `detail` counts more as it is seen more."""
        broad, narrow = self._counts[context], self._counts[context, detail]
        chance = (4 * broad[1] + 1) * _CERTAIN // (4 * (broad[0] + broad[1]) + 2)
        chance = (narrow[1] * _CERTAIN + 2 * chance) // (narrow[0] + narrow[1] + 2)
        value = self._code(value, min(max(chance, 1), _CERTAIN - 1))
        broad[value] += 1
        narrow[value] += 1
        return value

    def below(self, value: int, limit: int) -> int:
        """Code a whole number under a limit, where none is likelier. Damage may give one up to twice that."""
        places = reversed(range((limit - 1).bit_length()))
        return sum(self._code(bool(value >> place & 1), _CERTAIN // 2) << place for place in places)

    def number(self, value: int, context: Hashable) -> int:
        """Code any whole number of 32 bits, as Elias gamma with a sign. The nearer to 0, the shorter."""
        size, width = abs(value), 0
        while width < _WIDEST_NUMBER and self.bit(size >> width != 0, (context, "wider", width)):
            width += 1
        if not width:
            return 0
        size = 1 << width - 1 | self.below(size, 1 << width - 1)
        return -size if self.bit(value < 0, (context, "negative")) else size

    def _code(self, value: bool, chance: int) -> bool:
        """Narrow the interval to one bit's share. `chance` is that of a set bit, out of `_CERTAIN`."""
        self._bits_left -= 1
        middle = self._low + (self._high - self._low) * chance // _CERTAIN
        if value := self._decide(value, middle):
            self._high = middle
        else:
            self._low = middle + 1
        while not (self._low ^ self._high) >> 24:
            self._shift()
            self._low, self._high = self._low << 8 & _ALL, self._high << 8 & _ALL | 255
        return value

    @abstractmethod
    def _decide(self, value: bool, middle: int) -> bool: ...

    @abstractmethod
    def _shift(self) -> None:
        """Move on by the byte that both ends of the interval begin with."""


class Encoder(Coder):
    """Writes a stream, and raises `TooLongError` after `MOST_BITS`."""

    def __init__(self) -> None:
        super().__init__()
        self._written = bytearray()

    @property
    def data(self) -> bytes:
        """A stream that decodes to all that has been coded so far."""
        return bytes(self._written) + bytes([self._high >> 24])

    def _decide(self, value: bool, middle: int) -> bool:
        if self._bits_left < 0:
            raise TooLongError
        return value

    def _shift(self) -> None:
        self._written.append(self._low >> 24)


class Decoder(Coder):
    """Reads a stream, and raises `ValueError` if it is asked for more than that holds."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self._data, self._next = data + bytes(3), 4
        self._point = int.from_bytes(self._data[:4], "big")

    def _decide(self, value: bool, middle: int) -> bool:
        if self._bits_left < 0:
            raise UserError(f"it asks for too much work: it unpacks to more than {MOST_BITS:,} bits.")
        return self._point <= middle

    def _shift(self) -> None:
        if self._next >= len(self._data):
            raise ValueError("it ends too soon")
        self._point = self._point << 8 & _ALL | self._data[self._next]
        self._next += 1
