"""A Land's kinds, in the order in which they overlap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from earthworks.core.arrays import Bytes, Mask
from earthworks.core.errors import UserError
from earthworks.land.kinds.built_in import BUILT_IN, built_in_name
from earthworks.land.kinds.kind import LONGEST_KIND_NAME, MOST_KINDS, Kind
from earthworks.land.kinds.natural import GRASS, NATURAL, WATER


@dataclass(frozen=True)
class KindTable:
    """Some kinds, which always include the natural ones. Each change gives another table."""

    ranked: tuple[Kind, ...]
    """From the lowest up. Where two meet, the higher draws its edge."""

    def __iter__(self) -> Iterator[Kind]:
        """Yield the kinds by number."""
        return iter(self._by_number.values())

    def __len__(self) -> int:
        return len(self.ranked)

    def __contains__(self, number: object) -> bool:
        return number in self._by_number

    def __getitem__(self, number: int) -> Kind:
        return self._by_number[number]

    @cached_property
    def _by_number(self) -> dict[int, Kind]:
        return {kind.number: kind for kind in sorted(self.ranked, key=lambda kind: kind.number)}

    @cached_property
    def names(self) -> dict[int, str]:
        return {kind.number: kind.name for kind in self}

    def named(self, name: str) -> Kind | None:
        """Find a kind by its name, in any letter case."""
        return next((kind for kind in self if kind.name.casefold() == name.strip().casefold()), None)

    def built_in(self, name: str) -> Kind | None:
        """Find the kind that stands for a built-in one: that of its name, or else a renamed copy."""
        return self.named(name) or next((kind for kind in self if built_in_name(kind) == name), None)

    def where(self, test: Callable[[Kind], object]) -> Mask:
        """Mask the numbers of the kinds that pass a test, for `looked_up`."""
        mask = np.zeros(256, np.bool_)
        mask[[kind.number for kind in self if test(kind)]] = True
        return mask

    @cached_property
    def wet(self) -> Mask:
        return self.where(lambda kind: kind.wet)

    @cached_property
    def solid(self) -> Mask:
        return self.where(lambda kind: kind.solid)

    @cached_property
    def bridges(self) -> Mask:
        """Mask the kinds that others lay over water."""
        names = {kind.over_water for kind in (*BUILT_IN.values(), *self)} & BUILT_IN.keys()
        return self.where(lambda kind: names & {built_in_name(kind), kind.name.casefold()})

    @cached_property
    def terrains(self) -> Mask:
        """Mask the kinds that stand for the terrains of a map from Tiled."""
        return self.where(lambda kind: kind.wang)

    @cached_property
    def ranks(self) -> Bytes:
        """The rank of each number, from 1 up."""
        ranks = np.zeros(256, np.uint8)
        ranks[[kind.number for kind in self.ranked]] = range(1, len(self) + 1)
        return ranks

    @cached_property
    def natural(self) -> Bytes:
        """The natural kind that each number acts as."""
        natural = np.zeros(256, np.uint8)
        natural[list(self.names)] = [kind.acts_as for kind in self]
        return natural

    @cached_property
    def beneath(self) -> Bytes:
        """The natural kind that each number lies on: itself, or else water or grass. A road is no beach."""
        beneath = np.where(self.wet, np.uint8(WATER), np.uint8(GRASS))
        beneath[list(NATURAL)] = list(NATURAL)
        return beneath

    @cached_property
    def steep(self) -> tuple[Kind, ...]:
        """The kinds that follow from the slope, from the gentlest up."""
        return tuple(sorted((kind for kind in self if kind.steeper_than), key=lambda kind: kind.steeper_than))

    @property
    def art_gids(self) -> list[int]:
        """The gids of all the tiles that its kinds are drawn with."""
        return [gid for kind in self if kind.art for gid in kind.art.all_gids]

    def added(self, kind: Kind) -> tuple["KindTable", Kind]:
        """Give a kind the lowest free number, and return the new table and the kind as it is there.

        A copy of a built-in kind takes that one's place among the ranks, and any other goes on top.
        """
        if len(self) == MOST_KINDS:
            raise UserError(f"A map can have up to {MOST_KINDS} kinds.")
        number = min(set(range(1, MOST_KINDS + 1)) - self._by_number.keys())
        kind, names = self._checked(kind._replace(number=number)), list(BUILT_IN)
        name = "" if kind.art else built_in_name(kind)
        above = names[names.index(name) + 1 :] if name else []
        rank = next((at for at, other in enumerate(self.ranked) if built_in_name(other) in above), len(self))
        return KindTable((*self.ranked[:rank], kind, *self.ranked[rank:])), kind

    def with_built_in(self, name: str) -> tuple["KindTable", Kind]:
        """Return a table that has a built-in kind, perhaps under another name, and that kind."""
        return (self, found) if (found := self.built_in(name)) else self.added(BUILT_IN[name])

    def changed(self, kind: Kind) -> "KindTable":
        """Put a kind in the place of the one with its number."""
        kind = self._checked(kind)
        return KindTable(tuple(kind if other.number == kind.number else other for other in self.ranked))

    def moved(self, number: int, rank: int) -> "KindTable":
        """Give a kind another index in `ranked`."""
        others = [kind for kind in self.ranked if kind.number != number]
        return KindTable((*others[:rank], self[number], *others[rank:]))

    def without(self, number: int) -> "KindTable":
        """Remove a kind, which no cell may still be painted with."""
        if number in NATURAL:
            raise UserError(
                f"{self[number].name.capitalize()} follows from the land, so it cannot be removed."
            )
        return KindTable(tuple(kind for kind in self.ranked if kind.number != number))

    def _checked(self, kind: Kind) -> Kind:
        name = " ".join(kind.name.split())
        if not (0 < len(name) <= LONGEST_KIND_NAME and name.isprintable()):
            raise UserError(f"A kind's name must have from 1 to {LONGEST_KIND_NAME} printable characters.")
        if (other := self.named(name)) and other.number != kind.number:
            raise UserError(f"There is a kind named {other.name!r} already.")
        return kind._replace(name=name)


CLASSIC = KindTable(tuple(kind for kind in BUILT_IN.values() if kind.number))
"""The table of a new Land."""
