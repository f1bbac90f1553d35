"""Money between rounds."""

from earthworks.views.battle.rules.commands import IllegalCommandError
from earthworks.views.battle.rules.items import ITEMS
from earthworks.views.battle.rules.players import Player
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.weapons import WEAPONS

WARES: dict[str, ShopItem] = {**WEAPONS, **ITEMS}
FIRST_STOCK = {
    "heavy-shell": 2,
    "fork": 1,
    "cluster": 1,
    "roller": 1,
    "napalm": 1,
    "dirt-ball": 1,
    "parachute": 1,
}
MOST_OF_A_WARE = 99
WAGE, PRIZE = 1500, 600
INTEREST_PERCENT, RESALE_PERCENT = 10, 60


def pay_out(player: Player, *, won: bool) -> None:
    """Interest is on what was saved from before the round."""
    player.interest = max(0, player.money - player.earned) * INTEREST_PERCENT // 100
    player.money += player.interest
    player.wins += won
    player.earn(WAGE + PRIZE * won)


class Shop:
    """One player's visit. What was bought during it goes back for its whole price."""

    def __init__(self, player: Player, basket: dict[str, int] | None = None) -> None:
        self.player, self.basket = player, basket or {}

    def can_buy(self, item: ShopItem) -> bool:
        return 0 < item.price <= self.player.money and self.player.stock.get(item.name, 0) < MOST_OF_A_WARE

    def offer(self, item: ShopItem) -> int:
        return item.price if self.basket.get(item.name) else item.price * RESALE_PERCENT // 100

    def buy(self, name: str) -> None:
        if name not in WARES or not self.can_buy(WARES[name]):
            raise IllegalCommandError(f"{self.player.seat.name} cannot buy {name[:40]!r}.")
        self.player.money -= WARES[name].price
        for counts in (self.player.stock, self.basket):
            counts[name] = counts.get(name, 0) + 1

    def sell(self, name: str) -> None:
        if name not in self.player.stock:
            raise IllegalCommandError(f"{self.player.seat.name} has no {name[:40]!r} to sell.")
        self.player.money += self.offer(WARES[name])
        self.player.spend(name)
        if self.basket.get(name):
            self.basket[name] -= 1
