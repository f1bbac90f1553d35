"""Collecting gems and fossils."""

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.world import arrays, header
from earthworks.ground.edit.burying import bury
from earthworks.ground.generators import buried_objects
from earthworks.ground.materials import FIND, GEM
from earthworks.ground.serialization import restore
from tests.helpers.dig_harness import DigHarness, layers_of, make

TREASURES = [item for item in buried_objects.BURIED if item.stream != "stone"]


def digger(item, variant=0, *, hidden=False):
    ground = make("flat", size=(500, 400), top=10)
    stamp, rect = buried_objects.stamp_of(item, variant)
    before = ground.cells.copy()
    bury(Edit(ground), stamp, rect.moved(250, 250), imprint=item.imprint or hidden)
    if hidden:
        ground.cells[...] = before
    kind = "gems" if ground.has_flag(GEM)[stamp].any() else "fossils"
    return DigHarness(ground, radius=50), kind


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("item", TREASURES, ids=lambda item: item.stream)
def test_digging_through_a_find_collects_it_whole_and_once(item, hidden):
    for variant in range(min(item.variants, 3)):
        dig, kind = digger(item, variant, hidden=hidden)
        dig.stroke((80, 245), (420, 245))
        assert dig.ground.finds == {"gems": 0, "fossils": 0, kind: 1}
        assert not dig.ground.has_flag(FIND)[dig.ground.cells].any()
        assert not dig.ground.has_flag(FIND)[dig.ground.wall].any()
        assert [lifted[0] for lifted in dig.editor.effects.lifted] == [kind]


def test_a_large_fossil_takes_more_than_a_touch():
    dig, _ = digger(TREASURES[0])
    dig.editor.set_radius(12)
    dig.stroke((250, 150), (250, 330))
    assert not any(dig.ground.finds.values())


def test_the_count_is_undone_redone_and_stored_with_the_world():
    dig, kind = digger(TREASURES[-1])
    start = layers_of(dig.ground)
    dig.stroke((200, 250), (300, 250))
    assert restore(header(dig.ground), arrays(dig.ground)).finds[kind] == 1
    dig.editor.undo()
    assert dig.ground.finds[kind] == 0
    assert np.array_equal(layers_of(dig.ground), start)
    dig.editor.redo()
    assert dig.ground.finds[kind] == 1
