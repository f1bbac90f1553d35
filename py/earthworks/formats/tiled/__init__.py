"""Tiled's maps."""
