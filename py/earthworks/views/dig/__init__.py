"""Dig: the editor of a Ground, seen from the side."""
