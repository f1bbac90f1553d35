"""A version number in some stored JSON, and the steps from each earlier version to the next."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from earthworks.core.errors import NewerError, OlderError, UserError
from earthworks.core.params import IntParam
from earthworks.core.serialization import damage_explained

Header = dict[str, Any]
Migration = Callable[[Header], Header]
"""Returns the next version of a header, and leaves its argument as it is."""


@dataclass(frozen=True)
class Versioning:
    """The history of one stored form."""

    key: str
    """The key of the header that holds the version number."""
    current: int
    migrations: Mapping[int, Migration] = field(default_factory=dict)
    """The migrations, by the version that each one reads."""

    def version_of(self, header: Mapping[str, Any]) -> int:
        version = IntParam(self.key, self.key, 1, 1, 2**31).read(header.get(self.key))
        if version is None:
            raise UserError(f"its header has no {self.key} number.")
        return int(version)

    def upgrade(self, header: Mapping[str, Any]) -> Header:
        """Return a copy of a header at the current version. Its errors go on from "Cannot open NAME: "."""
        version = self.version_of(header)
        found = f"{self.key} {version}"
        if version > self.current:
            raise NewerError(
                f"it comes from a newer Earthworks ({found}; this one reads up to {self.current})."
            )
        upgraded = dict(header)
        for step in range(version, self.current):
            if step not in self.migrations:
                raise OlderError(f"it comes from an Earthworks that is too old for this one ({found}).")
            with damage_explained("header"):
                upgraded = self.migrations[step](upgraded)
        return upgraded | {self.key: self.current}
