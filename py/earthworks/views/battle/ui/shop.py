"""The shop's screen, and the icon and text of an item, which the HUD's menus share."""

from contextlib import suppress
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.turns.commands import IllegalCommandError
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import BattleCommand, Buy, Done, Sell
from earthworks.views.battle.rules.shop import Shop
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.weapons import Weapon
from earthworks.views.battle.ui import art

_HUES = {
    "Shells": 6,
    "Showers": 325,
    "Chasers": 150,
    "Fire and light": 46,
    "Water and ice": 195,
    "Hazards": 85,
    "Underground": 280,
    "Earthworks": 24,
}
_OTHER_HUE = 225
_OWNED = "Yours"


def money(amount: int) -> str:
    """Write an amount of money, such as "$1,200"."""
    return f"{'−' * (amount < 0)}${abs(amount):,}"


def item_icon(item: ShopItem) -> Js:
    return _badge(icon(item.icon), _HUES.get(item.category, _OTHER_HUE))


def _badge(symbol: Js, hue: int) -> Js:
    return el("span", "badge", symbol, style={"--hue": hue})


def item_text(item: ShopItem, count: Child, instead: str = "") -> Js:
    """Build an item's name, count and description. `instead` replaces the description."""
    return el(
        "span",
        "item-text",
        el("b", "", item.label, " ", el("em", "", count)),
        el("small", "", instead or item.help),
    )


def _ratings(item: ShopItem) -> Js:
    """Build a weapon's meters of damage and spread, out of five by the bots' estimate."""
    if not (isinstance(item, Weapon) and item.behaviour.threat.damage):
        return None
    damage, reach = item.behaviour.threat[:2]
    pips = {"Damage": min(round(damage / 14), 5), "Spread": min(1 + int(reach / 50), 5)}
    meters = [
        (label, el("i", style={"--pips": count}, role="img", aria_label=f"{count} of 5"))
        for label, count in pips.items()
    ]
    return el("div", "ratings", meters)


def shop_screen(controller: BattleController, shop: Shop) -> Js:
    """Build the screen on which one player buys and sells between rounds."""
    player, wares = shop.player, [item for item in shop.rules.shop_items.values() if item.price]
    categories = list(dict.fromkeys(item.category for item in wares))
    category = categories[0]

    def choose(name: str) -> None:
        nonlocal category
        category = name

    def trade(command: BattleCommand) -> None:
        # A quick second click can come before the button has gone.
        with suppress(IllegalCommandError):
            if controller.match.shop is shop:
                controller.submit(command)
                controller.battle_effects.effects.sound("coin")

    def card(item: ShopItem) -> Js:
        def owned() -> int:
            return player.stock.get(item.name, 0)

        sell = button(
            lambda: f"Sell {money(shop.resale_price(item))}",
            partial(trade, Sell(item.name)),
            "sell",
            aria_label=lambda: f"Sell {money(shop.resale_price(item))}: {item.label}",
            hidden=lambda: not owned(),
        )
        buy = button(
            f"Buy {money(item.price)}",
            partial(trade, Buy(item.name)),
            "buy",
            aria_label=f"Buy {money(item.price)}: {item.label}",
            disabled=lambda: not shop.can_buy(item),
            data_repeats=True,
        )
        text = item_text(item, lambda: f"×{owned()}" if owned() else "")
        return el(
            "div", "shop-item", item_icon(item), text, _ratings(item), el("div", "shop-buttons", sell, buy)
        )

    def shelf(name: str) -> list[ShopItem]:
        return [
            item for item in wares if (item.name in player.stock if name == _OWNED else item.category == name)
        ]

    def cards() -> Child:
        return [card(item) for item in shelf(category)] or el("p", "note", "You own nothing yet.")

    def tab(name: str) -> Js:
        def count() -> int | None:
            return sum(player.stock.get(item.name, 0) for item in shelf(name)) or None

        badge = _badge(icon("backpack"), _OTHER_HUE) if name == _OWNED else item_icon(shelf(name)[0])
        return option((badge, name), name, lambda: category, choose, aria_label=name, data_count=count)

    tabs = [tab(name) for name in (*categories, _OWNED)]
    balance = el("b", "money", lambda: money(player.money), role="status")
    advice = f"Money that you keep earns {shop.rules.constants['interest']}% a round."
    return el(
        "section",
        "panel modal shop",
        el("header", "", art.portrait(player.index), el("h2", "", f"Shop: {player.seat.name}"), balance),
        el("div", "categories", tabs, role="group", aria_label="Categories"),
        rebuilt(el("div", "shelf"), lambda: category, lambda: el("div", "shop-items", cards())),
        el("footer", "", el("p", "note", advice), button("Done", partial(trade, Done()), "primary")),
        aria_label="Shop",
    )
