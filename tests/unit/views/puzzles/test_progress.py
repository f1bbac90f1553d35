import pytest

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats.world import backup
from earthworks.views.puzzles.progress import Progress
from tests.helpers.fake_browser import Browser, Tab
from tests.helpers.paths import SAMPLES

LEVELS = "abcdefgh"


@pytest.fixture
def browser():
    with Browser() as browser:
        yield browser


def visit(browser, levels=LEVELS):
    tab = Tab(browser)
    progress = Progress(tab.library.scores, levels)
    tab.do(progress.load())
    return tab, progress


def opened(progress):
    return "".join(filter(progress.is_open, LEVELS))


def backup_of(scores):
    return finish(backup.write(backup.Backup([], scores)))


def test_the_best_of_each_measure_outlives_a_page_that_closes_at_once(browser):
    tab, progress = visit(browser)
    for gems, dug in (1, 50), (3, 90), (2, 70):
        progress.record_win("a", gems, dug)
    for level in "bca":
        progress.record_play(level)
    tab.close()
    _, progress = visit(browser)
    assert (progress.best("a"), progress.best("b"), progress.gems, progress.last_played) == (
        (3, 50),
        None,
        3,
        "a",
    )


def test_being_stuck_on_a_level_leaves_the_next_two_open(browser):
    _, progress = visit(browser)
    assert (opened(progress), progress.last_played) == ("abc", None)
    progress.record_win("a", 0, 9)
    assert opened(progress) == "abcd"
    progress.record_win("d", 0, 9)
    assert opened(progress) == "abcdefg"


def test_two_tabs_keep_each_others_wins_and_drop_what_is_beaten(browser):
    (_, one), (_, other) = visit(browser), visit(browser)
    heard = []
    one.scores.watchers.append(lambda: heard.append(one.gems))
    one.record_win("a", 3, 90)
    other.record_win("a", 1, 40)
    other.record_win("b", 2, 10)
    browser.wait()
    assert [(each.best("a"), each.best("b")) for each in (one, other)] == [((3, 40), (2, 10))] * 2
    assert heard[-1] == 5
    one.record_win("a", 3, 30)
    browser.wait()
    assert len(browser.scores) == 4


def test_scores_of_unknown_levels_and_forms_are_kept(browser):
    visit(browser, "z")[1].record_win("z", 3, 5)
    browser.wait()
    browser.scores.add("from a later release")
    tab, progress = visit(browser)
    progress.record_win("a", 1, 5)
    file, _ = tab.do(tab.backups.write())
    assert (progress.gems, finish(backup.read(file.data)).scores["puzzles/z/gems"]) == (1, 3)
    assert "from a later release" in browser.scores


def test_a_full_store_is_reported_once_and_tried_again(browser):
    tab, progress = visit(browser)
    browser.wait()
    browser.full = True
    progress.record_win("a", 1, 5)
    progress.record_win("b", 1, 5)
    browser.wait()
    assert [title for title, *_ in tab.reports] == [
        "This browser cannot keep your progress (storage is full)"
    ]
    assert tab.library.work_at_risk
    assert "puzzles/b/gems" in finish(backup.read(tab.do(tab.backups.write())[0].data)).scores
    browser.full = False
    tab.show()
    browser.wait()
    assert (visit(browser)[1].gems, tab.library.work_at_risk) == (2, False)


def test_an_open_page_stores_its_progress_again_after_the_browser_clears_it(browser):
    visit(browser)[1].record_win("a", 2, 5)
    browser.wait()
    browser.clear()
    browser.wait()
    assert visit(browser)[1].best("a") == (2, 5)


def test_a_tab_that_never_opened_puzzles_backs_the_progress_up_and_restoring_never_lowers_it(browser):
    browser.scores |= {
        "puzzles/a/gems=3",
        "puzzles/a/least-dug=90",
        "puzzles/b/gems=1",
        "puzzles/b/least-dug=9",
    }
    tab = Tab(browser)
    file, _ = tab.do(tab.backups.write())
    with Browser() as other:
        tab, progress = visit(other)
        progress.record_win("a", 1, 40)
        assert tab.do(tab.backups.restore(file.name, file.data)).endswith("Your progress is restored.")
        assert tab.do(tab.backups.restore(file.name, file.data)).endswith("Your progress was here already.")
        assert [each.best("a") for each in (progress, visit(other)[1])] == [(3, 40)] * 2
        assert progress.best("b") == (1, 9)


def test_a_backup_with_progress_and_no_worlds_works(browser):
    tab, progress = visit(browser)
    sample = (SAMPLES / "backup-1-progress.zip").read_bytes()
    assert tab.do(tab.backups.restore("backup.zip", sample)) == "Your progress is restored."
    assert Progress(progress.scores, ["first-drop"]).best("first-drop") == (3, 107)
    tab.view.autosaver.close(discard=True)
    assert finish(backup.read(tab.do(tab.backups.write())[0].data)) == finish(backup.read(sample))


@pytest.mark.parametrize("scores", [{"a/gems": "many"}, {"a/gems": -1}, {"a\n": 1}, {"": 1}])
def test_a_backup_with_bad_scores_is_refused(browser, scores):
    tab = Tab(browser)
    with pytest.raises(UserError, match=r"Cannot open b\.zip: .*score"):
        tab.do(tab.backups.restore("b.zip", backup_of(scores)))
    assert not browser.scores
