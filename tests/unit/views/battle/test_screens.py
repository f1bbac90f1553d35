"""Which screen a match shows after a reload, and in its replay."""

from functools import cache

from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.turns.replay import Replay
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Buy, Done, Fire
from earthworks.views.battle.rules.serialization import BattleRecord
from tests.unit.views.battle.test_saves import begin, run


@cache
def two_rounds():
    """Both players fire at their own feet. Returns the records in the shop, and at the end."""
    match, in_shop = begin(rounds=2, wind=0), None
    while not match.over:
        if match.shop and not in_shop:
            match.submit(Buy("heavy-shell"))
            in_shop = BattleRecord.of(match, "")
        match.submit(Done() if match.shop else Fire("shell", 90, 0))
        finish(match.run_to_rest())
    return in_shop, BattleRecord.of(match, "")


def test_a_match_that_was_left_in_the_shop_resumes_there():
    assert BattleController(two_rounds()[0], Effects()).screen == "shop"


def test_a_replay_names_the_shot_opens_each_round_whole_and_ends_on_the_result():
    in_shop, ended = two_rounds()
    replay = Replay(ended)
    opening = BattleController(finish(replay.seek(in_shop.state["turns"])), Effects(), replaying=True)
    assert (opening.match.round, len(opening.field.living), opening.screen) == (2, 2, "field")
    assert opening.shown_move == Fire("shell", 90, 0)
    last = BattleController(finish(replay.seek(replay.turns - 1)), Effects(), replaying=True)
    assert (run(last).screen, last.shown_move) == ("scores", None)
