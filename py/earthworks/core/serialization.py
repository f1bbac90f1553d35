"""Reading the header of a stored world. The errors go on from "Cannot open NAME: "."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.generator import Origin
from earthworks.core.params import IntParam, checked
from earthworks.core.rng import LARGEST_SEED

PLENTY = 10**9


def section(header: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """Return a JSON object inside a header, or an empty one if it is absent."""
    found = header.get(name) or {}
    if not isinstance(found, dict):
        raise UserError(f"its {name} is not a JSON object.")
    return found


def checked_int(name: str, value: object, low: int = 0, high: int = PLENTY) -> int:
    """Return a stored value as a whole number in a range, or raise `UserError`."""
    return int(checked(IntParam(name, name, low, low, high), value))


def int_in(metadata: Mapping[str, Any], name: str, default: int, highest: int) -> int:
    """Read an optional whole number from 0 to `highest` out of a header."""
    return checked_int(name, metadata.get(name, default), 0, highest)


@contextmanager
def damage_explained(what: str) -> Iterator[None]:
    """Turn the errors of code that trusts the shape of some JSON into a `UserError`."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise UserError(f"its {what} is damaged ({type(error).__name__}: {str(error)[:60]}).") from error


def origin_in(header: Mapping[str, Any]) -> Origin | None:
    """Read the origin of a world from its header, if it has one."""
    metadata = section(header, "origin")
    if not metadata:
        return None
    version, seed = int_in(metadata, "version", 1, LARGEST_SEED), int_in(metadata, "seed", 0, LARGEST_SEED)
    return Origin(str(metadata.get("generator")), version, seed, dict(section(metadata, "settings")))
