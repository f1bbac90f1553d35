"""`earthworks build`: the folder that it writes, and what it says when it cannot fetch the runtime."""

import errno
from pathlib import Path

import pytest

from earthworks.core.errors import UserError
from earthworks.land.importing.places import PLACES
from earthworks.site_builder.app_icons import app_icons
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import read_folder, unzipped, write_folder
from earthworks.site_builder.pins import PYSCRIPT
from earthworks.site_builder.publish import FILE_LIST, publish
from earthworks.site_builder.runtime import runtime_folder
from earthworks.site_builder.sources import page_sources
from earthworks.site_builder.trimming import NEEDLESS_IMPORTS, trim_numpy
from tests.helpers.hosting import hosted
from tests.install.command import error_line, run

FIRST = {"index.html": b"first", "static/old/app.zip": b"old"}
SECOND = {"index.html": b"second", "static/app.zip": b"new"}


def contents(folder):
    return {name: data for name, data in read_folder(folder).items() if name != FILE_LIST}


def failed_first_build(tmp_path, **environment):
    result = run("build", tmp_path / "site", EARTHWORKS_CACHE=str(tmp_path / "cache"), **environment)
    assert not (tmp_path / "site").exists()
    assert not list(tmp_path.glob("cache/*"))
    return error_line(result)


def programs(folder, **scripts):
    """A PATH with nothing on it but these shell scripts."""
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return str(folder)


def test_the_site_has_its_licences_and_turns_jekyll_off(tmp_path):
    assert run("build", tmp_path / "new/site").returncode == 0
    assert (tmp_path / "new/site/.nojekyll").exists()
    licences = (tmp_path / "new/site/licences.txt").read_text("utf-8")
    for part in ("Earthworks", "Pyodide", "Python", "@pyscript", "numpy", "pypng", "lucide", "@fontsource"):
        assert f"=\n{part}" in licences
    assert "=\nmatplotlib" in licences
    assert all(place.credit in licences for place in PLACES.values())


def test_a_zip_has_the_page_at_its_top_and_is_within_itch_ios_limits(tmp_path):
    assert run("build", tmp_path / "new/game.zip").returncode == 0
    [archive] = (tmp_path / "new").iterdir()
    files = unzipped(archive.read_bytes())
    assert {"index.html", "sw.js", "manifest.json"} <= files.keys()
    assert len(files) <= 1000
    assert max(map(len, files)) <= 240
    assert sum(map(len, files.values())) <= 200e6


def test_a_file_that_is_no_zip_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "ends in .zip" in error_line(run("build", tmp_path / "notes.txt"))
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_rebuild_replaces_the_earlier_build_and_keeps_the_users_files(tmp_path):
    mine = {"CNAME": b"example.com", "static/notes.txt": b"mine"}
    write_folder(mine, tmp_path)
    publish(FIRST, tmp_path)
    publish(SECOND, tmp_path)
    assert contents(tmp_path) == SECOND | mine
    assert not (tmp_path / "static/old").exists()


@pytest.mark.parametrize("name", ["index.html", "static"])
def test_a_users_file_in_the_way_stops_the_build_before_anything_is_written(tmp_path, name):
    write_folder({name: b"mine"}, tmp_path)
    with pytest.raises(UserError, match=f"{name} is not from an earlier build"):
        publish(FIRST, tmp_path)
    assert read_folder(tmp_path) == {name: b"mine"}


def test_a_full_disk_leaves_the_earlier_build_whole(tmp_path, monkeypatch):
    publish(FIRST, tmp_path)
    write_bytes = Path.write_bytes

    def write_until_full(path, data):
        if path.name == "app.zip":
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match="No space"):
        publish(SECOND, tmp_path)
    assert contents(tmp_path) == FIRST


def test_a_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in error_line(run("build", tmp_path / "file/site"))


def test_a_missing_node_gets_a_plain_message(tmp_path):
    assert "needs Node.js 20" in failed_first_build(tmp_path, PATH=programs(tmp_path))


def test_an_old_node_gets_a_plain_message(tmp_path):
    assert "is v18.0.0" in failed_first_build(tmp_path, PATH=programs(tmp_path, node="echo v18.0.0"))


def test_a_registry_that_has_nothing_gets_a_plain_message(tmp_path):
    with hosted({}) as registry:
        settings = {"npm_config_registry": registry, "npm_config_cache": str(tmp_path / "npm")}
        message = failed_first_build(tmp_path, **settings)
    assert "Cannot download pyodide" in message
    assert "check your connection" in message


def test_a_download_with_another_hash_is_refused(tmp_path):
    path = programs(tmp_path, node="echo v22.0.0", npm='echo changed > "$4/pyodide.tgz"')
    assert "does not match its pinned hash" in failed_first_build(tmp_path, PATH=path)


@pytest.mark.parametrize("name", NEEDLESS_IMPORTS)
def test_an_edit_to_numpy_that_no_longer_matches_stops_the_build(name):
    assert trim_numpy(NEEDLESS_IMPORTS)[name].strip() == b""
    with pytest.raises(UserError, match=name):
        trim_numpy(NEEDLESS_IMPORTS | {name: b"import something_else"})


@pytest.mark.parametrize("change", [(b"V34", b"v21"), (b' fill="none"', b' fill="none" opacity=".5"')])
def test_a_favicon_that_cannot_be_drawn_truly_stops_the_build(change):
    with pytest.raises(UserError, match="Cannot draw"):
        app_icons(page_sources()["static/favicon.svg"].replace(*change))


def test_pyscript_is_shipped_as_published():
    shipped = read_folder(runtime_folder() / "pyscript")
    assert shipped
    assert shipped.items() <= read_folder(package_folder(PYSCRIPT) / "dist", "*.js").items()
