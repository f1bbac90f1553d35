"""A job's progress, on a clock that the work itself turns."""

from itertools import pairwise

from earthworks.core import work
from earthworks.core.work import Job


def progress_through(monkeypatch, *stages):
    """Run stages of so many seconds each, and list the progress after every tenth of a second."""
    now = [0]
    monkeypatch.setattr(work.time, "perf_counter", lambda: now[0])

    def staged():
        for seconds in stages:
            for step in range(10 * seconds):
                now[0] += 0.1
                yield (step + 1) / (10 * seconds)

    job, shown = Job("", staged(), lambda _: None), []
    while not job.over:
        job.advance(0.05)
        shown.append(job.progress)
    return shown


def test_progress_follows_a_long_stage_after_a_short_one(monkeypatch):
    shown = progress_through(monkeypatch, 1, 20)
    assert 0.45 < shown[105] < 0.55 < 0.9 < shown[-1] < 1


def test_progress_never_goes_back_between_stages(monkeypatch):
    shown = progress_through(monkeypatch, 2, 1, 3, 2)
    assert all(before <= after for before, after in pairwise(shown))
    assert shown[10] < shown[40] < shown[-1]
