"""How a bot finds its next command: it prices each cell that a unit can reach, in money.

Commands are recorded, so none of this has to stay the same.
"""

from collections.abc import Mapping
from typing import NamedTuple

from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.views.battle.rules.ballistics import clamp_shot
from earthworks.views.campaign.bots import digging
from earthworks.views.campaign.bots.analysis import TurnAnalysis, analyse_turn, expected_damage, loss
from earthworks.views.campaign.rules.board import Cell, distance
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Buy, CampaignCommand, Crew, End, Fire, Move
from earthworks.views.campaign.rules.duel import Duel
from earthworks.views.campaign.rules.units import Unit, UnitType

_FLAG, _LAST_FLAG, _BASE = 3.0, 12.0, 30.0
_SIEGE_ODDS = 1.1
_FAR = 200
"""The cost of the way to a goal that is cut off."""


class Strategy(NamedTuple):
    """The weights that tell one bot from another."""

    army: Mapping[str, float]
    """The mix of units that it buys towards."""
    noise: float = 0
    """The most by which it misprices a cell."""
    caution: float = 0
    """The share of a possible loss that it reckons with."""
    aim_error: float = 0
    """The most by which it spoils its crews' charges."""


def decide(campaign: Campaign, strategy: Strategy) -> Work[CampaignCommand]:
    """Choose a bot's next command: aim in a duel, or else order a unit, buy one or end the turn."""
    if campaign.duel:
        return _aim(campaign.duel, strategy, Rng(campaign.seed, f"bot {len(campaign.log)}"))
    planner = _Planner(campaign, strategy, (yield from analyse_turn(campaign)))
    ready = filter(campaign.can_act, campaign.army(campaign.turn))
    # The longest range goes first, since it gets no answer and weakens a foe for the rest.
    for unit in sorted(ready, key=lambda unit: (not unit.moved, -unit.kind.farthest)):
        if order := planner.choose_order(unit):
            return order
        yield 0
    return planner.choose_purchase() or End()


def _aim(duel: Duel, strategy: Strategy, rng: Rng) -> CampaignCommand:
    """Fire the crew's shot, spoiled by the bot's own error."""
    if not strategy.aim_error:
        return Crew()
    aim = clamp_shot(
        "",
        duel.crew_aim.angle,
        duel.crew_aim.power * (1 + rng.between(-strategy.aim_error, strategy.aim_error)),
    )
    return Fire(aim.angle, aim.power)


