"""The kinds of world, each with the module that restores it from its stored form."""

import importlib
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from earthworks.core.errors import NewerError
from earthworks.core.generator import Generator
from earthworks.core.world import World
from earthworks.ground import generators as ground_generators
from earthworks.land import generators as land_generators

_PACKAGES = {
    "ground": "ground",
    "land": "land",
    "battle": "views.battle.rules",
    "campaign": "views.campaign.rules",
}
KINDS = tuple(_PACKAGES)
GENERATORS: dict[str, Mapping[str, Generator[World]]] = {
    "ground": ground_generators.GENERATORS,
    "land": land_generators.GENERATORS,
}


def stored_form(kind: Any) -> ModuleType:
    """It has `ARRAYS` and `restore`, and a game's has `begin`. Rules are slow to import, so they wait."""
    return importlib.import_module(serialization_module(kind))


def serialization_module(kind: Any) -> str:
    """Name the module that restores a kind of world, without importing it."""
    name = str(kind).strip().lower()
    if name not in KINDS:
        raise NewerError(f"it holds a kind of world that this version does not know: {str(kind)[:40]!r}.")
    return f"earthworks.{_PACKAGES[name]}.serialization"
