"""What the sides agree on before a campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from earthworks.battle import terms as battle
from earthworks.core.errors import UserError
from earthworks.core.game import Agreement, Seat
from earthworks.core.params import Number, Param, settle

FEWEST_SEATS, MOST_SEATS = 2, 4
BOARD = Number("board", "Board size", 32, 24, 64, " cells", 4)
"""Along its longer side."""
PARAMS: tuple[Param, ...] = (
    BOARD,
    Number("rounds", "Turn limit", 12, 3, 40),
    Number("wind", "Strongest wind", 10, 0, 40),
)


@dataclass(frozen=True)
class Terms(Agreement):
    seats: tuple[Seat, ...]
    """Named and coloured as in Battle. There are no teams."""
    board: int
    rounds: int
    """The turns that each side gets."""
    wind: int

    @staticmethod
    def agreed(seats: Sequence[Seat], settings: Mapping[str, object] | None = None) -> "Terms":
        if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
            raise UserError(f"A campaign needs {FEWEST_SEATS} to {MOST_SEATS} sides, not {len(seats)}.")
        tidy = battle.Terms.agreed([seat._replace(team=0) for seat in seats]).seats
        return Terms(tidy, **settle(PARAMS, settings))
