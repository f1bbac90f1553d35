"""The table of views."""

from typing import NamedTuple


class Tab(NamedTuple):
    name: str
    """Also of its archive, and of its package in `web`, whose `view` module has a `VIEW`."""
    label: str
    icon: str
    kind: str
    """Of the worlds that it opens."""


TABS = (
    Tab("dig", "Dig", icon="shovel", kind="ground"),
    Tab("battle", "Battle", icon="crosshair", kind="battle"),
    Tab("tiles", "Tiles", icon="grid-3x3", kind="land"),
    Tab("relief", "Relief", icon="mountain", kind="land"),
    Tab("campaign", "Campaign", icon="flag", kind="campaign"),
)
