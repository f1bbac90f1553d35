"""Tanks and shells, as SVG. A tank stands on the origin, and a shell flies to the right."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el
from earthworks.core.colour import css
from earthworks.ground.catalogue import MATERIALS
from earthworks.turns.seats import PAINTS
from earthworks.views.battle.rules.battlefield import Shell
from earthworks.views.battle.rules.players import BARREL, SHIELD_RADIUS


def disc(x: float, y: float, radius: float) -> str:
    """Return the SVG path of a circle."""
    return f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"


def parts(*outlines: tuple[str, str]) -> list[Js]:
    """Build SVG paths from pairs of an outline and either a CSS class or a hex colour."""
    return [
        el("path", "outlined", d=outline, fill=paint) if paint[0] == "#" else el("path", paint, d=outline)
        for outline, paint in outlines
    ]


HULL = (
    ("M-16-23a16 15.5 0 0 1 32 0z", "outlined paint"),
    ("M-10-29a11 11 0 0 1 7-6", "highlight"),
    ("M-31-13l5-10q1-2 3-2h46q2 0 3 2l5 10z", "outlined paint"),
    ("M-27.6-16.5h55.2l1 3h-57.2z", "shade"),
    ("M-21-21h17", "highlight"),
    ("M-24-14.5h48a7.5 7.5 0 0 1 0 15h-48a7.5 7.5 0 0 1 0-15z", "#4b4454"),
    ("".join(disc(x, -7, 3.6) for x in range(-23, 24, 11)), "wheels"),
    ("M-19-26h10v9h-10zM9-26h10v9h-10zM-5-26h10v9h-10z", "outlined plates"),
)


def hull() -> list[Js]:
    return parts(*HULL)


def fittings() -> list[Js]:
    """Build what shows on a hull only at times: its float, its heat shield, its anchor, and flames."""
    floats = (
        ("M-31-15h62a9 9 0 0 1 0 18h-62a9 9 0 0 1 0-18z", "#ff8a2a"),
        ("M-25-13.5h10v15h-10zM-5-13.5h10v15h-10zM15-13.5h10v15h-10z", "glint"),
    )
    shield = (
        ("M-37-8l5-18q2-5 7-5h3l-5 23zM37-8l-5-18q-2-5-7-5h-3l5 23z", "#ffe9b8"),
        ("M-30-22h60l2 7h-64z", "#ffc53d"),
    )
    flame = "M{} -18q-12-10-3-22q1 7 5 7q-2-14 9-24q-1 12 6 20q7 13-5 19z"
    core = "M{} -18q-5-8 4-18q9 12 2 18z"
    flames = (flame.format(-26) + flame.format(12), "flame"), (core.format(-23) + core.format(15), "core")
    anchor = (
        ("M26-20q14 0 15 10", "cords"),
        ("M39-10h5v13q5-1 6-7l5 2q-2 12-13.5 13q-11.5-1-13.5-13l5-2q1 6 6 7z", "#aab3c0"),
        (disc(41.5, -12, 3.5), "#aab3c0"),
    )
    groups = {"floats": floats, "heat-shield": shield, "anchor": anchor, "flames": flames}
    return [el("g", name, parts(*outlines)) for name, outlines in groups.items()]


def barrel() -> list[Js]:
    return parts((f"M0-4h{BARREL - 6}v8H0z", "#d9d5e0"), (f"M{BARREL - 8}-5.5h8v11h-8z", "outlined paint"))


def pennant() -> list[Js]:
    return parts(("M0-6l24 6l-24 6z", "outlined thin paint"))


def bubble() -> list[Js]:
    return parts((disc(0, 0, SHIELD_RADIUS), "bubble"), ("M-38-18a42 42 0 0 1 22-21", "highlight"))


def parachute() -> list[Js]:
    return parts(
        ("M-38-78L0-30L38-78M-13-78L0-30L13-78", "cords"),
        ("M-38-78a38 32 0 0 1 76 0q-12-8-25 0q-13-8-26 0q-13-8-25 0z", "#fff6e6"),
        ("M-13-78q0-24 13-32q13 8 13 32q-13-8-26 0z", "outlined paint"),
    )


def portrait(seat: int, angle: int = 30) -> Js:
    """Build a small picture of a seat's tank, with its barrel at `angle`."""
    gun = el("g", "", barrel(), transform=f"translate(0 -24) rotate({-angle})")
    style = {"--paint": PAINTS[seat]}
    return el("svg", "portrait", gun, hull(), viewBox="-42 -56 84 60", style=style, aria_hidden=True)


