"""Battle's fourth ruleset: measured prices, a toss for the deciding round, and a Spade that spares caves."""

from earthworks.migrations.rulesets.battle_3 import BATTLE_3
from earthworks.migrations.versioning import Header

# fmt: off
_PRICES: dict[str, int] = {
}
# fmt: on


def _repriced(table: Header) -> Header:
    return {name: [_PRICES.get(name, price), effect] for name, (price, effect) in table.items()}


BATTLE_4: Header = BATTLE_3 | {
    "constants": BATTLE_3["constants"] | {"decider-by-lot": True},
    "generators": BATTLE_3["generators"] | {"dam": 2, "volcano": 2, "oil-field": 2, "powder-mine": 2},
    "weapons": _repriced(BATTLE_3["weapons"]) | {"spade": [0, ["spade", 170, True]]},
    "items": _repriced(BATTLE_3["items"]),
}