class _Planner:
    """Chooses one command greedily, by valuing each cell that a unit can reach."""

    def __init__(self, campaign: Campaign, strategy: Strategy, analysis: TurnAnalysis) -> None:
        self.campaign, self.strategy, self.ways = campaign, strategy, analysis.ways
        self.side, self.army = campaign.turn, campaign.army(campaign.turn)
        self.threats = {
            campaign.units[id]: each for id, each in analysis.threats.items() if id in campaign.units
        }
        self.left = campaign.settings.rounds - campaign.round
        """Our turns after this one."""
        # In the last round, those that have had their turn are harmless.
        self.foes = [foe for foe in self.threats if self.left or foe.side > self.side]
        self.exposed = {
            place for place in self.ways if any(place in self.threats[foe].routes for foe in self.foes)
        }
        self.flag = _FLAG if self.left > 1 else _LAST_FLAG / (1 + self.left)
        self.siege = self._choose_siege()
        self.goals = self._assign_goals()

    def choose_order(self, unit: Unit) -> CampaignCommand | None:
        """Return the best move, attack or digging for a unit, or None to leave it as it is."""
        campaign = self.campaign
        digs = self._find_digs(unit)
        if not unit.moved:
            rng = Rng(campaign.seed, f"bot {campaign.turns} {unit.id}")
            prices = {cell: self._value_cell(unit, cell) for cell in (unit.cell, *campaign.routes(unit))}
            for cell in prices:
                prices[cell] += rng.between(0, self.strategy.noise)
                if cell in digs:
                    prices[cell] += max(digs[cell].worth - self._best_shot(unit, cell)[0], 0)
            if (best := max(prices, key=prices.__getitem__)) != unit.cell:
                return Move(unit.id, *best)
        gain, target = self._best_shot(unit, unit.cell)
        if unit.cell in digs and digs[unit.cell].worth > gain:
            return digs[unit.cell].command
        return Attack(unit.id, target.id) if target else None

    def choose_purchase(self) -> Buy | None:
        """Return the unit to buy and where to put it, or None to save the money."""
        campaign, affordable = self.campaign, self.campaign.affordable()
        if not affordable:
            return None
        spawn_cells, mix = campaign.spawn_cells(self.side), self.strategy.army
        open_bases = [cell for cell in spawn_cells if cell in campaign.bases and cell in self.exposed]
        if open_bases or not self.left:
            return Buy(max(affordable, key=lambda kind: kind.health).name, *(open_bases or spawn_cells)[0])

        kinds = campaign.rules.unit_types
        fastest = max(kinds.values(), key=lambda kind: kind.moves)

        def shortfall(kind: UnitType) -> float:
            urgency = 3 if kind is fastest and (campaign.round == 1 or self.left < 4) else 1
            return mix[kind.name] * urgency / (0.7 + sum(unit.kind == kind for unit in self.army))

        kind = max((kinds[name] for name in mix if name in kinds), key=shortfall, default=None)
        if kind is None or kind not in affordable:
            return None
        abroad = [
            self.ways[place] for place, side in (campaign.flags | campaign.bases).items() if side != self.side
        ]
        return Buy(kind.name, *min(spawn_cells, key=lambda cell: min(way.get(cell, _FAR) for way in abroad)))

    def _find_digs(self, unit: Unit) -> dict[Cell, digging.Dig]:
        """Find the best change to the land that a unit could make from each cell in its reach."""
        found = [
            *digging.find_breaches(self.campaign, unit).items(),
            *digging.find_obstacles(self.campaign, unit, self.foes).items(),
            *(digging.find_causeways(self.campaign, unit, self.ways).items() if self.left > 2 else ()),
        ]
        return dict(sorted(found, key=lambda each: each[1].worth))

    def _choose_siege(self) -> Cell | None:
        """Return the base to march on, if our army is ahead of its owner's and there is time."""
        campaign = self.campaign

        def strength(side: int) -> float:
            guns = (unit for unit in campaign.army(side) if unit.kind.weapon)
            return sum(unit.kind.price * (1 + unit.health / unit.kind.health) / 2 for unit in guns)

        ours = strength(self.side)
        weak = [base for base, side in campaign.bases.items() if ours > (strength(side) + 1) * _SIEGE_ODDS]
        marches = [
            (min(self.ways[base].get(unit.cell, _FAR) / unit.kind.moves for unit in self.army), base)
            for base in weak
            if campaign.bases[base] != self.side
        ]
        return min(marches)[1] if marches and min(marches)[0] < self.left - 1 else None

    def _assign_goals(self) -> dict[Unit, Cell]:
        """Send the nearest unit to each place that needs one, and the rest to the front."""
        campaign = self.campaign
        wanted = {place: 0.0 for place, side in campaign.flags.items() if side != self.side}
        wanted |= {place: 1.0 for place in campaign.flags if place in self.exposed and place not in wanted}
        for base, side in campaign.bases.items():
            if side != self.side:
                wanted[base] = 0.5
            elif any(self.ways[base].get(foe.cell, _FAR) <= foe.kind.moves * 2 for foe in self.foes):
                wanted[base] = 0
        trips = sorted(
            (self.ways[place].get(unit.cell, _FAR) / unit.kind.moves + delay, unit.id, place)
            for unit in self.army
            for place, delay in wanted.items()
        )
        goals: dict[Unit, Cell] = {}
        if self.siege:
            goals = {unit: self.siege for unit in self.army if unit.kind.weapon}
        for turns, id, place in trips:
            unit = campaign.units[id]
            if unit.kind.nearest <= 1 and place not in goals.values() and turns < min(self.left + 2, 5):
                goals.setdefault(unit, place)
        for _, id, place in trips:
            if place in self.exposed:
                goals.setdefault(campaign.units[id], place)
        for _, id, place in trips:
            goals.setdefault(campaign.units[id], place)
        return goals

    def _value_cell(self, unit: Unit, cell: Cell) -> float:
        """Value a unit's standing on a cell, in money: its shot, its goal, its danger and what it holds."""
        campaign, goal = self.campaign, self.goals[unit]
        way = self.ways[goal].get(cell, _FAR + 2 * distance(cell, goal))
        gain, target = self._best_shot(unit, cell)
        fire = [foe for foe in self.foes if self.threats[foe].covers[cell[1], cell[0]]]
        damage = sum(expected_damage(campaign, foe.kind) * (0.6 if foe is target else 1) for foe in fire)
        urgency = 3.5 if goal == self.siege else 1.6
        price = gain - urgency * way / unit.kind.moves - self.strategy.caution * loss(unit, damage)
        if unit.kind.weapon:
            price += 0.04 * unit.kind.farthest * self.strategy.caution * min(campaign.board.levels[cell], 30)
        else:
            near = (friend for friend in self.army if friend is not unit and distance(friend.cell, cell) == 1)
            repair = campaign.rules.constants["repair"]
            price += sum(loss(each, min(repair, each.kind.health - each.health)) for each in near) * 1.5
        safe = damage < unit.health
        if cell in campaign.flags:
            held = campaign.flags[cell] == self.side
            price += self.flag * (not held) + self.flag * (cell in self.exposed) * (0.6 if safe else 0.2)
        elif campaign.bases.get(cell) == self.side:
            price += _BASE / 4 * (cell in self.exposed)
        elif cell in campaign.bases and self.left:
            price += _BASE if safe else _FLAG
        return price

    def _best_shot(self, unit: Unit, cell: Cell) -> tuple[float, Unit | None]:
        """Return the worth of a unit's best attack from a cell, and the foe to attack."""
        campaign = self.campaign
        shots: list[tuple[float, Unit | None]] = [(0, None)]
        for foe in campaign.targets(unit, cell):
            damage = expected_damage(campaign, unit.kind)
            gain = loss(foe, damage) * (1.4 if foe.cell in campaign.flags else 1)
            if campaign.bases.get(foe.cell) == self.side:
                gain += _BASE * min(damage / foe.health, 1)
            elif foe.cell == self.siege:
                gain *= 2
            if campaign.reaches(foe.kind, foe.cell, cell):
                gain -= (
                    loss(unit, expected_damage(campaign, foe.kind))
                    * (0.9 if damage < foe.health else 0.3)
                    * self.strategy.caution
                )
            shots.append((gain * 1.5, foe))
        return max(shots, key=lambda each: each[0])
