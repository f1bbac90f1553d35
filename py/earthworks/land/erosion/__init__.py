"""Thermal and hydraulic erosion of a grid of heights."""
