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
    "puzzle": "views.puzzles.rules",
}
_OWN_MODULES = {"puzzle": {"thumbnail": "views.puzzles.thumbnail", "links": "views.puzzles.links"}}
"""What a kind of world does for itself, where the code that Grounds, Lands and matches share cannot."""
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
    return importlib.import_module(_serialization_module(kind))


def own_module(kind: str, job: str) -> ModuleType | None:
    """Import the module in which a kind of world does a job in its own way, if it has one."""
    name = _OWN_MODULES.get(kind, {}).get(job)
    return importlib.import_module(f"earthworks.{name}") if name else None


def modules_of(kind: Any) -> list[str]:
    """Name every module that `stored_form` and `own_module` may import for a kind of world."""
    own = _OWN_MODULES.get(str(kind).strip().lower(), {})
    return [_serialization_module(kind), *(f"earthworks.{name}" for name in own.values())]


def _serialization_module(kind: Any) -> str:
    name = str(kind).strip().lower()
    if name not in KINDS:
        raise NewerError(f"it holds a kind of world that this version does not know: {str(kind)[:40]!r}.")
    return f"earthworks.{_PACKAGES[name]}.serialization"
