"""How each kind that has no art is drawn, by `Kind.look`."""

from earthworks.core.colour import WHITE
from earthworks.land.render2d.looks import textures
from earthworks.land.render2d.looks.look import (
    Band,
    Crust,
    Deck,
    Edge,
    Laid,
    Liquid,
    Look,
    Raised,
    Tone,
    Upright,
)

_EARTH, _SLATE, _BASALT, _MOSS = (104, 58, 38), (46, 44, 84), (58, 34, 48), (176, 204, 104)
_SUNLIGHT, _PEAT = (255, 252, 232), (44, 70, 56)

LOOKS = {
    "plain": Look(Edge(2, 0.008, meander=0.4), Raised(0.1, Tone(_SLATE, 0.4))),
    "sand": Look(Edge(2, 0.025), Raised(0.07, Tone((150, 104, 56), 0.42), 0.12)),
    "dirt": Look(Edge(4, 0.02, 1, network="dirt"), Raised(0.05, Tone(_EARTH, 0.35), 0.1), textures.dirt),
    "water": Look(
        Edge(3, 0.03, 1, network="water"),
        Liquid((150, 104, 56), Tone((196, 255, 236), 0.4), Tone(WHITE, 0.93), ripple=0.6),
    ),
    "lava": Look(
        Edge(3, 0.03, 2, network="lava"),
        Liquid(
            _BASALT,
            Tone((232, 56, 28), 0.6),
            Tone(_BASALT, 0.95),
            0.24,
            0.035,
            crust=Crust(0.235, Tone(_BASALT, 0.92), Tone((116, 80, 90), 0.94), 4, cracked=True),
            glow=0.55,
        ),
        textures.lava,
    ),
    "swamp": Look(
        Edge(4, 0.03, 3, network="swamp"),
        Liquid(
            _PEAT,
            Tone(_PEAT, 0.22),
            Tone(_PEAT, 0.5),
            0.42,
            0.025,
            crust=Crust(0.31, Tone(_PEAT, 0.55), Tone(_MOSS, 0.56), 3),
        ),
        textures.swamp,
    ),
    "grass": Look(Edge(4, 0.022, 2), Raised(0.12, Tone((38, 74, 44), 0.42))),
    "farmland": Look(
        Edge(5, 0.008, meander=0.15, squareness=0.6, overlap=0),
        Laid((Band(0, Tone(_EARTH, 0.6)), Band(0.025, Tone(_SUNLIGHT, 0.1), 0.03)), 0.055, Tone(_EARTH, 0.7)),
        textures.farmland,
    ),
    "forest": Look(Edge(3, 0.034, 3), Raised(0.1, Tone((14, 52, 52), 0.42))),
    "rock": Look(Edge(2, -0.025, 1), Raised(0.15, Tone(_SLATE, 0.4)), textures.rock),
    "snow": Look(Edge(2, 0.04), Raised(0.13, Tone((92, 132, 200), 0.42))),
    "cliff": Look(
        Edge(3, 0.03, 2, 0.7, overlap=0.05, network="cliff"),
        Raised(0.07, Tone(_BASALT, 0.55), 0.34, rim=0.13, gloom=0.4),
        textures.cliff,
    ),
    "road": Look(
        Edge(4, -0.017, 3, 0.25, "bevelled", overlap=-0.01, network="way"),
        Laid((Band(0, Tone(_EARTH, 0.34)), Band(0.016, Tone(_EARTH, 0.1), 0.04)), 0.1, Tone(_EARTH, 0.5)),
        textures.road,
        setting="grass",
    ),
    "bridge": Look(Edge(meander=0, squareness=1, network="way"), Deck(Tone(_EARTH, 0.55)), setting="water"),
    "paving": Look(
        Edge(meander=0, squareness=0.85, overlap=0.01, network="way"),
        Laid(
            (
                Band(0, Tone(_SLATE, 0.36)),
                Band(0.016, Tone(_SUNLIGHT, 0.45), -0.025),
                Band(0.085, Tone(_SLATE, 0.24)),
            ),
            0.105,
            Tone(_SLATE, 0.48),
        ),
        textures.paving,
    ),
    "wall": Look(
        Edge(meander=0, squareness=1, overlap=0, network="wall"),
        Upright(0.375, 0.125, Tone(_SLATE, 0.36), textures.masonry),
        textures.coping,
        setting="grass",
    ),
}
