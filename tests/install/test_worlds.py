"""The commands that make, convert and describe worlds."""

import json

import numpy as np
import pytest
from PIL import Image

from tests.install.command import complaint, run


@pytest.fixture
def earthworks(tmp_path):
    return lambda line: run(*line.split(), cwd=tmp_path)


def test_list_names_the_generators_and_formats_in_text_and_in_json(earthworks):
    catalogue, text = json.loads(earthworks("list --json").stdout), earthworks("list").stdout
    assert {"generators", "formats", "weapons", "items", "bots"} <= catalogue.keys()
    names = [entry["name"] for entry in catalogue["generators"] + catalogue["formats"]]
    assert {"layers", "hills", "flat", "earthworks", "png"} <= set(names)
    assert all(name in text for name in names)


def test_new_gives_the_same_file_for_the_same_seed_and_numpy_opens_it(earthworks, tmp_path):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        earthworks(f"new Canyon {name}.earthworks --seed {seed} --size 400X300")
    a, b, c = (tmp_path / f"{name}.earthworks" for name in "abc")
    assert a.read_bytes() == b.read_bytes()
    assert np.load(a)["cells"].shape == (300, 400)
    assert not np.array_equal(np.load(a)["cells"], np.load(c)["cells"])


def test_convert_restyles_resizes_and_exports_and_info_tells_the_result(earthworks, tmp_path):
    earthworks("new caves a.earthworks --seed 9 --size 400x300")
    earthworks("convert a.earthworks b.earthworks --size 200x150 --set theme=Arctic")
    facts = json.loads(earthworks("info b.earthworks --json").stdout)
    assert (facts["kind"], facts["width"], facts["height"]) == ("ground", 200, 150)
    assert facts["look"]["theme"] == "arctic"
    earthworks("convert b.earthworks b.PNG --set scale=2 --set sky=no")
    picture = np.asarray(Image.open(tmp_path / "b.PNG").convert("RGBA"))
    assert picture.shape == (300, 400, 4)
    assert (picture[0, 0, 3], picture[-1, 0, 3]) == (0, 255)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new lava out.png", "rolling-hills"),
        ("new flat out.gif", "--to"),
        ("new flat nowhere/out.png", "no folder"),
        ("new flat out.png --size big", "1920x1080"),
        ("new flat out.png --size 9000x100", "8192"),
        ("new flat out.png --seed minus", "seed must be"),
        ("new flat out.png --set sky", "NAME=VALUE"),
        ("new flat out.png --set colour=red", "colour"),
        ("new flat out.png --set scale=9", "4"),
        ("convert missing.earthworks out.png", "missing.earthworks"),
        ("convert note.txt out.png", "only .earthworks"),
        ("info note.txt", "only .earthworks"),
        ("simulate battle --bots ace,nobody", "rookie"),
        ("simulate battle --bots ace", "2 to 10"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_files_alone(earthworks, tmp_path, line, cause):
    files = {"note.txt": "hello", "out.png": "an earlier picture"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert cause in complaint(earthworks(line))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_simulate_gives_each_games_result_and_the_same_again(earthworks):
    line = "simulate battle --bots Rookie,ace+needle --games 2 --seed 4 --set terrain=flat --json"
    games = json.loads(earthworks(line).stdout)
    assert [(game["winner"], game["turns"] > 2) for game in games] == [(1, True)] * 2
    assert games[0]["hash"] != games[1]["hash"]
    assert json.loads(earthworks(line).stdout) == games
    bots = [bot["name"] for bot in json.loads(earthworks("list --json").stdout)["bots"]]
    assert (bots[0], bots[-1]) == ("rookie", "ace")
