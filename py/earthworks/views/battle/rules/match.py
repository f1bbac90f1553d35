"""A match: its rounds, whose turn it is, and which commands that allows."""

from collections.abc import Callable
from typing import Any, Literal, Self

from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.model import Ground
from earthworks.turns.commands import IllegalCommandError
from earthworks.turns.game import Game
from earthworks.views.battle.rules import tank_physics
from earthworks.views.battle.rules.battlefield import MID_TICK, Battlefield, Slices
from earthworks.views.battle.rules.commands import (
    SYNTAX,
    BattleCommand,
    Buy,
    Done,
    Drive,
    Fire,
    Sell,
    Use,
    check_aim,
    parse,
)
from earthworks.views.battle.rules.events import Effect, Message
from earthworks.views.battle.rules.fates import Fates
from earthworks.views.battle.rules.fields import FIELDS, HazardField
from earthworks.views.battle.rules.firing import fire_weapon
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.pay import pay_for_round
from earthworks.views.battle.rules.players import Player, Tank
from earthworks.views.battle.rules.round_start import build_field
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.shop import Shop
from earthworks.views.battle.rules.standings import lead, leaders, next_opener
from earthworks.views.battle.rules.terrain import terrain_of
from earthworks.views.battle.rules.turn_end import drift_wind, raise_tide, strike_by_lightning
from earthworks.views.battle.rules.weapons import Weapon

Phase = Literal["fighting", "shopping", "building", "over"]