def _ball(radius: float, colour: str) -> tuple[tuple[str, str], ...]:
    return (disc(0, 0, radius), colour), (disc(-radius / 3, -radius / 3, radius / 4), "glint")


_ROCKET = "M-12-5h14q8 1 12 5q-4 4-12 5h-14z"
_CLOUD = "M-92 22a18 16 0 0 1-2-32a28 22 0 0 1 44-14a40 30 0 0 1 72-6a36 26 0 0 1 66 20a18 16 0 0 1 4 32z"
_LOAD = "outlined load"
"""The class of a part that has the colour of the material which the shell carries."""
_WATER = "#4db5f0"
_SHELLS = {
    "shell": _ball(7, "#4b4454"),
    "heavy": _ball(10, "#4b4454"),
    "pellet": _ball(5, "#6f6678"),
    "ball": _ball(8, "#ff5d8f"),
    "boulder": _ball(13, "#9a93a3"),
    "frog": _ball(9, "#7ed957"),
    "clod": _ball(10, "#b9773f"),
    "flare": ((disc(0, 0, 13), "glow"), (disc(0, 0, 6), "#ffd75e")),
    "missile": (("M-12-4l-14 4l14 4z", "jet"), ("M-15-9l9 4v10l-9 4z", "#f4574f"), (_ROCKET, "#f3ece4")),
    "drill": (("M-10-7h8v14h-8z", "#ffb84d"), ("M-2-8l18 8l-18 8z", "#d9d5e0")),
    "nuke": (
        ("M-22-11l12 6v10l-12 6z", "#4b4454"),
        ("M-15 0a16 11 0 1 0 32 0a16 11 0 1 0-32 0", "#ffd23f"),
        (disc(2, 0, 3), "#4b4454"),
    ),
    "flask": (
        ("M-21-4h10v8h-10z", "#e8f4f8"),
        ("M-25-5h5v10h-5z", "#c08a4e"),
        *_ball(13, _LOAD),
    ),
    "barrel": (
        ("M-14-10q14-6 28 0v20q-14 6-28 0z", _LOAD),
        ("M-9-12h4v24h-4zM5-12h4v24h-4z", "#d9d5e0"),
    ),
    "sack": (
        ("M-10 0l-11-8q3 8 0 16z", _LOAD),
        ("M-11 0q6-13 17-12q10 2 10 12t-10 12q-11 1-17-12z", _LOAD),
        ("M-12-4h3v8h-3z", "#7c5029"),
    ),
    "crystal": (
        ("M15 0l-7 4v9l-8-4l-8 4v-9l-7-4l7-4v-9l8 4l8-4v9z", "#c9f0ff"),
        (disc(0, 0, 4), "glint"),
    ),
    "match": (
        (disc(12, 0, 14), "glow"),
        ("M-22-3h30v6h-30z", "#f0d09a"),
        ("M5 0a8 6 0 1 0 16 0a8 6 0 1 0-16 0", "#f4574f"),
    ),
    "grate": ((disc(0, 0, 12), "#aab3c0"), ("M-5-6v12M0-8v16M5-6v12", "cords")),
    "torpedo": (
        ("M-25-9l9 6v6l-9 6z", "#ffb84d"),
        ("M-19-3l8-4h22a9 7 0 0 1 0 14h-22l-8-4z", "#5f8fa8"),
        ("M10-7h1a9 7 0 0 1 0 14h-1z", "#f4574f"),
    ),
    "saw": (
        ("M17 0l-6 4l1 8l-7-1l-5 6l-4-6l-8 1l1-7l-6-5l6-4l-1-8l7 1l5-6l4 6l8-1l-1 7z", "#d9d5e0"),
        (disc(0, 0, 4), "#f4574f"),
    ),
    "cloud": (
        (_CLOUD, "cloud-body"),
        ("M-110 8q30 10 62 2q44 12 92 0q36 8 66-2q0 14-18 14h-184q-18 0-18-14z", "cloud-load"),
    ),
    "plane": (
        ("M-56-24h10l14 16h62q22 2 26 10q-6 9-28 9h-50q-24-3-28-11z", "#8fa3b8"),
        ("M10-8q8-12 22 0z", "#bfeaff"),
        ("M-8 1h26l-28 24h-12z", "#6d8096"),
    ),
}


def shell(shell: Shell) -> Js:
    """Build a shell's drawing, in the colour of its load."""
    colours = MATERIALS[shell.load].colours if shell.load else ()
    style = {"--load": css(colours[0]) if colours else _WATER}
    return el("g", "", parts(*_SHELLS[shell.sprite]), style=style, transform=f"scale({shell.scale})")
