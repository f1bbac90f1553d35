"""SVG paths that mark things over a scene."""

from collections.abc import Iterable, Mapping

from earthworks.browser.dom import el


def box_path(left: float, top: float, right: float, bottom: float) -> str:
    return f"M{left} {top}H{right}V{bottom}H{left}z"


class NamedPaths:
    """A `<path>` for each of some CSS classes, which is touched only when its outline changes."""

    def __init__(self, classes: Iterable[str]) -> None:
        self._paths = {name: el("path", name) for name in classes}
        self._outlines = dict.fromkeys(self._paths, "")
        self.elements = list(self._paths.values())

    def draw(self, outlines: Mapping[str, str]) -> None:
        """Give some of the paths new outlines, by class."""
        for name, outline in outlines.items():
            if outline != self._outlines[name]:
                self._outlines[name] = outline
                self._paths[name].setAttribute("d", outline)
