"""Makes names distinct, for layers, tilesets, properties and the files of an export."""

from collections.abc import Container


def distinct_name(name: str, taken: Container[str], gap: str = " ") -> str:
    """Return a name as it is, or if it is taken, with the first free number from 2 after `gap`."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}{gap}{number}"
    return found
