"""The table of views, in the order of their tabs."""

import importlib
from typing import NamedTuple

from earthworks.browser import archives
from earthworks.views.shared.ui.view import View


class Tab(NamedTuple):
    """What the app knows of a view before its code is loaded."""

    name: str
    """The tab's address, and its folder in `views`, whose `ui.view` module has a `VIEW`."""
    label: str
    icon: str
    kind: str
    """The kind of world that it opens."""

    @property
    def module(self) -> str:
        return f"earthworks.views.{self.name}.ui.view"

    async def load(self) -> type[View]:
        """Fetch and import the view's code, and return its class."""
        if self is not TABS[0]:  # the first comes with the page
            await archives.load(self.module)
        view: type[View] = importlib.import_module(self.module).VIEW
        return view


TABS = (
    Tab("dig", "Dig", icon="shovel", kind="ground"),
    Tab("puzzles", "Puzzles", icon="sprout", kind="puzzle"),
    Tab("battle", "Battle", icon="crosshair", kind="battle"),
    Tab("tiles", "Tiles", icon="grid-3x3", kind="land"),
    Tab("relief", "Relief", icon="mountain", kind="land"),
    Tab("campaign", "Campaign", icon="flag", kind="campaign"),
)


def tab_named(name: str) -> Tab:
    """Return the tab with this name, or else the first."""
    return next((tab for tab in TABS if tab.name == name), TABS[0])
