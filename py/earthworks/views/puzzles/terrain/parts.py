"""The parts of a level, which are painted in order over its strata."""

from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.views.puzzles.terrain.outlines import Outline


class Solid(NamedTuple):
    """A mass of rock, stone, wood, ice, spring or drain. `earth` puts the strata back."""

    material: str
    outline: Outline


class Cave(NamedTuple):
    """A hollow. All the linings of a run of caves are laid before any is hollowed, so that they join."""

    outline: Outline
    lining: str = ""
    """The solid around it, if that is not what was there."""
    thickness: int = 16


class Pool(NamedTuple):
    """A liquid or a powder that fills the air from a point downwards and sideways, as far as it is held."""

    material: str
    at: Point


class Fill(NamedTuple):
    """A liquid, a gas or a powder in the air inside an outline."""

    material: str
    outline: Outline


Part = Solid | Cave | Pool | Fill
