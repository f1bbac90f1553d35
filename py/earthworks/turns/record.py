"""What files, replays and links need to know about any turn-based game."""

import json
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self, dataclass_transform

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.generator import SEED
from earthworks.core.params import checked
from earthworks.core.rect import Rect
from earthworks.core.serialization import section
from earthworks.core.work import Work, finish
from earthworks.core.world import World, arrays, header, tidy_name

CommandSource = Literal["person", "bot", "script", "post"]
"""Where the next command comes from: someone here, a bot, the record itself, or a friend's link."""
HOME = "home_"
UNKNOWN = "0000"
"""The hash of a turn that was played before hashes were kept."""


class PlayerSlot(NamedTuple):
    name: str
    bot: str = ""
    """Empty for a person."""
    team: int = 0
    """0 for someone who fights alone."""


class LinkSession(NamedTuple):
    """What a match has for being played by link."""

    id: str
    mine: tuple[int, ...]
    """The seats that are played in this browser."""
    since: int = 0
    """The number of commands in the last link that came. The friend has seen that many."""


@dataclass_transform(frozen_default=True)
class Command:
    """A command is a subclass, whose fields are its words. Frozen dataclasses take far longer to import."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    @classmethod
    def slots(cls) -> list[type]:
        """The type of each word."""
        return list(cls.__annotations__.values())

    @property
    def words(self) -> tuple[object, ...]:
        return tuple(vars(self).values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.words)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.words}"


class GameSettings(ABC):
    """The terms of a game. Besides the seats, a subclass has a field for each of its settings."""

    seats: tuple[PlayerSlot, ...]

    @staticmethod
    @abstractmethod
    def create(seats: Sequence[PlayerSlot], values: Mapping[str, object] | None = None) -> Any:
        """Checked, and with defaults for the settings that are not given."""

    @property
    def values(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "seats"}


class Game(ABC):
    """Commands are its only input."""

    log: list[str]
    turn: int
    """The seat that may give a command."""
    turns: int
    """How many have ended."""
    _script: Iterator[object] | None = None
    """What the last command set going. It yields once a tick."""

    @property
    def at_rest(self) -> bool:
        return self._script is None

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def submit(self, command: Any) -> None:
        """Raises a `UserError` before it changes anything. Afterwards, `step` until the game is at rest."""

    @abstractmethod
    def submit_text(self, command: str) -> None:
        """`submit`, for a line of the log."""

    @abstractmethod
    def run_to_rest(self) -> Work[None]:
        """Play on until everything is at rest, with nobody watching."""

    def step(self) -> None:
        """One tick."""
        if self._script and next(self._script, self) is self:
            self._script = None

    def play_to_the_end(self, bots: Sequence["Bot"]) -> Self:
        while not self.over:
            self.submit(finish(bots[self.turn].decide(self)))
            finish(self.run_to_rest())
        return self


class Bot(Protocol):
    def decide(self, game: Any, /) -> Work[Any]:
        """The next command, for a game at rest."""


class DivergenceError(UserError):
    def __init__(self, turn: int) -> None:
        super().__init__(f"Turn {turn} plays out differently here than where it was recorded.")


@dataclass(frozen=True, eq=False, kw_only=True)
class GameRecord(ABC):
    """A game as a world: how it began, every command so far, and its last state of rest."""

    kind: ClassVar[str]
    rules: ClassVar[int]

    name: str
    settings: GameSettings
    seed: int
    source_world: World | None
    """The world that it is played on a copy of, unless it makes its own."""
    state: Mapping[str, Any]
    """As JSON. It has the number of `turns`."""
    commands: tuple[str, ...] = ()
    pending: bool = False
    """Whether the last command came after the state."""
    queued: tuple[str, ...] = ()
    """Commands that were recorded elsewhere, and are still to be played here."""
    hashes: tuple[str, ...] = ()
    """Of the state after each turn, also of those that are ahead."""
    session: LinkSession | None = None

    @property
    def seats(self) -> tuple[PlayerSlot, ...]:
        return self.settings.seats

    @property
    @abstractmethod
    def scene(self) -> World:
        """The world that it is played on, as the game has left it."""

    @abstractmethod
    def begin(self) -> Work[Game]:
        """The same game from its start."""

    @abstractmethod
    def restore_game(self) -> Game:
        """The game in its `state`, on arrays of its own."""

    @abstractmethod
    def snapshot(self, game: Any) -> Self:
        """With that game's state, and a copy of its scene."""

    @abstractmethod
    def fingerprint(self, game: Any) -> str:
        """See `hashed`."""

    def resume(self) -> Any:
        game = self.restore_game()
        game.log = list(self.commands)
        if self.pending:
            game.submit_text(game.log.pop())
        return game

    def command_source(self, game: Game) -> CommandSource:
        if self.queued:
            return "script"
        if self.seats[game.turn].bot:
            return "bot"
        return "post" if self.session and game.turn not in self.session.mine else "person"

    def following(self, game: Game) -> Self:
        """With the game's commands, and the hash of a turn that has just ended. The state is the caller's."""
        hashes, done = self.hashes, len(game.log) - len(self.commands)
        if game.at_rest and game.turns > self.state["turns"]:
            hashes = _witnessed(hashes, game.turns, self.fingerprint(game))
        return replace(
            self, commands=tuple(game.log), pending=not game.at_rest, queued=self.queued[done:], hashes=hashes
        )

    def play_queued(self, commands: int | None = None, turns: int | None = None) -> Work[Self]:
        """After so many of the commands that are ahead, or once so many turns have ended in all."""
        game, hashes, lines, heard = self.resume(), self.hashes, self.queued[:commands], self.state["turns"]
        for done, line in enumerate((*lines, None)):
            for _ in game.run_to_rest():
                yield done / (len(lines) + 1)
            if game.turns > heard:
                hashes, heard = _witnessed(hashes, game.turns, self.fingerprint(game)), game.turns
            if line is None or (turns is not None and game.turns >= turns):
                break
            game.submit_text(line)
            yield done / (len(lines) + 1)
        later = self.snapshot(game)
        return replace(
            later, commands=tuple(game.log), pending=False, queued=self.queued[done:], hashes=hashes
        )

    def rewind(self) -> Work[Self]:
        """At its start, with every command ahead."""
        start = self.snapshot((yield from self.begin()))
        return replace(start, commands=(), pending=False, queued=self.commands + self.queued)

    @property
    def setup(self) -> dict[str, Any]:
        """With the home, it is enough to begin the game again."""
        seats = [seat._asdict() for seat in self.seats]
        return {"rules": self.rules, "terms": self.settings.values, "seed": self.seed, "seats": seats}

    @property
    def bounds(self) -> Rect:
        return self.scene.bounds

    @property
    def layers(self) -> Mapping[str, Array]:
        return self.scene.layers

    @property
    def tables(self) -> Mapping[str, Array]:
        source_world = arrays(self.source_world) if self.source_world else {}
        return {**self.scene.tables, **{HOME + name: array for name, array in source_world.items()}}

    @property
    def metadata(self) -> dict[str, Any]:
        return {
            **self.setup,
            self.scene.kind: header(self.scene),
            "home": self.source_world and header(self.source_world),
            "state": self.state,
            "commands": self.commands,
            "pending": self.pending,
            "ahead": self.queued,
            "hashes": self.hashes,
            "post": self.session and self.session._asdict(),
        }


