"""The versions of a stored match."""

from collections.abc import Mapping
from typing import Any

from earthworks.migrations.versioning import Header

KINDS = "battle", "campaign"
WORLD_KEYS = "ground", "land", "home"
"""The keys of a match's header that hold the header of a world."""


def upgrade(kind: str, stored: Mapping[str, Any]) -> Header:
    """Return a match's header, or the setup that its link holds, in today's form."""
    return dict(stored)
