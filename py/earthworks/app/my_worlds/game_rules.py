"""Loads a game's rules, without which its matches cannot be read, only when one of them turns up."""

from collections.abc import Iterable
from contextlib import suppress

from earthworks.browser import archives
from earthworks.core.errors import UserError
from earthworks.formats.world.kinds import modules_of


async def load_rules(kinds: Iterable[object]) -> None:
    """Load the code that restores these kinds of world."""
    modules = []
    for kind in kinds:
        with suppress(UserError):  # whatever reads that world tells the user that its kind is unknown
            modules += modules_of(kind)
    await archives.load(*modules)
