"""How much a Tiled file may hold. Past these, reading it would take more memory than a tab has."""

from earthworks.core.errors import UserError

LARGEST_TEXT = 128 << 20
"""The longest file, in bytes."""
MOST_PARTS = 3_000_000
"""The most JSON values or XML attributes, other than gids. An object has about ten."""
MOST_LAYERS = 1000
MOST_TILES = 1 << 26
"""The most tiles in all the layers together."""


def too_many_parts() -> UserError:
    return UserError(f"it has more than the limit of about {MOST_PARTS // 10:,} objects and other parts.")
