"""The shop."""

from contextlib import suppress
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import BattleCommand, Buy, Done, IllegalCommandError, Sell
from earthworks.views.battle.rules.shop import INTEREST_PERCENT, WARES, Shop
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.weapons import Weapon
from earthworks.views.battle.ui import art

_SHELVES = list(dict.fromkeys(ware.shelf for ware in WARES.values()))
_HUES = (6, 32, 110, 52, 280, 24, 200)


def money(amount: int) -> str:
    return f"{'−' * (amount < 0)}${abs(amount):,}"


def ware_icon(ware: ShopItem) -> Js:
    return el(
        "span", "badge", icon(ware.icon), style={"--hue": _HUES[_SHELVES.index(ware.shelf) % len(_HUES)]}
    )


def ware_text(ware: ShopItem, count: Child, instead: str = "") -> Js:
    return el(
        "span",
        "words",
        el("b", "", ware.label, " ", el("em", "", count)),
        el("small", "", instead or ware.help),
    )


def _ratings(ware: ShopItem) -> Js:
    """Out of five, by the bots' estimate."""
    if not (isinstance(ware, Weapon) and ware.behaviour.threat.damage):
        return None
    damage, reach = ware.behaviour.threat
    pips = {"Damage": min(round(damage / 14), 5), "Spread": min(1 + int(reach / 50), 5)}
    meters = [
        (label, el("i", style={"--pips": count}, role="img", aria_label=f"{count} of 5"))
        for label, count in pips.items()
    ]
    return el("div", "ratings", meters)


def shop_board(controller: BattleController, shop: Shop) -> Js:
    player, shelf = shop.player, [_SHELVES[0]]

    def trade(command: BattleCommand) -> None:
        # A quick second click can come before the button has gone.
        with suppress(IllegalCommandError):
            if controller.match.shop is shop:
                controller.give(command)
                controller.spectacle.effects.sound("coin")

    def card(ware: ShopItem) -> Js:
        def owned() -> int:
            return player.stock.get(ware.name, 0)

        sell = button(
            lambda: f"Sell {money(shop.offer(ware))}",
            partial(trade, Sell(ware.name)),
            "sell",
            aria_label=lambda: f"Sell {money(shop.offer(ware))}: {ware.label}",
            hidden=lambda: not owned(),
        )
        buy = button(
            f"Buy {money(ware.price)}",
            partial(trade, Buy(ware.name)),
            "buy",
            aria_label=f"Buy {money(ware.price)}: {ware.label}",
            disabled=lambda: not shop.can_buy(ware),
            data_repeats=True,
        )
        text = ware_text(ware, lambda: f"×{owned()}" if owned() else "")
        return el("div", "ware", ware_icon(ware), text, _ratings(ware), el("div", "deal", sell, buy))

    def cards() -> list[Js]:
        return [card(ware) for ware in WARES.values() if ware.shelf == shelf[0] and ware.price]

    tabs = [option(name, name, lambda: shelf[0], partial(shelf.__setitem__, 0)) for name in _SHELVES]
    purse = el("b", "purse", lambda: money(player.money), role="status")
    advice = f"Money that you keep earns {INTEREST_PERCENT}% a round."
    return el(
        "section",
        "panel board shop",
        el("header", "", art.portrait(player.index), el("h2", "", f"Shop: {player.seat.name}"), purse),
        el("div", "segments", tabs),
        rebuilt(el("div", "shelf"), lambda: shelf[0], cards),
        el("footer", "", el("p", "note", advice), button("Done", partial(trade, Done()), "primary")),
        aria_label="Shop",
    )
