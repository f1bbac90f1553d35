"""Bots fire random weapons on the living earth, and a match that is reloaded at every rest keeps up."""

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord, state_hash
from earthworks.views.battle.rules.settings import BattleSettings

_COMMANDS = 8


@pytest.mark.parametrize("terrain", ["tide", "dam", "oil-field", "volcano", "floating-islands", "mountains"])
@pytest.mark.parametrize("seed", range(4))
def test_a_reload_changes_nothing(terrain, seed):
    settings = BattleSettings.create([PlayerSlot("")] * 3, {"terrain": terrain, "rounds": 1})
    match, rng = finish(Match.begin(settings, seed)), Rng(seed, terrain)
    weapons = [name for name, weapon in match.rules.weapons.items() if weapon.price]
    for player in match.players:
        player.stock = {rng.pick(weapons): 1 for _ in range(_COMMANDS)}
    record = BattleRecord.of(match, "")
    while not match.over and len(match.log) < _COMMANDS:
        command = finish(BOTS["cadet"].decide(match))
        if isinstance(command, Fire):
            command = Fire(rng.pick(match.arsenal).name, command.angle, command.power)
        match.submit(command)
        finish(match.run_to_rest())
        stored = finish(formats.write(record, formats.named("earthworks")))
        controller = BattleController(finish(formats.read("it", stored)), Effects())
        controller.submit(command)
        while not controller.match.at_rest:
            controller.tick(1 / 60)
        record = controller.record
        assert state_hash(controller.match) == state_hash(match), match.log
        for name, layer in match.scene.layers.items():
            assert np.array_equal(record.scene.layers[name], layer), (name, match.log)
