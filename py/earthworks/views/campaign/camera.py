"""Relief's camera over a campaign's board, and where the figures on it appear."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Point
from earthworks.land.model import Land
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.model import Model
from earthworks.land.render3d.projection import cells_per_metre
from earthworks.land.render3d.view_settings import HEIGHT, ViewSettings
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.position import Position

DEFAULT_VIEW = ViewSettings(skew=80, height=40, tree_size=0.45, soil_hold=2)
COLUMNS = np.linspace(-44, 44, 7)
"""The offsets across a figure, in the art's units, at which the ridge in front of it is measured."""
_LEVEL_HEIGHT = 0.42
"""The drawn height of one level, in cells.

Any more, and a slope that a unit can climb would hide the cells behind it.
"""
_UNITS_PER_CELL = 50
"""The art's units to a unit of the plane, on which a cell is 1.4 wide. So a tank just fits its cell."""
_DOTS_BELOW, _LEAST_ZOOM = 17, 30
"""The zoom below which figures could not be told apart, and the least at which a campaign opens."""
_HEADROOM, _COAST, _OUTSKIRTS = 1.4, 0.7, 1.5  # in cells
_NEAR_ENOUGH, _ROUND_HOME = 0.75, 3.8
"""The share of that zoom that will do if it shows everything, and the room kept round the home base."""
_RIDGE_SAMPLES = np.linspace(1.6, 26, 36)
_INSET = 0.2  # of the part of the window that the panels leave free


def cell_centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def _way_into(at: float, low: float, high: float, inset: float) -> float:
    """Return the least shift that brings a value so far inside a range, or else to its middle."""
    inset = min(inset, (high - low) / 2)
    return min(max(at, low + inset), high - inset) - at


