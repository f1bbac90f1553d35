"""The portraits of the ladder's foes, as SVG on a square of 100 units."""

from typing import NamedTuple

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el
from earthworks.views.battle.ui.art import disc, parts

_Layers = tuple[tuple[str, str], ...]
_DARK, _WHITE, _GOLD, _STEEL = "#3a3140", "#fff6e6", "#ffd23f", "#9aa3b5"


class Face(NamedTuple):
    """A head and shoulders: its colours, and what is drawn in front of the head and behind it."""

    sky: str
    coat: str
    skin: str
    front: _Layers
    behind: _Layers = ()


_EYES = ((disc(41, 52, 2.7) + disc(59, 52, 2.7), "ink"), (disc(42, 51, 0.9) + disc(60, 51, 0.9), "glint"))
_WIDE_EYES = ((disc(41, 52, 5.5) + disc(59, 52, 5.5), "#fff"), (disc(42, 53, 2) + disc(58, 51, 2), "ink"))
_SLY_EYES = (("M35 50h11M54 50h11", "line"), ("M39 50a3 4 0 0 0 6 0zM58 50a3 4 0 0 0 6 0z", "ink"))
_FROWN = ("M35 45l11 4M65 45l-11 4", "line thick")
_CHEEKS = (disc(35, 61, 4) + disc(65, 61, 4), "blush")
_SMILE = ("M42 66q8 7 16 0", "line")
_SMIRK = ("M43 68q9 3 15-4", "line")
_GRIN = ("M39 65h22q-2 9-11 9t-11-9z", "#fff")
_DOME = "M26 40q0-27 24-27t24 27z"


def _twin(sky: str, band: str, mouth: tuple[str, str]) -> Face:
    bowler = (("M30 37q-2-26 20-26t20 26z", _DARK), ("M30 29h40v8h-40z", band))
    brim = ("M20 35q30 5 60 0q0 7-8 7h-44q-8 0-8-7z", _DARK)
    bow = ("M50 87l-13-7v14zM50 87l13-7v14z", band)
    moustache = ("M50 61q-7-3-14 2q7 4 14-1q7 5 14 1q-7-5-14-2z", "ink")
    return Face(sky, "#565070", "#f0c19a", (*_SLY_EYES, mouth, moustache, *bowler, brim, bow))


