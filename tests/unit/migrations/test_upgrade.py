"""A migration runs on every way of opening a world."""

import json
from dataclasses import replace

import pytest

from earthworks import formats, migrations
from earthworks.core.errors import NewerError, OlderError
from earthworks.core.work import finish
from earthworks.core.world import FORMAT
from earthworks.formats import links
from earthworks.formats.world import backup, world_file
from earthworks.storage.chunks import header_in, unpack
from tests.helpers.paths import SAMPLES


def set_next_format(monkeypatch, steps):
    versioning = replace(migrations.WORLD_FORMAT, current=FORMAT + 1, migrations=steps)
    monkeypatch.setattr(migrations, "WORLD_FORMAT", versioning)


@pytest.fixture
def renaming(monkeypatch):
    steps = {**migrations.WORLD_FORMAT.migrations, FORMAT: lambda header: header | {"name": "Migrated"}}
    set_next_format(monkeypatch, steps)


def read(data):
    return finish(formats.read("sample.earthworks", data, world_file.FORMAT))


@pytest.mark.usefixtures("renaming")
@pytest.mark.parametrize("kind", ["ground", "land", "battle", "campaign"])
def test_a_file_is_migrated_with_the_world_inside_it(kind):
    world = read((SAMPLES / f"{kind}-1.earthworks").read_bytes())
    assert world.name == getattr(world, "scene", world).name == "Migrated"


@pytest.mark.usefixtures("renaming")
def test_backups_and_autosaves_are_migrated():
    file, autosave = finish(backup.read((SAMPLES / "backup-1.zip").read_bytes())).items
    assert read(file.content).name == "Migrated"
    assert finish(unpack(*autosave.content))[0]["name"] == "Migrated"
    assert header_in(autosave.content.record)["name"] == "Migrated"


@pytest.mark.usefixtures("renaming")
@pytest.mark.parametrize("kind", ["ground", "land"])
def test_a_link_is_migrated(kind):
    assert finish(links.read((SAMPLES / f"link-1-{kind}.txt").read_text())).name == "Migrated"


def test_too_new_and_too_old_are_different_errors_and_the_header_is_still_listed(monkeypatch):
    set_next_format(monkeypatch, {})
    for version, error in (FORMAT, OlderError), (FORMAT + 2, NewerError):
        header = {"format": version, "kind": "ground"}
        with pytest.raises(error):
            migrations.upgrade(header)
        assert header_in(json.dumps({"header": header})) == header
