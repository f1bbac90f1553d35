"""Puzzles: a game of digging, where the player leads water to a seedling."""