# fmt: off
_FACES = {
    "pip": Face("#8fd16a", "#6f8a4a", "#ffd2ad", (
        *_WIDE_EYES, _CHEEKS, _SMILE, ("M47 70h6v5h-6z", "#fff"),
        ("M21 46q-3-33 27-34q27-1 30 26l6 3q-32-3-68 10z", "#7f9c52"), ("M29 32q3-11 14-14", "highlight"),
        ("M60 19l2 5h5l-4 4l1 5l-4-3l-5 3l2-5l-4-4h5z", "glint"),
    )),
    "gwen": Face("#8fdcff", "#a5673c", "#e8ad82", (
        *_EYES, _CHEEKS, _GRIN,
        ("M24 62q-6-46 26-46t26 46q-7 0-7-8v-13h-38v13q0 8-7 8z", "#8a5330"),
        (disc(39, 31, 8.5) + disc(61, 31, 8.5), _GOLD), (disc(39, 31, 5) + disc(61, 31, 5), "#bfeaff"),
        ("M66 81q14-12 32-8l-6 6l7 6q-16-4-31 4z", "#f4574f"), ("M32 77q18 9 36 0v9q-18 9-36 0z", "#f4574f"),
    ), (
        ("M72 52q12 0 22-10q2 10-4 14l6 2q-10 9-24 6z", "#ff9438"), ("M3 24h14M7 34h10M2 44h13", "highlight"),
    )),
    "sluice": Face("#4f93ff", "#ff9438", "#f3bd9b", (
        *_EYES, ("M34 46q6-4 12 0M54 46q6-4 12 0", "line thick"),
        ("M50 59q-16-3-20 14q12 2 20-6q8 8 20 6q-4-17-20-14z", "#e4e0e8"), (disc(50, 58, 4.5), "#ec9680"),
        (_DOME, _GOLD), ("M45 11h10v24h-10z", _GOLD), ("M20 35h60v7h-60z", _GOLD),
        ("M28 86v14M72 86v14", "highlight"),
    )),
    "sal": Face("#e0a24a", "#4b4454", "#b97a52", (
        *_SLY_EYES, _SMIRK, ("M56 67l13 4", "line"), (disc(71, 72, 2.6), "#f4574f"),
        ("M31 36l4-23q8-4 15 2q7-6 15-2l4 23z", _WHITE), ("M32 28h36l1 8h-38z", _DARK),
        ("M8 27q10 10 42 8q32 2 42-8q-2 17-42 16q-40 1-42-16z", _WHITE),
        ("M33 79q17 7 34 0l-17 19z", "#45dfae"),
    ), (("M26 40q-9 22-4 40h56q5-18-4-40z", _DARK),)),
    "brine": Face("#3fc1c9", "#2f4a7d", "#eeb08c", (
        ("M27 54q6 9 13 7q10-3 20 0q7 2 13-7q5 30-23 38q-28-8-23-38z", _WHITE), ("M44 70q6 3 12 0", "line"),
        (disc(41, 52, 2.7) + disc(59, 52, 6), "ink"), ("M45 42l28 14", "line"), (disc(50, 59, 4), "#e58a72"),
        ("M28 33l-8-13q30-16 60 0l-8 13z", _WHITE), ("M28 31h44v7q-22 12-44 0z", "#2f4a7d"),
        (disc(50, 24, 5), _GOLD),
    )),
    "cinder": Face("#7a2f3f", _DARK, "#9c6242", (
        *_EYES, _FROWN, _GRIN, (disc(26, 64, 3.5) + disc(74, 64, 3.5), _GOLD),
        ("M27 48q-11-16-1-32q2 8 7 9q-1-14 13-22q-1 10 6 14q4-8 12-9q-2 9 3 14q6-2 8-8q9 18-2 34"
         "q-4-11-12-13q-5 5-11 5t-11-5q-8 2-12 13z", "#ff6a3d"),
        ("M40 31q0-9 5-13q2 7 8 8l6-4q3 5 1 9q-10 8-20 0z", "flame"),
    )),
    "dune": Face("#f2cf7e", "#b79b62", "#d99a6c", (
        (disc(59, 52, 7.5), "#dff4ff"), *_EYES, ("M66 56q5 14 1 26", "line"), ("M35 46h11", "line thick"),
        ("M45 68h10", "line"), ("M44 73h12l-6 14z", "#e4e0e8"),
        (disc(50, 12, 3.5), "#efe2bd"), (_DOME, "#efe2bd"), ("M27 29h46l1 7h-48z", "#a5673c"),
        ("M26 35h48l13 11q-37-8-74 0z", "#efe2bd"),
    )),
    "fuse": Face("#b583ff", "#e9e4ee", "#f3c6a5", (
        (disc(35, 63, 5) + disc(62, 38, 5), "shade"), ("M27 47h46v8h-46z", _DARK),
        (disc(39, 51, 10) + disc(62, 51, 8), _STEEL), (disc(39, 51, 6.5) + disc(62, 51, 4.5), "#d8ff9a"),
        (disc(41, 50, 2) + disc(61, 52, 1.6), "ink"), ("M38 66l25-2q-2 12-12 12t-13-10z", "#fff"),
        ("M47 66v8M55 65v9", "line"), ("M50 29q-5-9 4-15", "line"),
        ("M56 4l2 5l6-1l-4 5l3 5l-6-2l-4 4v-6l-5-3l6-1z", _GOLD),
    ), (
        ("M30 62l-19-1l9-8l-15-9l14-3l-9-15l15 3l1-14l13 14h24l12-13l1 13l15-3l-9 15l13 3l-14 9l8 8z",
         "#d9d5e0"),
    )),
    "frost": Face("#5d7fd1", "#7fe3ff", "#f6e3e0", (
        *_SLY_EYES, ("M35 50l-3-3M65 50l3-3", "line"), _CHEEKS,
        ("M44 68q3-4 6-2q3-2 6 2q-6 6-12 0z", "#7a6fe0"),
        ("M25 41q-7-5-3-11q-4-8 3-11q1-8 10-7q6-6 15-3q9-3 15 3q9-1 10 7q7 3 3 11q4 6-3 11q-25-5-50 0z",
         "#fff"),
        ("M50 16l6 9l-6 9l-6-9z", "#7fe3ff"),
        ("M22 84q4-10 14-7q14 10 28 0q10-3 14 7q-6 14-28 12q-22 2-28-12z", "#fff"),
    ), (("M27 40q-8 20-4 38h54q4-18-4-38z", "#cfd8f5"),)),
    "mole": Face("#8a6244", "#5b6b52", "#f0bfa4", (
        ("M29 62q21 4 42 0q-5 16-21 16t-21-16z", "shade"), ("M28 51h44", "line"),
        (disc(40, 52, 7) + disc(60, 52, 7), _DARK), ("M37 51l3-3M57 51l3-3", "highlight"),
        (disc(50, 60, 4), "#f59a9a"), ("M41 69h18", "line"),
        (_DOME, "#c9473f"),
        ("M21 36h58v6h-58z", "#c9473f"), (disc(50, 25, 9), _STEEL), (disc(50, 25, 5), "#fff3a8"),
    )),
    "tick": _twin("#ff8fcb", "#f4574f", _SMILE),
    "tock": _twin("#45dfae", "#4f93ff", ("M43 71q7-5 14 0", "line")),
    "marshal": Face("#b3262e", "#2b2733", "#d7b9a5", (
        ("M28 60q22 6 44 0q0 21-22 22q-22-1-22-22z", _STEEL), ("M41 68v7M50 69v8M59 68v7", "line"),
        (disc(41, 53, 2.7), "ink"), (disc(59, 53, 4.5), "#ff4a3d"), (disc(59, 53, 1.4), "glint"), _FROWN,
        ("M28 34l-12-14q34-26 68 0l-12 14z", "#2b2733"), ("M28 30h44v7h-44z", _GOLD),
        ("M26 37h48q-24 15-48 0z", _DARK), ("M50 11l3 6h7l-5 4l2 7l-7-4l-7 4l2-7l-5-4h7z", _GOLD),
        ("M8 93q4-12 22-10l1 8zM92 93q-4-12-22-10l-1 8z", _GOLD),
    )),
}
# fmt: on


def face(name: str) -> Js:
    """Build a foe's portrait."""
    sky, coat, skin, front, behind = _FACES[name]
    body = (
        ("M12 104q0-24 28-25h20q28 1 28 25z", coat),
        (disc(27, 55, 5) + disc(73, 55, 5), skin),
        ("M28 48q0-22 22-22t22 22v8q0 23-22 23t-22-23z", skin),
        ("M50 55q4 5-1 6", "line"),
    )
    layers = parts(*behind, *body, *front)
    return el("svg", "face", layers, viewBox="0 0 100 100", style={"--sky": sky}, aria_hidden=True)
