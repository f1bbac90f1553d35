"""The limits, teams and colours of the players in any game."""

from collections.abc import Sequence

from earthworks.core.params import IntParam, checked
from earthworks.core.world import tidy_name
from earthworks.turns.settings import PlayerSlot

FEWEST_SEATS = 2
LONGEST_NAME = 16
TEAMS = "ABCDE"
_TEAM = IntParam("team", "Team", 0, 0, len(TEAMS))
COLOURS = {
    "Red": "#f4574f",
    "Blue": "#4f93ff",
    "Gold": "#ffd23f",
    "Mint": "#45dfae",
    "Violet": "#b583ff",
    "Orange": "#ff9438",
    "Pink": "#ff8fcb",
    "Sky": "#7fe3ff",
    "Lime": "#b6e84a",
    "Chalk": "#f1ece4",
}
"""The colour of each seat in turn. The keys are the seats' default names."""
PAINTS = list(COLOURS.values())
"""The colour of each seat, by its number."""


def tidy_seats(seats: Sequence[PlayerSlot]) -> tuple[PlayerSlot, ...]:
    """Check each seat's team and shorten its name. A seat with no name is named after its colour."""
    return tuple(
        PlayerSlot(
            tidy_name(str(name).strip() or colour)[:LONGEST_NAME].rstrip(), str(bot), checked(_TEAM, team)
        )
        for (name, bot, team), colour in zip(seats, COLOURS, strict=False)
    )
