"""What history, autosave and files need to know about any kind of world."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Protocol

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect

_LAST_CHANGED = {"ground": 2, "puzzle": 2}
"""The format in which each kind of world last changed, if it has. A world is stored in that one, so that
earlier releases open all that they can."""
LAND_WITH_CONTENT = 3
"""The format of a Land that has kinds, tilesets or layers of its own."""
FORMAT = max(*_LAST_CHANGED.values(), LAND_WITH_CONTENT)
"""The latest version of the stored form, in files, autosaves and links alike. See `migrations.worlds`."""
LONGEST_NAME = 80
LARGEST_FILE = 512 << 20
"""The limit of a file in bytes, packed or unpacked."""


class World(Protocol):
    """A document of any kind. Tools write into its layers, and anything else changes by making another."""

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
        """The arrays that are not layers, which never change."""

    @property
    def metadata(self) -> dict[str, Any]:
        """Everything but the name and the arrays, as JSON."""


def header(world: World) -> dict[str, Any]:
    """Return the JSON that is stored beside a world's arrays."""
    return {
        "format": _LAST_CHANGED.get(world.kind, 1),
        "kind": world.kind,
        "name": world.name,
        **world.metadata,
    }


def arrays(world: World) -> dict[str, Array]:
    return {**world.layers, **world.tables}


def same(one: World, other: World) -> bool:
    """Return whether two worlds would be stored alike."""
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


def only_watched(world: World) -> bool:
    """Return whether a world was sent to be watched, so that its view gets it and My worlds does not."""
    return "replay" in world.metadata


def named(world: Any, name: str) -> Any:
    """Return a world under another name, sharing its arrays."""
    return replace(world, name=name)


def unnumbered(name: str) -> str:
    """Remove the number that tells a world from another of its name."""
    return re.sub(r" \d+$", "", name)


def tidy_name(text: str) -> str:
    """Make any text fit to be a world's name: printable, short and not empty."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[: LONGEST_NAME * 4])
    return " ".join(printable.split())[:LONGEST_NAME].rstrip() or "Untitled"
