"""Actions on a whole Land. Each returns a new one, which shares the layers that did not change."""

from collections.abc import Callable
from typing import NamedTuple

from earthworks.core.work import Work
from earthworks.land.edit.reshaping.resampling import resample_land
from earthworks.land.edit.reshaping.smoothing import smooth_land
from earthworks.land.erosion.hydraulic import erode_hydraulically
from earthworks.land.erosion.thermal import erode_thermally
from earthworks.land.hydrology.add_water import add_rivers
from earthworks.land.model import Land

__all__ = ["ACTIONS", "Action", "resample_land"]


class Action(NamedTuple):
    """One way to reshape a whole Land, with its button's text."""

    name: str
    label: str
    icon: str
    help: str
    progress_title: str
    """The title of its progress bar."""
    run: Callable[[Land, int], Work[Land]]
    """Takes a Land and a strength from 5 to 100, and returns the new Land."""


ACTIONS = (
    Action(
        "smooth",
        "Smooth",
        icon="blend",
        help="Soften every bump and edge.",
        progress_title="Smoothing",
        run=smooth_land,
    ),
    Action(
        "hydraulic",
        "Rain",
        icon="cloud-rain",
        help="Carve branching valleys into the slopes.",
        progress_title="Eroding",
        run=erode_hydraulically,
    ),
    Action(
        "thermal",
        "Crumble",
        icon="mountain",
        help="Let the steepest slopes slide and pile up below.",
        progress_title="Crumbling",
        run=erode_thermally,
    ),
    Action(
        "rivers",
        "Rivers",
        icon="droplets",
        help="Run new rivers downhill, and fill hollows with lakes.",
        progress_title="Finding rivers",
        run=add_rivers,
    ),
)
