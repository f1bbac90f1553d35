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


def upgrade(kind: str, stored: Mapping[str, Any]) -> Header:
    """Return a match's header, or the setup that its link holds, with a complete `ruleset`.

    Whatever the match leaves out comes from the released ruleset that its `rules` names. For a link that is
    everything, and for an old file it is each table or constant that has joined the ruleset since.
    """
    version, released = checked_int("rules", stored.get("rules"), 0, 2**31), _released(kind)
    if version > max(released):
        raise NewerError(
            f"it is played by newer rules (version {version}; this Earthworks has {max(released)})."
        )
    if version not in released:
        raise OlderError(f"it is played by rules that are too old for this Earthworks (version {version}).")
    base, own = released[version], section(stored, "ruleset")
    # The match's own come first too, so that they keep their order and it is saved as the same bytes.
    constants = {**section(own, "constants"), **base["constants"], **section(own, "constants")}
    return {**stored, "ruleset": {**base, **own, "constants": constants}}


def abbreviate(kind: str, setup: Mapping[str, Any]) -> Header:
    """Return a match's setup without its `ruleset`, if that is the released one that its `rules` names."""
    is_released = setup["ruleset"] == _released(kind).get(setup["rules"])
    return {key: value for key, value in setup.items() if not (key == "ruleset" and is_released)}


def _released(kind: str) -> Mapping[int, Header]:
    from earthworks.migrations.rulesets import RELEASED  # a start that opens no match does without it

    return RELEASED[kind.strip().lower()]
