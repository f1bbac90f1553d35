"""The Tiles view."""
