"""The board as it is shown, which catches up with the rules' events one at a time."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.rect import Point, between
from earthworks.editor.effects import Effects, repeat_colour
from earthworks.turns.seats import PAINTS
from earthworks.views.battle.effects import CONFETTI, EFFECT_SPECS, format_damage
from earthworks.views.battle.rules.events import EffectName
from earthworks.views.campaign.camera import BoardCamera, cell_centre
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit
from earthworks.views.campaign.text import narrate

_STEP_SECONDS, _FLOOD_SECONDS = 0.11, 0.09


@dataclass(eq=False)
class UnitSprite:
    """Where and how a unit, flag or base is shown now, which may lag behind the rules."""

    kind: str
    """The name of a type of unit, or "flag" or "base"."""
    side: int | None
    place: Point
    unit: Unit | None = None
    health: int = 0
    heading: Point = 1, 0
    hop: float = 0
    """How high it is in a step of its walk, from 0 on the ground to 1."""


class FloatingText(NamedTuple):
    """A word or a number that rises from a place."""

    text: str
    place: Point
    tone: str = ""


class _FloodStep(NamedTuple):
    """A flood's reaching one more cell."""

    cell: Cell


class BoardAnimator:
    """Plays the rules' events in order, as moving sprites, particles, sounds and text."""

    def __init__(self, campaign: Campaign, effects: Effects, camera: BoardCamera) -> None:
        self._campaign, self._effects, self._camera = campaign, effects, camera
        self.sprites: dict[int | Cell, UnitSprite] = {}
        """Units by id, and flags and bases by cell."""
        self.floating_texts: list[FloatingText] = []
        self.lines: list[str] = []
        self.banners: list[str] = []
        """These three lists wait for the page to empty them.

        `lines` tells everything, for a screen reader.
        """
        self.changes = 0
        """A count that grows whenever a sprite changes."""
        self.flooded: list[Cell] = []
        """The cells that a flood is shown to have reached."""
        self._queue: deque[events.Event | _FloodStep] = deque()
        self._walk: events.Moved | events.Swept | None = None
        self._left = 0.0
        self._sync_sprites()

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._left > 0)

    def add(self, new_events: Iterable[events.Event]) -> None:
        """Queue events to show. An undo drops the queue, and jumps to the rules' state."""
        for event in new_events:
            if isinstance(event, events.Undone):
                self._queue.clear()
                self._walk, self._left = None, 0
                self.lines.append("Taken back.")
                self._effects.sound("whoosh", 0.3)
            elif isinstance(event, events.Breached):
                self._queue += event, *map(_FloodStep, event.flood)
            else:
                self._queue.append(event)
        if not self.busy:
            self._sync_sprites()

    def announce(self, words: str) -> None:
        """Show a banner, and read it to screen readers."""
        self.banners.append(words)
        self.lines.append(words)

    def face(self, one: Unit, other: Unit) -> None:
        """Turn two units towards each other."""
        for unit, target in ((one, other), (other, one)):
            if sprite := self.sprites.get(unit.id):
                sprite.heading = target.cell[0] - unit.cell[0], target.cell[1] - unit.cell[1]
        self.changes += 1

    def celebrate(self, side: int | None) -> None:
        self._effects.sound("thud" if side is None else "fanfare")
        for sprite in self.sprites.values():
            if side is not None and sprite.side == side:
                self._confetti(sprite.place, side)

    def tick(self, seconds: float) -> bool:
        """Animate one frame, and return whether there was anything to show."""
        if not self.busy:
            return False
        self._left -= seconds
        self._advance_walk()
        while self._left <= 0 and self._queue:
            self._left = self._begin(self._queue.popleft())
        self.changes += 1
        if not self.busy:
            self._sync_sprites()
        return True

    def _begin(self, event: events.Event | _FloodStep) -> float:
        """Start showing an event, and return the seconds to wait before the next."""
        sound, campaign = self._effects.sound, self._campaign
        if isinstance(event, _FloodStep):
            self.flooded.append(event.cell)
            self._show("splash", event.cell)
            return _FLOOD_SECONDS
        if line := narrate(campaign, event):
            (self.announce if isinstance(event, events.Defeated | events.Breached) else self.lines.append)(
                line
            )
        match event:
            case events.Moved(_, path) | events.Swept(_, path):
                self._walk = event
                self._camera.keep_in_sight(cell_centre(path[-1]))
                return _STEP_SECONDS * (len(path) - 1)
            case events.Bought(unit):
                self.sprites[unit.id] = self._sprite_of(unit)
                self._camera.keep_in_sight(cell_centre(unit.cell))
                self._show("equip", unit.cell)
                return 0.3
            case events.Captured(cell, side, base):
                self.sprites[cell].side = side
                self._confetti(cell_centre(cell), side)
                sound("chime", 0.7)
                return 0.9 if base else 0.2
            case events.Dug(cell, _):
                self._show("heap", cell)
                return 0.35
            case events.Shelled(unit, cell):
                if sprite := self.sprites.get(unit.id):
                    sprite.heading = cell[0] - unit.cell[0], cell[1] - unit.cell[1]
                self._camera.keep_in_sight(cell_centre(cell))
                self._show("wreck", cell)
                return 0.3
            case events.Breached(flood):
                self._camera.keep_in_sight(cell_centre(flood[len(flood) // 2]))
            case events.Crater(cell):
                self._show("heap", cell)
            case events.Flooded(cell):
                self._show("splash", cell)
            case events.Damaged(unit, amount):
                words, tone = format_damage(amount), "mended" * (amount < 0)
                self.floating_texts.append(FloatingText(words, cell_centre(unit.cell), tone))
                if sprite := self.sprites.get(unit.id):
                    sprite.health -= amount
                return 0.3
            case events.Destroyed(unit):
                self.sprites.pop(unit.id, None)
                self._show("wreck", unit.cell)
                return 0.3
            case events.Paid(side, money):
                home = next(cell for cell, owner in campaign.bases.items() if owner == side)
                self.floating_texts.append(FloatingText(f"+{money}", cell_centre(home), "paid"))
                sound("coin", 0.6)
        return 0

    def _advance_walk(self) -> None:
        if self._walk is None:
            return
        unit, path = self._walk
        done = len(path) - 1 - max(self._left, 0) / _STEP_SECONDS
        step = min(max(int(done), 0), len(path) - 2)
        share = done - step
        if sprite := self.sprites.get(unit.id):
            sprite.place = between(cell_centre(path[step]), cell_centre(path[step + 1]), share)
            sprite.heading = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
            sprite.hop = 0 if self._effects.reduced_motion else math.sin(share * math.pi)
        self._effects.sound("engine" if unit.kind.weapon else "pat", 0.4)
        if self._left <= 0:
            self._walk = None

    def _sync_sprites(self) -> None:
        """Make the sprites match the rules' state."""
        campaign, sprites = self._campaign, self.sprites
        self.flooded = list(campaign.board.floods)
        for kind, owners in (("flag", campaign.flags), ("base", campaign.bases)):
            for cell, side in owners.items():
                sprites.setdefault(cell, UnitSprite(kind, side, cell_centre(cell))).side = side
        for key, sprite in list(sprites.items()):
            if sprite.unit and campaign.units.get(sprite.unit.id) is not sprite.unit:
                del sprites[key]
        for unit in campaign.units.values():
            sprite = sprites.setdefault(unit.id, self._sprite_of(unit))
            sprite.place, sprite.health, sprite.hop = cell_centre(unit.cell), unit.health, 0
        self.changes += 1

    def _sprite_of(self, unit: Unit) -> UnitSprite:
        (x, z), (width, depth) = unit.cell, self._campaign.land.size
        inwards = width / 2 - x, depth / 2 - z
        return UnitSprite(unit.kind.name, unit.side, cell_centre(unit.cell), unit, unit.health, inwards)

    def _show(self, name: EffectName, cell: Cell) -> None:
        """Play an effect at a cell. On the board, particles are in the window's pixels."""
        at, scale = self._camera.cells_to_window(cell)[0], self._camera.figure_scale
        EFFECT_SPECS[name].play(self._effects, at, 16, scale * 0.8, 0.3)

    def _confetti(self, place: Point, side: int) -> None:
        at, scale = self._camera.to_window([place])[0], self._camera.figure_scale
        for colour in (PAINTS[side], "#fff3b0"):
            self._effects.spray(CONFETTI, at, repeat_colour(colour, 9), 8, scale * 0.7)
