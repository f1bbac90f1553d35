"""Two users of one browser who act at random, and the check that they lose no work.

Each edit scorches a cell of its own, so a world shows which edits it holds. In place of the real flow, two
squares in different chunks change together, so a world also shows whether it is one moment.
"""

import itertools
import random
from contextlib import suppress

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.storage.store import GENERATED
from tests.helpers.dig_harness import make
from tests.helpers.fake_browser import SIZE, Browser, Tab

_WIDTH = SIZE[0]
_FLOWING = Rect(0, 0, 4, 4), Rect(_WIDTH - 4, 0, _WIDTH, 4)


def edit(tab, mark):
    """Scorch the cell that stands for `mark`. Consecutive marks fall in different chunks."""
    y, x = divmod(mark * 131 % (_WIDTH * SIZE[1]), _WIDTH)
    with tab.view.editor.editing() as change:
        change.touch(Rect(x, y, x + 1, y + 1), "scorch")
        change.world.scorch[y, x] = 3


def marks_in(world):
    return frozenset(np.flatnonzero(world.scorch).tolist())


async def flow(tab, ticks):
    """Let the open world change by itself, more often than a chunk is packed, and then come to rest."""
    document = tab.view.editor.document
    for _ in range(ticks):
        if not tab.hidden:
            number = document.world.flow[0, 0] % 8 + 1
            for square in _FLOWING:
                document.follow_up(square, ["flow"])
                document.world.flow[square.slices] = number
        await tab.sleep(0.0015)
    document.end_follow_up()


def is_one_moment(world):
    return np.array_equal(*(world.flow[square.slices] for square in _FLOWING))


def generate(tab, seed):
    editor = tab.view.editor
    editor.generate(editor.recipe._replace(seed=seed))
    while editor.jobs.current:
        editor.jobs.advance(1)


class Model:
    def __init__(self, seed):
        self.rng, self.browser, self.log = random.Random(seed), Browser(), []
        self.tabs = [Tab(self.browser), Tab(self.browser)]
        self.promised = set()
        """Each is a generator's seed with a set of marks that were shown together as saved."""
        self._marks, self._backup = itertools.count(1), None

    def step(self):
        names = (
            "edit edit edit edit generate generate undo redo new reopen reload hide show rename "
            "delete duplicate back_up restore fail recover recover clear flow flow flow flow"
        )
        name, index = self.rng.choice(names.split()), self.rng.randrange(2)
        seconds = self.rng.choice([0, 0, 0.01, 0.04, 0.1, 1])
        self.log.append((name, index, seconds))
        with suppress(UserError):
            getattr(self, name)(self.tabs[index])
        self.browser.wait(seconds)
        self.check()

    def check(self):
        # This also fails if any stored world is half written.
        stored = self.browser.stored_worlds()
        assert all(map(is_one_moment, stored)), self.log
        for tab in self.tabs:
            if tab.status == "saved" and not tab.hidden and self._is_current(tab):
                self.promised.add(self._work_in(tab.world))
        for seed, marks in self.promised:
            assert not marks or self._holds(stored, seed, marks), (seed, marks, self.log)

    def finish(self):
        """Once all is quiet, every tab says "saved" and shows what is stored."""
        self.recover(None)
        for tab in self.tabs:
            tab.show()
        self.browser.wait(200)
        self.check()
        stored = dict(zip(self.browser.worlds, self.browser.stored_worlds(), strict=True))
        for tab in self.tabs:
            assert (tab.status, tab.failure, tab.library.work_at_risk) == ("saved", None, False), self.log
            assert self._work_in(stored[tab.view.autosaver.id]) == self._work_in(tab.world), self.log

    def edit(self, tab):
        edit(tab, next(self._marks))

    def flow(self, tab):
        tab.spawn(flow(tab, self.rng.choice([1, 20, 100, 700])))

    def generate(self, tab):
        generate(tab, 1000 + next(self._marks))

    def undo(self, tab):
        seed, before = self._work_in(tab.world)
        tab.view.editor.undo()
        if tab.world.seed == seed:
            self._give_up(before - marks_in(tab.world))

    def redo(self, tab):
        tab.view.editor.redo()

    def rename(self, tab):
        tab.view.rename(f"Name {next(self._marks)}")

    def new(self, tab):
        tab.view.open(tab.library.add(make(seed=1000 + next(self._marks), size=SIZE), GENERATED))

    def reopen(self, tab):
        entry = self.rng.choice(tab.entries() or [None])
        if entry and entry.id != tab.view.autosaver.id:
            tab.view.open(tab.do(tab.library.load(entry.id, tab.view.restore)))

    def reload(self, tab):
        self.tabs[self.tabs.index(tab)] = tab.reloaded()

    def hide(self, tab):
        tab.hide()

    def show(self, tab):
        tab.show()

    def delete(self, tab):
        if entries := tab.entries():
            entry = self.rng.choice(entries)
            world = tab.do(tab.actions.world(entry))
            self._give_up(marks_in(world))
            tab.do(tab.actions.delete(entry))
            self._give_up(marks_in(world))

    def duplicate(self, tab):
        if entries := tab.entries():
            tab.do(tab.actions.duplicate(self.rng.choice(entries)))

    def back_up(self, tab):
        promised = set(self.promised)
        file, lacks = tab.do(tab.backups.write())
        self._backup = file, set() if lacks else promised

    def restore(self, tab):
        if self._backup:
            file, promised = self._backup
            if "not restored" not in tab.do(tab.backups.restore(file.name, file.data)):
                stored = self.browser.stored_worlds()
                assert all(self._holds(stored, *each) for each in promised if each[1]), self.log

    def fail(self, _tab):
        setattr(self.browser, self.rng.choice(["full", "full", "blocked"]), True)

    def recover(self, _tab):
        self.browser.full = self.browser.blocked = False

    def clear(self, _tab):
        """What is not open is lost for good. What is open must come back by itself."""
        self.recover(None)
        kept = [tab for tab in self.tabs if tab.view.autosaver.id not in self.browser.deleted]
        self.promised = {self._work_in(tab.world) for tab in kept}
        self.browser.clear()
        self.browser.wait(70)

    def _is_current(self, tab):
        """Whether the tab has had time to hear of what the other did."""
        entry = self.browser.worlds.get(tab.view.autosaver.id)
        if entry is None and tab.view.autosaver.id not in self.browser.deleted:
            return True
        return (
            bool(entry) and entry.last_edit == tab.view.autosaver.last_edit and not self._other_is_ahead(tab)
        )

    def _other_is_ahead(self, tab):
        """Whether the other tab is still saving this world, which it may have left since."""
        others = [
            other.library.autosaver_of(tab.view.autosaver.id) for other in self.tabs if other is not tab
        ]
        return any(each and each.status != "saved" for each in others)

    def _give_up(self, marks):
        self.promised = {(seed, kept - marks) for seed, kept in self.promised}
        if self._backup:
            self._backup = self._backup[0], {(seed, kept - marks) for seed, kept in self._backup[1]}

    @staticmethod
    def _work_in(world):
        return world.seed, marks_in(world)

    @staticmethod
    def _holds(worlds, seed, marks):
        return any(world.seed == seed and marks <= marks_in(world) for world in worlds)


def play(seed, steps):
    model = Model(seed)
    with model.browser:
        for _ in range(steps):
            model.step()
        model.finish()
    return model
