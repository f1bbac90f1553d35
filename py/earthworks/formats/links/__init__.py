"""A world or a game as a short text, for the fragment of a link."""

from contextlib import suppress

from earthworks.core.errors import UserError
from earthworks.core.serialization import damage_explained
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats.links import codec, games, worlds
from earthworks.formats.links.codec import TooLongError, fragment_of
from earthworks.formats.links.games import IncomingGame
from earthworks.formats.world.kinds import GENERATORS, own_module
from earthworks.turns.record import GameRecord

__all__ = ["LONGEST_FOR_CHAT", "IncomingGame", "TooLongError", "fragment_of", "kind_in", "read", "write"]

LONGEST_FOR_CHAT = 2000


def write(world: World) -> Work[str]:
    """Write a world or a game as the fragment of a link, or raise `TooLongError`."""
    module = own_module(world.kind, "links") or (games if isinstance(world, GameRecord) else worlds)
    return codec.encode(*(yield from module.encode(world)))


def kind_in(text: str) -> object:
    """Return the kind of world that a link says it holds, or None if the link is not sound."""
    with suppress(UserError), damage_explained("content"):
        return codec.decode(text)[0][0]
    return None


def read(text: str) -> Work[World | IncomingGame]:
    """Open a link or its fragment. Its errors go on from "Cannot open the link: "."""
    description, data = codec.decode(text)
    with damage_explained("content"):
        kind = description[0]
        module = own_module(kind, "links") or (worlds if kind in GENERATORS else games)
        found: World | IncomingGame = yield from module.decode(description, data)
        return found
