"""The table of views."""

import importlib
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from earthworks.views.shared.ui.view import View


class Tab(NamedTuple):
    name: str
    """Also of its archive, and of its package in `views`, whose `ui.view` module has a `VIEW`."""
    label: str
    icon: str
    kind: str
    """Of the worlds that it opens."""

    def view(self) -> type["View"]:
        """Once its archive is loaded."""
        view: type[View] = importlib.import_module(f"earthworks.views.{self.name}.ui.view").VIEW
        return view


TABS = (
    Tab("dig", "Dig", icon="shovel", kind="ground"),
    Tab("battle", "Battle", icon="crosshair", kind="battle"),
    Tab("tiles", "Tiles", icon="grid-3x3", kind="land"),
    Tab("relief", "Relief", icon="mountain", kind="land"),
    Tab("campaign", "Campaign", icon="flag", kind="campaign"),
)