class Match(Game):
    """A game of Battle: rounds of turns on a battlefield, with a visit to the shop between them."""

    settings_type, syntax = BattleSettings, SYNTAX

    settings: BattleSettings
    rules: BattleRuleset
    source_world: Ground | None
    field: Battlefield
    _tick_began: tuple[Battlefield, int]
    """The battlefield at the start of this tick, and how many events it held."""

    def __init__(
        self, settings: BattleSettings, rules: BattleRuleset, seed: int, source_world: Ground | None
    ) -> None:
        """Make a match with no battlefield yet. Use `begin` to start one."""
        self.settings, self.rules, self.seed, self.source_world = settings, rules, seed, source_world
        kits = settings.kits or [Kit(settings.money, rules.first_stock)] * len(settings.seats)
        self.players = [
            Player(index, seat, kit.money, rules.read_stock(kit.stock, fewest=1), [0] * len(kits))
            for index, (seat, kit) in enumerate(zip(settings.seats, kits, strict=True))
        ]
        self.phase: Phase = "building"
        self.round = 0
        self.opener = 0
        """The seat that fires first in this round."""
        self.turn = 0
        self.turns = 0
        self.lap = 0
        """How often the turn has gone all the way round, in this round."""
        self.shop: Shop | None = None
        self.log: list[str] = []
        self.fates = Fates()
        self.mid_tick = False
        """Whether the last `step` ran out of time, and left the rest of its tick to the next."""

    @classmethod
    def begin(
        cls,
        settings: BattleSettings,
        seed: int,
        source_world: Ground | None = None,
        rules: BattleRuleset | None = None,
    ) -> Work[Self]:
        match = cls(settings, rules or current_rules(), seed, source_world)
        yield from match._build_round()
        if any(player.money for player in match.players):
            match._open_shop(0)
        return match

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def winner(self) -> int | None:
        return self.winners[0].index if self.winners else None

    @property
    def scene(self) -> Ground:
        return self.field.ground

    @property
    def notes(self) -> dict[str, Any]:
        return {"fates": self.fates.to_json()} if self.fates else {}

    @property
    def firing(self) -> bool:
        return not self.at_rest and isinstance(parse(self.log[-1]), Fire)

    @property
    def player(self) -> Player:
        return self.players[self.turn]

    @property
    def tank(self) -> Tank:
        return self.field.tanks[self.turn]

    @property
    def hazard_field(self) -> HazardField | None:
        """The hazard field that this round is fought on, if it is one."""
        terrain, _ = terrain_of(self.settings.terrain, self.seed, self.round, self.rules)
        return None if self.source_world else FIELDS.get(terrain)

    @property
    def laps_to_sudden_death(self) -> int:
        return max(0, self._laps_before_sudden_death - self.lap)

    @property
    def _laps_before_sudden_death(self) -> int:
        return int(self.rules.constants["calm-laps" if len(self.players) <= 4 else "crowded-calm-laps"])

    @property
    def round_is_over(self) -> bool:
        return len({tank.player.side for tank in self.field.living}) <= 1

    @property
    def round_winners(self) -> list[Player]:
        """The players of the only side that has a living tank, if there is one."""
        sides = {tank.player.side for tank in self.field.living}
        return [player for player in self.players if {player.side} == sides]

    @property
    def winners(self) -> list[Player]:
        """The players of the side that leads, if one does."""
        return leaders(self.players)

    @property
    def decided(self) -> bool:
        """Whether no round is to follow this one, once it is scored.

        A side that can still draw level plays on, because damage would settle the tie.
        """
        left = self.settings.rounds - self.round
        return not left or (self.rules.constants["end-when-decided"] and lead(self.players) > left)

    @property
    def arsenal(self) -> list[Weapon]:
        """The weapons that the player whose turn it is can fire."""
        return [
            each for each in self.rules.weapons.values() if not each.price or each.name in self.player.stock
        ]

    def can_drive(self, direction: int) -> bool:
        return self.tank.fuel > 0 and tank_physics.next_step(self.field, self.tank, direction) is not None

    def submit(self, command: BattleCommand) -> None:
        if not self.at_rest:
            raise IllegalCommandError("Wait until everything is at rest.")
        self.field.earth.reset()
        match command, self.shop:
            case Buy(item), Shop() as shop:
                shop.buy(item)
            case Sell(item), Shop() as shop:
                shop.sell(item)
            case Done(), Shop():
                self._leave_shop()
            case Fire() as shot, None if self.phase == "fighting":
                self._fire(shot)
            case Drive(direction), None if self.phase == "fighting":
                self._drive(direction)
            case Use(item), None if self.phase == "fighting":
                self._use(item)
            case _:
                raise IllegalCommandError(f"That cannot be done while the match is {self.phase}.")
        self.log.append(SYNTAX.serialize(command))

    def step(self, out_of_time: Callable[[], bool] = lambda: False) -> None:
        """Advance to the end of a tick, or stop `mid_tick` when time runs out. The result is the same."""
        if not self.mid_tick:
            self._tick_began = self.field, len(self.field.events)
        for pause in self._script or ():
            self.mid_tick = pause is MID_TICK
            if not self.mid_tick or out_of_time():
                break
        else:
            self._script, self.mid_tick = None, False
        if not self.mid_tick:
            field, seen = self._tick_began
            self.fates.note_tick(field, field.events[seen:])

    def _drop_events(self) -> None:
        self.field.events.clear()
        self.field.touched.clear()

    def _fire(self, shot: Fire) -> None:
        weapon, tank, field = self.rules.weapons.get(shot.weapon), self.tank, self.field
        if weapon is None or weapon not in self.arsenal:
            raise IllegalCommandError(f"{self.player.seat.name} has no {shot.weapon[:40]!r}.")
        check_aim(shot.angle, shot.power)
        if weapon.price:
            self.player.spend(weapon.name)
        tank.angle, tank.power, tank.last_impact = shot.angle, shot.power, None
        tank.weapon = weapon.name if weapon in self.arsenal else "shell"
        self.fates.note_shot(weapon.label, buried=field.buried(tank))
        fire_weapon(field, tank, weapon)
        self._script = self._play_out(ends_turn=weapon.ends_turn)

    def _drive(self, direction: int) -> None:
        if type(direction) is not int or direction not in (-1, 1) or not self.can_drive(direction):
            raise IllegalCommandError("The way is blocked." if self.tank.fuel else "There is no fuel left.")
        self.tank.fuel -= 1
        self.field.start(tank_physics.drive(self.field, self.tank, direction))
        self._script = self._play_out(ends_turn=False)

    def _use(self, name: str) -> None:
        item = self.rules.items.get(name)
        if item is None or name not in self.player.stock:
            raise IllegalCommandError(f"{self.player.seat.name} has no {name[:40]!r}.")
        if reason := item.action.why_unusable(self.field, self.tank):
            raise IllegalCommandError(reason)
        self.player.spend(name)
        self.field.events.append(Effect("equip", self.tank.centre))
        item.action.use(self.field, self.tank)
        self._script = self._play_out(ends_turn=False)

    def _play_out(self, *, ends_turn: bool) -> Slices:
        """Let a command's effects come to rest, and then end the turn or the round if that is due."""
        yield from self.field.play_in_slices(ends_turn=ends_turn)
        if ends_turn and self.tank.alive and not self.round_is_over and not self.laps_to_sudden_death:
            yield from strike_by_lightning(self.field, self.tank, self.lap - self._laps_before_sudden_death)
        if (ends_turn or not self.tank.alive) and not self.round_is_over and self._lap_ends:
            yield from raise_tide(self.field, self.hazard_field, self.lap)
        if ends_turn or not self.tank.alive or self.round_is_over:
            self.turns += 1
            if self.round_is_over:
                self._end_round()
            else:
                self._pass_turn()

    @property
    def _lap_ends(self) -> bool:
        """Whether no living tank has its turn after this one in the lap."""
        count = len(self.players)
        place = (self.turn - self.opener) % count
        return all((tank.player.index - self.opener) % count <= place for tank in self.field.living)

    def _pass_turn(self) -> None:
        """Give the turn to the next living tank, and let the wind drift."""
        field, count, calm = self.field, len(self.players), self.laps_to_sudden_death
        while True:
            self.turn = (self.turn + 1) % count
            self.lap += self.turn == self.opener
            if self.tank.alive:
                break
        if calm and not self.laps_to_sudden_death:
            field.events.append(Message("Sudden death! Lightning strikes after every shot"))
        self.tank.least_health = 0
        field.shooter = self.tank
        drift_wind(field, self.settings.wind)

    def catches_up(self, player: Player) -> bool:
        """Return whether a player is due the catch-up pay for the round that has just been counted."""
        leads = all(player.wins > other.wins for other in self.players if other.side != player.side)
        return not (player in self.round_winners or leads or self.decided)

    def _end_round(self) -> None:
        winners = self.round_winners
        for player in winners:
            player.wins += 1
        for player in self.players:
            catches_up = self.catches_up(player)
            pay_for_round(player, self.rules.constants, won=player in winners, catches_up=catches_up)
        if self.decided:
            self.phase = "over"
        else:
            self._open_shop(0)

    def _open_shop(self, seat: int) -> None:
        self.phase, self.turn, self.shop = "shopping", seat, Shop(self.players[seat], self.rules)

    def _leave_shop(self) -> None:
        self.shop = None
        if self.turn + 1 < len(self.players):
            self._open_shop(self.turn + 1)
        elif self.round_is_over:
            self.phase, self._script = "building", self._build_round()
        else:
            self._start_fighting()

    def _build_round(self) -> Work[None]:
        """Make the next round's battlefield, and choose who opens on it."""
        round = self.round + 1
        field = yield from build_field(
            self.settings, self.rules, self.seed, round, self.source_world, self.players
        )
        if self.round:
            in_turn = (self.opener + 1) % len(self.players)
            loser = next_opener(self.players, self.round_winners, self.opener)
            self.opener = loser if field.constants["loser-opens"] else in_turn
            level = len({player.wins for player in self.players}) == 1
            if field.constants["decider-by-lot"] and level and round == self.settings.rounds:
                # Or whoever opened the first round would usually open two of three.
                drawn = Rng(self.seed, "decider").pick(self.players)
                self.opener = drawn.index
                field.events.append(Message(f"{drawn.seat.name} wins the toss, and opens the deciding round"))
        self.field, self.round, self.lap = field, round, 0
        self.fates.clear()
        self._start_fighting()

    def _start_fighting(self) -> None:
        self.phase, self.turn = "fighting", self.opener
        self.field.shooter, self.tank.least_health = self.tank, 0
