"""The toolbar of the objects."""

from earthworks.editor.tool import HAND, Tool
from earthworks.land.model import Land
from earthworks.views.tiles.objects import strokes

PLACE = Tool[Land](
    "Place",
    icon="house-plus",
    key="b",
    help="Click to place it, or drag a row of fence.",
    opposite="takes what is there",
    start=strokes.PlaceStroke,
)
SELECT = Tool[Land](
    "Select",
    icon="mouse-pointer-2",
    key="m",
    help="Click or drag a box, then drag to move. Shift adds.",
    start=strokes.SelectStroke,
)
ERASER = Tool[Land](
    "Eraser",
    icon="eraser",
    key="e",
    help="Click or drag to remove objects and decorations.",
    start=strokes.EraseStroke,
)
POLYGON = Tool[Land](
    "Polygon",
    icon="pentagon",
    key="n",
    help="Click each corner, and then the first again.",
    start=strokes.PolygonStroke,
)
OBJECT_TOOLS: tuple[Tool[Land], ...] = (
    PLACE,
    SELECT,
    ERASER,
    Tool(
        "Point",
        icon="map-pin",
        key="p",
        help="Click to mark a place for your game.",
        start=strokes.PointStroke,
    ),
    Tool(
        "Rectangle",
        icon="square",
        key="u",
        help="Drag out an area for your game. Shift makes a square.",
        start=strokes.RectangleStroke,
    ),
    POLYGON,
    HAND,
)
