"""The ways to change a Land."""
