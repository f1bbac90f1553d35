"""Placing, selecting and changing the objects of a map, with no browser."""
