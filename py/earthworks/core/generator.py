"""What it takes to declare a generator, of any kind of world."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from earthworks.core.params import IntParam, Param, Settings, checked, validate
from earthworks.core.rect import Size
from earthworks.core.rng import LARGEST_SEED, Rng
from earthworks.core.work import Work

W = TypeVar("W", covariant=True)

SEED = IntParam("seed", "Seed", 1, 0, LARGEST_SEED)
_NAMES = ("Copper", "Amber", "Badger", "Fossil", "Clover", "Flint", "Juniper", "Marmot", "Ochre", "Thistle")


@dataclass(frozen=True)
class Origin:
    """What made a world. With the world's size, it is enough to make it again."""

    generator: str
    version: int
    seed: int
    settings: Settings = field(default_factory=dict)


@dataclass(frozen=True)
class Generator(ABC, Generic[W]):
    name: str
    label: str
    help: str
    place: str
    """What its worlds are called, as in "Copper Hills"."""
    params: tuple[Param, ...]
    size: Size = field(kw_only=True)
    classic: bool = field(default=False, kw_only=True)
    """A classic technique, which is shown at its own size."""
    version: int = field(default=1, kw_only=True)
    """A released version gives the same arrays for ever. To change them, add a version and keep the old."""

    @abstractmethod
    def check_size(self, size: Size) -> None: ...

    @abstractmethod
    def create(self, origin: Origin, size: Size) -> Work[W]: ...

    def make(
        self, seed: int, settings: Mapping[str, object] | None = None, size: Size | None = None
    ) -> Work[W]:
        origin = Origin(self.name, self.version, checked(SEED, seed), validate(self.params, settings))
        self.check_size(size or self.size)
        return self.create(origin, size or self.size)

    def name_for(self, seed: int) -> str:
        return f"{Rng(seed, 'name').pick(_NAMES)} {self.place}"
