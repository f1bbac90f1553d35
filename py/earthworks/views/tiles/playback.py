"""Plays the animated tiles that are in view."""

from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.render2d.animated_cells import animated_cells
from earthworks.land.render2d.animation import animations_of

_SHORTEST_WAIT = 50  # milliseconds


class TilePlayback:
    """Keeps the time that the picture shows, and says what to repaint when it moves on."""

    def __init__(self) -> None:
        self.milliseconds = 0
        self.due: int | None = None
        """When the next frame of a tile in view begins, if there is one."""
        self._searched: Rect | None = None
        self._found: dict[int, list[Rect]] = {}

    def forget(self) -> None:
        """Note that the map has changed."""
        self._searched = None

    def advance(self, land: Land, cells: Rect, now: int) -> list[Rect]:
        """Move on to a time if a frame is due in some cells, and list the parts that then look different."""
        animations, changed = animations_of(land.content.tilesets), []
        if cells != self._searched:
            self._searched, self._found = cells, animated_cells(land, cells)
        if self._found and self.due is not None and now >= self.due:
            for gid, places in self._found.items():
                if animations.frame(gid, now) != animations.frame(gid, self.milliseconds):
                    changed += places
            self.milliseconds = now
        waits = [max(animations.wait(gid, self.milliseconds), _SHORTEST_WAIT) for gid in self._found]
        self.due = self.milliseconds + min(waits) if waits else None
        return changed
