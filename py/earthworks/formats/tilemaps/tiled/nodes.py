"""Checked access to the parts of a parsed Tiled map."""

from collections.abc import Sequence
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.params import IntParam

Node = dict[str, Any]
"""A part of a map, in the shape of Tiled's JSON."""


def children(node: Node, name: str) -> Sequence[Node]:
    """Return a node's list of nodes under `name`, which may be absent."""
    found = node.get(name, [])
    if not (isinstance(found, list) and all(isinstance(child, dict) for child in found)):
        raise UserError(f"its {name} are not a list as Tiled 1.2 and later write it.")
    return found


def number(node: Node, name: str, low: int, high: int, default: int | None = None) -> int:
    """Return a node's whole number under `name`, or refuse one that is missing or out of range."""
    if (found := IntParam(name, name, 0, low, high).read(value := node.get(name, default))) is None:
        what = f"no {name}" if value is None else f"{name} {str(value)[:20]!r}"
        raise UserError(f"it has {what} where a whole number from {low:,} to {high:,} belongs.")
    return found
