"""Dig's tools. The toolbar, the keys, the help and the baseline tests all come from this table."""

from earthworks.editor.dig import strokes
from earthworks.editor.tool import Tool, size
from earthworks.ground.model import Ground

TOOLS: tuple[Tool[Ground], ...] = (
    Tool(
        "dig",
        "Dig",
        icon="shovel",
        key="d",
        help="Drag to dig craters and tunnels.",
        opposite="builds",
        size=size(40),
        start=strokes.Digging,
    ),
    Tool(
        "melt",
        "Melt",
        icon="flame",
        key="m",
        help="Point at the ground and it melts from the top. No button needed.",
        size=size(10, 4, 80),
        start=strokes.Melting,
        cursor="bite",
        hovers=strokes.Melting.hovers,
    ),
    Tool(
        "build",
        "Build",
        icon="circle-plus",
        key="b",
        help="Drag to add earth.",
        opposite="digs",
        size=size(36),
        start=strokes.Building,
    ),
    Tool(
        "blast",
        "Blast",
        icon="bomb",
        key="x",
        help="Click to blow a crater.",
        opposite="makes a ball of earth",
        size=size(70, 12, 200),
        start=strokes.Blasting,
    ),
    Tool(
        "raise",
        "Raise",
        icon="arrow-up-down",
        key="r",
        help="Hold to push up a hill.",
        opposite="lowers",
        size=size(110, 16, 240),
        start=strokes.Raising,
        cursor="columns",
    ),
    Tool(
        "smooth",
        "Smooth",
        icon="spline",
        key="s",
        help="Rub over edges to round them off.",
        size=size(56, 8, 120),
        start=strokes.Smoothing,
    ),
    Tool(
        "rock",
        "Rock",
        icon="brick-wall",
        key="k",
        help="Drag to lay rock that nothing can break.",
        opposite="takes it away",
        size=size(26),
        start=strokes.Walling,
    ),
)
