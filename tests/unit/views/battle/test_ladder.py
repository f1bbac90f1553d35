from dataclasses import replace

import pytest

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats.world import backup
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.ladder.checks import last_shot
from earthworks.views.battle.ladder.progress import Progress
from earthworks.views.battle.ladder.rung import DRIVE
from earthworks.views.battle.ladder.rungs import RUNGS
from earthworks.views.battle.rules.commands import Use
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings
from tests.helpers.battle_harness import ground_under
from tests.helpers.fake_browser import Browser, Tab
from tests.helpers.format_helpers import write
from tests.helpers.hazard_fields import play
from tests.helpers.ladder_player import aim

FIRST, SECOND, THIRD = RUNGS[:3]
RICH, POOR = Kit(900, {"nuke": 1}), Kit(1000, {"roller": 2})
TWO = [PlayerSlot(""), PlayerSlot("")]


@pytest.fixture
def browser():
    with Browser() as browser:
        yield browser


def visit(browser):
    tab = Tab(browser)
    tab.do(tab.library.scores.refresh())
    return tab, Progress(tab.library.scores)


def ended(settings, kit, winner=0, turns=3):
    match = Match(settings, current_rules(), 1, None)
    match.phase, match.lap, match.players[winner].wins = "over", turns - 1, 1
    match.players[0].money, match.players[0].stock = kit
    return match


def begin(rung):
    return finish(Match.begin(rung.settings(Kit(0, {})), rung.seed))


def win(progress, rung, kit, turns=3, number=7):
    progress.record(ended(progress.enter(rung, number), kit, turns=turns))


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.name)
def test_a_rung_names_real_bots_and_stock_and_tells_of_its_gift(rung):
    match = Match(rung.settings(Kit(5, {"roller": 1})), current_rules(), rung.seed, None)
    assert [(seat.name, BOTS[seat.bot].name) for seat in match.settings.seats[1:]] == [
        foe[:2] for foe in rung.foes
    ]
    assert (match.player.money, match.player.stock) == (5, {"roller": 1, "tracer": 2, **rung.gift})
    assert len({player.side for player in match.players}) == 2
    assert [each.name for each in RUNGS].count(rung.name) == 1
    assert {step.ware for step in rung.steps} <= {*rung.gift, DRIVE}


@pytest.mark.slow
@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.name)
def test_a_rung_opens_with_a_step_to_take_and_marks_no_place_in_the_air(rung):
    match = begin(rung)
    assert rung.step_due(match)
    assert not rung.has_worked(match)
    assert all(match.field.ground.material_at(step.at[0], step.at[1] + 10) for step in rung.steps if step.at)


def test_a_step_that_misses_is_asked_for_again_and_one_that_hits_leads_on():
    match = begin(FIRST)
    tracer, shell = FIRST.steps
    x, y = target = tracer.target(match)
    for point, fell, step in (
        ((x - 200, y), "short", tracer),
        ((x + 150, y), "long", tracer),
        (target, "near", shell),
    ):
        play(match, aim(match, "tracer", point))
        assert (last_shot(match, target), FIRST.step_due(match)) == (fell, step)
    play(match, aim(match, shell.ware, target))
    assert FIRST.has_worked(match)


def test_an_item_is_asked_for_only_while_it_is_in_stock_and_would_help():
    match = begin(SECOND)
    calm, shell = SECOND.steps
    assert (SECOND.step_due(match), calm.target(match)) == (calm, None)
    play(match, Use(calm.ware))
    assert SECOND.step_due(match) is shell
    del match.player.stock[shell.ware]
    assert SECOND.step_due(match) is None


def test_a_stored_attempt_on_another_field_still_counts(browser):
    _, progress = visit(browser)
    match = ended(replace(progress.enter(FIRST, 1), terrain="flat", kits=(POOR, POOR)), RICH)
    progress.record(match)
    assert (FIRST.is_field_of(match), progress.kit_before(SECOND)) == (False, RICH)


def test_a_win_opens_the_next_rung_with_its_kit_even_if_the_page_closes_at_once(browser):
    tab, progress = visit(browser)
    assert list(filter(progress.is_open, RUNGS)) == [FIRST]
    win(progress, FIRST, POOR)
    tab.close()
    _, progress = visit(browser)
    assert list(filter(progress.is_open, RUNGS)) == [FIRST, SECOND]
    assert progress.enter(SECOND, 1).kits[0] == Kit(1000, {"roller": 2, "tracer": 2, **SECOND.gift})


