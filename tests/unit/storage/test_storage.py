"""Autosave, My worlds and backups over two tabs, with no browser."""

from dataclasses import replace

import pytest

from earthworks.core.work import finish
from earthworks.formats.world import backup
from earthworks.storage.names import copy_name, is_copy_name, unique_name
from earthworks.storage.store import EDITED, GENERATED, UNKNOWN
from earthworks.views.battle.rules import serialization as battle
from tests.helpers.dig_harness import make
from tests.helpers.fake_browser import SIZE, Browser, Tab
from tests.helpers.format_helpers import read
from tests.helpers.paths import SAMPLES
from tests.helpers.storage_model import edit, generate, marks_in, play


@pytest.fixture
def browser():
    with Browser() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """One with a stored world called Mine, which holds one edit."""
    tab = Tab(browser)
    tab.view.rename("Mine")
    edit(tab, 1)
    browser.wait()
    return tab


def work(browser):
    """The number of edits in each stored world, by its name."""
    return {world.name: len(marks_in(world)) for world in browser.stored_worlds()}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_work_that_was_shown_as_saved_can_be_opened_after_any_actions(seed):
    play(seed, 30)


@pytest.mark.parametrize("state", [EDITED, UNKNOWN])
def test_generating_after_a_reload_leaves_the_work_stored(browser, tab, state):
    browser.worlds = {id: entry._replace(state=state) for id, entry in browser.worlds.items()}
    tab = tab.reloaded()
    for seed in (5, 6, 7):
        generate(tab, seed)
    browser.wait()
    assert work(browser) == {"Mine": 1, make(seed=7).name: 0}


def test_a_stored_world_with_no_state_is_replaced_if_it_is_as_it_was_generated(browser):
    tab = Tab(browser)
    browser.wait()
    browser.worlds = {id: entry._replace(state=UNKNOWN) for id, entry in browser.worlds.items()}
    generate(tab.reloaded(), 5)
    browser.wait()
    assert browser.names() == [make(seed=5).name]


def test_one_drag_makes_one_world_and_undo_goes_back_with_the_history(browser, tab):
    editor, drag = tab.view.editor, object()
    param = editor.recipe.generator.params[0]
    for value in (param.low, param.high, param.low + 1):
        editor.adjust(param.name, value, drag)
        editor.jobs.advance(10)
    browser.wait()
    assert work(browser) == {"Mine": 1, "Mine 2": 0}
    editor.undo()
    browser.wait()
    assert work(browser) == {"Mine": 1}
    editor.redo()
    browser.wait()
    assert work(browser) == {"Mine": 1, "Mine 2": 0}
    editor.undo()
    editor.undo()
    browser.wait()
    assert work(browser) == {"Mine": 0}


@pytest.mark.parametrize(
    ("then", "worlds"),
    [
        (lambda tab: edit(tab, 2), 2),
        (lambda tab: tab.view.rename("New"), 2),
        (lambda tab: generate(tab, 6), 1),
    ],
)
def test_going_back_undoes_nothing_but_generating(browser, tab, then, worlds):
    before = tab.view.autosaver
    generate(tab, 5)
    then(tab)
    tab.view.open_document.undo_to(before)
    browser.wait()
    assert len(work(browser)) == worlds


def test_a_first_world_stays_only_if_it_was_changed(browser):
    tab = Tab(browser)
    browser.wait()
    tab = tab.reloaded()
    tab.view.open(tab.library.add(make(seed=5, size=SIZE), GENERATED))
    browser.wait()
    assert browser.names() == [make(seed=5).name]


def test_a_tab_with_no_unsaved_edits_follows_the_store_and_backs_it_up(browser, tab):
    tab.hide()
    other = Tab(browser)
    edit(other, 2)
    other.close()
    file, lacks = tab.do(tab.backups.write())
    [item] = finish(backup.read(file.data)).items
    assert (len(marks_in(read(item.content))), len(marks_in(tab.world)), lacks) == (2, 2, "")


@pytest.mark.parametrize("closes", [False, True])
def test_when_both_tabs_have_edits_the_second_is_a_copy_by_name(browser, tab, closes):
    other = Tab(browser)
    edit(tab, 2)
    browser.wait(0.05)
    edit(other, 3)
    edit(other, 4)
    if closes:
        other.close()
    browser.wait()
    other.view.editor.undo()
    other.view.editor.redo()
    browser.wait()
    assert work(browser) == {"Mine": 2, "Mine copy": 3}


def test_undeleting_the_open_world_opens_it_again_in_place_of_the_new_one(browser, tab):
    deletion = tab.do(tab.actions.delete(*tab.entries()))
    assert tab.world.name != "Mine"
    tab.do(tab.actions.undelete(deletion))
    browser.wait()
    assert (tab.world.name, work(browser)) == ("Mine", {"Mine": 1})


