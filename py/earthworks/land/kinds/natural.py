"""The numbers of the five natural kinds, which a Land's climate gives and every table of kinds has."""

GRASS, SAND, WATER, FOREST, SNOW = range(1, 6)
UNPAINTED = 0
NATURAL = {GRASS: "grass", SAND: "sand", WATER: "water", FOREST: "forest", SNOW: "snow"}
"""Their names in settings and in old files, whatever a table calls them."""
SURFACE_LAYERS = {"base": GRASS, "sediment": SAND, "canopy": FOREST, "cap": SNOW, "water": WATER}
"""The kind that each layer of the 3D surface shows. The shaders know only the layers.

The base lies under everything. Sediment also lines beds and banks, the canopy thins out with height, and the
cap follows the snow line.
"""
