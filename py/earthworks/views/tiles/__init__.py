"""The Tiles editor."""
