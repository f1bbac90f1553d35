"""All of a browser's worlds and scores in one zip."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earthworks import migrations
from earthworks.core.errors import UserError
from earthworks.core.json_text import check_nesting, parse_json
from earthworks.core.serialization import checked_int, damage_explained, section
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE
from earthworks.formats import zips
from earthworks.formats.format import safe_stem

MANIFEST = "backup.json"
_RECORD = "record.json"
_LARGEST_MANIFEST = 4 << 20
_MOST_SCORES, _LONGEST_SCORE_NAME, _GREATEST_SCORE = 10_000, 200, 10**15


class RawWorld(NamedTuple):
    """A world that this version cannot open, just as the browser holds it."""

    record: str
    chunks: dict[str, bytes]


class BackupItem(NamedTuple):
    """One world in a backup, with its entry in My worlds."""

    id: str
    kind: str
    name: str
    saved: float
    content: bytes | RawWorld
    """The bytes of a world file, or the stored copy of a world that cannot be opened."""


class Backup(NamedTuple):
    """What a backup holds."""

    items: Sequence[BackupItem]
    scores: Mapping[str, int] = {}
    """The player's progress, as `core.scores` describes it."""


def write(backup: Backup) -> Work[bytes]:
    """Zip worlds and their manifest, which holds the scores too."""
    files, listed = {}, []
    for number, item in enumerate(backup.items, 1):
        path = f"{number} {safe_stem(item.name)}"
        if isinstance(item.content, bytes):
            path += ".earthworks"
            files[path] = item.content
        else:
            path += "/"
            files[path + _RECORD] = item.content.record.encode(errors="replace")
            files |= {path + key: data for key, data in item.content.chunks.items()}
        listed.append(
            {"id": item.id, "kind": item.kind, "name": item.name, "saved": item.saved, "content": path}
        )
    if sum(map(len, files.values())) > LARGEST_FILE:
        raise UserError(
            f"The backup would pass the limit of {LARGEST_FILE >> 20} MB. Download the largest worlds alone."
        )
    manifest = {"format": migrations.BACKUP_FORMAT.current, "worlds": listed}
    manifest |= {"scores": dict(sorted(backup.scores.items()))} if backup.scores else {}
    return (yield from zips.pack({MANIFEST: json.dumps(manifest, indent=1).encode(), **files}))


def is_backup(data: bytes) -> bool:
    """Recognise a backup by a name in its first member or its directory, even if it is cut off."""
    return data.startswith(zips.SIGNATURE) and MANIFEST.encode() in data[:300] + data[-(1 << 16) :]


def read(data: bytes) -> Work[Backup]:
    """Unpack a backup. Its errors go on from "Cannot open NAME: "."""
    with zips.open_checked(data) as (archive, members), damage_explained(MANIFEST):
        if members[MANIFEST].file_size > _LARGEST_MANIFEST:
            raise ValueError("it is too large")
        manifest, items = migrations.BACKUP_FORMAT.upgrade(parse_json(archive.read(members[MANIFEST]))), []
        folder, worlds = members[MANIFEST].filename[: -len(MANIFEST)], manifest["worlds"]
        if len({metadata["content"] for metadata in worlds}) < len(worlds):
            raise ValueError("it lists a world twice")
        for metadata in worlds:
            path = folder + metadata["content"]
            content: bytes | RawWorld
            if path.endswith("/"):
                names = (name for name in archive.namelist() if name.startswith(path) and name[-1] != "/")
                chunks = {name.removeprefix(path): archive.read(name) for name in names}
                content = RawWorld(chunks.pop(_RECORD).decode(errors="replace"), chunks)
                yield from check_nesting(content.record)
            else:
                content = yield from zips.unpack(archive, archive.getinfo(path))
            items.append(
                BackupItem(
                    str(metadata["id"]),
                    str(metadata["kind"]),
                    str(metadata["name"]),
                    float(metadata["saved"]),
                    content,
                )
            )
    return Backup(items, _checked_scores(section(manifest, "scores")))


def _checked_scores(stored: Mapping[str, object]) -> dict[str, int]:
    if len(stored) > _MOST_SCORES:
        raise UserError(f"it has {len(stored):,} scores, and the limit is {_MOST_SCORES:,}.")
    for name in stored:
        if not (0 < len(name) <= _LONGEST_SCORE_NAME and name.isascii() and name.isprintable()):
            raise UserError(f"{name[:40]!r} is not the name of a score.")
    return {name: checked_int(f"its score {name}", stored[name], 0, _GREATEST_SCORE) for name in stored}
