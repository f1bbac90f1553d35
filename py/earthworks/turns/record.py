"""The record of a game: the form in which files, autosaves, replays and links hold it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.core.world import World, arrays, header
from earthworks.turns.game import Game
from earthworks.turns.hashes import check_or_append, long_hash, turn_hash
from earthworks.turns.ruleset import Ruleset
from earthworks.turns.settings import GameSettings, PlayerSlot

CommandSource = Literal["person", "bot", "queue", "link"]
"""Where the next command comes from: someone here, a bot, the record's queue, or a friend's link."""
SOURCE_PREFIX = "home_"
"""Stands before the stored name of each array of the source world."""


class LinkSession(NamedTuple):
    """This browser's part in a match that is played by sending links."""

    id: str
    mine: tuple[int, ...]
    """The seats that are played in this browser."""
    since: int = 0
    """The number of commands in the last link that came. The friend has seen that many."""


@dataclass(frozen=True, eq=False, kw_only=True)
class GameRecord(ABC):
    """A game as a `World`: how it began, every command so far, and its last state of rest."""

    kind: ClassVar[str]
    game_type: ClassVar[type[Game]]
    hashed_layer: ClassVar[str]
    """The layer of the scene that is hashed together with the state."""
    state_of: ClassVar["staticmethod[[Any], dict[str, Any]]"]
    """Returns the state of a game at rest, as JSON."""

    name: str
    settings: GameSettings
    rules: Ruleset
    seed: int
    source_world: World | None
    """The world that the game plays on a copy of, or None if it generates its own."""
    scene: Any
    """The record's own copy of the Ground or Land. It stays as it was while a shot is in the air."""
    state: Mapping[str, Any]
    """Everything else about the last state of rest, as JSON. It always has the number of `turns`."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """The game's `notes` in that state."""
    commands: tuple[str, ...] = ()
    pending: bool = False
    """Whether the last command came after `state`."""
    queued: tuple[str, ...] = ()
    """Commands that were recorded elsewhere, and are still to be played here."""
    hashes: tuple[str, ...] = ()
    """The hash of the state after each turn, queued turns included."""
    session: LinkSession | None = None

    @abstractmethod
    def restore_game(self) -> Game:
        """Rebuild the game in `state`, on arrays of its own and with an empty log."""

    @classmethod
    def of(cls, game: Game, name: str) -> Self:
        """Record a game that is at rest."""
        return cls(
            name=name,
            settings=game.settings,
            rules=game.rules,
            seed=game.seed,
            source_world=game.source_world,
            scene=game.scene.copy(),
            state=cls.state_of(game),
            notes=game.notes,
            commands=tuple(game.log),
        )

    @classmethod
    def state_hash(cls, game: Game) -> str:
        """Return the long hash of a game at rest."""
        return long_hash(cls.state_of(game), game.scene.layers[cls.hashed_layer])

    @property
    def seats(self) -> tuple[PlayerSlot, ...]:
        return self.settings.seats

    @property
    def commands_before_round(self) -> int:
        """How many queued commands come before the next round opens, or 0 if a round is under way."""
        return 0

    def resume(self) -> Any:
        """Rebuild the game where it was left, with a pending command under way again."""
        game = self.restore_game()
        game.log = list(self.commands)
        if self.pending:
            game.submit_text(game.log.pop())
        return game

    def command_source(self, game: Game) -> CommandSource:
        if self.queued:
            return "queue"
        if self.seats[game.turn].bot:
            return "bot"
        return "link" if self.session and game.turn not in self.session.mine else "person"

    def catch_up(self, game: Game, changed: Rect | None = None) -> Self:
        """Return a record that has caught up with the game. Call it after each command and each rest.

        Given the area that has `changed`, the new record takes over this one's arrays and copies only that.
        """
        queued = self.queued[len(game.log) - len(self.commands) :]
        later = replace(self, commands=tuple(game.log), pending=not game.at_rest, queued=queued)
        if not game.at_rest:
            return later
        hashes = self._add_hash(self.hashes, game) if game.turns > self.state["turns"] else self.hashes
        if changed is not None:
            for name, layer in game.scene.layers.items():
                self.layers[name][changed.slices] = layer[changed.slices]
        scene = game.scene.copy() if changed is None else self.scene
        return replace(later, scene=scene, state=self.state_of(game), notes=game.notes, hashes=hashes)

    def play_queued(self, commands: int | None = None, turns: int | None = None) -> Work[Self]:
        """Play the queued commands, checking each turn's hash, and return the record that results.

        It stops early after so many `commands`, or once so many `turns` have ended in all.
        """
        game, hashes, lines, hashed = self.resume(), self.hashes, self.queued[:commands], self.state["turns"]
        for done, line in enumerate((*lines, None)):
            for _ in game.run_to_rest():
                yield done / (len(lines) + 1)
            if game.turns > hashed:
                hashes, hashed = self._add_hash(hashes, game), game.turns
            if line is None or (turns is not None and game.turns >= turns):
                break
            game.submit_text(line)
            yield done / (len(lines) + 1)
        return replace(
            self.of(game, self.name), queued=self.queued[done:], hashes=hashes, session=self.session
        )

    def rewind(self) -> Work[Self]:
        """Return the record at the game's start, with every command queued."""
        game = yield from self.game_type.begin(self.settings, self.seed, self.source_world, self.rules)
        queued = self.commands + self.queued
        return replace(self.of(game, self.name), queued=queued, hashes=self.hashes, session=self.session)

    def _add_hash(self, hashes: tuple[str, ...], game: Game) -> tuple[str, ...]:
        found = turn_hash(self.state_of(game), game.scene.layers[self.hashed_layer])
        return check_or_append(hashes, game.turns, found)

    @property
    def setup(self) -> dict[str, Any]:
        """The JSON that, with the source world, is enough to begin the game again."""
        return {
            "rules": self.rules.version,
            "terms": self.settings.values,
            "seed": self.seed,
            "seats": [{"name": seat.name, "bot": seat.bot, "team": seat.team} for seat in self.seats],
            "ruleset": self.rules.data,
        }

    @property
    def bounds(self) -> Rect:
        scene: World = self.scene
        return scene.bounds

    @property
    def layers(self) -> Mapping[str, Array]:
        scene: World = self.scene
        return scene.layers

    @property
    def tables(self) -> Mapping[str, Array]:
        source = arrays(self.source_world) if self.source_world else {}
        return {**self.scene.tables, **{SOURCE_PREFIX + name: array for name, array in source.items()}}

    @property
    def metadata(self) -> dict[str, Any]:
        session = self.session
        return {
            **self.setup,
            self.scene.kind: header(self.scene),
            "home": self.source_world and header(self.source_world),
            "state": self.state,
            **({"notes": self.notes} if self.notes else {}),
            "commands": self.commands,
            "pending": self.pending,
            "ahead": self.queued,
            "hashes": self.hashes,
            "post": session and {"id": session.id, "mine": session.mine, "since": session.since},
        }
