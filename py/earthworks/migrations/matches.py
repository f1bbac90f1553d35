"""Gives a stored match the ruleset that it was played by, and keeps released rulesets out of links."""

from collections.abc import Mapping
from typing import Any

from earthworks.core.errors import NewerError, OlderError
from earthworks.core.serialization import checked_int, section
from earthworks.migrations.versioning import Header

SCENE_KINDS = {"battle": "ground", "campaign": "land", "puzzle": "ground"}
"""The kind of world that each game is played on. That key of its header holds the world's, as `home` does."""
HOME_PREFIX = "home_"
KINDS = "battle", "campaign"
"""The games that are stored as matches, with a ruleset."""
_TABLES = "weapons", "items"
"""The tables of a ruleset to which a link can add rows."""


def upgrade(kind: str, stored: Mapping[str, Any]) -> Header:
    """Return a match's header, or the setup that its link holds, with a complete `ruleset`.

    Whatever the match leaves out comes from the released ruleset that its `rules` names. For a link that is
    everything, and for an old file it is each table or constant that has joined the ruleset since. A link's
    `changes` are laid over the released tables.
    """
    version, released = checked_int("rules", stored.get("rules"), 0, 2**31), _released(kind)
    if version > max(released):
        raise NewerError(
            f"it is played by newer rules (version {version}; this Earthworks has {max(released)})."
        )
    if version not in released:
        raise OlderError(f"it is played by rules that are too old for this Earthworks (version {version}).")
    base, own, changes = released[version], section(stored, "ruleset"), section(stored, "changes")
    base = base | {name: base[name] | section(changes, name) for name in _TABLES if name in base}
    # The match's own come first too, so that they keep their order and it is saved as the same bytes.
    constants = {**section(own, "constants"), **base["constants"], **section(own, "constants")}
    rest = {key: value for key, value in stored.items() if key != "changes"}
    return {**rest, "ruleset": {**base, **own, "constants": constants}}


def abbreviate(kind: str, setup: Mapping[str, Any]) -> Header:
    """Return a match's setup with only what its `ruleset` adds to the released one that its `rules` names.

    Rows that were added or changed go into `changes`. Any other difference keeps the whole ruleset.
    """
    ruleset, base = setup["ruleset"], _released(kind).get(setup["rules"], {})
    changes = {
        name: rows
        for name in _TABLES
        if name in base
        and (rows := {key: row for key, row in ruleset[name].items() if base[name].get(key) != row})
    }
    if ruleset != base | {name: base[name] | rows for name, rows in changes.items()}:
        return dict(setup)
    rest = {key: value for key, value in setup.items() if key != "ruleset"}
    return rest | {"changes": changes} if changes else rest


def _released(kind: str) -> Mapping[int, Header]:
    from earthworks.migrations.rulesets import RELEASED  # a start that opens no match does without it

    return RELEASED[kind.strip().lower()]
