"""What stands on the board as it is shown, which follows the rules' events one at a time."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.rect import Point, between
from earthworks.editor.effects import Effects, plain
from earthworks.views.battle.effects import CONFETTI, SHOWS
from earthworks.views.battle.rules.events import CueName
from earthworks.views.battle.rules.settings import COLOURS
from earthworks.views.campaign.camera import BoardCamera, middle
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit
from earthworks.views.campaign.text import narrate

_PAINTS = list(COLOURS.values())
_A_STEP = 0.11  # seconds


@dataclass(eq=False)
class UnitSprite:
    kind: str
    """That of a piece, or "flag" or "base"."""
    side: int | None
    place: Point
    piece: Unit | None = None
    health: int = 0
    heading: Point = 1, 0
    hop: float = 0
    """From 0 on the ground to 1."""


class FloatingText(NamedTuple):
    """A word or a number that rises from a place."""

    text: str
    place: Point
    tone: str = ""


class BoardAnimator:
    def __init__(self, war: Campaign, effects: Effects, camera: BoardCamera) -> None:
        self._war, self._effects, self._camera = war, effects, camera
        self.tokens: dict[int | Cell, UnitSprite] = {}
        """Pieces by id, and flags and bases by cell."""
        self.floaters: list[FloatingText] = []
        self.lines: list[str] = []
        self.banners: list[str] = []
        """These three wait for the page. The lines tell everything, for a screen reader."""
        self.changes = 0
        self._queue: deque[events.Event] = deque()
        self._walk: events.Moved | None = None
        self._left = 0.0
        self._catch_up()

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._left > 0)

    def add(self, happenings: Iterable[events.Event]) -> None:
        for event in happenings:
            if isinstance(event, events.Undone):
                self._queue.clear()
                self._walk, self._left = None, 0
                self.lines.append("Taken back.")
                self._effects.sound("whoosh", 0.3)
            else:
                self._queue.append(event)
        if not self.busy:
            self._catch_up()

    def announce(self, words: str) -> None:
        self.banners.append(words)
        self.lines.append(words)

    def face(self, one: Unit, other: Unit) -> None:
        for piece, target in ((one, other), (other, one)):
            if token := self.tokens.get(piece.id):
                token.heading = target.cell[0] - piece.cell[0], target.cell[1] - piece.cell[1]
        self.changes += 1

    def celebrate(self, side: int | None) -> None:
        self._effects.sound("thud" if side is None else "fanfare")
        for token in self.tokens.values():
            if side is not None and token.side == side:
                self._confetti(token.place, side)

    def tick(self, seconds: float) -> bool:
        """Says whether there was anything to show."""
        if not self.busy:
            return False
        self._left -= seconds
        self._stride()
        while self._left <= 0 and self._queue:
            self._left = self._begin(self._queue.popleft())
        self.changes += 1
        if not self.busy:
            self._catch_up()
        return True

    def _begin(self, event: events.Event) -> float:
        """Gives the seconds until the next."""
        sound, war = self._effects.sound, self._war
        if line := narrate(war, event):
            (self.announce if isinstance(event, events.Defeated) else self.lines.append)(line)
        match event:
            case events.Moved(_, path):
                self._walk = event
                self._camera.keep_in_sight(middle(path[-1]))
                return _A_STEP * (len(path) - 1)
            case events.Bought(piece):
                self.tokens[piece.id] = self._token_of(piece)
                self._camera.keep_in_sight(middle(piece.cell))
                self._show("equip", piece.cell)
                return 0.3
            case events.Captured(cell, side, base):
                self.tokens[cell].side = side
                self._confetti(middle(cell), side)
                sound("chime", 0.7)
                return 0.9 if base else 0.2
            case events.Dug(cell, _):
                self._show("heap", cell)
                return 0.35
            case events.Crater(cell):
                self._show("heap", cell)
            case events.Flooded(cell):
                self._show("splash", cell)
            case events.Damaged(piece, amount):
                words = f"{-amount:+}".replace("-", "−")
                self.floaters.append(FloatingText(words, middle(piece.cell), "mended" * (amount < 0)))
                if token := self.tokens.get(piece.id):
                    token.health -= amount
                return 0.3
            case events.Destroyed(piece):
                self.tokens.pop(piece.id, None)
                self._show("wreck", piece.cell)
                return 0.3
            case events.Paid(side, money):
                home = next(cell for cell, owner in war.bases.items() if owner == side)
                self.floaters.append(FloatingText(f"+{money}", middle(home), "paid"))
                sound("coin", 0.6)
        return 0

    def _stride(self) -> None:
        if self._walk is None:
            return
        piece, path = self._walk
        done = len(path) - 1 - max(self._left, 0) / _A_STEP
        step = min(max(int(done), 0), len(path) - 2)
        share = done - step
        if token := self.tokens.get(piece.id):
            token.place = between(middle(path[step]), middle(path[step + 1]), share)
            token.heading = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
            token.hop = 0 if self._effects.calm else math.sin(share * math.pi)
        self._effects.sound("engine" if piece.kind.weapon else "pat", 0.4)
        if self._left <= 0:
            self._walk = None

    def _catch_up(self) -> None:
        war, tokens = self._war, self.tokens
        places = [("flag", *flag) for flag in war.flags.items()] + [
            ("base", *base) for base in war.bases.items()
        ]
        for kind, cell, side in places:
            tokens.setdefault(cell, UnitSprite(kind, side, middle(cell))).side = side
        for key, token in list(tokens.items()):
            if token.piece and war.pieces.get(token.piece.id) is not token.piece:
                del tokens[key]
        for piece in war.pieces.values():
            token = tokens.setdefault(piece.id, self._token_of(piece))
            token.place, token.health, token.hop = middle(piece.cell), piece.health, 0
        self.changes += 1

    def _token_of(self, piece: Unit) -> UnitSprite:
        (x, z), (width, depth) = piece.cell, self._war.land.size
        return UnitSprite(
            piece.kind.name,
            piece.side,
            middle(piece.cell),
            piece,
            piece.health,
            (width / 2 - x, depth / 2 - z),
        )

    def _show(self, cue: CueName, cell: Cell) -> None:
        """The particles are in the window's pixels."""
        SHOWS[cue].play(
            self._effects, self._camera.pins([middle(cell)])[0], 16, self._camera.figure_scale * 0.8, 0.3
        )

    def _confetti(self, place: Point, side: int) -> None:
        at, scale = self._camera.pins([place])[0], self._camera.figure_scale
        for colour in (_PAINTS[side], "#fff3b0"):
            self._effects.spray(CONFETTI, at, plain(colour, 9), 8, scale * 0.7)
