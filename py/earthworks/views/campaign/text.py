"""A campaign in words, for the page and for a screen reader."""

from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.duel import Duel
from earthworks.views.campaign.rules.units import Unit, UnitType


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def owner(campaign: Campaign, side: int) -> str:
    """Return a side's name as a possessive, such as "Red’s"."""
    return f"{campaign.settings.seats[side].name}’s"


def name_of(campaign: Campaign, unit: Unit) -> str:
    """Name a unit with its owner, such as "Red’s tank"."""
    return f"{owner(campaign, unit.side)} {unit.kind.name}"


def describe_duel(campaign: Campaign, duel: Duel) -> str:
    return " attacks ".join(name_of(campaign, unit) for unit in duel.units)


def abilities(kind: UnitType) -> str:
    reach = f"range {kind.nearest}–{kind.farthest}" if kind.weapon else "digs"
    return f"moves {kind.moves} · {reach}"


def ground_at(campaign: Campaign, cell: Cell) -> str:
    """Describe a cell's terrain and, if it is dry, its level."""
    kind = campaign.land.content.kinds.names[
        int(campaign.land.kinds((cell[1], slice(cell[0], cell[0] + 1)))[0])
    ].title()
    return f"{kind} · level {campaign.board.levels[cell]}" if cell in campaign.board.levels else kind


def things_at(campaign: Campaign, cell: Cell) -> list[str]:
    """Describe the unit, base and flag on a cell."""
    things = []
    if unit := campaign.unit_at(cell):
        things.append(f"{name_of(campaign, unit)}, health {unit.health}")
    if cell in campaign.bases:
        things.append(f"{owner(campaign, campaign.bases[cell])} base")
    if cell in campaign.flags:
        things.append(
            "Free flag" if (side := campaign.flags[cell]) is None else f"{owner(campaign, side)} flag"
        )
    if cell in campaign.board.floods:
        things += "Flood", "It drains in a turn or two"
    elif any(cell in breach.lake for breach in campaign.breaches.values()):
        things += "Lake", "Breach its bank to flood the land below"
    return things


def narrate(campaign: Campaign, event: events.Event) -> str:
    """Tell an event in one sentence, or return "" if it needs none."""
    seats = campaign.settings.seats
    match event:
        case events.Moved(unit, path):
            return f"{name_of(campaign, unit)} moves to {path[-1][0]}, {path[-1][1]}."
        case events.Bought(unit):
            return f"{name_of(campaign, unit)} arrives."
        case events.Captured(_, side, base):
            return f"{seats[side].name} takes a {'base' if base else 'flag'}."
        case events.Dug((x, y), raised):
            return f"The land at {x}, {y} is {'raised' if raised else 'lowered'}."
        case events.Flooded((x, y)):
            return f"Water floods {x}, {y}."
        case events.Shelled(unit, (x, y)):
            return f"{name_of(campaign, unit)} shells the bank at {x}, {y}."
        case events.Breached(_):
            return "The lake breaks out"
        case events.Swept(unit, path):
            return f"{name_of(campaign, unit)} is swept to {path[-1][0]}, {path[-1][1]}."
        case events.Receded():
            return "The flood drains away."
        case events.Damaged(unit, amount):
            return f"{name_of(campaign, unit)} {'loses' if amount > 0 else 'regains'} {abs(amount)} health."
        case events.Destroyed(unit):
            return f"{name_of(campaign, unit)} is destroyed."
        case events.Defeated(side):
            return f"{seats[side].name} is defeated"
        case events.Paid(side, money):
            return f"{seats[side].name} earns {plural(money, 'coin')}."
    return ""
