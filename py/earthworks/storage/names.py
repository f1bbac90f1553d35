"""Names that tell a copy from its original."""

import itertools
import re
from collections.abc import Collection

from earthworks.core.world import LONGEST_NAME, unnumbered

_ROOM = LONGEST_NAME - len(" copy 999")


def unique_name(name: str, taken: Collection[str]) -> str:
    """Add a number to a name if it is taken."""
    numbered = (f"{unnumbered(name)[: LONGEST_NAME - 4]} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def copy_name(name: str, taken: Collection[str] = ()) -> str:
    return unique_name(re.sub(r" copy( \d+)?$", "", name)[:_ROOM].rstrip() + " copy", taken)


def is_copy_name(name: str, original: str) -> bool:
    return unnumbered(name) == copy_name(original)
