"""The stored form of a match, for autosaves, files, replays and links."""

from dataclasses import dataclass
from itertools import takewhile
from typing import ClassVar, Self

from earthworks.core.work import Work
from earthworks.ground import serialization as stored_ground
from earthworks.ground.model import Ground
from earthworks.turns.record import SOURCE_PREFIX, GameRecord
from earthworks.turns.serialization import RecordReader
from earthworks.views.battle.rules.commands import Shopping, parse
from earthworks.views.battle.rules.fluids import Fluids
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.state import restore_state, state_of

ARRAYS = {
    prefix + name: form for prefix in ("", SOURCE_PREFIX) for name, form in stored_ground.ARRAYS.items()
}


@dataclass(frozen=True, eq=False, kw_only=True)
class BattleRecord(GameRecord):
    """The record of a match. Its scene is the current round's Ground."""

    kind: ClassVar[str] = "battle"
    game_type, hashed_layer = Match, "cells"
    state_of = staticmethod(state_of)

    settings: BattleSettings
    rules: BattleRuleset
    source_world: Ground | None
    scene: Ground

    @property
    def commands_before_round(self) -> int:
        shopping = takewhile(lambda line: isinstance(parse(line), Shopping), self.queued)
        return len(list(shopping))

    def restore_game(self) -> Match:
        match = Match(self.settings, self.rules, self.seed, self.source_world)
        restore_state(match, self.state, self.scene.copy())
        match.fates.restore(self.notes.get("fates", ()), len(self.seats))
        return match

    def play_queued(self, commands: int | None = None, turns: int | None = None) -> Work[Self]:
        """Play the queued commands unseen, and let a flow that is only shown run out afterwards."""
        record = yield from super().play_queued(commands, turns)
        if not self.rules.constants["living-earth"]:
            yield from Fluids(record.scene).run_to_rest()
        return record


_READER = RecordReader("match", BattleRecord, BattleRuleset, Ground.kind, stored_ground.restore)
restore, begin, state_hash = _READER.restore, _READER.begin, BattleRecord.state_hash
