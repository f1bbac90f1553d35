"""What the players agree on before a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from earthworks.core.errors import UserError
from earthworks.core.game import Agreement, Seat
from earthworks.core.params import Choice, Number, Param, Switch, checked, settle
from earthworks.core.world import tidy_name
from earthworks.ground.generators import GENERATORS

FEWEST_SEATS, MOST_SEATS = 2, 10
LONGEST_NAME = 16
TEAMS = "ABCDE"
TEAM = Number("team", "Team", 0, 0, len(TEAMS))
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
"""Of each seat in turn. The keys are the seats' usual names."""

TERRAIN = Choice(
    "terrain", "Terrain", "any", {"any": "Any landscape"} | {g.name: g.label for g in GENERATORS.values()}
)
PARAMS: tuple[Param, ...] = (
    TERRAIN,
    Number("rounds", "Rounds", 3, 1, 20),
    Number("wind", "Strongest wind", 15, 0, 40),
    Number("gravity", "Gravity", 100, 40, 140, "%"),
    Number("money", "Starting money", 0, 0, 20_000, step=500),
    Choice("walls", "Walls", "open", {name: name.title() for name in ("open", "wrap", "bounce", "solid")}),
    Switch("loose", "Loose earth", True),
)
CLASSIC_DUEL: dict[str, object] = {"terrain": "hills", "rounds": 1, "wind": 0, "loose": False}


@dataclass(frozen=True)
class Terms(Agreement):
    seats: tuple[Seat, ...]
    terrain: str
    rounds: int
    wind: int
    gravity: int
    money: int
    walls: str
    loose: bool

    @staticmethod
    def agreed(seats: Sequence[Seat], settings: Mapping[str, object] | None = None) -> "Terms":
        if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
            raise UserError(f"A battle needs {FEWEST_SEATS} to {MOST_SEATS} players, not {len(seats)}.")
        tidy = tuple(
            Seat(tidy_name(str(name).strip() or usual)[:LONGEST_NAME], str(bot), checked(TEAM, team))
            for (name, bot, team), usual in zip(seats, COLOURS, strict=False)
        )
        if tidy[0].team and all(seat.team == tidy[0].team for seat in tidy):
            raise UserError("Everyone is on the same team, so there is nobody to fight.")
        return Terms(tidy, **settle(PARAMS, settings))
