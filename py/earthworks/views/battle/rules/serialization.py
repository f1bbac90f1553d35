"""A match as a world, for autosave, files, replays and links."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect
from earthworks.core.serialization import check_rules, damage_explained
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.ground import serialization as stored_ground
from earthworks.ground.model import Ground
from earthworks.turns.record import HOME, GameRecord, fields_in, hashed, setup_in
from earthworks.views.battle.rules.match import RULES, Match
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.state import restore_game, state_of

ARRAYS = {prefix + name: form for prefix in ("", HOME) for name, form in stored_ground.ARRAYS.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class BattleRecord(GameRecord):
    kind: ClassVar[str] = "battle"
    rules: ClassVar[int] = RULES

    settings: BattleSettings
    source_world: Ground | None
    ground: Ground
    """Its own copy, which stays as it was while a shot is in the air."""

    @staticmethod
    def of(match: Match, name: str) -> "BattleRecord":
        return BattleRecord(
            name=name,
            settings=match.settings,
            seed=match.seed,
            source_world=match.source_world,
            ground=match.field.ground.copy(),
            state=state_of(match),
            commands=tuple(match.log),
        )

    def after(self, match: Match, changed: Rect | None) -> "BattleRecord":
        """Later. At rest it takes over this record's arrays and updates them, unless the field is new."""
        later = self.following(match)
        if not match.at_rest:
            return later
        if changed is None:
            return later.snapshot(match)
        for name, layer in match.field.ground.layers.items():
            self.ground.layers[name][changed.slices] = layer[changed.slices]
        return replace(later, state=state_of(match))

    @property
    def scene(self) -> Ground:
        return self.ground

    def begin(self) -> Work[Match]:
        return Match.begin(self.settings, self.seed, self.source_world)

    def restore_game(self) -> Match:
        match = Match(self.settings, self.seed, self.source_world)
        restore_game(match, self.state, self.ground.copy())
        return match

    def snapshot(self, game: Match) -> Self:
        return replace(self, ground=game.field.ground.copy(), state=state_of(game))

    def fingerprint(self, game: Match) -> str:
        return hashed(state_of(game), game.field.ground.cells)


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> BattleRecord:
    check_rules(header, RULES)
    with damage_explained("match"):
        fields = fields_in(header, arrays, BattleSettings, stored_ground.restore)
        record = BattleRecord(ground=stored_ground.restore(header["ground"], arrays), **fields)
        record.resume()
    return record


def begin(setup: Mapping[str, Any], source_world: World | None) -> Work[BattleRecord]:
    """From a record's `setup` and `home`."""
    check_rules(setup, RULES)
    with damage_explained("match"):
        if not isinstance(source_world, Ground | None):
            raise TypeError("its home is not a Ground")
        settings, seed = setup_in(setup, BattleSettings)
        work = Match.begin(settings, seed, source_world)
    return BattleRecord.of((yield from work), "")
