"""What the players agree on before a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ChoiceParam, IntParam, Param, checked, validate
from earthworks.core.world import tidy_name
from earthworks.ground.generators import GENERATORS
from earthworks.turns.seats import COLOURS, FEWEST_SEATS, LONGEST_NAME, TEAMS
from earthworks.turns.settings import GameSettings, PlayerSlot

MOST_SEATS = 10
TEAM = IntParam("team", "Team", 0, 0, len(TEAMS))

TERRAIN = ChoiceParam(
    "terrain", "Terrain", "any", {"any": "Any landscape"} | {g.name: g.label for g in GENERATORS.values()}
)
PARAMS: tuple[Param, ...] = (
    TERRAIN,
    IntParam("rounds", "Rounds", 3, 1, 20),
    IntParam("wind", "Strongest wind", 15, 0, 40),
    IntParam("gravity", "Gravity", 100, 40, 140, "%"),
    IntParam("money", "Starting money", 0, 0, 20_000, step=500),
    ChoiceParam(
        "walls", "Walls", "open", {name: name.title() for name in ("open", "wrap", "bounce", "solid")}
    ),
    BoolParam("loose", "Loose earth", True),
)
CLASSIC_DUEL: dict[str, object] = {"terrain": "hills", "rounds": 1, "wind": 0, "loose": False}


@dataclass(frozen=True)
class BattleSettings(GameSettings):
    params = PARAMS

    seats: tuple[PlayerSlot, ...]
    terrain: str
    rounds: int
    wind: int
    gravity: int
    money: int
    walls: str
    loose: bool

    @classmethod
    def create(cls, seats: Sequence[PlayerSlot], values: Mapping[str, object] | None = None) -> Self:
        if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
            raise UserError(f"A battle needs {FEWEST_SEATS} to {MOST_SEATS} players, not {len(seats)}.")
        tidy = tuple(
            PlayerSlot(tidy_name(str(name).strip() or usual)[:LONGEST_NAME], str(bot), checked(TEAM, team))
            for (name, bot, team), usual in zip(seats, COLOURS, strict=False)
        )
        if tidy[0].team and all(seat.team == tidy[0].team for seat in tidy):
            raise UserError("Everyone is on the same team, so there is nobody to fight.")
        return cls(tidy, **validate(PARAMS, values))
