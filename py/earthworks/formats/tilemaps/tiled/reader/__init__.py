"""Reads any orthogonal Tiled map, and its tilesets, from their parsed nodes."""
