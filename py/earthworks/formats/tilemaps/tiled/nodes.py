"""Checked access to the parts of a parsed Tiled map."""

from collections.abc import Container, Sequence
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.params import FloatParam, IntParam

Node = dict[str, Any]
"""A part of a map, in the shape of Tiled's JSON."""
FARTHEST = 5_000_000
"""The largest length or coordinate, in pixels."""


def children(node: Node, name: str) -> Sequence[Node]:
    """Return a node's list of nodes under `name`, which may be absent."""
    found = node.get(name, [])
    if not (isinstance(found, list) and all(isinstance(each, dict) for each in found)):
        raise UserError(f"its {name} are not a list as Tiled writes it.")
    return found


def number(node: Node, name: str, low: int, high: int, default: int | None = None) -> int:
    """Return a node's whole number under `name`, or refuse one that is missing or out of range."""
    if type(value := node.get(name, default)) is int and low <= value <= high:
        return value
    if (found := IntParam(name, name, 0, low, high).read(value)) is None:
        what = f"no {name}" if value is None else f"{name} {str(value)[:20]!r}"
        raise UserError(f"it has {what} where a whole number from {low:,} to {high:,} belongs.")
    return found


def real(node: Node, name: str, default: float = 0) -> float:
    """Return a node's number under `name`, or refuse what is no number or is absurdly large."""
    value = node.get(name, default)
    if type(value) in (int, float) and -FARTHEST <= value <= FARTHEST:
        return value  # type: ignore[no-any-return]
    if (found := FloatParam(name, name, 0, -FARTHEST, FARTHEST).read(value)) is None:
        raise UserError(f"it has {name} {str(value)[:20]!r} where a number up to {FARTHEST:,} belongs.")
    return float(found)


def flag(node: Node, name: str, default: bool = False) -> bool:
    value = node.get(name, default)
    return value if isinstance(value, bool) else str(value).lower() not in ("0", "false", "none")


def child(node: Node, name: str) -> Node:
    """Return the node under `name`, or an empty one."""
    found = node.get(name)
    return found if isinstance(found, dict) else {}


def rest(node: Node, modelled: Container[str]) -> Node:
    """Return what a node says beyond what we model."""
    return {name: value for name, value in node.items() if name not in modelled}
