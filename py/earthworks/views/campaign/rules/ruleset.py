"""Campaign's ruleset: its units, their weapons and its constants, as the data that a campaign carries."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from earthworks.core.params import BoolParam, FloatParam, IntParam
from earthworks.core.serialization import checked_int
from earthworks.land.generators import GENERATORS
from earthworks.turns.ruleset import Ruleset, look_up
from earthworks.views.battle.rules.constants import FIELD_CONSTANTS
from earthworks.views.battle.rules.ruleset import read_weapons, write_weapons
from earthworks.views.battle.rules.weapons import WEAPONS
from earthworks.views.campaign.rules.units import UNIT_TYPES, UnitType

VERSION = 3
"""The number under which the current ruleset is released, in `migrations/rulesets/`."""
_FIRST_UNITS = ["tank", "scout", "engineer"]
_CONSTANTS = (
    IntParam("first-money", "The first side's money; each later side has one more", 5, 0, 1000),
    IntParam("waiting-money", "Money for waiting a whole round for the first turn", 8, 0, 100),
    IntParam("base-pay", "Pay for a base, each turn", 1, 0, 100),
    IntParam("flag-pay", "Pay for a flag, each turn", 1, 0, 100),
    IntParam("most-units", "Units that a side may have", 8, 1, 16),
    IntParam("repair", "Health that an engineer gives each friend beside it, each turn", 30, 0, 100),
    IntParam("cliff", "Levels that no step climbs or drops, and that an engineer digs", 3, 1, 12),
    IntParam("levels-a-cell", "Levels above a target that add a cell of range", 2, 1, 12),
    IntParam("most-extra-range", "Cells of range that height can add", 2, 0, 12),
    FloatParam("power-error", "Each of a crew's two errors, as a share of the power", 0.04, 0, 0.5),
    IntParam(
        "earth-a-level", "Pixels of earth that a blast takes to sink a cell by a level", 12_000, 100, 10**6
    ),
    FloatParam("crater-reach", "Cells within which a crater sinks the board", 1.3, 0.1, 2),
    IntParam("relief-levels", "Levels from the lowest land to the highest", 7, 1, 24),
    IntParam("spawn-steps", "Steps from a base within which a new unit stands", 2, 1, 4),
    BoolParam("spaced-start", "The first units stand apart from each other and the base", True),
    BoolParam("compact-islands", "A fresh island has no rivers, and is oblong for two sides", True),
    BoolParam("forward-bases", "Each side has a second base, towards the front", True),
    IntParam("blockade", "Cells from a base within which a foe stops it from recruiting", 2, 0, 8),
    IntParam("lakes", "Lakes that are banked up on a fresh island", 2, 0, 8),
    IntParam("flood-spread", "Cells that a breached lake floods for each of its own", 3, 0, 8),
    IntParam("flood-damage", "Health that a flood takes from a unit", 40, 0, 1000),
)


class CampaignRuleset(Ruleset):
    """The rules of one campaign. Labels, drawings and help are no rules, and come from today's tables."""

    params = (*_CONSTANTS, *FIELD_CONSTANTS)

    def __init__(self, version: int, data: Mapping[str, Any]) -> None:
        super().__init__(version, data)
        self.weapons = read_weapons(data["weapons"])
        self.unit_types = {name: self._read_unit_type(name, row) for name, row in data["units"].items()}
        self.first_units = [look_up(name, self.unit_types) for name in data["first-units"]]
        if not 1 <= len(self.first_units) <= 5:
            raise ValueError("a base has room for one to five units")

    def _read_unit_type(self, name: str, row: Any) -> UnitType:
        price, health, moves, weapon, nearest, farthest = row
        return replace(
            look_up(name, UNIT_TYPES),
            price=checked_int("price", price, 1, 1000),
            health=checked_int("health", health, 1, 1000),
            moves=checked_int("moves", moves, 1, 24),
            weapon=look_up(weapon, self.weapons).name if weapon else "",
            nearest=checked_int("nearest", nearest, 0, 24),
            farthest=checked_int("farthest", farthest, 0, 24),
        )


@cache
def current_rules() -> CampaignRuleset:
    """Return the ruleset that new campaigns get, from the tables of units, weapons and constants."""
    kinds = UNIT_TYPES.values()
    data = CampaignRuleset.current_data([GENERATORS["island"]]) | {
        "weapons": write_weapons(WEAPONS[kind.weapon] for kind in kinds if kind.weapon),
        "units": {k.name: [k.price, k.health, k.moves, k.weapon, k.nearest, k.farthest] for k in kinds},
        "first-units": _FIRST_UNITS,
    }
    return CampaignRuleset(VERSION, data)
