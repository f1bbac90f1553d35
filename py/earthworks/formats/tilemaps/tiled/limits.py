"""How much a Tiled file may hold. Past these, reading it would take more memory than a tab has."""

from earthworks.core.errors import UserError

LARGEST_TEXT = 128 << 20
"""The longest file, in bytes."""
MOST_PARTS = 3_000_000
"""The most JSON values or XML attributes, other than gids. An object has about ten."""
MOST_LAYERS = 1000
MOST_TILES = 1 << 26
"""The most tiles in all the layers together."""
LARGEST_WHOLE = 513
"""The side of the largest square that is exported with its decorations and heights. More stalls Tiled."""
LARGEST_TILE = 128
"""The widest tile of an export, in pixels."""


def too_many_parts() -> UserError:
    return UserError(f"it has more than the limit of about {MOST_PARTS // 10:,} objects and other parts.")
