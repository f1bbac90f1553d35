"""Writes worlds as scenes for Godot 4, which need no add-on."""
