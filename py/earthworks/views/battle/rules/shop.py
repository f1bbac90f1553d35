"""Buying and selling between rounds."""

from earthworks.turns.commands import IllegalCommandError
from earthworks.views.battle.rules.players import Player
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.shop_item import ShopItem


class Shop:
    """One player's visit to the shop. What was bought during it sells back for its whole price."""

    def __init__(self, player: Player, rules: BattleRuleset, basket: dict[str, int] | None = None) -> None:
        self.player, self.rules, self.basket = player, rules, basket or {}

    def can_buy(self, item: ShopItem) -> bool:
        has_room = self.player.stock.get(item.name, 0) < self.rules.constants["most-stock"]
        return 0 < item.price <= self.player.money and bool(has_room)

    def resale_price(self, item: ShopItem) -> int:
        percent: int = 100 if self.basket.get(item.name) else self.rules.constants["resale"]
        return item.price * percent // 100

    def buy(self, name: str) -> None:
        item = self.rules.shop_items.get(name)
        if item is None or not self.can_buy(item):
            raise IllegalCommandError(f"{self.player.seat.name} cannot buy {name[:40]!r}.")
        self.player.money -= item.price
        for counts in (self.player.stock, self.basket):
            counts[name] = counts.get(name, 0) + 1

    def sell(self, name: str) -> None:
        if name not in self.player.stock:
            raise IllegalCommandError(f"{self.player.seat.name} has no {name[:40]!r} to sell.")
        self.player.money += self.resale_price(self.rules.shop_items[name])
        self.player.spend(name)
        if self.basket.get(name):
            self.basket[name] -= 1
