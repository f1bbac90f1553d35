import itertools
import time

import pytest

from earthworks.core.rect import Rect
from earthworks.editor.live_edits import LiveEdits

FAST, SLOW, AREA = 0, 1, Rect(0, 0, 8, 8)


class Picture:
    """Two layers, whose repaints take so many slices of 4 ms on a clock that nothing else moves."""

    def __init__(self, monkeypatch, slices, changing=()):
        self.now, self.slices, self.changing, self.log = 0, slices, changing, []
        self.edits = LiveEdits({FAST: 1, SLOW: 3}, self.repaint, self.catch_up)
        monkeypatch.setattr(time, "perf_counter", lambda: self.now)

    def catch_up(self):
        self.log.append("read")
        for layer in self.changing:
            self.edits.add(layer, AREA, 100)

    def repaint(self, layer, rects):
        for _ in range(self.slices):
            self.now += 0.004
            yield 0
        self.log.append((layer, rects))

    def frames(self, count, seconds=0.006):
        for _ in range(count):
            self.edits.paint(self.now + seconds)


def test_a_repaint_spans_frames_and_nothing_is_read_meanwhile(monkeypatch):
    picture = Picture(monkeypatch, slices=5)
    picture.edits.add(FAST, AREA, 100)
    picture.edits.add(FAST, AREA.moved(8, 0), 100)
    picture.frames(2)
    assert (picture.log, picture.now, bool(picture.edits)) == (["read"], pytest.approx(0.016), True)
    picture.frames(1)
    assert picture.log == ["read", (FAST, [Rect(0, 0, 16, 8)]), "read"]
    assert not picture.edits


def test_a_fast_layer_has_more_turns_and_a_slow_one_never_starves(monkeypatch):
    picture = Picture(monkeypatch, slices=2, changing=(FAST, SLOW))
    picture.frames(60)
    turns = [entry[0] for entry in picture.log if entry != "read"]
    assert turns.count(FAST) > 1.5 * turns.count(SLOW)
    assert max(len(list(run)) for _, run in itertools.groupby(turns)) <= 5


def test_frames_with_no_time_make_it_overdue_and_then_it_is_painted_anyway(monkeypatch):
    picture = Picture(monkeypatch, slices=1, changing=(FAST,))
    picture.frames(4, seconds=0)
    assert picture.edits.overdue
    assert not picture.log
    picture.frames(8, seconds=0)
    assert (FAST, [AREA]) in picture.log
