"""The Dig view."""
