"""How each kind that has no art is drawn, by `Kind.look`. A new look is a row here."""

from earthworks.land.render2d.looks.look import Deck, Edge, Liquid, Look, Raised

LOOKS = {
    "plain": Look(Edge(3, 0.012), Raised(0.09, (40, 36, 84))),
    "water": Look(Edge(3, 0.03, 1), Liquid()),
    "grass": Look(Edge(4, 0.022, 2), Raised(0.12, (38, 74, 44))),
    "forest": Look(Edge(3, 0.034, 3), Raised(0.1, (14, 52, 52))),
    "snow": Look(Edge(2, 0.04), Raised(0.13, (92, 132, 200))),
    "bridge": Look(Edge(3, 0), Deck()),
}
