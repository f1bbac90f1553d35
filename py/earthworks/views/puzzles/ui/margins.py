"""Fills a window that is wider than a Ground with mirror images of the scenery at its sides."""

from earthworks.browser.dom import canvas, el, fill
from earthworks.core.camera import Camera
from earthworks.core.rect import Rect
from earthworks.ground.render import Picture
from earthworks.views.puzzles.rules.puzzle import Puzzle

_STEP, _SCALE = 128, 0.5


class Margins:
    """Paints the margins once, and only as far as a window shows them. It lies in the Ground's pixels."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.element = el("div", "margins")
        self._puzzle, self._width = puzzle, 0

    def cover(self, camera: Camera) -> None:
        bounds, area, visible = self._puzzle.ground.bounds, self._puzzle.area, camera.visible
        bare = max(-visible.left, visible.right - bounds.right)
        width = min(-(-bare // _STEP) * _STEP, area.left, bounds.right - area.right)
        if width > self._width:
            self._width, picture = width, Picture(self._puzzle.ground)
            # Each overlaps the Ground by a pixel, or a seam would show.
            sides = {
                1 - width: bounds._replace(right=width),
                bounds.right - 1: bounds._replace(left=bounds.right - width),
            }
            fill(
                self.element,
                [canvas(picture.paint(rect, _SCALE), style=_box(x, rect)) for x, rect in sides.items()],
            )

    def remove(self) -> None:
        fill(self.element)
        self.element.remove()


def _box(left: int, rect: Rect) -> dict[str, str]:
    return {"left": f"{left}px", "width": f"{rect.width}px", "height": f"{rect.height}px"}
