"""Dig with no browser: a editor, a camera and a pointer."""

import numpy as np

from earthworks.core.camera import Camera
from earthworks.core.document import Document
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import LEFT, Gestures, Pointer
from earthworks.editor.jobs import Jobs
from earthworks.ground.generators import GENERATORS
from earthworks.ground.generators.pockets import POCKETS
from earthworks.views.dig.editor import DigEditor
from earthworks.views.dig.palette import PALETTE
from earthworks.views.dig.tools import TOOLS

TOOL = {tool.name: tool for tool in TOOLS}
ENTRY = {entry.name: entry for entry in PALETTE}
SURFACE = 150


def make(generator="rolling-hills", seed=1, size=(400, 300), **settings):
    return finish(GENERATORS[generator].make(seed, settings, size))


def dry(generator="rolling-hills", seed=1, size=(400, 300), **settings):
    """Make a landscape with no lakes and no pockets."""
    absent = {"lakes", *(kind.setting for kind in POCKETS)} & {p.name for p in GENERATORS[generator].params}
    return make(generator, seed, size, **dict.fromkeys(absent, 0) | settings)


def field():
    """400 by 300, level at row SURFACE."""
    return make("flat", top=50)


def crags():
    return make("hills", layers=4)


def layers_of(ground):
    return np.stack(list(ground.layers.values()))


class DigHarness:
    shift = False

    def __init__(self, ground=None, tool="dig", radius=20, loose=False, entry=None):
        editor = DigEditor(Document(ground or field()), Jobs(), Effects())
        editor.loose_earth = loose
        if entry:
            editor.choose_entry(ENTRY[entry])
        self.attach(editor, tool, radius)

    def attach(self, editor, tool, size):
        self.editor = editor
        self.choose(tool)
        editor.set_radius(size)
        self.camera = Camera(self.ground.bounds, *self.ground.size)
        self.gestures = Gestures(self.camera, self.editor)
        self.document = self.editor.document
        self._start = layers_of(self.ground)
        self._pointer = Pointer(0, 0)

    @property
    def ground(self):
        return self.editor.document.world

    def choose(self, name):
        self.editor.choose(next(tool for tool in self.editor.tools if tool.name == name))

    @property
    def changed(self):
        """Where any layer differs from the start."""
        return (layers_of(self.ground) != self._start).any(axis=0)

    @property
    def steps(self):
        return len(self.document.past)

    def press(self, x, y, buttons=LEFT):
        self._pointer = Pointer(x, y, buttons, shift=self.shift)
        self.gestures.down(self._pointer)

    def move(self, x, y, buttons=None):
        self._pointer = Pointer(x, y, self._pointer.buttons if buttons is None else buttons, shift=self.shift)
        self.gestures.move(self._pointer)

    def release(self):
        self._pointer = self._pointer._replace(buttons=0)
        self.gestures.up(self._pointer)

    def wait(self, seconds, rate=60):
        for _ in range(round(seconds * rate)):
            self.editor.jobs.advance(1)
            self.editor.tick(1 / rate)

    def glide(self, start, end, seconds=0.25, rate=60):
        count = round(seconds * rate)
        for step in range(1, count + 1):
            self.move(*(a + (b - a) * step / count for a, b in zip(start, end, strict=True)))
            self.wait(1 / rate, rate)

    def stroke(self, start, end=None, buttons=LEFT, seconds=0.25, rate=60):
        self.press(*start, buttons)
        self.glide(start, end or start, seconds, rate)
        self.release()
        self.gestures.leave()