def test_a_loss_changes_nothing_and_a_retry_starts_the_same(browser):
    _, progress = visit(browser)
    win(progress, FIRST, RICH)
    attempt, before = progress.enter(SECOND, 1), dict(progress.scores.best)
    progress.record(ended(attempt, Kit(0, {}), winner=1))
    assert (progress.enter(SECOND, 2), progress.scores.best) == (attempt, before)


def test_winning_again_starts_from_the_old_kit_keeps_the_better_one_and_loses_no_later_win(browser):
    _, progress = visit(browser)
    start = progress.enter(FIRST, 1)
    win(progress, FIRST, POOR, turns=5)
    win(progress, SECOND, Kit(7, {}))
    win(progress, FIRST, RICH, turns=6)
    win(progress, FIRST, POOR, turns=2)
    assert progress.enter(FIRST, 2) == start
    assert (progress.kit_before(SECOND), progress.fewest_turns(FIRST)) == (RICH, 2)
    assert (progress.next_rung, progress.kit_before(THIRD)) == (THIRD, Kit(7, {}))


def test_two_tabs_that_win_at_once_agree_on_one_whole_kit(browser):
    (_, one), (_, other) = visit(browser), visit(browser)
    win(one, FIRST, RICH, number=1)
    win(other, FIRST, POOR, number=2)
    browser.wait(5)
    assert [each.kit_before(SECOND) for each in (one, other, visit(browser)[1])] == [RICH] * 3


def test_a_backup_of_another_run_adds_its_wins_and_mixes_no_kits(browser):
    _, progress = visit(browser)
    win(progress, FIRST, POOR)
    win(progress, SECOND, POOR)
    unfinished = progress.enter(THIRD, 9)
    data = finish(backup.write(backup.Backup([], progress.scores.best)))
    with Browser() as elsewhere:
        tab, progress = visit(elsewhere)
        win(progress, FIRST, RICH, number=8)
        tab.do(progress.scores.restore(finish(backup.read(data)).scores))
        assert (progress.kit_before(SECOND), progress.kit_before(THIRD)) == (RICH, POOR)
        assert progress.rung_of(unfinished) is THIRD


def test_somebody_elses_win_grants_nothing(browser):
    _, progress = visit(browser)
    mine = progress.enter(FIRST, 1)
    for ticket in ("", f"{FIRST.name}/2", f"{SECOND.name}/1", "nonsense"):
        progress.record(ended(replace(mine, ticket=ticket), RICH))
    assert (progress.wins, progress.kit_after(FIRST)) == (0, None)


def test_a_stored_kit_gives_only_what_the_rules_allow(browser):
    _, progress = visit(browser)
    parts = {"money": 10**15, "stock/nuke": 10**6, "stock/roller": 0, "stock/unknown": 1}
    progress.scores.add({f"ladder/{FIRST.name}/kit/0/{name}": value for name, value in parts.items()})
    match = Match(progress.enter(SECOND, 1), current_rules(), 1, None)
    assert match.player.stock == {"nuke": 99, "tracer": 2, **SECOND.gift}


def test_a_match_with_kits_opens_in_the_shop_and_keeps_them_in_its_file():
    settings = BattleSettings.create(TWO, {"kits": [RICH, Kit(0, {})], "ticket": "a/1"})
    match = finish(Match.begin(settings, 1, ground_under(width=480)))
    record = finish(formats.read("it", write(BattleRecord.of(match, "It"), "earthworks")))
    again = finish(record.rewind()).resume()
    assert (record.settings, again.phase) == (settings, "shopping")
    assert [(player.money, player.stock) for player in again.players] == [RICH, (0, {})]
    assert not {"kits", "ticket"} & set(BattleSettings.create(TWO).values)


@pytest.mark.parametrize("kits", [3, [RICH], [RICH, [-1, {}]], [RICH, [0, {"nuke": 0}]], [RICH, [0, []]]])
def test_damaged_kits_are_refused(kits):
    with pytest.raises(UserError):
        BattleSettings.create(TWO, {"kits": kits})


def test_the_coach_has_advice_after_the_trick_and_without_its_weapon():
    match = begin(THIRD)
    assert THIRD.advice(match) is THIRD.steps[0]
    del match.players[0].stock["heavy-shell"]
    plain = THIRD.advice(match)
    assert (plain.ware, plain.target(match)) == ("shell", match.field.tanks[1].centre)
    assert plain.words != THIRD.afterwards
    assert replace(THIRD, has_worked=lambda _: True).advice(match).words == THIRD.afterwards
