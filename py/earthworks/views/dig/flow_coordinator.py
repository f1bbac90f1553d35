"""Coordinates a stroke and the flow, which write into the same cells."""

from collections.abc import Collection

from earthworks.core.document import Document
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.editor.tool import Stroke
from earthworks.ground.flow.pieces.tracking import Pieces
from earthworks.ground.model import Ground
from earthworks.views.dig.strokes import GroundStroke

_PROP_SECONDS, _PROP_MARGIN = 0.25, 4


class FlowCoordinator:
    """Makes pieces wait for the stroke under way, and tells that stroke where the flow changes the cells."""

    def __init__(self, document: Document[Ground]) -> None:
        self._stroke: GroundStroke | None = None
        self._point: Point = (0, 0)
        self._prop_seconds = 0.0
        document.follow_up_watchers.append(self._flowed)

    def tick(self, stroke: Stroke[Ground] | None, pieces: Pieces, seconds: float) -> None:
        """Call this in each frame, between the stroke's tick and the flow's."""
        pieces.prop = pieces.hold = NOWHERE
        if not isinstance(stroke, GroundStroke):
            self._stroke = None
            return
        if stroke is not self._stroke:
            self._stroke, self._point, self._prop_seconds = stroke, stroke.start, 0
        moved, self._point = stroke.point != self._point, stroke.point
        self._prop_seconds = _PROP_SECONDS if moved else self._prop_seconds - seconds
        if stroke.held and self._prop_seconds > 0:
            pieces.prop = Rect.around(*stroke.point, stroke.radius + _PROP_MARGIN)
        if (stroke.loose or stroke.moves_columns) and (extent := stroke.edit.extent):
            pieces.hold = extent._replace(top=0, bottom=stroke.ground.bounds.bottom)

    def _flowed(self, rect: Rect | None, layers: Collection[str]) -> None:
        if self._stroke and rect and "cells" in layers:
            self._stroke.replan_fall(rect)
