"""The command's and the library's work on puzzles."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

import earthworks as library
from earthworks.views.puzzles.levels import LEVELS
from tests.helpers.paths import SAMPLES
from tests.install.command import error_line, run

FIRST = next(iter(LEVELS.values()))


@pytest.fixture
def earthworks(tmp_path):
    shutil.copy(SAMPLES / "puzzle-2.earthworks", tmp_path / "well.earthworks")
    shutil.copy(SAMPLES / "ground-2.earthworks", tmp_path / "ground.earthworks")

    def earthworks(line, strokes=None):
        (tmp_path / "s.json").write_text(strokes if isinstance(strokes, str) else json.dumps(strokes))
        return run(*line.split(), cwd=tmp_path)

    return earthworks


def test_a_listed_level_is_won_by_its_solution_also_from_a_file_and_not_by_doing_nothing(earthworks):
    assert [each["name"] for each in json.loads(earthworks("list --json").stdout)["puzzles"]] == list(LEVELS)
    line = f"simulate puzzle --level {FIRST.name} --json"
    own = json.loads(earthworks(line).stdout)
    assert (list(own), own["won"], own["gems"]) == (["won", "gems", "dug", "hash"], True, 3)
    by_hand = [drag._asdict() for drag in FIRST.solution]
    assert json.loads(earthworks(f"{line} --strokes s.json", by_hand).stdout) == own
    idle = json.loads(earthworks(f"{line} --strokes s.json", []).stdout)
    assert (idle["won"], idle["gems"], idle["dug"]) == (False, 0, 0)


def test_a_puzzles_file_is_played_with_bare_lists_of_points(earthworks):
    result = earthworks("simulate puzzle --level well.earthworks --strokes s.json", [[[160, 60], [160, 180]]])
    assert result.stdout == "Well: won, 1 of 2 gems, 53 dug (par 60)\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate puzzle", "--level"),
        ("simulate battle", "--bots"),
        ("simulate puzzle --level well.earthworks --games 2", "takes no --games"),
        (f"simulate puzzle --level {FIRST.name}s", f"Did you mean {FIRST.name}?"),
        ("simulate puzzle --level ground.earthworks", "holds a ground"),
        ("simulate puzzle --level well.earthworks --strokes none.json", "none.json"),
    ],
)
def test_a_mistake_gets_one_line(earthworks, line, cause):
    assert cause in error_line(earthworks(line))


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ("[,]", "not valid JSON"),
        ({"points": [[1, 1]]}, "must be a list of strokes"),
        ([[1, 1], [2, 2]], "stroke 1: it has no list of points"),
        ([[[1, 1]], [[1, 900]]], "stroke 2: y must be a number from 0 to 240"),
        ([{"points": [[1, 1]], "speed": 0}], "speed must be"),
        ([{"points": [[1, 1]], "wait": 600}] * 3, "15 minutes"),
    ],
)
def test_a_bad_file_of_strokes_is_refused_with_the_cause(earthworks, strokes, cause):
    assert cause in error_line(
        earthworks("simulate puzzle --level well.earthworks --strokes s.json", strokes)
    )


def test_a_puzzle_is_described_saved_whole_and_exported_as_its_ground(earthworks, tmp_path):
    assert json.loads(earthworks("info well.earthworks --json").stdout)["seedlings"] == [[160, 224, 60]]
    earthworks("convert well.earthworks well.png")
    puzzle = library.load(tmp_path / "well.earthworks")
    assert np.array_equal(Image.open(tmp_path / "well.png").convert("RGBA"), library.draw(puzzle.ground))
    for name in "again.earthworks", "again.png":
        library.save(puzzle, tmp_path / name)
        assert (tmp_path / name).read_bytes() == (tmp_path / name.replace("again", "well")).read_bytes()


@pytest.mark.usefixtures("earthworks")
def test_an_edited_puzzle_keeps_its_solution_only_if_that_still_wins(tmp_path):
    puzzle, path = library.load(tmp_path / "well.earthworks"), tmp_path / "edited.earthworks"
    library.dig(puzzle.ground, (160, 140), 25)
    library.save(puzzle, path)
    easier = library.load(path)
    assert easier.solution == puzzle.solution
    assert 0 < easier.par < puzzle.par

    puzzle.ground.flow[...] = 0
    with pytest.warns(library.FileWarning, match="saved unsolved"):
        library.save(puzzle, path)
    dry = library.load(path)
    assert (dry.solution, dry.par) == ((), 0)
