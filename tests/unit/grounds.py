"""Grounds with every kind of history, for the tests of exports."""

from functools import cache, partial

from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc, Line
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import build, lay
from earthworks.ground.edit.carving import blast, carve
from earthworks.ground.generators import GENERATORS
from earthworks.ground.styling import styled
from tests.helpers.dig_harness import make
from tests.helpers.format_helpers import opened
from tests.helpers.paths import SAMPLES
from tests.unit.land.test_cut import coast_cut

SIZE = (480, 300)
CAVE_PICTURE = SAMPLES / "misread" / "worms-cave.png"


def _edited():
    ground = styled(make(size=SIZE), {"water": 25})
    carve(Edit(ground), Line((60, 120), (200, 250), 14))
    blast(Edit(ground), (330, 140), 30)
    build(Edit(ground), Disc(240, 50, 25))
    lay(Edit(ground), Disc(400, 220, 25), MATERIALS["rock"], replacing=True)
    return ground


_MAKERS = {
    **{name: partial(make, name, size=SIZE) for name in GENERATORS},
    "edited": _edited,
    "resized": lambda: make("canyon", size=(600, 340)).resized(SIZE),
    "cut": lambda: coast_cut().resized(SIZE),
    "picture": lambda: opened("cave.png", CAVE_PICTURE.read_bytes(), air="black", enlarge=3)[0],
}
GROUNDS = tuple(_MAKERS)


@cache
def ground_named(name):
    return _MAKERS[name]()
