"""The settings of a campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from earthworks.core.errors import UserError
from earthworks.core.params import IntParam, Param, validate
from earthworks.turns.seats import FEWEST_SEATS, tidy_seats
from earthworks.turns.settings import GameSettings, PlayerSlot

MOST_SEATS = 4
BOARD = IntParam("board", "Board size", 24, 24, 64, " cells", 4)
"""The cells along the board's longer side."""
NARROWEST = 16
"""The fewest cells along a board's shorter side."""
PARAMS: tuple[Param, ...] = (
    BOARD,
    IntParam("rounds", "Turn limit", 12, 3, 40),
    IntParam("wind", "Strongest wind", 10, 0, 40),
)


@dataclass(frozen=True)
class CampaignSettings(GameSettings):
    """The seats and settings of one campaign."""

    params = PARAMS

    seats: tuple[PlayerSlot, ...]
    """Campaign has no teams, so each `team` is 0."""
    board: int
    rounds: int
    """The turns that each side gets."""
    wind: int

    @classmethod
    def create(cls, seats: Sequence[PlayerSlot], values: Mapping[str, object] | None = None) -> Self:
        if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
            raise UserError(f"A campaign needs {FEWEST_SEATS} to {MOST_SEATS} sides, not {len(seats)}.")
        tidy = tidy_seats([seat._replace(team=0) for seat in seats])
        return cls(tidy, **validate(PARAMS, values))
