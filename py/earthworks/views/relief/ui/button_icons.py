"""Small pictures of the 3D styles, for their buttons."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el

_PLINTH = (("#b9773f", "M4 22L20 30V36L4 28z"), ("#8d5430", "M36 22L20 30V36L36 28z"))
_SEA = "M4 22L20 14L36 22L20 30z"
_HILL, _SHADED, _PEAK = "M9 22L19 5L31 22L20 27z", "M19 5L31 22L20 27z", "M15.5 11L19 5L23.3 11L19.5 13z"
_ART = {
    "diorama": (*_PLINTH, ("#2f9fe0", _SEA), ("#9bd366", _HILL), ("#4f9f55", _SHADED), ("#fff", _PEAK)),
    "elevation": (
        *_PLINTH,
        ("#1d4fa8", _SEA),
        ("#c09a5c", _HILL),
        ("#4fa84a", "M11.4 18L19 5L28.2 18L20 22z"),
        ("#5c5a62", "M13.7 14L19 5L25.4 14L19.7 17z"),
        ("#fff", _PEAK),
    ),
    "tiles": (
        *_PLINTH,
        ("#4fbbe4", _SEA),
        ("#f6e1a6", "M8 22L20 9L32 22L20 28z"),
        ("#9bd366", "M11 21L20 9L29 21L20 25.5z"),
        ("#3a8650", "M20 9L24.5 15L20 17.5L15.5 15zM20 17.5L24.5 23L29 21L24.5 15L15.5 23L11 21z"),
    ),
    "blocks": (
        ("#b9773f", "M4 22L20 30V36L4 28zM12 10L20 14V22L12 18z"),
        ("#8d5430", "M36 22L20 30V36L36 28zM28 10L20 14V22L28 18z"),
        ("#9bd366", "M12 10L20 6L28 10L20 14zM4 22L12 18L20 22L28 18L36 22L20 30z"),
    ),
}
_WIRES = "M4 24L13 16L20 6L27 16L36 24L20 34zM12 29L20 19L27 16M28 29L20 19L13 16M20 6V19"


def style_icon(style: str) -> Js:
    shapes = _ART.get(style, ())
    paths = [el("path", d=outline, fill=colour) for colour, outline in shapes]
    wires = None if shapes else el("path", d=_WIRES, fill="none", stroke="#1aff33", stroke_linejoin="round")
    box = {"background": "#8fd0f5" if shapes else "#000", "aspect-ratio": 1}
    return el("svg", "thumbnail", paths, wires, viewBox="0 0 40 40", style=box, aria_hidden=True)
