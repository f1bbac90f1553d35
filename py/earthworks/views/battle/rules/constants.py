"""The constants of Battle's ruleset: the value that new matches get, and the range that a file may give."""

from earthworks.core.params import BoolParam, FloatParam, IntParam, Param

FIELD_CONSTANTS: tuple[Param, ...] = (
    FloatParam("gravity", "Gravity, in pixels a tick per tick", 0.22, 0.01, 5),
    FloatParam("wind-pull", "Pull of one unit of wind, likewise", 0.0016, 0, 0.1),
    FloatParam("full-speed", "Speed at full power, in pixels a tick", 24.5, 1, 100),
    IntParam("pay-a-point", "Pay for a point of damage", 8, 0, 1000),
    IntParam("pay-a-kill", "Pay for a kill", 300, 0, 100_000),
    IntParam("wreck-radius", "Radius of a destroyed tank's blast", 72, 1, 500),
    IntParam("wreck-damage", "Damage of that blast", 25, 0, 1000),
    IntParam("safe-fall", "Pixels that a tank falls unharmed", 60, 0, 5000),
    IntParam("fall-a-point", "Further pixels for each point of damage", 5, 1, 1000),
)
"""The constants of a battlefield with no items on it. Campaign's ruleset has them too, for its duels."""

CONSTANTS: tuple[Param, ...] = (
    *FIELD_CONSTANTS,
    IntParam("first-fuel", "Fuel at the start of a round", 20, 0, 1000),
    IntParam("most-fuel", "Fuel that a tank holds", 200, 0, 1000),
    IntParam("pixels-a-fuel", "Pixels driven on one unit of fuel", 10, 1, 100),
    IntParam("deflection-cost", "Strength that a deflector loses to a shell", 25, 1, 1000),
    IntParam("repulsor-reach", "Pixels within which a repulsor pushes", 210, 0, 1000),
    FloatParam("repulsor-push", "Its push, in pixels a tick per tick", 1.1, 0, 10),
    IntParam("calm-laps", "Laps before sudden death", 12, 1, 100),
    IntParam("crowded-calm-laps", "The same, with more than four players", 8, 1, 100),
    IntParam("first-lightning", "Damage of lightning in its first lap", 10, 1, 1000),
    IntParam("more-lightning", "Further damage for each later lap", 5, 0, 1000),
    IntParam("wage", "Pay for a round", 1500, 0, 100_000),
    IntParam("prize", "Further pay for winning it", 300, 0, 100_000),
    IntParam("catch-up-pay", "Further pay for a loser who does not lead the match", 900, 0, 100_000),
    BoolParam("shields-pay", "Whether damage to a shield is paid and scored", True),
    IntParam("least-health", "Health that a tank keeps until its first turn", 50, 0, 100),
    BoolParam("loser-opens", "Whether a round's loser opens the next, or each seat in turn", True),
    BoolParam("decider-by-lot", "Whether lots choose who opens a last round that starts level", True),
    BoolParam("end-when-decided", "Whether a match ends once nobody can catch the leader", True),
    IntParam("interest", "Interest on savings", 10, 0, 50, "%"),
    IntParam("resale", "Share of its price for which an item sells", 60, 0, 100, "%"),
    IntParam("most-stock", "Most of one weapon or item that a player holds", 99, 1, 999),
    BoolParam("living-earth", "Whether the flow is part of the rules, or only shown", True),
    FloatParam("least-gap", "Least gap between tanks as they are placed, in half tracks", 5, 2, 20),
    FloatParam("spread", "The gap that is wanted, as a share of the width for each tank", 0.6, 0, 1),
    BoolParam("islets", "Whether islets are raised from the sea where there is too little land", True),
    BoolParam(
        "avoid-lakes", "Whether tanks are placed clear of every liquid, or only of a cut's ponds", True
    ),
)
