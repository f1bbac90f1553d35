"""The player's progress on the ladder, kept as scores that are only added or beaten.

| Score, under `ladder/RUNG/` | Holds |
|---|---|
| `ticket/NUMBER` | 1. A match that carries this ticket was started by this player. |
| `least-turns` | The quickest win |
| `kit/DIGEST/money`, `kit/DIGEST/stock/ID` | What one win left the player with |

A kit is named by a digest of its contents. So tabs and backups can add kits, but never mix two.
"""

import json
import zlib
from collections import defaultdict

from earthworks.core.serialization import PLENTY
from earthworks.storage.scores import Scores
from earthworks.views.battle.ladder.rung import Rung
from earthworks.views.battle.ladder.rungs import RUNGS
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import BattleSettings


class Progress:
    """Reads and adds to the ladder's scores. It keeps nothing itself, so it follows other tabs."""

    def __init__(self, scores: Scores) -> None:
        self.scores = scores

    @property
    def wins(self) -> int:
        return sum(map(self.is_won, RUNGS))

    @property
    def next_rung(self) -> Rung | None:
        """The lowest rung that has not been won, or None at the top."""
        return next((rung for rung in RUNGS if not self.is_won(rung)), None)

    def fewest_turns(self, rung: Rung) -> int | None:
        return self.scores.best.get(_name(rung, "least-turns"))

    def is_won(self, rung: Rung) -> bool:
        return self.fewest_turns(rung) is not None

    def is_open(self, rung: Rung) -> bool:
        return self.is_won(rung) or rung is self.next_rung

    def kit_before(self, rung: Rung) -> Kit:
        """Return what the player brings to a rung: the best that a win on the one below has left."""
        below = reversed(RUNGS[: RUNGS.index(rung)])
        return next(filter(None, map(self.kit_after, below)), Kit(0, current_rules().first_stock))

    def kit_after(self, rung: Rung) -> Kit | None:
        """Return the most valuable kit that a win on a rung has left."""
        stored: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for name, value in self._under(rung, "kit/").items():
            digest, _, part = name.partition("/")
            stored[digest][part] = value
        return max((_read_kit(stored[digest]) for digest in sorted(stored)), key=worth, default=None)

    def enter(self, rung: Rung, fresh_number: int) -> BattleSettings:
        """Return the settings of an attempt. The first one takes `fresh_number` for the rung's ticket."""
        number = min(self._under(rung, "ticket/"), default=str(fresh_number))
        self.scores.add({_name(rung, f"ticket/{number}"): 1})
        return rung.settings(self.kit_before(rung), f"{rung.name}/{number}")

    def rung_of(self, settings: BattleSettings) -> Rung | None:
        """Return the rung that a match is an attempt at, unless somebody else started it."""
        name, _, number = settings.ticket.partition("/")
        rung = next((rung for rung in RUNGS if rung.name == name), None)
        return rung if rung and _name(rung, f"ticket/{number}") in self.scores.best else None

    def record(self, match: Match) -> None:
        """Keep the result of a match, if it is this player's win on the ladder."""
        rung = self.rung_of(match.settings)
        if not (rung and is_win(match)):
            return
        player, best = match.players[0], self.kit_after(rung)
        kit, scores = Kit(player.money, player.stock), {"least-turns": turns_taken(match)}
        if best is None or worth(kit) > worth(best):
            parts = {"money": kit.money} | {f"stock/{name}": count for name, count in kit.stock.items()}
            digest = zlib.crc32(json.dumps(parts, sort_keys=True).encode())
            scores |= {f"kit/{digest:08x}/{part}": value for part, value in parts.items()}
        self.scores.add({_name(rung, part): value for part, value in scores.items()})

    def _under(self, rung: Rung, folder: str) -> dict[str, int]:
        prefix, best = _name(rung, folder), self.scores.best
        return {name.removeprefix(prefix): best[name] for name in best if name.startswith(prefix)}


def is_win(match: Match) -> bool:
    return match.over and match.winner == 0


def turns_taken(match: Match) -> int:
    """Count the turns that the player, who fires first, has had."""
    return match.lap + 1


def worth(kit: Kit) -> int:
    """Return a kit's money plus the price of its stock."""
    items = current_rules().shop_items
    return kit.money + sum(items[name].price * count for name, count in kit.stock.items() if name in items)


def _read_kit(parts: dict[str, int]) -> Kit:
    """Build a kit from its scores. A backup may hold any, so it takes only what today's rules allow."""
    rules = current_rules()
    counts = {name: parts.get(f"stock/{name}", 0) for name in rules.shop_items}
    stock = {name: min(count, rules.constants["most-stock"]) for name, count in counts.items() if count > 0}
    return Kit(min(parts.get("money", 0), PLENTY // 2), stock)


def _name(rung: Rung, part: str) -> str:
    return f"ladder/{rung.name}/{part}"