def test_a_world_that_another_tab_deletes_is_closed_and_can_be_brought_back(browser, tab):
    other = Tab(browser)
    other.do(other.actions.delete(*other.entries()))
    browser.wait(2)
    [(title, _, bring_back)] = tab.reports
    assert (title, marks_in(tab.world), "Mine" in browser.names()) == ("Mine was deleted", set(), False)
    bring_back()
    browser.wait()
    assert work(browser)["Mine"] == 1


def test_restore_keeps_a_world_that_differs_and_skips_one_that_does_not(browser, tab):
    file, _ = tab.do(tab.backups.write())
    assert "Restored 0 of 1" in tab.do(tab.backups.restore(file.name, file.data))
    edit(tab, 2)
    assert "see Mine copy" in tab.do(tab.backups.restore(file.name, file.data))
    assert "Restored 0 of 1" in tab.do(tab.backups.restore(file.name, file.data))
    assert work(browser) == {"Mine": 2, "Mine copy": 1}


def test_after_clearing_the_open_world_is_stored_once_and_a_backup_names_what_is_gone(browser, tab):
    tab.do(tab.actions.duplicate(*tab.entries()))
    Tab(browser)
    browser.clear()
    browser.wait(2)
    assert (browser.names(), work(browser)) == (["Mine"], {"Mine": 1})
    file, lacks = tab.do(tab.backups.write())
    assert "incomplete" in file.name
    assert "Mine copy" in lacks


def test_a_backup_says_when_the_store_cannot_be_read(browser, tab):
    browser.blocked = True
    file, lacks = tab.do(tab.backups.write())
    assert "not open" in lacks
    assert [item.name for item in finish(backup.read(file.data)).items] == ["Mine"]


def test_a_failed_save_is_tried_again_and_its_alert_goes(browser, tab):
    browser.full = True
    edit(tab, 2)
    browser.wait()
    assert (tab.status, tab.failure, tab.library.work_at_risk) == ("not saved", "storage is full", True)
    browser.full = False
    browser.wait(3)
    assert (tab.status, tab.failure, work(browser)) == ("saved", None, {"Mine": 2})


def test_a_save_begins_when_the_action_ends(browser, tab):
    edit(tab, 2)
    assert tab.library.work_at_risk
    browser.wait(0.06)
    assert (tab.status, work(browser)) == ("saved", {"Mine": 2})


class MatchView:
    restore, busy = staticmethod(battle.restore), False

    def __init__(self, library, autosaver):
        self.autosaver = autosaver or library.add(
            read((SAMPLES / "battle-1.earthworks").read_bytes()), EDITED
        )
        self.autosaver.open()

    def follow(self, autosaver):
        self.autosaver.close()
        self.autosaver = autosaver
        autosaver.open()

    def pause(self):
        pass

    def rename_as_copy(self, name):
        self.autosaver.changed(replace(self.autosaver.world, name=name), None)

    def receive(self, *commands):
        self.autosaver.changed(replace(self.autosaver.world, queued=commands), None)


@pytest.mark.parametrize(
    ("first", "second", "stored"),
    [("ab", "a", ["ab"]), ("a", "ab", ["ab"]), ("a", "a", ["a"]), ("a", "b", ["a", "b"])],
)
def test_a_match_in_two_tabs_splits_only_if_its_moves_differ(browser, first, second, stored):
    one = Tab(browser, view=MatchView, kind="battle")
    browser.wait(2)
    two = Tab(browser, view=MatchView, kind="battle")
    one.view.receive(*first)
    two.view.receive(*second)
    browser.wait(5)
    assert sorted("".join(one.do(one.actions.world(entry)).queued) for entry in one.entries()) == stored
    assert sorted({"".join(tab.world.queued) for tab in (one, two)}) == stored


def test_a_tab_that_watched_the_same_moves_can_move_and_close_without_a_copy(browser):
    one = Tab(browser, view=MatchView, kind="battle")
    browser.wait(2)
    two = Tab(browser, view=MatchView, kind="battle")
    for tab in (two, one):
        tab.view.receive("a")
        browser.wait(2)
    one.view.autosaver.verify()
    browser.wait(2)
    two.view.receive("a", "b")
    two.close()
    one.show()
    browser.wait(2)
    assert (len(browser.worlds), one.world.queued) == (1, ("a", "b"))


def test_after_clearing_no_tab_misses_the_world_that_another_has_open(browser, tab):
    other = Tab(browser)
    other.view.open(other.library.add(make(seed=5, size=SIZE), GENERATED))
    browser.wait(2)
    browser.clear()
    browser.wait(10)
    assert (len(browser.worlds), tab.reports, other.reports) == (2, [], [])


def test_names_of_copies():
    assert unique_name("Mine 2", {"Mine", "Mine 2"}) == "Mine 3"
    assert copy_name("Mine copy", {"Mine copy"}) == "Mine copy 2"
    assert is_copy_name(copy_name("x" * 80, {copy_name("x" * 80)}), "x" * 80)
    assert not is_copy_name("Mine", "Mine")
