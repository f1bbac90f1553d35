"""Actions on a whole Land. Each gives a new one, which shares the layers that did not change."""

from collections.abc import Callable
from typing import NamedTuple

from earthworks.core.work import Work
from earthworks.land.model import Land
from earthworks.land.reshaping.crumbling import crumbled
from earthworks.land.reshaping.rain import rained_on
from earthworks.land.reshaping.resampling import resampled
from earthworks.land.reshaping.smoothing import smoothed
from earthworks.land.reshaping.watering import with_rivers

__all__ = ["ACTIONS", "Action", "resampled"]


class Action(NamedTuple):
    name: str
    label: str
    icon: str
    help: str
    doing: str
    """The title of its progress."""
    run: Callable[[Land, int], Work[Land]]
    """The number is its strength, from 5 to 100."""


ACTIONS = (
    Action(
        "smooth",
        "Smooth",
        icon="blend",
        help="Soften every bump and edge.",
        doing="Smoothing",
        run=smoothed,
    ),
    Action(
        "hydraulic",
        "Rain",
        icon="cloud-rain",
        help="Carve branching valleys into the slopes.",
        doing="Eroding",
        run=rained_on,
    ),
    Action(
        "thermal",
        "Crumble",
        icon="mountain",
        help="Let the steepest slopes slide and pile up below.",
        doing="Crumbling",
        run=crumbled,
    ),
    Action(
        "rivers",
        "Rivers",
        icon="droplets",
        help="Run new rivers downhill, and fill hollows with lakes.",
        doing="Finding rivers",
        run=with_rivers,
    ),
)
