"""The parts of a Ground, for a game engine."""
