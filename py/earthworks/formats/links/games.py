"""Games in links: a game's setup and commands as a link's content, and joining one that arrives."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.core.world import tidy_name
from earthworks.formats.links import worlds
from earthworks.formats.links.codec import TooLongError
from earthworks.formats.world.kinds import stored_form
from earthworks.migrations import matches
from earthworks.turns.hashes import TURN_HASH_BYTES
from earthworks.turns.record import GameRecord, LinkSession
from earthworks.turns.serialization import read_session

MOST_COMMANDS = 5000


class IncomingGame(NamedTuple):
    """A game that has come by link. None of it has been played here yet."""

    start: GameRecord
    """The record at the game's start, with every command queued and the sender's `session`."""

    def replay(self) -> Work[GameRecord]:
        """Play the whole game, checking its hashes, and return its record at the end."""
        return self.start.play_queued()

    def commands_beyond(self, commands: Sequence[str]) -> int | None:
        """Count how many more commands the link has than these, or return None if they disagree."""
        ours = self.start.queued
        agree = all(one == other for one, other in zip(ours, commands, strict=False))
        return len(ours) - len(commands) if agree else None

    def add_to(self, kept: GameRecord) -> Work[GameRecord]:
        """Return this browser's record of the match with the new turns checked and queued."""
        assert kept.session
        ours = self.start.queued
        session = kept.session._replace(since=len(ours))
        record = replace(kept, queued=ours[len(kept.commands) :], hashes=self.start.hashes, session=session)
        yield from record.play_queued()
        return record

    def join(self) -> Work[GameRecord]:
        """Take a free seat in a match that is new to this browser, with the sender's last turns queued."""
        sender, seats = self.start.session, self.start.seats
        assert sender
        record = yield from self.start.play_queued(sender.since)
        last = yield from record.play_queued()
        turn = last.resume().turn
        order = [(turn + step) % len(seats) for step in range(len(seats))]
        free = [seat for seat in order if not seats[seat].bot and seat not in sender.mine]
        return replace(record, session=LinkSession(sender.id, tuple(free[:1]), len(self.start.queued)))


def encode(record: GameRecord) -> Work[tuple[list[Any], bytes]]:
    """Return the JSON list and the bytes that a game's link holds."""
    commands = record.commands + record.queued
    if len(commands) > MOST_COMMANDS:
        raise TooLongError
    source_world, data = (
        (yield from worlds.encode(record.source_world)) if record.source_world else (None, b"")
    )
    setup, session = (
        matches.abbreviate(record.kind, record.setup),
        record.session and [record.session.id, record.session.mine, record.session.since],
    )
    description = [record.kind, record.name, setup, ";".join(commands), session, source_world]
    return description, data + bytes.fromhex("".join(record.hashes))


def decode(description: list[Any], data: io.BytesIO) -> Work[IncomingGame]:
    """Begin the game that a link describes, with all its commands queued."""
    form = stored_form(description[0])
    kind, name, setup, lines, session, source_world = description
    if lines.count(";") >= MOST_COMMANDS:
        raise UserError(f"it asks for too much work: it has more than {MOST_COMMANDS:,} commands.")
    origin = (yield from worlds.decode(source_world, data)) if source_world else None
    start: GameRecord = yield from form.begin(matches.upgrade(kind, setup), origin)
    digits, each = data.read(MOST_COMMANDS * TURN_HASH_BYTES).hex(), 2 * TURN_HASH_BYTES
    return IncomingGame(
        replace(
            start,
            name=tidy_name(str(name)),
            queued=tuple(lines.split(";")) if lines else (),
            hashes=tuple(digits[at : at + each] for at in range(0, len(digits) - each + 1, each)),
            session=read_session(*session) if session else None,
        )
    )
