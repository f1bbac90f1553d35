"""Reads the record of any game from its stored form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from earthworks.core.arrays import Array
from earthworks.core.generator import SEED
from earthworks.core.params import checked
from earthworks.core.serialization import checked_int, damage_explained, section
from earthworks.core.work import Work
from earthworks.core.world import World, tidy_name
from earthworks.turns.hashes import TURN_HASH_BYTES
from earthworks.turns.record import SOURCE_PREFIX, LinkSession
from earthworks.turns.replay import C
from earthworks.turns.ruleset import Ruleset
from earthworks.turns.settings import GameSettings, PlayerSlot


@dataclass(frozen=True)
class RecordReader(Generic[C]):
    """Reads one game's records, from headers and links that `migrations` has brought to today's form."""

    noun: str
    """What an error calls the game, as in "its match is damaged"."""
    record_type: type[C]
    ruleset_type: type[Ruleset]
    scene_kind: str
    restore_scene: Callable[[Mapping[str, Any], Mapping[str, Array]], World]

    def restore(self, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> C:
        """Read a record from a file's or an autosave's header and arrays, and check that it resumes."""
        prefixed = (name for name in arrays if name.startswith(SOURCE_PREFIX))
        source_arrays = {name.removeprefix(SOURCE_PREFIX): arrays[name] for name in prefixed}
        with damage_explained(self.noun):
            settings, seed, rules = self._read_setup(header)
            post, hashes = section(header, "post"), tuple(map(str, header.get("hashes", ())))
            if any(len(bytes.fromhex(each)) != TURN_HASH_BYTES for each in hashes):
                raise ValueError("a hash is not four hex digits")
            record = self.record_type(
                name=tidy_name(str(header.get("name") or "")),
                settings=settings,
                rules=rules,
                seed=seed,
                source_world=self.restore_scene(header["home"], source_arrays) if header["home"] else None,
                scene=self.restore_scene(header[self.scene_kind], arrays),
                state=header["state"],
                notes=dict(header.get("notes", {})),
                commands=tuple(map(str, header["commands"])),
                pending=bool(header["pending"]),
                queued=tuple(map(str, header.get("ahead", ()))),
                hashes=hashes,
                session=read_session(post["id"], post["mine"], post["since"]) if post else None,
            )
            record.resume()
        return record

    def begin(self, setup: Mapping[str, Any], source_world: World | None) -> Work[C]:
        """Begin a game again from the `setup` and source world that its link holds."""
        with damage_explained(self.noun):
            if source_world and source_world.kind != self.scene_kind:
                raise TypeError(f"its home is not a {self.scene_kind.title()}")
            settings, seed, rules = self._read_setup(setup)
        game = yield from self.record_type.game_type.begin(settings, seed, source_world, rules)
        return self.record_type.of(game, "")

    def _read_setup(self, setup: Mapping[str, Any]) -> tuple[GameSettings, int, Ruleset]:
        seats = [
            PlayerSlot(seat["name"], seat.get("bot", ""), seat.get("team", 0)) for seat in setup["seats"]
        ]
        settings = self.record_type.game_type.settings_type.create(seats, setup["terms"])
        rules = self.ruleset_type(checked_int("rules", setup["rules"], 1), setup["ruleset"])
        return settings, checked(SEED, setup["seed"]), rules


def read_session(id: Any, mine: Any, since: Any) -> LinkSession:
    """Make a link session from its stored values."""
    return LinkSession(str(id), tuple(map(int, mine)), max(int(since), 0))
