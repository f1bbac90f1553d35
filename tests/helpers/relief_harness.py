"""Relief with no browser. The pointer is in cells, as if the land were seen from straight above."""

from dataclasses import replace

import numpy as np

from earthworks.core.document import Document
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.views.relief.editor import ReliefEditor
from tests.helpers.dig_harness import DigHarness
from tests.helpers.tiles_harness import make


def shaped(height):
    height = np.asarray(height, np.float32)
    return replace(make("blank", height.shape[::-1]), height=height.copy())


def hillside():
    """80 by 60, rising to the east, with ripples."""
    z, x = np.mgrid[:60, :80]
    return shaped(40 + x * 5 + 30 * np.sin(x / 2.1) * np.cos(z / 1.7))


class ReliefHarness(DigHarness):
    def __init__(self, land=None, tool="raise", size=8, **settings):
        self.attach(ReliefEditor(Document(land or hillside()), Jobs(), Effects()), tool, size)
        self.editor.settings.update(settings)

    @property
    def land(self):
        return self.editor.land

    @property
    def rise(self):
        return self.land.height - self._start[0]
