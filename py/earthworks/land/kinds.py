"""The kinds of tile, and the order in which they overlap."""

GRASS, SAND, WATER, FOREST, SNOW = range(1, 6)
UNPAINTED = 0
KINDS = {GRASS: "grass", SAND: "sand", WATER: "water", FOREST: "forest", SNOW: "snow"}
RANKED = (SAND, WATER, GRASS, FOREST, SNOW)
"""The kinds from the lowest up. Where two meet, the higher draws its edge."""
