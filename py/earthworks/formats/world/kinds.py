"""The kinds of world, each with the module that restores it from its stored form."""

import importlib
from types import ModuleType
from typing import Any

from earthworks.core.errors import NewerError
from earthworks.core.generator import Generator, GeneratorVersions
from earthworks.core.world import World
from earthworks.migrations.generators.ground import GROUND_VERSIONS
from earthworks.migrations.generators.land import LAND_VERSIONS

_PACKAGES = {
    "ground": "ground",
    "land": "land",
    "battle": "views.battle.rules",
    "campaign": "views.campaign.rules",
}
KINDS = tuple(_PACKAGES)
GENERATOR_VERSIONS: dict[str, GeneratorVersions[Generator[World]]] = {
    "ground": GROUND_VERSIONS,
    "land": LAND_VERSIONS,
}
GENERATORS = {kind: versions.latest for kind, versions in GENERATOR_VERSIONS.items()}


def stored_form(kind: Any) -> ModuleType:
    """Import the module with a kind's `ARRAYS` and `restore`, and for a game its `begin`.

    Rules are slow to import, so they wait until this call.
    """
    return importlib.import_module(serialization_module(kind))


def serialization_module(kind: Any) -> str:
    """Name the module that restores a kind of world, without importing it."""
    name = str(kind).strip().lower()
    if name not in KINDS:
        raise NewerError(f"it holds a kind of world that this version does not know: {str(kind)[:40]!r}.")
    return f"earthworks.{_PACKAGES[name]}.serialization"
