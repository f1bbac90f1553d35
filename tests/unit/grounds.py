"""Grounds with every kind of history, for the tests of exports."""

from functools import cache, partial

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, Line, Oval, box
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import build, lay
from earthworks.ground.edit.carving import blast, carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.generators import GENERATORS
from earthworks.ground.patterns import pattern_of
from earthworks.ground.styling import styled
from earthworks.land.grids.filters import dilate
from tests.helpers.dig_harness import dry, make
from tests.helpers.format_helpers import opened
from tests.helpers.paths import SAMPLES
from tests.unit.land.test_cut import coast_cut

SIZE = (480, 300)
CAVE_PICTURE = SAMPLES / "misread" / "worms-cave.png"


def _edited():
    ground = styled(dry(size=SIZE), {"water": 25})
    carve(Edit(ground), Line((60, 120), (200, 250), 14))
    blast(Edit(ground), (330, 140), 30)
    build(Edit(ground), Disc(240, 50, 25))
    lay(Edit(ground), Disc(400, 220, 25), MATERIALS["rock"], replacing=True)
    return ground


def _flowing():
    """Every material that can be poured, some in mid-flow, with a lake at the left side."""
    ground = make("flat", size=SIZE, top=35)
    edit = Edit(ground)
    carve(edit, Oval(30, 100, 110, 60), to_sky=True)
    for name, x in (("lava", 230), ("acid", 330), ("oil", 440)):
        carve(edit, Oval(x, 230, 42, 36))
        pour(edit, box(x - 44, 224, x + 44, 300), MATERIALS[name])
    pour(edit, box(0, 116, 150, 170), MATERIALS["water"])
    for name, x in (("sand", 150), ("snow", 250), ("gunpowder", 420)):
        pour(edit, Disc(x, 60, 24), MATERIALS[name])
    flow = Flow(ground)
    flow.play(200)
    for name, x in (("water", 60), ("steam", 190), ("fire", 330)):
        flow.disturb(pour(edit, Disc(x, 50, 18), MATERIALS[name]))
    for name, x in (("wood", 10), ("ice", 50), ("stone", 90), ("drain", 130)):
        area = Rect(x, 230, x + 32, 270)
        ground.cells[area.slices] = pattern_of(MATERIALS[name], area)
    flow.play(4)
    return ground


_MAKERS = {
    **{name: partial(make, name, size=SIZE) for name in GENERATORS},
    "edited": _edited,
    "flowing": _flowing,
    "resized": lambda: make("canyon", size=(600, 340)).resized(SIZE),
    "cut": lambda: coast_cut().resized(SIZE),
    "picture": lambda: opened("cave.png", CAVE_PICTURE.read_bytes(), air="black", enlarge=3)[0],
}
GROUNDS = tuple(_MAKERS)


@cache
def ground_named(name):
    return _MAKERS[name]()


def near_powders(ground):
    """Mask the pixels where a picture may stray from the cells, because it smooths the powders' squares."""
    powders = [ground.mask(name) for name, material in MATERIALS.items() if material.state == "powder"]
    return dilate(np.logical_or.reduce(powders), 16)
