import json

import pytest

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.ground.serialization import restore
from earthworks.storage.chunks import DirtyChunks, unpack
from tests.helpers.dig_harness import DigHarness, make
from tests.helpers.old_worlds import first_version
from tests.helpers.paths import SAMPLES


class Shelf:
    """Applies batches as the browser's store does."""

    def __init__(self):
        self.harness = harness = DigHarness(make(size=(600, 300)))
        self.ledger, self.chunks = DirtyChunks(harness.ground), {}
        harness.document.watchers.append(
            lambda rect, layers: (
                self.ledger.touch(rect, layers) if rect else self.ledger.exchange(harness.ground)
            )
        )
        self.save()

    def save(self, work=None):
        self.record, dropped, chunks, _ = finish(work or self.ledger.pack())
        self.chunks = {
            key: data for key, data in self.chunks.items() if key.split("/")[0] not in dropped
        } | chunks
        assert not self.ledger.behind
        assert same(self.load(), self.harness.ground)
        return chunks

    def load(self):
        return restore(*finish(unpack(self.record, self.chunks)))


@pytest.fixture
def shelf():
    return Shelf()


def test_a_stroke_saves_only_its_chunks_and_new_colours_save_no_cells(shelf):
    shelf.harness.stroke((400, 220))
    assert set(shelf.save()) == {"cells/0/1", "wall/0/1", "scorch/0/1", "flow/0/1"}
    shelf.harness.editor.restyle({"hue": 9})
    assert set(shelf.save()) == {"materials/0/0"}
    shelf.harness.editor.rename("Mine")
    assert shelf.ledger.behind
    assert not shelf.save()


def test_a_smaller_world_leaves_no_chunks_behind_and_undo_stores_the_old_one(shelf):
    shelf.harness.editor.generate(shelf.harness.editor.recipe._replace(size=(100, 100)))
    shelf.harness.wait(0.1)
    shelf.save()
    assert len(shelf.chunks) == 6
    shelf.harness.editor.undo()
    shelf.save()


def test_edits_made_while_packing_are_in_the_batch(shelf):
    shelf.harness.stroke((20, 260), (580, 260))
    work = shelf.ledger.pack()
    for _ in range(8):
        next(work)
    shelf.harness.editor.undo()
    assert shelf.save(work)


def test_a_damaged_or_newer_copy_is_refused(shelf):
    shelf.chunks["cells/0/0"] = b"rot"
    with pytest.raises(UserError, match="damaged"):
        shelf.load()
    shelf.record = shelf.record.replace('"format": 2', '"format": 99')
    with pytest.raises(UserError, match="newer"):
        shelf.load()


def test_an_autosave_of_format_1_keeps_opening():
    sample = json.loads((SAMPLES / "autosave-1.json").read_text())
    chunks = {key: bytes.fromhex(data) for key, data in sample["chunks"].items()}
    assert same(restore(*finish(unpack(sample["record"], chunks))), first_version("flat", 4, (300, 40)))
