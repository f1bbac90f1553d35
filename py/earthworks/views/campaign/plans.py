"""What a click on each cell would do."""

from typing import NamedTuple

from earthworks.views.campaign.rules.board import Cell, Route
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Buy, CampaignCommand, Lower, Move, Raise
from earthworks.views.campaign.rules.units import Unit, UnitType
from earthworks.views.campaign.text import plural


class Plan(NamedTuple):
    """The commands that a click on one cell would give, with the label and marks that preview them."""

    commands: tuple[CampaignCommand, ...]
    title: str
    detail: str = ""
    route: Route | None = None
    target: Unit | None = None
    flood: tuple[Cell, ...] = ()


def is_cliff(campaign: Campaign, dry: Cell, beside: Cell) -> bool:
    """Return whether the step from a dry cell to its neighbour is too steep to take."""
    levels = campaign.board.levels
    return abs(levels.get(beside, levels[dry]) - levels[dry]) >= campaign.board.cliff


def unit_plans(campaign: Campaign, unit: Unit) -> dict[Cell, Plan]:
    """Return a unit's moves and attacks by cell.

    To attack a foe that is out of range it moves first, to where the foe cannot answer if it can.
    """
    if not campaign.can_act(unit):
        return {}
    routes = campaign.routes(unit) if campaign.can_move(unit) else {}
    plans = {cell: _move(campaign, unit, route) for cell, route in routes.items()}
    for foe in (other for other in campaign.units.values() if other.side != unit.side):
        stands = [route for cell, route in routes.items() if campaign.reaches(unit.kind, cell, foe.cell)]
        if campaign.reaches(unit.kind, unit.cell, foe.cell):
            plans[foe.cell] = _attack(campaign, unit, foe, None)
        elif stands:
            safest = min(
                (campaign.reaches(foe.kind, foe.cell, each.path[-1]), each.cost, each) for each in stands
            )
            plans[foe.cell] = _attack(campaign, unit, foe, safest[-1])
    return plans


def dig_plans(campaign: Campaign, unit: Unit, *, raising: bool) -> dict[Cell, Plan]:
    """Return a plan for each cell that an engineer can raise, or else lower, or that a gun can breach."""
    if not campaign.can_act(unit):
        return {}
    if not raising:
        cells = campaign.lowerable(unit) + campaign.banks_in_range(unit)
        return {cell: _lower(campaign, unit, cell) for cell in cells}
    return {
        cell: Plan(
            (Raise(unit.id, *cell),), "Raise a wall" if cell in campaign.board.levels else "Build a causeway"
        )
        for cell in campaign.raisable(unit)
    }


def buy_plans(campaign: Campaign, kind: UnitType) -> dict[Cell, Plan]:
    """Return a plan for each cell on which a new unit of this type can be placed."""
    cells = () if campaign.why_not_buy(kind) else campaign.spawn_cells(campaign.turn)
    return {
        cell: Plan((Buy(kind.name, *cell),), f"Place the {kind.name}", "It can act next turn")
        for cell in cells
    }


def _lower(campaign: Campaign, unit: Unit, cell: Cell) -> Plan:
    commands = (Lower(unit.id, *cell),)
    if (breach := campaign.breaches.get(cell)) is None:
        return Plan(commands, "Dig a pit", "Low ground floods")
    sides = [caught.side for caught in map(campaign.unit_at, breach.flood) if caught]
    own = sides.count(unit.side)
    hits = [plural(len(sides) - own, "foe")] * (len(sides) > own) + [f"{own} of yours"] * bool(own)
    detail = f"Floods {plural(len(breach.flood), 'cell')}" + f", and hits {' and '.join(hits)}" * bool(hits)
    return Plan(commands, "Breach the lake", detail, flood=breach.flood)


def _move(campaign: Campaign, unit: Unit, route: Route) -> Plan:
    cell, title = route.path[-1], "Move"
    if campaign.flags.get(cell, unit.side) != unit.side:
        title = "Take the flag"
    elif campaign.bases.get(cell, unit.side) != unit.side:
        title = "Besiege the base"
    return Plan((Move(unit.id, *cell),), title, f"Costs {route.cost} of {unit.kind.moves}", route)


def _attack(campaign: Campaign, unit: Unit, foe: Unit, route: Route | None) -> Plan:
    start, attack = route.path[-1] if route else unit.cell, Attack(unit.id, foe.id)
    answer = "It can answer" if campaign.reaches(foe.kind, foe.cell, start) else "It cannot answer"
    if route:
        return Plan((Move(unit.id, *start), attack), "Move and attack", answer, route, foe)
    return Plan((attack,), "Attack", answer, None, foe)
