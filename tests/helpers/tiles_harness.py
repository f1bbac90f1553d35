"""Tiles with no browser. One screen pixel is one cell."""

import numpy as np

from earthworks.core.document import Document
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.land.generators import GENERATORS
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.render2d import Picture
from earthworks.views.tiles.clipboard import Clipboard
from earthworks.views.tiles.editor import TileEditor
from tests.helpers.dig_harness import DigHarness


def make(generator="blank", size=(40, 30), seed=1):
    return finish(GENERATORS[generator].make(seed, None, size))


def painted(kinds):
    """From an array, or from rows of digits with spaces between them."""
    rows = [list(map(int, row)) for row in kinds.split()] if isinstance(kinds, str) else kinds
    return finish(land_from_kinds(np.array(rows, np.uint8), "Map"))


def picture(land, tile=8, **how):
    return Picture(land, **how).paint(land.bounds.scaled(tile), tile)


class TilesHarness(DigHarness):
    def __init__(self, land=None, tool="brush", size=1, kind=1):
        self.attach(TileEditor(Document(land or make()), Jobs(), Effects()), tool, size)
        self.tool_state, self.clipboard = self.editor.tool_state, Clipboard(self.editor)
        self.tool_state.kind = kind

    @property
    def land(self):
        return self.editor.land

    @property
    def digits(self):
        return " ".join("".join(map(str, row)) for row in self.land.kinds())

    def drag(self, start, end=None, **how):
        """Between the centres of two cells."""
        self.stroke(*((x + 0.5, y + 0.5) for x, y in (start, end or start)), seconds=0.05, **how)

    def run_jobs(self):
        while self.editor.jobs.current:
            self.editor.jobs.advance(1)
