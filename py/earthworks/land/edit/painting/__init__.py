"""The ways to paint a Land. None of them changes a height."""
