"""Hashes of a game's state, which show whether it plays out the same on two machines."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError

TURN_HASH_BYTES = 2
"""Few, to keep links short. A divergence that one turn's hash misses is caught by the next."""


class DivergenceError(UserError):
    """A replayed turn did not end with the hash that was recorded for it."""

    def __init__(self, turn: int) -> None:
        super().__init__(f"Turn {turn} plays out differently here than where it was recorded.")


def long_hash(state: Mapping[str, Any], terrain: Array) -> str:
    """Return the truncated SHA-256 of a state and its terrain, which `earthworks simulate` prints."""
    import hashlib  # slow to import, and the page never comes here

    return hashlib.sha256(json.dumps(state, sort_keys=True).encode() + terrain.data).hexdigest()[:16]


def turn_hash(state: Mapping[str, Any], terrain: Array) -> str:
    """Return the low 16 bits of the CRC-32 of a state and its terrain, as four hex digits."""
    return f"{zlib.crc32(terrain.data, zlib.crc32(json.dumps(state, sort_keys=True).encode())) & 0xFFFF:04x}"


def check_or_append(hashes: tuple[str, ...], turn: int, found: str) -> tuple[str, ...]:
    """Compare a turn's hash with the recorded one, or record it if it is the next. Turns count from 1."""
    if turn <= len(hashes) and hashes[turn - 1] != found:
        raise DivergenceError(turn)
    return (*hashes, found) if turn == len(hashes) + 1 else hashes
