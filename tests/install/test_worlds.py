"""The commands that make, convert and describe worlds."""

import json
import os
import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.helpers.paths import SAMPLES
from tests.install.command import EARTHWORKS, error_line, run


@pytest.fixture
def earthworks(tmp_path):
    return lambda line: run(*line.split(), cwd=tmp_path)


def test_list_names_the_generators_and_formats_in_text_and_in_json(earthworks):
    catalogue, text = json.loads(earthworks("list --json").stdout), earthworks("list").stdout
    assert {"generators", "formats", "weapons", "items", "bots"} <= catalogue.keys()
    names = [entry["name"] for entry in catalogue["generators"] + catalogue["formats"]]
    assert {"layers", "hills", "flat", "island", "blank", "earthworks", "png", "csv"} <= set(names)
    materials = [entry["name"] for entry in catalogue["materials"]]
    assert {"water", "oil", "lava", "acid", "sand", "snow", "ice", "wood", "spring"} <= set(materials)
    assert all(name in text for name in names + materials)
    assert {entry["kind"] for entry in catalogue["generators"]} == {"ground", "land"}


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "cp932"])
def test_output_to_a_file_works_in_a_windows_code_page(tmp_path, code_page):
    def printed(line):
        env = os.environ | {"PYTHONIOENCODING": code_page}
        return subprocess.check_output(
            [*EARTHWORKS, *line.split()], cwd=tmp_path, env=env, encoding=code_page
        )

    listing = printed("list")
    assert "Commanders" in listing
    assert "\\" not in listing
    assert re.match(r"Wrote \\uc12c.r16\n6 [x×] 5 points", printed("new island 섬.r16 --size 6x5"))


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
    metadata = json.loads(earthworks("info b.earthworks --json").stdout)
    assert (metadata["kind"], metadata["width"], metadata["height"]) == ("ground", 200, 150)
    assert metadata["look"]["theme"] == "arctic"
    earthworks("convert b.earthworks b.PNG --set scale=2 --set sky=no")
    picture = np.asarray(Image.open(tmp_path / "b.PNG").convert("RGBA"))
    assert picture.shape == (300, 400, 4)
    assert (picture[0, 0, 3], picture[-1, 0, 3]) == (0, 255)


def test_a_land_is_made_restyled_resized_and_described_like_a_ground(earthworks, tmp_path):
    earthworks("new Island a.earthworks --seed 3 --size 40x30 --set sea=55")
    assert np.load(tmp_path / "a.earthworks")["height"].shape == (30, 40)
    earthworks("convert a.earthworks b.earthworks --size 20x15 --set theme=Winter --set sand-colour=ff0000")
    metadata = json.loads(earthworks("info b.earthworks --json").stdout)
    assert (metadata["kind"], metadata["width"], metadata["height"]) == ("land", 20, 15)
    assert (metadata["look"]["theme"], metadata["look"]["colours"]["sand"]) == ("winter", "#ff0000")
    climate = metadata["climate"]
    share = (climate["sea_level"] - climate["lowest"]) / (climate["highest"] - climate["lowest"])
    assert share == pytest.approx(0.55)


def test_a_classic_code_becomes_a_picture_by_its_extension_or_by_the_formats_name(earthworks, tmp_path):
    (tmp_path / "hi.txt").write_text('"0&111111111313131113331111131313111313131111111111"\n')
    earthworks("convert hi.txt hi.png")
    earthworks("convert hi.txt small --to png --set tile=5")
    earthworks("convert hi.txt hi.csv")
    assert (Image.open(tmp_path / "hi.png").size, Image.open(tmp_path / "small").size) == (
        (256, 192),
        (40, 30),
    )
    assert (tmp_path / "hi.csv").read_text().splitlines()[2] == "1,3,3,3,1,1,1,1"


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
        ("new flat out.csv", "Its formats are: earthworks, png"),
        ("new blank out.png --size 5000x9", "4097"),
        ("new blank out.png --size 100x9 --set tile=100", "fits is 81 px"),
        ("new blank out.png --set scale=2", "tile"),
        ("convert note.txt out.png", "neither a map code nor"),
        ("info note.md", "only .earthworks"),
        ("simulate battle --bots ace,nobody", "rookie"),
        ("simulate battle --bots ace", "2 to 10"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_files_alone(earthworks, tmp_path, line, cause):
    files = {"note.txt": "hello", "note.md": "hello", "out.png": "an earlier picture"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert cause in error_line(earthworks(line))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_simulate_gives_each_games_result_and_the_same_again(earthworks):
    line = "simulate battle --bots Rookie,ace+needle --games 2 --seed 4 --set terrain=flat --json"
    games = json.loads(earthworks(line).stdout)
    assert [(game["winner"], game["turns"] > 2) for game in games] == [(1, True)] * 2
    assert games[0]["hash"] != games[1]["hash"]
    assert json.loads(earthworks(line).stdout) == games
    bots = [bot["name"] for bot in json.loads(earthworks("list --json").stdout)["bots"]]
    assert (bots[0], bots[-1]) == ("rookie", "ace")


def test_the_manuals_new_format_needs_only_its_own_file(checkout):
    recipe = (checkout / "docs/adding-a-format.md").read_text("utf-8")
    path, code = re.search(r"Saved as `(.*?)`.*?```python\n(.*?)```", recipe, re.DOTALL).groups()
    (checkout / path).write_text(code, "utf-8")
    for line in "new island a.pfm --size 9x6", "info a.pfm --json":
        result = run(*line.split(), cwd=checkout, PYTHONPATH=str(checkout / "py"))
        assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["width"] == 9


def test_info_names_the_kinds_and_layers_of_a_land_in_short_lines():
    lines = run("info", SAMPLES / "land-3.earthworks").stdout.splitlines()
    assert "tilesets: props, terrain" in lines
    assert any(line.startswith("layers: Props (tiles), Things (objects: 8)") for line in lines)
    assert any(line.startswith("kinds: 1 grass, 2 sand") and "6 heather" in line for line in lines)
    assert max(map(len, lines)) < 300
