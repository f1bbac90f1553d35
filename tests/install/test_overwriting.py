"""What an export may replace, and what it leaves when it fails."""

import errno
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import earthworks
from earthworks.cli.main import earthworks as command
from tests.install.command import error_line, run

SAMPLES = Path(__file__).parent / "samples" / "exports"
"""The files of `EXPORTS`, as commit f94cfa7 wrote them."""
EXPORTS = [
    "new island isle.tmx --size 6x5 --set tile=4",
    "new island land.png --size 6x5 --to weights",
    "new flat hills.json --size 64x64 --to parallax --set sky=no",
]
MAP = "--size 6x5 --set tile=4"

pytestmark = pytest.mark.usefixtures("scratch_folder")


def do(line):
    command.main(line.split(), standalone_mode=False)


def folder():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def needs_force(line, file):
    before = folder()
    with pytest.raises(earthworks.UserError, match="--force") as refusal:
        do(line)
    assert str(refusal.value).startswith(f"{file} ")
    assert folder() == before
    do(f"{line} --force")
    assert folder() != before


def heightmap(name, dtype=np.uint16):
    Image.fromarray(np.arange(30, dtype=dtype).reshape(5, 6) * 7).save(name)


def test_the_refusal_is_one_line():
    heightmap("hm.png")
    line = error_line(run("convert", "hm.png", "hm.png"))
    assert line.startswith("earthworks: hm.png is the input")
    assert "--force" in line


@pytest.mark.parametrize(
    ("source", "out"),
    [("hm.png", "sub/../hm.png"), ("soft.png", "hm.png"), ("hm.png", "soft.png"), ("hm.png", "hard.png")],
)
def test_the_input_is_known_by_any_path(source, out):
    heightmap("hm.png")
    Path("sub").mkdir()
    Path("soft.png").symlink_to("hm.png")
    Path("hard.png").hardlink_to("hm.png")
    needs_force(f"convert {source} {out}", out)


def test_a_side_file_does_not_replace_the_input():
    heightmap("alps-terrain.png")
    needs_force("convert alps-terrain.png alps.tmx --set tile=4", "alps-terrain.png is the input,")


@pytest.mark.parametrize(
    ("making", "file", "options"),
    [
        ("new island a.earthworks --size 6x5", "a.earthworks", "--size 3x3"),
        ("new island a.earthworks --size 6x5", "a.earthworks", "--to csv"),
        ("new island a.png --size 6x5 --to png16", "a.png", "--to png16 --set points=3"),
        (f"new island a.tmx {MAP}", "a.tmx", "--set tile=4 --set keep-heights=no"),
        (f"new island a.zip {MAP} --to tmx", "a.zip", "--to csv"),
    ],
)
def test_a_conversion_in_place_that_loses_something_needs_force(making, file, options):
    do(making)
    needs_force(f"convert {file} {file} {options}", file)


def test_what_only_the_file_holds_is_not_lost_in_place():
    np.save("fine.npy", np.linspace(0, 1, 30).reshape(5, 6))
    needs_force("convert fine.npy fine.npy", "fine.npy")
    do("new island a.earthworks --size 6x5")
    with zipfile.ZipFile("a.earthworks", "a") as archive:
        archive.writestr("notes.txt", "mine")
    needs_force("convert a.earthworks a.earthworks", "a.earthworks")


@pytest.mark.parametrize(
    ("file", "options"), [("a.earthworks", ""), ("a.csv", ""), ("a.npy", ""), ("a.tmx", "--set tile=4")]
)
def test_a_conversion_in_place_that_loses_nothing_goes_ahead(file, options):
    do(f"new island {file} --size 6x5 {options}")
    for change in "", "--set theme=winter", "--size 12x10":
        do(f"convert {file} {file} {options} {change}")
    assert earthworks.load(file).size == (12, 10)


def test_another_programs_world_or_heightmap_is_converted_in_place():
    with zipfile.ZipFile("a.earthworks", "w") as archive:
        archive.writestr("world.json", '{"format": 1, "kind": "land"}')
        with archive.open("height.npy", "w") as member:
            np.save(member, np.eye(4, dtype=np.float32))
    do("convert a.earthworks a.earthworks")
    for dtype in np.uint8, np.uint16:
        heightmap("hm.png", dtype)
        do("convert hm.png hm.png --from png16 --to png16")


