"""What history, autosave and files need to know about any kind of world."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Protocol

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect

FORMAT = 1
"""The version of the stored form, in files and autosaves alike."""
LONGEST_NAME = 80
LARGEST_FILE = 512 << 20
"""In bytes, packed or unpacked."""


class World(Protocol):
    """Tools write into a world's layers. Anything else changes by making another world."""

    kind: ClassVar[str]

    @property
    def name(self) -> str: ...

    @property
    def bounds(self) -> Rect: ...

    @property
    def layers(self) -> Mapping[str, Array]:
        """The editable arrays, each as large as `bounds`."""

    @property
    def tables(self) -> Mapping[str, Array]:
        """The other arrays, which never change."""

    @property
    def metadata(self) -> dict[str, Any]:
        """The rest, as JSON."""


def header(world: World) -> dict[str, Any]:
    return {"format": FORMAT, "kind": world.kind, "name": world.name, **world.metadata}


def arrays(world: World) -> dict[str, Array]:
    return {**world.layers, **world.tables}


def same(one: World, other: World) -> bool:
    if header(one) != header(other):
        return False
    others = arrays(other)
    return all(
        array is others[name] or np.array_equal(array, others[name]) for name, array in arrays(one).items()
    )


def commands_in(header: Mapping[str, Any]) -> list[str] | None:
    """List a game's commands, with those still to be played here. Other worlds give None."""
    commands, ahead = header.get("commands"), header.get("ahead", ())
    if isinstance(commands, list | tuple) and isinstance(ahead, list | tuple):
        return [*commands, *ahead]
    return None


def named(world: Any, name: str) -> Any:
    return replace(world, name=name)


def unnumbered(name: str) -> str:
    """Remove the number that tells a world from another of its name."""
    return re.sub(r" \d+$", "", name)


def tidy_name(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text[: LONGEST_NAME * 4])
    return " ".join(printable.split())[:LONGEST_NAME] or "Untitled"
