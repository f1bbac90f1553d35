"""Battle's fourth ruleset: measured prices, a toss for the deciding round, and a Spade that spares caves."""

from earthworks.migrations.rulesets.battle_3 import BATTLE_3
from earthworks.migrations.versioning import Header

# fmt: off
_PRICES: dict[str, int] = {
    "heavy-shell": 400, "blockbuster": 900, "nuke": 2350, "needle": 100, "flak": 550, "triplet": 500,
    "buckshot": 350, "fork": 800, "hydra": 1850, "cluster": 550, "firework": 950, "air-strike": 850,
    "carpet": 1150, "leapfrog": 100, "bullfrog": 800, "superball": 150, "roller": 450, "boulder": 1150,
    "marbles": 850, "homing": 450, "hornets": 1150, "napalm": 300, "inferno": 600, "fire-rain": 350,
    "laser": 100, "sunbeam": 1300, "tracer": 300, "flood": 2100, "rain-cloud": 2300, "geyser": 250,
    "torpedo": 250, "snowdrift": 200, "drain": 450, "oil-slick": 1600, "match": 100, "powder-keg": 1250,
    "lava-bomb": 2750, "eruption": 2800, "acid": 100, "acid-rain": 150, "moles": 1050, "tremor": 1900,
    "earthquake": 1950, "sweeper": 1550, "mountain": 200, "mud": 100, "mudslide": 200, "quagmire": 200,
    "sand-pour": 250, "shield": 850, "heavy-shield": 1850, "deflector": 1550, "repulsor": 750,
    "plating": 1100, "fuel": 150, "teleport": 650, "calm": 350, "float": 450, "heat-shield": 400,
    "anchor": 100, "pump": 550, "dyke": 100,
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
