"""The drawings of Puzzles, as SVG. A plant's foot and a gem's middle are at the origin, in world pixels.

Their colours and their poses are in 08-puzzles.css.
"""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Child, el

_BULB = "M0-39C3-32 19-31 19-16C19-5 11 0 0 0S-19-5-19-16C-19-31-3-32 0-39z"
_LEAF = "M0 0C3-12 17-17 28-9C23 3 9 7 0 0z"
_DROP = "M0-13C3-7 9-2 9 4A9 9 0 0 1-9 4C-9-2-3-7 0-13z"
_GEM = "M-17-4-9-14H9L17-4 0 17z"
_CROWN = (
    "M-31-42A20 20 0 0 1-45-76 22 22 0 0 1-20-101 25 25 0 0 1 20-101 22 22 0 0 1 45-76 20 20 0 0 1 31-42"
    "Q17-32 0-38-17-32-31-42z"
)
_FRUIT = ((-36, -60), (-28, -86), (-3, -99), (25, -89), (38, -64), (22, -48), (-20, -48))
_HAND = (
    "M-5 5a5 5 0 0 1 10 0V20a4.5 4.5 0 0 1 9 1 4.5 4.5 0 0 1 9 2 4.5 4.5 0 0 1 9 2V38"
    "Q32 49 27 55H2Q-4 48-15 33C-19 27-11 22-5 32z"
)


def drawing(classes: str, box: tuple[int, int, int, int], *parts: Child, **attributes: object) -> Js:
    """Make an SVG of a box's left, top, width and height, which lies with its origin at its parent's."""
    left, top, width, height = box
    style = {"--left": f"{left}px", "--top": f"{top}px"}
    view = " ".join(map(str, box))
    return el(
        "svg", f"drawing {classes}", parts, viewBox=view, width=width, height=height, style=style,
        aria_hidden=True, **attributes,
    )  # fmt: skip


def seedling() -> Js:
    """Draw a bulb with a face for each of its states, and two leaves that droop until it drinks."""

    def leaf(side: int) -> Js:
        blade = el("g", "leaf", _path("halo", _LEAF), _path("blade", _LEAF), _path("vein", "M3-1Q12-7 20-7"))
        return el("g", "", blade, transform=f"translate(0 -45) scale({side} 1)")

    eyes = [
        (_disc("white", x, -19, 5.6), _disc("dark", x, -20.3, 3.2), _disc("shine", x - 1, -21.6, 1.2))
        for x in (-7.5, 7.5)
    ]
    return drawing(
        "bulb",
        (-36, -76, 72, 80),
        _path("halo", _BULB + "M0-39V-45"),
        leaf(-1),
        leaf(1),
        _path("line stem", "M0-37V-45"),
        _path("skin", _BULB),
        _path("shadow", "M17.5-16C17.5-6 10-1.5 0-1.5-6-1.5-11-3-14-7 2-2 16-10 14-25Q17.5-21 17.5-16z"),
        _disc("cheek", -13, -11, 3),
        _disc("cheek", 13, -11, 3),
        el("g", "when thirsty hopeful", eyes),
        el(
            "g",
            "when thirsty",
            _path("line", "M-13-26l7-3M13-26l-7-3"),
            _path("dark", "M-5-7Q0-15 5-7z"),
            _path("tongue", "M-3-8H3V-5A3 3 0 0 1-3-5z"),
        ),
        _path("when hopeful line", "M-4-10Q0-6 4-10"),
        el(
            "g", "when drinking", _path("line", "M-12-18q4.5-7 9 0M3-18q4.5-7 9 0"), _disc("dark", 0, -9, 4.5)
        ),
        _path("when burnt withered line", "M-11-23l7 7m0-7-7 7M4-23l7 7m0-7-7 7M-5-8q2.5-3 5 0t5 0"),
    )


def wish() -> Js:
    """Draw the thought of a drop, which fills as the seedling drinks."""
    return drawing(
        "wish",
        (14, -100, 46, 62),
        _disc("white", 22, -44, 2.5),
        _disc("white", 29, -54, 4),
        _disc("white", 39, -79, 19),
        el(
            "g",
            "",
            _path("empty", _DROP),
            _path("full", _DROP),
            _path("rim", _DROP),
            transform="translate(39 -79)",
        ),
    )


def tree() -> Js:
    """Draw the tree that a seedling becomes, in the colours of the theme that its parent names."""
    return drawing(
        "tree",
        (-60, -120, 120, 124),
        _path("halo", _CROWN),
        _path("trunk", "M-17 0Q-8-5-8-22L-9-44H9L8-22Q8-5 17 0 8 2 4-1 0 3-4-1-8 2-17 0z"),
        _path("crown", _CROWN),
        _path(
            "lit",
            "M-41-70A18 18 0 0 1-18-96 22 22 0 0 1 18-97 18 18 0 0 1 38-78"
            "Q34-58 14-55-6-48-22-56-38-56-41-70z",
        ),
        [_disc("fruit", x, y, 4.6) for x, y in _FRUIT],
        _disc("cheek", -18, -68, 4.5),
        _disc("cheek", 18, -68, 4.5),
        _path("line", "M-16-75q5-8 10 0M6-75q5-8 10 0"),
        _path("dark", "M-7-69H7A7 8 0 0 1-7-69z"),
    )


def gem(**attributes: object) -> Js:
    return drawing(
        "gem",
        (-21, -19, 42, 42),
        _path("halo", _GEM),
        _path("body", _GEM),
        _path("lit", "M-17-4-9-14H9L7-4H-7L0 17z"),
        _path("table", "M-7-4-4-14H4L7-4z"),
        _path("deep", "M7-4H17L0 17z"),
        _path("rim", _GEM),
        **attributes,
    )


def glint() -> Js:
    return drawing(
        "sparkle", (-2, -22, 22, 22), _path("shine", "M9-22Q10-12 20-11 10-10 9 0 8-10-2-11 8-12 9-22z")
    )


def hand() -> Js:
    """Draw a hand with the tip of its finger at the origin."""
    return drawing(
        "hand",
        (-24, -24, 60, 84),
        _disc("touch", 0, 0, 20),
        _path("white", _HAND),
        _path("line", "M5 21v9M14 22v8M23 24v7"),
    )


def _path(classes: str, outline: str) -> Js:
    return el("path", classes, d=outline)


def _disc(classes: str, x: float, y: float, radius: float) -> Js:
    return el("circle", classes, cx=x, cy=y, r=radius)
