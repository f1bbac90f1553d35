"""A world or a game as a short text, for the fragment of a link."""

from earthworks.core.game import Chronicle
from earthworks.core.stored import damage_explained
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats.kinds import GENERATORS
from earthworks.formats.links import envelope, games, worlds
from earthworks.formats.links.envelope import TooLongError, fragment_of
from earthworks.formats.links.games import Letter

__all__ = ["LONGEST_FOR_CHAT", "Letter", "TooLongError", "fragment_of", "read", "write"]

LONGEST_FOR_CHAT = 2000


def write(world: World) -> Work[str]:
    work = games.described(world) if isinstance(world, Chronicle) else worlds.described(world)
    return envelope.sealed(*(yield from work))


def read(text: str) -> Work[World | Letter]:
    """Its errors go on from "Cannot open the link: "."""
    description, data = envelope.unsealed(text)
    with damage_explained("content"):
        reader = worlds.rebuilt if description[0] in GENERATORS else games.letter_in
        return (yield from reader(description, data))