def setup_in(metadata: Mapping[str, Any], settings: type[GameSettings]) -> tuple[Any, int]:
    """The terms and the seed. Raises what a wrong shape of JSON raises, as `fields_in` does."""
    agreed = settings.create([PlayerSlot(**seat) for seat in metadata["seats"]], metadata["terms"])
    return agreed, checked(SEED, metadata["seed"])


def fields_in(
    metadata: Mapping[str, Any],
    stored: Mapping[str, Array],
    settings: type[GameSettings],
    restore: Callable[[Mapping[str, Any], Mapping[str, Array]], World],
) -> dict[str, Any]:
    """Those that every Chronicle has, from its header and its arrays. `restore` is that of its home."""
    agreed, seed = setup_in(metadata, settings)
    source_world = {name.removeprefix(HOME): array for name, array in stored.items() if name.startswith(HOME)}
    session, hashes = section(metadata, "post"), tuple(map(str, metadata.get("hashes", ())))
    if any(len(bytes.fromhex(each)) * 2 != len(UNKNOWN) for each in hashes):
        raise ValueError("a hash is not four hex digits")
    return {
        "name": tidy_name(str(metadata.get("name") or "")),
        "settings": agreed,
        "seed": seed,
        "source_world": restore(metadata["home"], source_world) if metadata["home"] else None,
        "state": metadata["state"],
        "commands": tuple(map(str, metadata["commands"])),
        "pending": bool(metadata["pending"]),
        "queued": tuple(map(str, metadata.get("ahead", ()))),
        "hashes": hashes,
        "session": LinkSession(str(session["id"]), tuple(map(int, session["mine"])), int(session["since"]))
        if session
        else None,
    }


def digest(state: Mapping[str, Any], array: Array) -> str:
    """The long hash that `earthworks simulate` prints."""
    import hashlib  # slow to import, and the page never comes here

    return hashlib.sha256(json.dumps(state, sort_keys=True).encode() + array.data).hexdigest()[:16]


def hashed(state: Mapping[str, Any], array: Array) -> str:
    """It is short, for links. A divergence that one turn's hash misses is caught by the next."""
    return f"{zlib.crc32(array.data, zlib.crc32(json.dumps(state, sort_keys=True).encode())) & 0xFFFF:04x}"


def _witnessed(hashes: tuple[str, ...], turn: int, found: str) -> tuple[str, ...]:
    hashes += (UNKNOWN,) * (turn - len(hashes))
    if hashes[turn - 1] not in (UNKNOWN, found):
        raise DivergenceError(turn)
    return (*hashes[: turn - 1], found, *hashes[turn:])
