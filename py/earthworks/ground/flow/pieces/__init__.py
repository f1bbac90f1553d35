"""Pieces: solid ground that was cut free, and falls whole."""
