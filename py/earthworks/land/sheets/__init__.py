"""Finds the terrain blocks in a tile sheet from its pixels, and makes the art of kinds from them."""
