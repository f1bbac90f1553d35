"""What a click on each cell would do."""

from typing import NamedTuple

from earthworks.views.campaign.rules.board import CLIFF, Cell, Route
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Buy, CampaignCommand, Lower, Move, Raise
from earthworks.views.campaign.rules.units import Unit, UnitType


class Plan(NamedTuple):
    commands: tuple[CampaignCommand, ...]
    title: str
    detail: str = ""
    route: Route | None = None
    target: Unit | None = None


def is_cliff(war: Campaign, dry: Cell, beside: Cell) -> bool:
    levels = war.board.levels
    return abs(levels.get(beside, levels[dry]) - levels[dry]) >= CLIFF


def marches(war: Campaign, piece: Unit) -> dict[Cell, Plan]:
    """Its moves and attacks. For a foe that is out of range, it moves first."""
    if not war.can_act(piece):
        return {}
    routes = war.routes(piece) if war.can_move(piece) else {}
    plans = {cell: _move(war, piece, route) for cell, route in routes.items()}
    for foe in (other for other in war.pieces.values() if other.side != piece.side):
        stands = [route for cell, route in routes.items() if war.reaches(piece.kind, cell, foe.cell)]
        if war.reaches(piece.kind, piece.cell, foe.cell):
            plans[foe.cell] = _attack(war, piece, foe, None)
        elif stands:
            safest = min((war.reaches(foe.kind, foe.cell, each.path[-1]), each.cost, each) for each in stands)
            plans[foe.cell] = _attack(war, piece, foe, safest[-1])
    return plans


def diggings(war: Campaign, piece: Unit, *, raising: bool) -> dict[Cell, Plan]:
    if not war.can_act(piece):
        return {}
    if not raising:
        return {
            cell: Plan((Lower(piece.id, *cell),), "Dig a pit", "Low ground floods")
            for cell in war.lowerable(piece)
        }
    return {
        cell: Plan(
            (Raise(piece.id, *cell),), "Raise a wall" if cell in war.board.levels else "Build a causeway"
        )
        for cell in war.raisable(piece)
    }


def musterings(war: Campaign, kind: UnitType) -> dict[Cell, Plan]:
    cells = () if war.why_not_buy(kind) else war.muster(war.turn)
    return {
        cell: Plan((Buy(kind.name, *cell),), f"Place the {kind.name}", "It can act next turn")
        for cell in cells
    }


def _move(war: Campaign, piece: Unit, route: Route) -> Plan:
    cell, title = route.path[-1], "Move"
    if war.flags.get(cell, piece.side) != piece.side:
        title = "Take the flag"
    elif war.bases.get(cell, piece.side) != piece.side:
        title = "Besiege the base"
    return Plan((Move(piece.id, *cell),), title, f"Costs {route.cost} of {piece.kind.moves}", route)


def _attack(war: Campaign, piece: Unit, foe: Unit, route: Route | None) -> Plan:
    start, attack = route.path[-1] if route else piece.cell, Attack(piece.id, foe.id)
    answer = "It can answer" if war.reaches(foe.kind, foe.cell, start) else "It cannot answer"
    if route:
        return Plan((Move(piece.id, *start), attack), "Move and attack", answer, route, foe)
    return Plan((attack,), "Attack", answer, None, foe)
