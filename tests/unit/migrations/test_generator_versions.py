"""A generator can change, and whatever names its old version still opens."""

import json
import zlib
from dataclasses import replace

import pytest

from earthworks import formats
from earthworks.core.document import Document
from earthworks.core.errors import NewerError, OlderError
from earthworks.core.params import IntParam
from earthworks.core.work import finish
from earthworks.core.world import arrays, same
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.formats import links
from earthworks.formats.links import recipes
from earthworks.formats.world import world_file
from earthworks.formats.world.kinds import GENERATOR_VERSIONS, GENERATORS
from earthworks.migrations.worlds import as_generated_in
from earthworks.views.dig.editor import DigEditor
from tests.helpers.paths import SAMPLES

RELEASED = json.loads((SAMPLES / "link-1-generators.json").read_text())
"""A link of every generator with no setting at its default, made by the first release."""
LANDSCAPES = json.loads((SAMPLES / "link-3-landscapes.json").read_text())
"""The same for the landscapes that take a width and a relief."""
OTHERS = sorted(path.name for pattern in ("link-*.txt", "*.earthworks") for path in SAMPLES.glob(pattern))
SIZE = 160, 120


def changed(generator):
    """Make a next version with other arrays, another size, a new setting and the rest in reverse."""

    def build(target, *rest):
        target.seed += 1
        return generator.build(target, *rest)

    params = IntParam("novelty", "Novelty", 1, 0, 9), *generator.params[::-1]
    return replace(generator, version=generator.version + 1, build=build, params=params, size=SIZE)


def release_next_versions(monkeypatch):
    for versions in GENERATOR_VERSIONS.values():
        monkeypatch.setattr(versions, "old", [*versions.old, *versions.latest.values()])
        for name, generator in versions.latest.items():
            monkeypatch.setitem(versions.latest, name, changed(generator))


def checksums(world):
    return {name: zlib.crc32(array.tobytes()) for name, array in arrays(world).items()}


@pytest.mark.parametrize("sample", RELEASED, ids=lambda sample: sample["generator"])
def test_a_released_link_opens_the_same_after_its_generator_has_changed(sample, monkeypatch):
    release_next_versions(monkeypatch)
    world = finish(links.read(sample["link"]))
    assert (world.name, world.origin.version) == (sample["name"], 1)
    assert world.origin.settings == sample["settings"]
    as_released = as_generated_in(1, world.kind, arrays(world))
    assert {name: zlib.crc32(array.tobytes()) for name, array in as_released.items()} == sample["crc32"]


@pytest.mark.parametrize("sample", LANDSCAPES, ids=lambda sample: sample["generator"])
def test_a_landscapes_link_opens_the_same_after_its_generator_has_changed(sample, monkeypatch):
    release_next_versions(monkeypatch)
    world = finish(links.read(sample["link"]))
    assert (world.name, world.origin.version) == (sample["name"], sample["version"])
    assert (world.origin.settings, checksums(world)) == (sample["settings"], sample["crc32"])


@pytest.mark.parametrize("name", OTHERS)
def test_files_and_replays_open_the_same_after_generators_have_changed(name, monkeypatch):
    def opened():
        if name.endswith(".earthworks"):
            return finish(formats.read(name, (SAMPLES / name).read_bytes(), world_file.FORMAT))
        found = finish(links.read((SAMPLES / name).read_text()))
        return finish(found.replay()) if isinstance(found, links.IncomingGame) else found

    before = opened()
    release_next_versions(monkeypatch)
    assert same(opened(), before)


@pytest.mark.parametrize(("kind", "name"), [("ground", "rolling-hills"), ("land", "island")])
def test_new_worlds_use_the_latest_version_and_both_have_short_links(kind, name, monkeypatch):
    old = finish(GENERATORS[kind][name].make(1, size=SIZE))
    old_link = finish(links.write(old))
    release_next_versions(monkeypatch)
    new = finish(GENERATORS[kind][name].make(1, {"novelty": 5}))
    assert new.origin.version == old.origin.version + 1
    assert checksums(new) != checksums(old)
    assert finish(links.write(old)) == old_link
    assert len(link := finish(links.write(new))) < 200
    assert same(finish(links.read(link)), new)


def test_an_editor_knows_an_unedited_world_of_an_old_version_and_offers_only_the_latest(monkeypatch):
    old = finish(GENERATORS["ground"]["caves"].make(1, size=SIZE))
    release_next_versions(monkeypatch)
    editor = DigEditor(Document(old), Jobs(), Effects())
    assert finish(editor.matches_origin(old.layers))
    assert editor.recipe.generator.version == old.origin.version + 1
    old.cells[0, 0] = 1
    assert not finish(editor.matches_origin(old.layers))


@pytest.mark.parametrize(
    ("recipe", "error"),
    [
        (["caves", 4, 1, []], NewerError),
        (["dunes", 1, 1, []], NewerError),
        (["caves", 3, 1, {"dampness": 1}], NewerError),
        (["caves", 2, 1, []], OlderError),
    ],
)
def test_too_new_and_too_old_are_different_errors(recipe, error, monkeypatch):
    monkeypatch.setitem(GENERATORS["ground"], "caves", changed(GENERATORS["ground"]["caves"]))
    with pytest.raises(error):
        finish(recipes.generate("ground", recipe))
