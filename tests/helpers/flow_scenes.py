"""Small Grounds for the flow's tests and its bench."""

import zlib

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Line, Oval, box, covered, path
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import FILL
from earthworks.ground.patterns import pattern_of
from earthworks.ground.serialization import restore


def empty(width=320, height=240):
    return restore({}, {"cells": np.zeros((height, width), np.uint8)})


def solid(width=320, height=240, of=FILL):
    return restore({}, {"cells": np.full((height, width), of, np.uint8)})


def put(ground, name, *shapes):
    """Pour or lay a material in some shapes. `air` digs them out."""
    for shape in shapes:
        area = shape.bounds & ground.bounds
        if name == "air":
            ground.cells[area.slices][covered(shape, area)] = 0
        elif MATERIALS[name].state == "solid":
            np.copyto(
                ground.cells[area.slices], pattern_of(MATERIALS[name], area), where=covered(shape, area)
            )
        else:
            pour(Edit(ground), shape, MATERIALS[name])
    return ground


def amount(ground, name):
    return int(np.count_nonzero(ground.mask(name)))


def at_rest(ground, seconds=60):
    """Let a Ground flow until it is at rest, and return it."""
    assert Flow(ground).advance(seconds)
    return ground


def fingerprint(ground):
    return zlib.crc32(ground.flow.tobytes(), zlib.crc32(ground.cells.tobytes()))


def caves(seed, names, size=(322, 243)):
    """Random tunnels and chambers, with blobs of some materials in them."""
    rng, ground = Rng(seed, "caves"), solid(*size)

    def point():
        return rng.between(0, size[0]), rng.between(0, size[1])

    for _ in range(7):
        put(ground, "air", Line(point(), point(), rng.between(4, 18)), Disc(*point(), rng.between(10, 45)))
    for name in names * 3:
        put(ground, name, Disc(*point(), rng.between(20, 60)))
    return ground


def flood(size=(1920, 1080), of=FILL):
    """A lake of 250,000 pixels that drains through a U-bend into a cave, beside some falling sand."""
    ground = put(
        solid(*size, of), "air", box(0, 0, 1920, 270), Oval(620, 270, 540, 322), Oval(1500, 880, 390, 180)
    )
    put(ground, "water", box(0, 284, 1200, 700))
    put(ground, "sand", Disc(1500, 120, 100))
    return put(ground, "air", *path([(620, 560), (660, 780), (850, 830), (1100, 680), (1300, 760)], 36, 36))
