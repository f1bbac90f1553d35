"""Units, flags and bases, as SVG. Each stands on the origin, faces right, and is in scale with Battle's."""

from typing import NamedTuple

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Child, el
from earthworks.turns.seats import PAINTS
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.art import disc, parts

Outlines = tuple[tuple[str, str], ...]
_SKIN, _STEEL, _RUBBER, _STONE, _WOOD = "#ffd3a8", "#d9d5e0", "#4b4454", "#e6dccd", "#b9773f"
_PAINT, _UNCLAIMED = "outlined paint", "#f7f1e8"
EMBLEMS = (
    disc(0, 0, 8),
    "M0-9.5L10 7.5H-10z",
    "M-7.5-7.5h15v15h-15z",
    "M0-10.5L3.2-3.8L10.5-2.8L5.2 2.3L6.5 9.5L0 6L-6.5 9.5L-5.2 2.3L-10.5-2.8L-3.2-3.8z",
)
"""The shape of each side, for those who cannot tell the colours apart."""
FREE = "M0-8L8 0L0 8L-8 0z"
SHADOW = "M-30-1a30 13 0 1 0 60 0a30 13 0 1 0-60 0"
RETICLE = disc(0, -22, 33) + "M0-63v15M0 19v-15M-41-22h15M41-22h-15"


class Drawing(NamedTuple):
    """The outlines of one type of unit."""

    hull: Outlines
    barrel: Outlines
    """The gun, which turns about the same pivot as a Battle tank's."""
    elevation: int
    """The barrel's angle on the board, in degrees."""
    sticks: str
    """The stick figure that stands for it in the wireframe style."""


def _head(x: float, y: float, hat: str) -> Outlines:
    return (
        (disc(x, y, 10), _SKIN),
        (disc(x + 1.5, y + 2, 1.7) + disc(x + 6.5, y + 2, 1.7), "pupil"),
        (f"M{x - 11} {y - 2}a11 11 0 0 1 22 0h3z", hat),
        (f"M{x - 6} {y - 7}q2-3 5-3", "highlight"),
    )


def _wheel(x: float, radius: float) -> Outlines:
    return (disc(x, -radius, radius), _RUBBER), (disc(x, -radius, radius * 0.42), "wheels")


def _stick_figure(x: int) -> str:
    return disc(x, -46, 7) + f"M{x}-39v21l-8 18m8-18l8 18"


