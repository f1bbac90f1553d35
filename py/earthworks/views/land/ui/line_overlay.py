"""Lines drawn over the land, such as a cut or a brush's ring."""

from collections.abc import Sequence

from earthworks.browser.dom import el
from earthworks.core.rect import Point
from earthworks.views.shared.ui.svg_paths import NamedPaths

_CLASSES = "trace-halo", "trace", "trace faint", "trace bold", "pins"


class LineOverlay:
    """An SVG layer with three weights of line, and pins."""

    def __init__(self) -> None:
        self._paths = NamedPaths(_CLASSES)
        self.element = el("svg", "marks", self._paths.elements, aria_hidden=True)

    def draw(self, *, plain: str = "", faint: str = "", bold: str = "", pins: Sequence[Point] = ()) -> None:
        """Show these SVG paths, and a pin at each of these points, all in the window's coordinates."""
        discs = "".join(f"M{x - 6:.1f} {y:.1f}a6 6 0 1 0 12 0a6 6 0 1 0-12 0" for x, y in pins)
        self._paths.draw(dict(zip(_CLASSES, (plain + bold, plain, faint, bold, discs), strict=True)))
