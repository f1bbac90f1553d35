"""The camera that goes round a Land. It pans and zooms over the plane that the Land is projected on."""

import math
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks.core.camera import TurningCamera, keep_in_sight
from earthworks.core.rect import Point, Rect
from earthworks.land.model import Land
from earthworks.land.render3d.height_bounds import HeightBounds
from earthworks.land.render3d.model import Model
from earthworks.land.render3d.view_settings import HEIGHT, SKEW, ViewSettings, shift_magnitude
from earthworks.land.surface import surface

_CLOSEST = 64  # screen pixels to a cell
_CLOSE_UP = 1.3
_BARE_MARGINS = 0.05, 0.07, 0.05, 0.07
_NARROWEST_ISLAND, _WIDEST_ISLAND = 1, 1.25  # radii, in half sides of the map
_ISLETS = 0.015  # of the dry land
_BEARINGS = np.linspace(0, math.tau, 49)
_SPOKES = np.array([np.cos(_BEARINGS), np.sin(_BEARINGS)])[..., None] * np.linspace(0, 1, 13)
_SMALLEST_BLOCK = 5.5  # screen pixels
_DEGREES_PER_PIXEL, _SKEW_PER_PIXEL, _HEIGHT_PER_PIXEL = 0.35, 0.15, 0.6