class BoardCamera(OrbitCamera):
    """An orbit camera that frames a campaign, glides after its action and sizes its figures."""

    def __init__(self, land: Land, settings: ViewSettings, width: float, height: float) -> None:
        super().__init__(land, settings, width, height)
        self.position: Position | None = None
        """The game on the board. Fitting leaves out land that is far from its units, flags and bases."""
        self._wanted: Point | None = None

    @property
    def figure_scale(self) -> float:
        """Screen pixels to a unit of the art. Figures keep in scale with their cells."""
        return self.zoom / _UNITS_PER_CELL

    @property
    def zoomed_out(self) -> bool:
        """Whether the camera is so far out that units are drawn as dots."""
        return self.zoom < _DOTS_BELOW

    @property
    def upright(self) -> int:
        """1, or -1 when a negative skew has turned the picture over."""
        return 1 if self.settings.skew > 0 else -1

    @property
    def pose(self) -> object:
        """A value that changes whenever anything on the board would move in the window."""
        return self.settings, self.x, self.y, self.zoom

    def pick(self, x: float, y: float) -> Point:
        """Return the point on the picture's plane, because a figure may hide the ground there."""
        return self.to_world(x, y)

    def frame_campaign(self, position: Position, home: Cell, away: Cell) -> None:
        """Show all of a campaign or, where that is too small to read, the part around `home`."""
        board, self.position = position.board, position
        height = round(10 * _LEVEL_HEIGHT / (board.rise * cells_per_metre(board.land))) * 10
        self.change_settings(height=min(max(height, HEIGHT.step), HEIGHT.high))
        # At these turns cells are upright squares, which leave a figure the most room.
        turn = max(range(45, 360, 90), key=lambda turn: self._score_turn(turn, home, away))
        self.change_settings(turn=turn, sun_bearing=(DEFAULT_VIEW.sun_bearing - turn) % 360)
        self.fit()
        if self.zoom < _LEAST_ZOOM * _NEAR_ENOUGH:
            left, top, right, bottom = self._free_area()
            self.zoom_at((left + right) / 2, (top + bottom) / 2, _LEAST_ZOOM / self.zoom)
            (x, y), room = self.cells_to_window(home)[0], _ROUND_HOME * self.zoom
            self.pan(_way_into(x, left, right, room), _way_into(y, top, bottom, room))

    def to_window(self, places: Sequence[Point]) -> list[Point]:
        """Return where points on the land's surface are in the window."""
        if not places:
            return []
        xs, ys = self.locate(*np.array(places, np.float64).T)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def cells_to_window(self, *cells: Cell) -> list[Point]:
        return self.to_window([cell_centre(cell) for cell in cells])

    def ridges(self, places: Sequence[Point], columns: Floats = COLUMNS) -> Floats:
        """Return how far above a figure's foot the land in front of it reaches, in the art's units.

        It samples heights along a line towards the viewer. The result is indexed by place and column.
        """
        model, unit = self.model, self.figure_scale / self.zoom
        projection, (x, z) = model.projection, np.array(places, np.float64).T[..., None, None]
        aside = columns[:, None] * unit / projection.area
        xs = x + aside * projection.down[1] + _RIDGE_SAMPLES * projection.nearer[0]
        zs = z - aside * projection.down[0] + _RIDGE_SAMPLES * projection.nearer[1]
        above = (model.heights(xs, zs) - model.heights(x, z)) * projection.rise - _RIDGE_SAMPLES
        inside = (xs >= 0) & (zs >= 0) & (xs < self.world.width) & (zs < self.world.height)
        ridges: Floats = (
            np.where(inside, above, -_RIDGE_SAMPLES[-1]).max(axis=-1) * abs(projection.skew) / unit
        )
        return ridges

    def keep_in_sight(self, place: Point | None) -> None:
        """Have `glide` bring a place into view, or stop it with None."""
        self._wanted = place

    def glide(self, seconds: float, *, reduced_motion: bool) -> bool:
        """Pan one frame towards the place to keep in sight, and return whether there is further to go."""
        if self._wanted is None:
            return False
        (x, y), (left, top, right, bottom) = self.to_window([self._wanted])[0], self._free_area()
        inset = 0 if self.fitted else _INSET
        way = (
            _way_into(x, left, right, (right - left) * inset),
            _way_into(y, top, bottom, (bottom - top) * inset),
        )
        share, before = 1 if reduced_motion else 1 - 0.001**seconds, (self.x, self.y)
        if math.hypot(*way) > 4:
            self.pan(way[0] * share, way[1] * share)
        if before == (self.x, self.y):
            self._wanted = None
        return self._wanted is not None

    def pan(self, right: float, down: float) -> None:
        """Pan over all of the land, not only the part that fitting shows."""
        position, self.position = self.position, None
        super().pan(right, down)
        self.position = position

    def _score_turn(self, turn: int, home: Cell, away: Cell) -> float:
        """Rate a camera angle by large figures, bases far apart across the window, and home the nearer."""
        trial = copy(self)
        trial.settings = replace(self.settings, turn=turn)
        (x, y), (far_x, far_y) = trial.cells_to_window(home, away)
        apart = (abs(far_x - x) + (y - far_y) * 0.5) / self.zoom / sum(self.land.size)
        return trial.fitting_zoom * (1 + apart * 0.4)

    def _free_area(self) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom of the part of the window that no panel covers."""
        left, top, right, bottom = self.margins
        return left * self.width, top * self.height, (1 - right) * self.width, (1 - bottom) * self.height

    def _outline(self) -> tuple[float, float, float, float]:
        """Return the projected bounds of the dry land in play, so that fitting makes units large."""
        rows, columns = np.nonzero(~self.land.wet(self.land.kinds()))
        if position := self.position:
            cells = [*position.bases, *position.flags, *(unit.cell for unit in position.units.values())]
            xs, zs = np.array(cells, np.intp).T[..., None]
            near = ((columns - xs) ** 2 + (rows - zs) ** 2).min(axis=0) <= _OUTSKIRTS**2
            rows, columns = rows[near], columns[near]
        if not len(rows):
            return super()._outline()
        model, x, z = Model(self.land, self.settings, self.height_bounds), columns + 0.5, rows + 0.5
        across, down = model.projection.project(x, z, model.heights(x, z))
        above, below = (_HEADROOM, _COAST)[:: self.upright]
        return (
            float(across.min()) - _COAST,
            float(down.min()) - above,
            float(across.max()) + _COAST,
            float(down.max()) + below,
        )
