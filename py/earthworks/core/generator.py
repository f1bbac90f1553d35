"""What it takes to declare a generator, of any kind of world."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from earthworks.core.errors import NewerError, OlderError
from earthworks.core.params import IntParam, Param, Settings, checked, validate
from earthworks.core.rect import Size
from earthworks.core.rng import LARGEST_SEED, Rng
from earthworks.core.work import Work

W = TypeVar("W", covariant=True)
G = TypeVar("G", bound="Generator[Any]", covariant=True)

SEED = IntParam("seed", "Seed", 1, 0, LARGEST_SEED)
_NAMES = ("Copper", "Amber", "Badger", "Fossil", "Clover", "Flint", "Juniper", "Marmot", "Ochre", "Thistle")
"""A link leaves out a name that its seed gives, so these and their order never change."""


@dataclass(frozen=True)
class Origin:
    """The generator, seed and settings that made a world. With its size, they make it again."""

    generator: str
    version: int
    seed: int
    settings: Settings = field(default_factory=dict)

    @property
    def metadata(self) -> dict[str, Any]:
        return {
            "generator": self.generator,
            "version": self.version,
            "seed": self.seed,
            "settings": {**self.settings},
        }


@dataclass(frozen=True)
class Generator(ABC, Generic[W]):
    """One version of a named way to make a world from a seed and settings."""

    name: str
    label: str
    help: str
    place: str
    """What its worlds are called, as in "Copper Hills"."""
    params: tuple[Param, ...]
    size: Size = field(kw_only=True)
    classic: bool = field(default=False, kw_only=True)
    """Whether it is a classic technique, which is shown at its own size."""
    version: int = field(default=1, kw_only=True)
    """To change what a released generator makes, raise this and keep the old in `migrations.generators`."""

    @abstractmethod
    def check_size(self, size: Size) -> None: ...

    @abstractmethod
    def create(self, origin: Origin, size: Size) -> Work[W]:
        """Make a world from an origin and a size that are already checked."""

    def make(
        self, seed: int, settings: Mapping[str, object] | None = None, size: Size | None = None
    ) -> Work[W]:
        """Check a seed, settings and size, and return the work that makes their world."""
        origin = Origin(self.name, self.version, checked(SEED, seed), validate(self.params, settings))
        self.check_size(size or self.size)
        return self.create(origin, size or self.size)

    def name_for(self, seed: int) -> str:
        """Name the world of a seed, such as "Copper Hills"."""
        return f"{Rng(seed, 'name').pick(_NAMES)} {self.place}"


@dataclass
class GeneratorVersions(Generic[G]):
    """The generators of one kind of world, by name and version."""

    latest: Mapping[str, G]
    """The latest version of each generator, by name. Only these are offered."""
    old: Sequence[G]

    def find(self, name: str, version: int) -> G:
        """Return the generator that a stored world names. Its errors go on from "Cannot open NAME: "."""
        for generator in (*self.latest.values(), *self.old):
            if (generator.name, generator.version) == (name, version):
                return generator
        wanted = f"{str(name)[:40]!r}, version {int(version)}"
        if name in self.latest and version < self.latest[name].version:
            raise OlderError(f"it needs a generator that is too old for this Earthworks: {wanted}.")
        raise NewerError(f"it needs a generator from a newer Earthworks: {wanted}.")
