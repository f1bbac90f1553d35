import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.core.world import named, only_watched, same
from earthworks.formats.world import thumbnails, world_file
from earthworks.storage.chunks import DirtyChunks, unpack
from earthworks.views.puzzles.rules.outcome import outcome_of, play
from earthworks.views.puzzles.rules.puzzle import Puzzle, Seedling
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.rules.serialization import restore
from earthworks.views.puzzles.rules.strokes import MOST_STROKES, Sample, Stroke
from tests.helpers.fake_browser import Browser, Tab
from tests.helpers.format_helpers import read
from tests.helpers.paths import SAMPLES
from tests.helpers.puzzle_scenes import SHAFT, well


def written(puzzle):
    return finish(formats.write(puzzle, world_file.FORMAT))


def with_header(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, json.dumps(change(json.loads(content))) if name == "world.json" else content)
    return file.getvalue()


@pytest.mark.parametrize("received", [False, True])
def test_a_puzzle_comes_back_whole_from_a_file_and_an_autosave(received):
    puzzle = named(well(earth=9, lifts_water=True, received=received), "<b>Well</b>")
    batch = finish(DirtyChunks(puzzle).pack())
    for again in read(written(puzzle)), restore(*finish(unpack(batch.record, batch.chunks))):
        assert same(again, puzzle)
        assert (again.name, again.received, again.solution) == ("<b>Well</b>", received, SHAFT)


def test_a_replay_is_a_file_too_and_is_only_watched():
    again = read(written(Replay.of(well(solution=()), SHAFT, "well")))
    assert (again.strokes, again.level, again.solution, only_watched(again)) == (SHAFT, "well", (), True)
    assert not only_watched(again.puzzle)


def test_a_solution_past_the_limits_does_not_make_its_puzzle_unreadable():
    dots = (Stroke("dig", (Sample(5, 5, 0),)),) * (MOST_STROKES + 5)
    assert read(written(well(solution=dots))).solution == dots[:MOST_STROKES]


def test_the_sample_keeps_opening_and_winning():
    puzzle = read((SAMPLES / "puzzle-2.earthworks").read_bytes())
    assert outcome_of(play(puzzle, puzzle.solution)) == (True, 1, 53, "c4a3190e2fc5f43d")


def test_a_ground_of_format_1_inside_a_puzzle_is_migrated():
    old = (SAMPLES / "ground-1.earthworks").read_bytes()
    ground = read(old)
    puzzle = read(
        with_header(old, lambda own: {"format": 2, "kind": "puzzle", "ground": own, "gems": [[1, 2]]})
    )
    assert same(named(puzzle.ground, ground.name), ground)
    assert (puzzle.area, puzzle.gems) == (ground.bounds, ((1, 2),))
    with pytest.raises(UserError, match="newer Earthworks"):
        read(with_header(written(well()), lambda own: own | {"ground": {"format": 99}}))


def stroke(*samples, tool="dig"):
    return {"solution": [{"tool": tool, "samples": samples}]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seedlings": [[1, 1]] * 5}, "5 entries, and the limit is 4"),
        ({"gems": [[1, 1]] * 4}, "limit is 3"),
        ({"gems": {"x": 1}}, "gems must be a list"),
        ({"gems": [[1]]}, "not an x and a y"),
        ({"seedlings": [[321, 1]]}, "seedling's x must be .* to 320"),
        ({"seedlings": [[1, 1, 0]]}, "thirst must be .* from 1"),
        ({"earth": 10**6}, "earth must be"),
        ({"par": -1}, "par must be"),
        ({"area": [0, 0, 321, 240]}, "320x240 Ground"),
        ({"area": [9, 9, 9, 9]}, "its area"),
        ({"ground": [1]}, "ground is not a JSON object"),
        ({"solution": [7]}, "solution is damaged"),
        (stroke(), "needs samples"),
        (stroke([1, 1, 0], tool="blast"), "dig or build"),
        (stroke([1, 1, 0], [1, 1, 5], [1, 1, 4]), "never fall"),
        (stroke([1, 1e300, 0]), "not the x and y"),
        (stroke([1, 1, 0], [1, 1, 10**9]), "15 minutes"),
        (stroke(*[[1, 1, 0]] * 20_001), "20,000 samples"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_cause(change, cause):
    with pytest.raises(UserError, match=cause):
        read(with_header(written(well()), lambda own: own | change))


def test_a_thumbnail_shows_the_seedlings_and_gems():
    puzzle = well()
    bare = thumbnails.thumbnail(Puzzle("Bare", puzzle.ground, puzzle.area))
    for marked in replace(puzzle, gems=()), replace(puzzle, seedlings=()):
        assert np.count_nonzero(thumbnails.thumbnail(marked) != bare) > 50


def test_a_backup_restores_a_puzzle_once():
    with Browser() as one, Browser() as other:
        tab, friend = Tab(one), Tab(other)
        tab.library.add(well()).open()
        friend.library.add(well(seedlings=(Seedling(1, 1),))).open()
        file, _ = tab.do(tab.backups.write())
        for _ in range(2):
            friend.do(friend.backups.restore(file.name, file.data))
        puzzles = [
            friend.do(friend.actions.world(each)) for each in friend.entries() if each.kind == "puzzle"
        ]
        assert sorted(same(named(each, "Well"), well()) for each in puzzles) == [False, True]
