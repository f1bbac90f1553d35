"""Winding a replay, and the keyframes that spare it work."""

from functools import cache

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.turns.keyframes import Keyframes
from earthworks.turns.replay import Replay
from earthworks.views.battle.rules.commands import Drive, Fire
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord
from tests.unit.views.battle.test_saves import begin

TURNS = 6


@cache
def history():
    """The record at the start of each turn, and at the end."""
    match = begin(wind=0)
    records = [BattleRecord.of(match, "")]
    for turn in range(TURNS):
        for command in Drive(1), Fire("shell", 160 if match.tank.x > 640 else 20, 30 + 2 * turn):
            match.submit(command)
            finish(match.run_to_rest())
        records.append(records[-1].catch_up(match))
    return records


def check_same(found, expected):
    assert (found.state, found.commands) == (expected.state, expected.commands)
    assert all(np.array_equal(layer, expected.layers[name]) for name, layer in found.layers.items())


@pytest.fixture
def played(monkeypatch):
    """The commands that any match is given from now on."""
    history()
    commands, submit = [], Match.submit
    monkeypatch.setattr(Match, "submit", lambda match, each: (commands.append(each), submit(match, each)))
    return commands


def test_no_turn_is_played_twice_and_each_is_as_it_was(played):
    replay = Replay(history()[-1])
    for turn in 4, 1, 3, TURNS, 0, 5, 5:
        record = finish(replay.seek(turn))
        check_same(record, history()[turn])
        assert record.commands + record.queued == history()[-1].commands
        record.scene.cells[...] = 0  # as watching it would change its arrays
    assert len(played) == 2 * TURNS


def test_the_keyframes_of_the_game_itself_serve_its_replay(played):
    keyframes = Keyframes()
    keyframes.keep(history()[4])
    check_same(finish(Replay(history()[-1], keyframes).seek(5)), history()[5])
    assert len(played) == 2


def test_progress_covers_the_whole_way_and_never_falls():
    shares = list(Replay(history()[-1]).seek(3))
    assert (shares == sorted(shares), shares[0], shares[-1]) == (True, 0, 0.75)


def test_keyframes_share_what_did_not_change_and_are_thinned_to_their_limit():
    whole, roomy = sum(layer.nbytes for layer in history()[0].layers.values()), Keyframes()
    for record in history():
        roomy.keep(record)
    assert roomy.nbytes < whole

    tight, rng = Keyframes(3 * whole), np.random.default_rng(1)
    for record in history():
        noisy = record.of(record.resume(), "")
        for layer in noisy.layers.values():
            layer[::16, ::16] = rng.integers(0, 255, layer[::16, ::16].shape)
        tight.keep(noisy)
        assert tight.nbytes <= 3 * whole
    kept = {tight.latest(turn).state["turns"] for turn in range(TURNS + 1)}
    assert (len(kept), min(kept), max(kept)) == (3, 0, TURNS)

    none = Keyframes(whole - 1)
    none.keep(history()[0])
    assert none.latest(0) is None
