"""Brings whatever an earlier release stored to today's form, as it is opened.

Every reader of a file, autosave, backup or link calls one of these functions first, so the rest of the
code knows only today's form. The page opens an autosave at start, so this module imports only `core`.
"""

from collections.abc import Mapping
from typing import Any

from earthworks.migrations import matches
from earthworks.migrations.versioning import Header, Versioning
from earthworks.migrations.worlds import WORLD_FORMAT

BACKUP_FORMAT = Versioning("format", 1)
"""The version of a backup's `backup.json`. Each world in it has its own."""


def upgrade(header: Mapping[str, Any]) -> Header:
    """Return the header of a world or a match in today's form, with those of the worlds inside it."""
    upgraded = WORLD_FORMAT.upgrade(header)
    kind = str(upgraded.get("kind")).strip().lower()
    if kind not in matches.KINDS:
        return upgraded
    for key in matches.WORLD_KEYS:
        if isinstance(inner := upgraded.get(key), dict):
            upgraded[key] = WORLD_FORMAT.upgrade({"format": header["format"], **inner})
    return matches.upgrade(kind, upgraded)
