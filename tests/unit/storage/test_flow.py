"""Autosave of a world that changes by itself."""

import json

import numpy as np
import pytest

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, box
from earthworks.core.world import same
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import lay
from earthworks.storage.store import EDITED, Entry
from tests.helpers.dig_harness import make
from tests.helpers.fake_browser import Browser, Tab
from tests.helpers.paths import SAMPLES
from tests.helpers.storage_model import edit, marks_in


@pytest.fixture
def browser():
    with Browser() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    tab = Tab(browser)
    tab.view.open(tab.library.add(make("flat", size=(520, 120), top=70), EDITED))
    browser.wait()
    return tab


def put(tab, material, shape):
    with tab.view.editor.editing() as change:
        lay(change, shape, MATERIALS[material])


def pour_water(tab):
    """Put a block of water in the air, which runs across three chunks."""
    put(tab, "water", box(200, 0, 300, 60))
    return water_in(tab.world)


def add_spring(tab):
    put(tab, "spring", Disc(250, 20, 8))
    put(tab, "drain", box(300, 76, 330, 90))


def water_in(world):
    return np.count_nonzero(world.mask("water"))


def frames(browser, count, seconds=1 / 60):
    """Yield after each frame of every tab that is showing."""
    for _ in range(count):
        for tab in browser.tabs:
            if not tab.hidden:
                tab.view.editor.tick(1 / 60)
        browser.wait(seconds)
        yield


def play(browser, count):
    list(frames(browser, count))


def revisions_during(browser, count):
    return {entry.saved for _ in frames(browser, count) for entry in browser.worlds.values()}


def test_a_spring_starts_no_save_and_is_stored_when_the_page_is_hidden(browser, tab):
    add_spring(tab)
    browser.wait()
    stored = dict(browser.worlds)
    for _ in frames(browser, 200):
        assert (tab.status, tab.library.work_at_risk, browser.worlds) == ("saved", False, stored)
    tab.hide()
    assert (tab.status, tab.library.work_at_risk) == ("saved", False)
    browser.wait()
    assert water_in(tab.world)
    assert same(*browser.stored_worlds(), tab.world)


@pytest.mark.parametrize("leave", [Tab.close, Tab.entries, lambda tab: tab.do(tab.view.close())])
def test_a_world_is_stored_in_mid_flow_when_it_is_left_or_listed(browser, tab, leave):
    pour_water(tab)
    play(browser, 12)
    world, id = tab.world, tab.view.autosaver.id
    assert world.clock.tick
    leave(tab)
    browser.wait(2)
    assert same(dict(zip(browser.worlds, browser.stored_worlds(), strict=True))[id], world)


def test_a_flow_that_comes_to_rest_is_saved_unseen(browser, tab):
    pour_water(tab)
    browser.wait()
    assert {(tab.status, tab.library.work_at_risk) for _ in frames(browser, 600)} == {("saved", False)}
    assert tab.view.editor.playback.flow.at_rest
    assert same(*browser.stored_worlds(), tab.world)


def test_every_save_holds_all_of_the_water_though_it_moves_between_the_slices_of_packing(browser, tab):
    put(tab, "water", box(0, 0, 60, 84))
    amount, moments, tab.view.editor.playback.speed = water_in(tab.world), set(), 0.25
    for frame, _ in enumerate(frames(browser, 400, seconds=0.002)):
        if frame % 50 == 0:
            with tab.view.editor.editing() as change:
                change.touch(Rect(0, 110, 520, 111), "scorch", "flow")
                change.world.scorch[110, frame] = 1
        [stored] = browser.stored_worlds()
        assert water_in(stored) in (0, amount)
        moments.add(stored.clock.tick)
    assert len(moments) > 2


def test_two_tabs_on_one_flowing_world_make_no_copy_and_keep_their_history(browser, tab):
    other = Tab(browser)
    amount = pour_water(tab)
    play(browser, 600)
    assert len(revisions_during(browser, 120)) == 1
    assert tab.view.editor.can_undo
    assert [water_in(world) for world in (*browser.stored_worlds(), tab.world, other.world)] == [amount] * 3
    assert tab.reports == other.reports == []


@pytest.mark.parametrize("then", [lambda _: None, Tab.close])
@pytest.mark.parametrize("seconds", [0, 0.04, 1])
def test_an_edit_is_written_over_the_flow_that_another_tab_has_just_stored(browser, tab, seconds, then):
    add_spring(tab)
    browser.wait()
    other = Tab(browser)
    play(browser, 20)
    other.view.editor.playback.flow.play(40)
    other.hide()
    browser.wait(seconds)
    edit(tab, 1)
    then(tab)
    browser.wait(2)
    assert same(*browser.stored_worlds(), tab.world)
    assert tab.reports == []


def test_a_flow_is_not_written_over_an_edit_nor_brings_back_a_deleted_world(browser, tab):
    add_spring(tab)
    browser.wait()
    others = Tab(browser), Tab(browser)
    play(browser, 20)
    for other in others:
        other.hidden = True
    edit(tab, 1)
    browser.wait()
    others[0].close()
    assert [len(marks_in(world)) for world in browser.stored_worlds()] == [1]
    [entry] = tab.entries()
    tab.do(tab.actions.delete(entry))
    others[1].close()
    assert not any(world.mask("spring").any() for world in browser.stored_worlds())


def test_a_full_store_refuses_the_flow_quietly_and_the_next_edit_stores_it(browser, tab):
    pour_water(tab)
    browser.wait()
    browser.full = True
    play(browser, 600)
    assert (tab.status, tab.failure) == ("saved", None)
    browser.full = False
    edit(tab, 1)
    browser.wait()
    assert same(*browser.stored_worlds(), tab.world)


@pytest.mark.parametrize("change", [lambda tab: edit(tab, 1), lambda tab: tab.view.rename("New")])
def test_an_autosave_of_format_1_stays_as_it_is_until_a_change_and_is_then_written_whole(browser, change):
    sample = json.loads((SAMPLES / "autosave-1.json").read_text())
    record = sample["record"].replace('"water_level": 0', '"water_level": 30')
    browser.worlds["old"] = entry = Entry("old", "ground", "Old", 1000.0, record, EDITED)
    browser.chunks["old"] = {key: bytes.fromhex(data) for key, data in sample["chunks"].items()}
    tab = Tab(browser)
    play(browser, 30)
    tab = tab.reloaded()
    assert browser.worlds == {"old": entry}
    change(tab)
    browser.wait()
    assert json.loads(browser.worlds["old"].record)["header"]["format"] == 2
    assert water_in(tab.world)
    assert same(*browser.stored_worlds(), tab.world)
