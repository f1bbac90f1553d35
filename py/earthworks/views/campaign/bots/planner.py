"""How a bot finds its next command: it prices each cell that a piece can reach, in money.

Commands are recorded, so none of this has to stay the same.
"""

from collections.abc import Mapping
from typing import NamedTuple

from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.views.battle.rules.ballistics import shot
from earthworks.views.campaign.bots import digging
from earthworks.views.campaign.bots.analysis import TurnAnalysis, blow, loss, outlook_of
from earthworks.views.campaign.rules.board import Cell, distance
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Buy, CampaignCommand, Crew, End, Fire, Move
from earthworks.views.campaign.rules.duel import Duel
from earthworks.views.campaign.rules.units import (
    ENGINEER,
    HOWITZER,
    KINDS,
    MENDING,
    SCOUT,
    TANK,
    Unit,
    UnitType,
)

_ORDER = (HOWITZER, TANK, SCOUT, ENGINEER)
"""Those that get no answer soften a foe up for the rest."""
_FLAG, _LAST_FLAG, _BASE = 3.0, 12.0, 30.0
_FAR = 200
"""The cost of the way to a goal that is cut off."""


class Style(NamedTuple):
    army: Mapping[str, float]
    """The mix of pieces that it buys towards."""
    whim: float = 0
    """The most by which it misprices a cell."""
    caution: float = 0
    """The share of a possible loss that it reckons with."""
    shake: float = 0
    """The most by which it spoils its crews' charges."""
    digs: bool = False


def decide(war: Campaign, style: Style) -> Work[CampaignCommand]:
    if war.duel:
        return _aim(war.duel, style, Rng(war.seed, f"bot {len(war.log)}"))
    staff = _Planner(war, style, (yield from outlook_of(war)))
    ready = filter(war.can_act, war.army(war.turn))
    for piece in sorted(ready, key=lambda piece: (not piece.moved, _ORDER.index(piece.kind))):
        if order := staff.order(piece):
            return order
        yield 0
    return staff.purchase() or End()


def _aim(duel: Duel, style: Style, rng: Rng) -> CampaignCommand:
    if not style.shake:
        return Crew()
    aim = shot("", duel.crew_aim.angle, duel.crew_aim.power * (1 + rng.between(-style.shake, style.shake)))
    return Fire(aim.angle, aim.power)