class OrbitCamera(TurningCamera):
    """A camera that pans, zooms and turns round a Land, and holds the settings that it is viewed with."""

    def __init__(self, land: Land, settings: ViewSettings, width: float, height: float) -> None:
        super().__init__(land.bounds, width, height, closest=_CLOSEST)
        self.land, self.settings, self.height_bounds = land, settings, HeightBounds(land)
        self._model = Model(land, settings, self.height_bounds)
        self.margins = _BARE_MARGINS
        """What fitting leaves free at the left, top, right and bottom, in shares of the window."""
        self.crops_sea = False
        """Whether fitting frames an island, and lets the open sea at the map's corners go out of sight."""

    @property
    def model(self) -> Model:
        """The solid that is shown now. Blocks get larger as the camera zooms out."""
        block = int(self.settings.style == "blocks")
        while 0 < block * self.zoom < _SMALLEST_BLOCK:
            block *= 2
        last = self._model
        if not (last.land is self.land and last.settings is self.settings and last.block == block):
            self._model = Model(self.land, self.settings, self.height_bounds, block)
        return self._model

    @property
    def fitting_zoom(self) -> float:
        return self._fitting(self._framed())

    @property
    def shows_all(self) -> bool:
        """Whether the user has left the zoom about as fitting set it."""
        return self.fitted or self.zoom < self.fitting_zoom * _CLOSE_UP

    def reframed(self, width: float, height: float) -> "OrbitCamera":
        """Copy the camera for a picture of another shape, which has no panels over it."""
        other = copy(self)
        other.margins, other.fitted, other.crops_sea = _BARE_MARGINS, self.shows_all, False
        other.resize(width, height)
        return other

    def show(self, land: Land) -> None:
        """Switch to another Land, keeping the view unless it is a place of another size."""
        old, self.land = self.land, land
        layers_kept = land.height is old.height and land.water is old.water
        if not (layers_kept and land.climate == old.climate):
            self.height_bounds = HeightBounds(land)
        if land.bounds != self.world and _is_resampled(old, land):
            self.keep_view(land.bounds)
        elif land.bounds != self.world:
            self.frame(land.bounds)
        elif self.fitted and self.crops_sea and _land_radius(land) != _land_radius(old):
            self.fit()

    def keep_view(self, bounds: Rect) -> None:
        """Take the same place in another number of cells, so that nothing moves in the window."""
        self.zoom *= math.sqrt(self.world.area / bounds.area)
        self.world = bounds

    def pick(self, x: float, y: float) -> Point:
        """Return the place on the map, in cells, that shows at a point of the window."""
        return self.model.pick(self.to_world(x, y))

    def locate(self, x: Any, z: Any, height: Any = None) -> tuple[Any, Any]:
        """Project places on the surface, or at a given height, to the window."""
        model = self.model
        return self.to_screen(
            *model.projection.project(x, z, model.heights(x, z) if height is None else height)
        )

    def fit(self) -> None:
        left, top, right, bottom = outline = self._framed()
        self.zoom = self._fitting(outline)
        self.x = (self.width * (1 + self.margins[0] - self.margins[2]) - (left + right) * self.zoom) / 2
        self.y = (self.height * (1 + self.margins[1] - self.margins[3]) - (top + bottom) * self.zoom) / 2
        self.fitted = True

    def pan(self, right: float, down: float) -> None:
        left, top, far_right, bottom = (side * self.zoom for side in self._outline())
        self.x = keep_in_sight(self.x + right + left, far_right - left, self.width) - left
        self.y = keep_in_sight(self.y + down + top, bottom - top, self.height) - top
        self.fitted = False

    def swing(self, right: float, down: float, *, shift: bool) -> None:
        """Turn and tilt by a drag of so many pixels or, with `shift`, change the height scale."""
        settings = self.settings
        if shift:
            self.change_settings(height=shift_magnitude(HEIGHT, settings.height, -down * _HEIGHT_PER_PIXEL))
        else:
            turn = settings.turn - right * _DEGREES_PER_PIXEL * (1 if settings.skew > 0 else -1)
            self.change_settings(
                turn=turn % 360, skew=shift_magnitude(SKEW, settings.skew, down * _SKEW_PER_PIXEL)
            )
        self.fitted = False

    def turn(self, degrees: float) -> None:
        self.change_settings(turn=(self.settings.turn + degrees) % 360)

    def change_settings(self, **changes: Any) -> None:
        """Change the view settings, pivoting about the middle of the map or, from close up, of the window."""
        pivot = *self.model.projection.middle, self.land.climate.sea_level
        seen = self.model.pick(self.to_world(self.width / 2, self.height / 2))
        if self.world.holds(*seen) and not self.shows_all:
            pivot = *seen, float(self.model.heights(*np.array(seen)))
        before = self.locate(*pivot)
        self.settings = replace(self.settings, **changes)
        after = self.locate(*pivot)
        self.x, self.y = self.x + before[0] - after[0], self.y + before[1] - after[1]

    def _fitting(self, outline: tuple[float, float, float, float]) -> float:
        """Return the zoom at which a box on the plane just fits within the margins."""
        left, top, right, bottom = outline
        across = self.width * (1 - self.margins[0] - self.margins[2]) / (right - left)
        return min(across, self.height * (1 - self.margins[1] - self.margins[3]) / (bottom - top))

    def _framed(self) -> tuple[float, float, float, float]:
        """Measure the box on the plane that fitting shows."""
        settings = self.settings
        if not (self.crops_sea and settings.wet) or (radius := _land_radius(self.land)) > _WIDEST_ISLAND:
            return self._outline()
        model, (east, south) = Model(self.land, settings, self.height_bounds), _SPOKES * radius
        x, z = (
            (way.clip(-1, 1) + 1) * side / 2 for way, side in zip((east, south), self.land.size, strict=True)
        )
        across, down = model.projection.project(x, z, model.heights(x, z))
        return float(across.min()), float(down.min()), float(across.max()), float(down.max())

    def _outline(self) -> tuple[float, float, float, float]:
        """Measure the box around the Land on the plane: left, top, right and bottom."""
        model = Model(self.land, self.settings, self.height_bounds)
        x, z = np.meshgrid(*(np.linspace(0, side, 21) for side in self.land.size))
        heights = model.heights(x, z)
        underside = heights if self.settings.style == "wireframe" else np.full_like(heights, model.floor)
        across, down = model.projection.project(x, z, np.array([heights, underside]))
        return float(across.min()), float(down.min()), float(across.max()), float(down.max())


def _is_resampled(old: Land, new: Land) -> bool:
    """Say whether two Lands have one origin, and the same measures in metres."""
    metres = [np.multiply(land.size, land.cell_size) for land in (old, new)]
    return old.origin == new.origin and bool(np.allclose(metres[0], metres[1], rtol=0.01))


def _land_radius(land: Land) -> float:
    """Measure the circle about the map's middle that holds the dry land but for islets, in half sides.

    It goes in coarse steps, so that most edits and most seeds leave it as it is.
    """
    stride = max(1, min(land.size) // 48)
    rows, columns = np.nonzero(surface(land, np.s_[::stride, ::stride]).bed >= land.climate.sea_level)
    if not len(rows):
        return math.inf
    east, south = (
        cells * stride * 2 / side - 1 for cells, side in zip((columns, rows), land.size, strict=True)
    )
    radii = np.sort(np.hypot(east, south))
    return max(math.ceil(float(radii[int(len(radii) * (1 - _ISLETS))]) * 10 + 0.5) / 10, _NARROWEST_ISLAND)