DRAWINGS = {
    "scout": Drawing(
        (
            ("M-12-30q-9-8-20-4q5 2 4 9q8-3 16 0z", "outlined thin paint"),
            *_head(-6, -36, _PAINT),
            ("M-27-12l-2-14h15q8 5 17 0h8q14 1 19 9v5z", _PAINT),
            ("M8-22q9 0 14 4", "highlight"),
            *_wheel(-17, 11),
            *_wheel(19, 9),
        ),
        (("M0-2.5h30v5H0z", _STEEL),),
        22,
        disc(5, -46, 7) + "M3-39l-5 20l12 6l-2 13M-2-19l-7 10l-11-3M2-34l9 6l8-6M2-34l-11 1l-4 8",
    ),
    "tank": Drawing(
        (*_head(-2, -45, _PAINT), *art.HULL),
        (("M0-4h40v8H0z", _STEEL), ("M36-5.5h8v11h-8z", _PAINT)),
        16,
        _stick_figure(-2) + "M-2-32h30M-2-32l10 6l6-6M-20-36h12v16l-6 6l-6-6z",
    ),
    "howitzer": Drawing(
        (
            *_head(-23, -27, _PAINT),
            ("M-4-22L-34-6v6h8L2-11z", _PAINT),
            ("M-11-22a12 12 0 0 1 24-3v9h-24z", _PAINT),
            (disc(4, -14, 14), _RUBBER),
            (disc(4, -14, 9), "paint"),
            ("M-5-14h18M4-23v18M-2.4-20.4l12.8 12.8M-2.4-7.6l12.8-12.8", "cords"),
            (disc(4, -14, 3), "wheels"),
        ),
        (("M-8-7l50 2v10l-50 2z", _STEEL), ("M16-7.5h6v15h-6zM38-7.5h8v15h-8z", _PAINT)),
        48,
        _stick_figure(-16) + disc(8, -9, 9) + "M-16-33l14 9M0-16l26-30l5 4l-24 30",
    ),
    "engineer": Drawing(
        (
            ("M-13 0v-5l3-8h20v8q5 1 5 5H2v-7h-3v7z", _RUBBER),
            ("M-13-10v-11q0-11 13-11t13 11v11z", _PAINT),
            ("M-13-15h26v5h-26z", "shade"),
            *_head(0, -39, "#ffd23f"),
            ("M20-6l3-34h4l-3 34z", _WOOD),
            ("M17-37l1-13q3-7 8-9q5 3 7 10l-1 13z", _STEEL),
            ("M5-27l15 2v7l-16-1z", _PAINT),
            (disc(23, -22, 4.5), _SKIN),
        ),
        (),
        0,
        _stick_figure(-4) + "M-15-49h22M-4-33l20 6M16 0v-42m-6 0h12v-9l-6-6l-6 6z",
    ),
}
_FLAG: Outlines = (
    ("M-9 0q1-7 9-7t9 7z", _STONE),
    ("M0-56q9-5 17 0t19 0v25q-11 5-19 0t-17 0z", _PAINT),
    ("M-2-4v-55h4v55z", "outlined thin pole"),
    (disc(0, -61, 3.5), "#ffd23f"),
)
_BASE: Outlines = (
    ("M0-124q8-4 15 0t16 0v22q-9 4-16 0t-15 0z", _PAINT),
    ("M0-126v34", "outlined"),
    ("M-16-36v-42h32v42z", _STONE),
    ("M-22-77L0-100L22-77z", _PAINT),
    ("M-37-10v-46h7v6h6v-6h7v16h34v-16h7v6h6v-6h7v46z", _STONE),
    ("M-35.5-18h71v7h-71zM-14.5-75.5h29v5h-29z", "shade"),
    ("M-9-10v-12a9 9 0 0 1 18 0v12z", _PAINT),
    ("M-27-38v7M27-38v7M0-63v8", "outlined"),
)
_STRUCTURES = {
    "flag": (_FLAG, "translate(19 -43.5) scale(0.7)", "M0 0v-58l32 13l-32 13"),
    "base": (
        _BASE,
        "translate(16 -113) scale(0.62)",
        "M-34-10v-46h14v12h40v-12h14v46zM0-44v-60l28 11l-28 11",
    ),
}


def paint(side: int | None) -> dict[str, str]:
    """Return the style that colours a figure for its side, or for nobody."""
    return {"--paint": _UNCLAIMED if side is None else PAINTS[side]}


def figure(kind: str, side: int | None) -> Child:
    """Build the SVG parts of a unit, a flag or a base."""
    if kind in _STRUCTURES:
        outlines, place, _ = _STRUCTURES[kind]
        return parts(*outlines), side is not None and el("path", "symbol", d=EMBLEMS[side], transform=place)
    drawing = DRAWINGS[kind]
    gun = el("g", "", parts(*drawing.barrel), transform=f"translate(0 -24) rotate({-drawing.elevation})")
    return gun, parts(*drawing.hull)


def sticks(kind: str) -> Js:
    """Build the stick figure of a unit, a flag or a base."""
    return el("path", "sticks", d=_STRUCTURES[kind][2] if kind in _STRUCTURES else DRAWINGS[kind].sticks)


def portrait(kind: str, side: int | None) -> Js:
    box = "-58 -130 116 124" if kind == "base" else "-42 -66 84 70"
    return el("svg", "portrait", figure(kind, side), viewBox=box, style=paint(side), aria_hidden=True)


def emblem(side: int) -> Js:
    shape = el("path", d=EMBLEMS[side])
    return el("svg", "player-icon", shape, viewBox="-12 -12 24 24", style=paint(side), aria_hidden=True)
