"""Brings whatever an earlier release stored to today's form, as it is opened.

Every reader of a file, autosave, backup or link calls one of these functions first, so the rest of the
code knows only today's form. The page opens an autosave at start, so this module imports only `core`.
"""

from collections.abc import Mapping
from typing import Any

from earthworks.core.arrays import Array
from earthworks.core.work import Work
from earthworks.migrations import matches, worlds
from earthworks.migrations.versioning import Header, Versioning
from earthworks.migrations.worlds import WORLD_FORMAT

__all__ = ["BACKUP_FORMAT", "WORLD_FORMAT", "upgrade", "upgrade_world"]

BACKUP_FORMAT = Versioning("format", 1)
"""The version of a backup's `backup.json`. Each world in it has its own."""


def upgrade(header: Mapping[str, Any]) -> Header:
    """Return the header of a world or a match in today's form, with those of the worlds inside it."""
    upgraded = WORLD_FORMAT.upgrade(header)
    kind = worlds.kind_of(upgraded)
    if kind not in matches.SCENE_KINDS:
        return upgraded
    for key in matches.SCENE_KINDS[kind], "home":
        if isinstance(inner := upgraded.get(key), dict):
            upgraded[key] = WORLD_FORMAT.upgrade({"format": header["format"], **inner})
    return matches.upgrade(kind, upgraded) if kind in matches.KINDS else upgraded


def upgrade_world(
    header: Mapping[str, Any], arrays: Mapping[str, Array]
) -> Work[tuple[Header, dict[str, Array]]]:
    """Return the header and the arrays of a world or a match in today's form."""
    upgraded = upgrade(header)
    scene_kind = matches.SCENE_KINDS.get(worlds.kind_of(upgraded))
    if scene_kind is None:
        return upgraded, (yield from worlds.upgrade_arrays(WORLD_FORMAT.version_of(header), upgraded, arrays))
    found = dict(arrays)
    for key, prefix in (scene_kind, ""), ("home", matches.HOME_PREFIX):
        if isinstance(inner := header.get(key), dict):
            version = WORLD_FORMAT.version_of({"format": header["format"], **inner})
            own = {name.removeprefix(prefix): found[name] for name in found if name.startswith(prefix)}
            own = yield from worlds.upgrade_arrays(version, upgraded[key] | {"kind": scene_kind}, own)
            found |= {prefix + name: array for name, array in own.items()}
    return upgraded, found
