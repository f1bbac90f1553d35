"""Actions on a whole Land. Each returns a new one, which shares the layers that did not change."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from earthworks.core.params import IntParam, Param, validate
from earthworks.core.work import Work
from earthworks.land.edit.reshaping.resampling import resample_land
from earthworks.land.edit.reshaping.smoothing import smooth_land
from earthworks.land.erosion.hydraulic import erode_hydraulically
from earthworks.land.erosion.thermal import erode_thermally
from earthworks.land.hydrology.add_water import add_rivers
from earthworks.land.model import Land

__all__ = ["ACTIONS", "DETAIL", "Action", "resample_land"]


class Action(NamedTuple):
    """One way to reshape a whole Land, with its button's text."""

    name: str
    label: str
    icon: str
    help: str
    progress_title: str
    """The title of its progress bar."""
    run: Callable[..., Work[Land]]
    """Takes a Land, and `params` as keywords, and returns the new Land."""
    params: tuple[Param, ...]
    """Its settings. The first is always `strength`."""
    unchanged: str = "The land is too flat for that"
    """The likely reason when it changes nothing."""

    @property
    def names(self) -> tuple[str, ...]:
        """What the command and the library may call it: its name, or its label."""
        return tuple(dict.fromkeys((self.name, self.label.lower())))

    def apply(self, land: Land, given: Mapping[str, object]) -> Work[Land]:
        """Check the given settings, and run the action with those and the defaults of the rest."""
        return self.run(land, **validate(self.params, given))


def _strength(label: str) -> IntParam:
    return IntParam("strength", label, 50, 5, 100, "%", 5)


DETAIL = IntParam("detail", "Detail", 0, 0, 100, "%", 5)
"""The setting of resampling, which adds gullies and ridges to a Land that it enlarges."""
ACTIONS = (
    Action(
        "smooth",
        "Smooth",
        icon="blend",
        help="Soften every bump and edge.",
        progress_title="Smoothing",
        run=smooth_land,
        params=(_strength("Strength"),),
    ),
    Action(
        "hydraulic",
        "Rain",
        icon="cloud-rain",
        help="Hydraulic erosion carves branching valleys.",
        progress_title="Eroding",
        run=erode_hydraulically,
        params=(
            _strength("Depth"),
            IntParam("scale", "Scale", 50, 0, 100, "%", 5),
            IntParam("sediment", "Sediment", 50, 0, 100, "%", 5),
        ),
    ),
    Action(
        "thermal",
        "Crumble",
        icon="mountain",
        help="Thermal erosion breaks steep slopes into crags and scree.",
        progress_title="Crumbling",
        run=erode_thermally,
        params=(_strength("Strength"),),
    ),
    Action(
        "rivers",
        "Rivers",
        icon="droplets",
        help="Run new rivers downhill, and fill hollows with lakes.",
        progress_title="Finding rivers",
        run=add_rivers,
        params=(_strength("Amount"),),
        unchanged="The map already has its rivers for that amount",
    ),
)
