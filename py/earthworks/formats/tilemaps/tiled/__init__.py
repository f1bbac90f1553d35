"""Exports a Land as a Tiled map, and reads such a map back after it has been edited."""
