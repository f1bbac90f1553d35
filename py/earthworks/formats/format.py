"""What it takes to declare a file format."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from earthworks.core.arrays import Pixels
from earthworks.core.params import Param, Settings
from earthworks.core.work import Work
from earthworks.core.world import World


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    help: str
    extension: str
    media_type: str
    kinds: tuple[str, ...]
    """The kinds of world that it can hold."""
    write: Callable[[Any, Settings], Work[bytes]]
    params: tuple[Param, ...] = ()
    read: Callable[[bytes], Work[World]] | None = None
    """Its errors go on from "Cannot open NAME: "."""
    signature: bytes = b""
    """How its files begin."""
    preview: Callable[[Any, Settings], Pixels] | None = None
    """A small picture of the result. Formats that have one are offered under Export."""
    promise: Callable[[Any, Settings], str] = lambda _world, _options: ""
    """A line about the result, or the error that writing would raise."""
