"""The formats of tile maps."""
