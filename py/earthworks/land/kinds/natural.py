"""The numbers of the five natural kinds, which a Land's climate gives and every table of kinds has."""

GRASS, SAND, WATER, FOREST, SNOW = range(1, 6)
UNPAINTED = 0
NATURAL = {GRASS: "grass", SAND: "sand", WATER: "water", FOREST: "forest", SNOW: "snow"}
"""Their names in settings and in old files, whatever a table calls them."""