@pytest.mark.parametrize("name", ["isle.tmx", "isle.tmj", "île&co.tmx", "île&co.tmj"])
def test_the_pictures_of_the_input_are_kept(name):
    do(f"new island {name} {MAP}")
    sheet = f"{Path(name).stem}-terrain.png"
    needs_force(f"convert {name} {sheet}", f"{sheet} is used by the input,")


def test_the_picture_of_the_inputs_external_tileset_is_kept():
    do(f"new island isle.tmx {MAP}")
    Path("art").mkdir()
    Path("art/roads.tsx").write_text('<tileset name="roads"><image source="roads.png"/></tileset>')
    heightmap("art/roads.png")
    text = Path("isle.tmx").read_text()
    tileset = '<tileset firstgid="9000" source="art/roads.tsx"/>'
    Path("isle.tmx").write_text(text.replace("<layer ", f"{tileset}<layer "))
    needs_force("convert isle.tmx art/roads.png", "art/roads.png")


def test_two_maps_share_their_pictures_only_while_those_stay_the_same():
    do(f"new island isle.tmx {MAP}")
    do(f"new island isle.tmj {MAP}")
    do(f"new island isle.tmx {MAP}")
    needs_force(f"new island isle.tmj {MAP} --set theme=winter", "isle-terrain.png is used by isle.tmx.")


@pytest.mark.parametrize("line", EXPORTS)
def test_an_export_replaces_its_own_earlier_files(line):
    shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)
    for change in "--seed 2 --size 70x66", "--seed 3":
        before = folder()
        do(f"{line} {change}")
        assert sum(data != before.get(name) for name, data in folder().items()) > 1


@pytest.mark.parametrize("how", ["edited", "without its main file"])
@pytest.mark.parametrize(
    ("line", "side"), list(zip(EXPORTS, ["isle-terrain.png", "land-splat1.png", "hills-00-*"], strict=True))
)
def test_a_side_file_that_is_not_its_own_needs_force(line, side, how):
    shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)
    [path] = Path().glob(side)
    if how == "edited":
        Image.open(path).rotate(180).save(path)
    else:
        Path(line.split()[2]).unlink()
        earthworks.save(earthworks.generate_land(size=(2, 2)), path)
    needs_force(line, path)


def test_terrain3ds_files_are_replaced_unless_one_is_foreign():
    line = "new island land.exr --size 6x5 --to terrain3d"
    do(line)
    do(f"{line} --seed 2 --set theme=winter")
    shutil.copy("land.exr", "land-control.exr")
    needs_force(line, "land-control.exr")


def test_the_library_replaces_a_foreign_side_file_only_by_force():
    land = earthworks.generate_land(size=(6, 5))
    heightmap("isle-terrain.png")
    before = folder()
    with pytest.raises(earthworks.UserError, match=r"isle-terrain\.png .* force=True"):
        earthworks.save(land, "isle.tmx", tile=4)
    assert folder() == before
    assert len(earthworks.save(land, "isle.tmx", tile=4, force=True)) == 3
    for tile in (5, 6):
        for name in ("isle.tmx", "isle.tmj"):
            assert len(earthworks.save(land, name, tile=tile)) == 3


@pytest.mark.parametrize("name", ["isle.tmx", "isle-terrain.png", "isle-decorations.png"])
def test_a_folder_in_the_way_stops_the_whole_export(name):
    Path(name).mkdir()
    with pytest.raises(earthworks.UserError, match=f"{name}: it is a folder"):
        earthworks.save(earthworks.generate_land(size=(6, 5)), "isle.tmx", tile=4)
    assert list(folder()) == [name]


@pytest.mark.parametrize("error", [OSError(errno.EACCES, "In use"), KeyboardInterrupt()])
@pytest.mark.parametrize(("step", "count"), [("write_bytes", 3), ("replace", 4)])
def test_a_failure_at_any_step_changes_nothing(monkeypatch, step, count, error):
    land = earthworks.generate_land(size=(6, 5))
    earthworks.save(land, "isle.tmx", tile=4, objects=False)
    before, real, outcomes = folder(), getattr(Path, step), []

    def failing(*arguments):
        if outcomes and (outcome := outcomes.pop(0)):
            raise outcome
        return real(*arguments)

    monkeypatch.setattr(Path, step, failing)
    for successes in range(count):
        outcomes[:] = [*[None] * successes, error]
        with pytest.raises(type(error)) as failure:
            earthworks.save(land, "isle.tmx", tile=5)
        assert folder() == before
        assert getattr(failure.value, "filename", "isle").startswith("isle")
