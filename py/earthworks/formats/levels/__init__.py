"""Exports of a Ground for a game engine: layers, backgrounds, collision masks and outlines."""
