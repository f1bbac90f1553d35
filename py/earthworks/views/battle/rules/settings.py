"""The settings of a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ChoiceParam, IntParam, Param, validate
from earthworks.core.serialization import damage_explained
from earthworks.ground.generators import GENERATORS
from earthworks.turns.seats import FEWEST_SEATS, tidy_seats
from earthworks.turns.settings import GameSettings, PlayerSlot
from earthworks.views.battle.rules.fields import FIELDS
from earthworks.views.battle.rules.kits import Kit

MOST_SEATS = 10

TERRAINS = ("rolling-hills", "mountains", "canyon", "caves", "floating-islands", "layers", "hills", "flat")
"""The generators of the ordinary fields."""

TERRAIN = ChoiceParam(
    "terrain",
    "Terrain",
    "any",
    {"any": "Any hazard"}
    | {name: field.label for name, field in FIELDS.items()}
    | {name: GENERATORS[name].label for name in TERRAINS},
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
    """The seats and settings of one match."""

    params = PARAMS

    seats: tuple[PlayerSlot, ...]
    terrain: str
    rounds: int
    wind: int
    gravity: int
    money: int
    walls: str
    loose: bool
    kits: tuple[Kit, ...] = ()
    """What each seat starts with, in place of `money` and the ruleset's first stock."""
    ticket: str = ""
    """Marks a battle of the ladder as one player's. It changes no rule."""

    @classmethod
    def create(cls, seats: Sequence[PlayerSlot], values: Mapping[str, object] | None = None) -> Self:
        if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
            raise UserError(f"A battle needs {FEWEST_SEATS} to {MOST_SEATS} players, not {len(seats)}.")
        tidy = tidy_seats(seats)
        if tidy[0].team and all(seat.team == tidy[0].team for seat in tidy):
            raise UserError("Everyone is on the same team, so there is nobody to fight.")
        given: dict[str, Any] = dict(values or {})
        with damage_explained("list of kits"):
            kits = tuple(map(Kit.read, given.pop("kits", ())))
        if kits and len(kits) != len(tidy):
            raise UserError(f"It has {len(kits)} kits for {len(tidy)} players.")
        ticket = str(given.pop("ticket", ""))
        return cls(tidy, kits=kits, ticket=ticket, **validate(PARAMS, given))

    @property
    def values(self) -> dict[str, object]:
        optional = {"kits": [[money, dict(stock)] for money, stock in self.kits], "ticket": self.ticket}
        return super().values | {name: value for name, value in optional.items() if value}
