"""The panels of a turn: the round, the wind, the speed buttons, and the dock that aims and fires."""

from collections.abc import Callable
from functools import partial
from typing import Any

import js

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import el, icon, rebuilt, refresh
from earthworks.browser.preferences import recall, remember
from earthworks.turns.seats import PAINTS
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Use
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.aim_controls import aim_sliders, wind_gauge
from earthworks.views.battle.ui.field_notes import field_notes
from earthworks.views.battle.ui.replay_caption import replay_caption
from earthworks.views.battle.ui.shop import item_icon, item_text
from earthworks.views.games.ui.panels import fast_forward_button, replay_button
from earthworks.views.games.ui.view import GameView

_WARNING_LAPS = 3
_MOST_DESCRIBED = 18
"""A longer menu gives only names, so that it still fits in the window."""


class Hud:
    """Builds the panels over a match, and holds which menu is open and whether the aiming guide shows."""

    def __init__(self) -> None:
        self.guided = bool(recall("aiming-guide"))
        self.menu = ""
        """The menu that is open: "weapons", "items", or "" for neither."""

    def toggle_guide(self) -> None:
        self.guided = not self.guided
        remember("aiming-guide", self.guided)

    def toggle_menu(self, name: str) -> None:
        self.menu = "" if self.menu == name else name

    def close_menu(self) -> None:
        self.menu = ""

    def enter_menu(self, name: str) -> None:
        """Toggle a menu from the keyboard, and move the focus into it."""
        self.toggle_menu(name)
        refresh()
        for wanted in (".menu button:enabled", ".menu [aria-pressed=true]"):
            if entry := js.document.querySelector(wanted):
                entry.focus()

    def build(self, view: GameView[Any, Any], controller: BattleController, title: str) -> object:
        """Build the panels. A `title` shows in place of the round's number."""
        match = controller.match

        def round_text() -> str:
            laps = match.laps_to_sudden_death
            warning = f" · sudden death in {laps}" if laps else " · sudden death"
            name = title or f"Round {match.round} of {match.settings.rounds}"
            return name + warning * (laps <= _WARNING_LAPS)

        def covered() -> bool:
            return controller.screen == "shop"

        speed = (
            button(
                "Skip the round",
                controller.skip,
                "soft",
                icon="skip-forward",
                hidden=lambda: not controller.can_skip,
            ),
            replay_button(view, controller),
            icon_button(
                "Aiming guide",
                self.toggle_guide,
                icon="crosshair",
                keys="H",
                aria_pressed=lambda: self.guided,
            ),
            fast_forward_button(controller),
        )
        walls = match.settings.walls != "open" and el("small", "", f"{match.settings.walls.title()} walls")
        menu = rebuilt(
            el("div"),
            lambda: controller.persons_turn and self.menu and (self.menu, len(match.log), match.at_rest),
            partial(self._menu, controller),
        )
        return (
            el("div", "panel chip round", round_text, walls, hidden=covered),
            rebuilt(
                el("div", hidden=lambda: not controller.fighting),
                lambda: match.field.wind,
                lambda: wind_gauge(
                    match.field.wind, match.settings.wind, lambda: match.at_rest and not view.winding
                ),
            ),
            el("div", "panel speed-controls", speed, hidden=lambda: controller.replaying or covered()),
            controller.replaying and replay_caption(controller),
            el(
                "div",
                "aim-controls",
                field_notes(controller),
                menu,
                self._dock(controller),
                hidden=lambda: not controller.fighting or controller.replaying or controller.screen == "link",
            ),
        )

    def _dock(self, controller: BattleController) -> Js:
        """Build the panel along the bottom that chooses a weapon, aims, drives and fires."""
        match = controller.match

        def selected_label() -> str:
            selected = match.rules.weapons[controller.aim.weapon]
            return f"{selected.label} {_count(controller, selected)}".strip()

        def weapon() -> object:
            selected = match.rules.weapons[controller.aim.weapon]
            return (
                item_icon(selected),
                el("span", "", selected.label, " "),
                el("small", "", partial(_count, controller, selected)),
            )

        def drive_button(label: str, direction: int, glyph: Js) -> Js:
            return el(
                "button",
                "step-button",
                glyph,
                aria_label=label,
                data_tip=f"{label} ({'AD'[direction > 0]})",
                on_pointerdown=lambda _: controller.start_driving(direction),
                on_click=lambda event: None if event.detail else controller.drive(direction),
            )

        def opener(name: str, classes: str, *content: object, **attributes: object) -> Js:
            attributes |= {
                "aria_expanded": lambda: self.menu == name,
                "on_click": lambda _: self.toggle_menu(name),
            }
            return el("button", classes, content, **attributes)

        selected = rebuilt(el("span", "chosen"), lambda: controller.aim.weapon, weapon)
        fuel = el(
            "span",
            "fuel",
            icon("fuel"),
            lambda: match.tank.fuel,
            role="img",
            aria_label=lambda: f"Fuel {match.tank.fuel}",
        )
        who = rebuilt(
            el("div", "current-player", role="status"),
            lambda: match.turn,
            lambda: (
                art.portrait(match.turn),
                el("b", "", match.player.seat.name, style={"color": PAINTS[match.turn]}),
            ),
        )
        controls = (
            opener(
                "weapons",
                "soft picker",
                selected,
                icon("chevron-up"),
                aria_label=lambda: f"Weapons: {selected_label()}",
                data_tip="Weapons (W)",
            ),
            opener("items", "soft square", icon("backpack"), aria_label="Items", data_tip="Items (I)"),
            aim_sliders(controller),
            el(
                "div",
                "drive-controls",
                drive_button("Drive left", -1, icon("chevron-left")),
                fuel,
                drive_button("Drive right", 1, icon("chevron-right")),
                data_repeats=True,
            ),
            button("Fire", partial(self.fire, controller), "primary", data_tip="Fire (Space)"),
        )
        fieldset = el("fieldset", "", controls, disabled=lambda: not controller.persons_turn)
        return el("div", "panel turn", who, fieldset)

    def fire(self, controller: BattleController) -> None:
        self.close_menu()
        controller.fire()

    def _menu(self, controller: BattleController) -> object:
        """Build the open menu of the player's weapons or items."""
        match = controller.match
        if not (controller.persons_turn and self.menu):
            return None

        def entry(
            item: ShopItem, action: Callable[[], object], objection: str = "", **attributes: object
        ) -> Js:
            def choose(_: Js) -> None:
                self.close_menu()
                action()

            parts = item_icon(item), item_text(item, _count(controller, item), objection)
            attributes |= {"on_click": choose, "disabled": bool(objection), "title": item.help}
            return el("button", "shop-item", parts, **attributes)

        def weapon_entry(weapon: ShopItem) -> Js:
            pressed = weapon.name == controller.aim.weapon
            return entry(weapon, partial(controller.adjust, weapon.name), aria_pressed=pressed)

        def item_entry(name: str) -> Js:
            item, use = match.rules.items[name], partial(controller.submit, Use(name))
            return entry(item, use, item.action.why_unusable(match.field, match.tank))

        owned = (name for name in match.rules.items if name in match.player.stock)
        entries = list(map(weapon_entry, match.arsenal) if self.menu == "weapons" else map(item_entry, owned))
        empty = el("p", "note", "You have no items. The shop sells them between rounds.")
        return el(
            "div",
            "panel menu" + " compact" * (len(entries) > _MOST_DESCRIBED),
            entries or empty,
            style={"--entries": len(entries) or 2},
            role="group",
            aria_label=f"Your {self.menu}",
            on_keydown=_move_focus,
        )


def _move_focus(event: Js) -> None:
    """Move the focus through a menu's grid with the arrow keys."""
    menu = event.target.parentElement
    across = len(js.getComputedStyle(menu).gridTemplateColumns.split())
    step = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -across, "ArrowDown": across}.get(event.key)
    if step and event.target.matches("button"):
        event.preventDefault()
        entries = list(menu.querySelectorAll("button:enabled"))
        entries[min(max(entries.index(event.target) + step, 0), len(entries) - 1)].focus()


def _count(controller: BattleController, item: ShopItem) -> str:
    """Write how many of an item the player has, or nothing for a free one, which never runs out."""
    return f"×{controller.match.player.stock.get(item.name, 0)}" if item.price else ""
