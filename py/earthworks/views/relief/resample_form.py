"""What the Shape tab's Resample is set to."""

from earthworks.core.rect import Size
from earthworks.land.model import LARGEST, SMALLEST, Land

HANDY_SIDES = (257, 513, 1025, 2049)
"""The sizes that game engines take."""
_USUAL_SIDE, _USUAL_DETAIL = 1025, 50


class ResampleForm:
    """The size and the detail that the user has chosen. It starts afresh when the Land's shape changes."""

    def __init__(self, land: Land) -> None:
        self.detail, self.square_cells = _USUAL_DETAIL, True
        self.size: Size = 0, 0
        self.reset(land)

    def reset(self, land: Land) -> None:
        """Take the measures of a Land, and offer to enlarge a small one that the form did not make."""
        just_made = land.size == self.size
        self._old = self.size = land.size
        self._metres = land.size[0] * land.cell_size[0], land.size[1] * land.cell_size[1]
        if max(land.size) < _USUAL_SIDE and not just_made:
            self.set_longer_side(_USUAL_SIDE)

    @property
    def enlarges(self) -> bool:
        return self.size[0] > self._old[0] or self.size[1] > self._old[1]

    @property
    def changes(self) -> bool:
        return self.size != self._old

    def set_longer_side(self, cells: int) -> None:
        """Give the place's longer side so many cells, or both sides if the cells need not be square."""
        self.size = cells, cells
        self.set_side(int(self._metres[1] > self._metres[0]), cells)

    def set_side(self, axis: int, cells: int) -> None:
        """Set the width or the height. The other follows if the cells are to be square."""
        other = self.size[1 - axis]
        if self.square_cells:
            other = min(max(round(cells * self._metres[1 - axis] / self._metres[axis]), SMALLEST), LARGEST)
        self.size = (other, cells) if axis else (cells, other)

    def set_square_cells(self, square: bool) -> None:
        self.square_cells = square
        if square:
            self.set_longer_side(max(self.size))

    def summary(self) -> str:
        """Say what resampling does, and how large the new cells will be."""
        sides = [metres / cells for metres, cells in zip(self._metres, self.size, strict=True)]
        shown = sides[:1] if max(sides) < min(sides) * 1.02 else sides
        cell = " × ".join(f"{side:,.0f}" if side >= 10 else f"{side:.2g}" for side in shown)
        return f"The same place in more or fewer cells. Each will be {cell} m across."
