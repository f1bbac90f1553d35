"""A campaign in words, for the page and for a screen reader."""

from earthworks.land.kinds import KINDS
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit, UnitType


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def owner(war: Campaign, side: int) -> str:
    return f"{war.terms.seats[side].name}’s"


def name_of(war: Campaign, piece: Unit) -> str:
    return f"{owner(war, piece.side)} {piece.kind.name}"


def abilities(kind: UnitType) -> str:
    reach = f"range {kind.nearest}–{kind.farthest}" if kind.weapon else "digs"
    return f"moves {kind.moves} · {reach}"


def ground_at(war: Campaign, cell: Cell) -> str:
    kind = KINDS[int(war.land.kinds((cell[1], slice(cell[0], cell[0] + 1)))[0])].title()
    return f"{kind} · level {war.board.levels[cell]}" if cell in war.board.levels else kind


def things_at(war: Campaign, cell: Cell) -> list[str]:
    things = []
    if piece := war.piece_at(cell):
        things.append(f"{name_of(war, piece)}, health {piece.health}")
    if cell in war.bases:
        things.append(f"{owner(war, war.bases[cell])} base")
    if cell in war.flags:
        things.append("Free flag" if (side := war.flags[cell]) is None else f"{owner(war, side)} flag")
    return things


def narrate(war: Campaign, event: events.Event) -> str:
    seats = war.terms.seats
    match event:
        case events.Moved(piece, path):
            return f"{name_of(war, piece)} moves to {path[-1][0]}, {path[-1][1]}."
        case events.Bought(piece):
            return f"{name_of(war, piece)} arrives."
        case events.Captured(_, side, base):
            return f"{seats[side].name} takes a {'base' if base else 'flag'}."
        case events.Dug((x, y), raised):
            return f"The land at {x}, {y} is {'raised' if raised else 'lowered'}."
        case events.Flooded((x, y)):
            return f"Water floods {x}, {y}."
        case events.Damaged(piece, amount):
            return f"{name_of(war, piece)} {'loses' if amount > 0 else 'regains'} {abs(amount)} health."
        case events.Destroyed(piece):
            return f"{name_of(war, piece)} is destroyed."
        case events.Defeated(side, _):
            return f"{seats[side].name} is defeated"
        case events.Paid(side, money):
            return f"{seats[side].name} earns {counted(money, 'coin')}."
    return ""