class _Planner:
    def __init__(self, war: Campaign, style: Style, outlook: TurnAnalysis) -> None:
        self.war, self.style, self.ways = war, style, outlook.ways
        self.side, self.army = war.turn, war.army(war.turn)
        self.menaces = {war.pieces[id]: each for id, each in outlook.menaces.items() if id in war.pieces}
        self.left = war.terms.rounds - war.round
        """Our turns after this one."""
        # In the last round, those that have had their turn are harmless.
        self.foes = [foe for foe in self.menaces if self.left or foe.side > self.side]
        self.exposed = {
            place for place in self.ways if any(place in self.menaces[foe].routes for foe in self.foes)
        }
        self.flag = _FLAG if self.left > 1 else _LAST_FLAG / (1 + self.left)
        self.goals = self._goals()

    def order(self, piece: Unit) -> CampaignCommand | None:
        war = self.war
        works = digging.shortcuts(war, piece, self.ways) if self.style.digs and self.left > 2 else {}
        if not piece.moved:
            rng = Rng(war.seed, f"bot {war.turns} {piece.id}")
            prices = {cell: self._price(piece, cell) for cell in (piece.cell, *war.routes(piece))}
            for cell in prices:
                prices[cell] += rng.between(0, self.style.whim) + (works[cell].worth if cell in works else 0)
            if (best := max(prices, key=prices.__getitem__)) != piece.cell:
                return Move(piece.id, *best)
        if target := self._best_shot(piece, piece.cell)[1]:
            return Attack(piece.id, target.id)
        if piece.cell in works:
            return works[piece.cell].command
        return digging.obstacle(war, piece, self.foes) if self.style.digs else None

    def purchase(self) -> Buy | None:
        war, affordable = self.war, self.war.affordable()
        if not affordable:
            return None
        muster, mix = war.muster(self.side), self.style.army
        open_bases = [cell for cell in muster if cell in war.bases and cell in self.exposed]
        if open_bases or not self.left:
            return Buy(max(affordable, key=lambda kind: kind.health).name, *(open_bases or muster)[0])

        def lack(kind: UnitType) -> float:
            haste = 3 if kind is SCOUT and (war.round == 1 or self.left < 4) else 1
            return mix[kind.name] * haste / (0.7 + sum(piece.kind is kind for piece in self.army))

        if (kind := max((KINDS[name] for name in mix), key=lack)) not in affordable:
            return None
        abroad = [self.ways[place] for place, side in (war.flags | war.bases).items() if side != self.side]
        return Buy(kind.name, *min(muster, key=lambda cell: min(way.get(cell, _FAR) for way in abroad)))

    def _goals(self) -> dict[Unit, Cell]:
        """The nearest piece goes for each place that needs one, and the rest go to the front."""
        war = self.war
        wanted = {place: 0.0 for place, side in war.flags.items() if side != self.side}
        wanted |= {place: 1.0 for place in war.flags if place in self.exposed and place not in wanted}
        for base, side in war.bases.items():
            if side != self.side:
                wanted[base] = 1.5
            elif any(self.ways[base].get(foe.cell, _FAR) <= foe.kind.moves * 2 for foe in self.foes):
                wanted[base] = 0
        trips = sorted(
            (self.ways[place].get(piece.cell, _FAR) / piece.kind.moves + delay, piece.id, place)
            for piece in self.army
            for place, delay in wanted.items()
        )
        goals: dict[Unit, Cell] = {}
        for turns, id, place in trips:
            piece = war.pieces[id]
            if piece.kind is not HOWITZER and place not in goals.values() and turns < min(self.left + 2, 5):
                goals.setdefault(piece, place)
        for _, id, place in trips:
            if place in self.exposed:
                goals.setdefault(war.pieces[id], place)
        for _, id, place in trips:
            goals.setdefault(war.pieces[id], place)
        return goals

    def _price(self, piece: Unit, cell: Cell) -> float:
        war, goal = self.war, self.goals[piece]
        way = self.ways[goal].get(cell, _FAR + 2 * distance(cell, goal))
        gain, target = self._best_shot(piece, cell)
        fire = [foe for foe in self.foes if self.menaces[foe].covers[cell[1], cell[0]]]
        damage = sum(blow(foe.kind) * (0.6 if foe is target else 1) for foe in fire)
        price = gain - 1.6 * way / piece.kind.moves - self.style.caution * loss(piece, damage)
        if piece.kind.weapon:
            price += 0.04 * piece.kind.farthest * self.style.caution * min(war.board.levels[cell], 30)
        else:
            near = (
                friend for friend in self.army if friend is not piece and distance(friend.cell, cell) == 1
            )
            price += sum(loss(each, min(MENDING, each.kind.health - each.health)) for each in near) * 1.5
        safe = damage < piece.health
        if cell in war.flags:
            held = war.flags[cell] == self.side
            price += self.flag * (not held) + self.flag * (cell in self.exposed) * (0.6 if safe else 0.2)
        elif war.bases.get(cell) == self.side:
            price += _BASE / 4 * (cell in self.exposed)
        elif cell in war.bases and self.left:
            price += _BASE if safe else _FLAG
        return price

    def _best_shot(self, piece: Unit, cell: Cell) -> tuple[float, Unit | None]:
        war = self.war
        shots: list[tuple[float, Unit | None]] = [(0, None)]
        for foe in war.targets(piece, cell):
            damage = blow(piece.kind)
            gain = loss(foe, damage) * (1.4 if foe.cell in war.flags else 1)
            if war.bases.get(foe.cell) == self.side:
                gain += _BASE * min(damage / foe.health, 1)
            if war.reaches(foe.kind, foe.cell, cell):
                gain -= (
                    loss(piece, blow(foe.kind)) * (0.9 if damage < foe.health else 0.3) * self.style.caution
                )
            shots.append((gain * 1.5, foe))
        return max(shots, key=lambda each: each[0])
