"""The panels over the board: how the sides stand, the view and the pace, and the dock of a turn."""

from functools import partial
from typing import TYPE_CHECKING

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, described_button, icon_button, switch
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.views.battle.ui.aim_controls import dials, wind_gauge
from earthworks.views.campaign.board_input import LOWER, RAISE, BoardInput
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.duel_controller import DuelController
from earthworks.views.campaign.rules.units import KINDS, UnitType
from earthworks.views.campaign.text import abilities, counted, name_of, owner
from earthworks.views.campaign.ui import art

if TYPE_CHECKING:
    from earthworks.views.campaign.ui.view import CampaignView


def standings(controller: CampaignController) -> Js:
    war = controller.war

    def row(side: int) -> Js:
        def spoken() -> str:
            flags, coins = counted(war.flags_of(side), "flag"), counted(war.money[side], "coin")
            return f"{war.terms.seats[side].name}: {flags} of {len(war.flags)}, {coins}"

        return el(
            "li",
            "",
            art.emblem(side),
            el("b", "", war.terms.seats[side].name),
            el("span", "", icon("flag"), lambda: war.flags_of(side)),
            el("span", "", _coin(), lambda: war.money[side], el("small", "", lambda: f"+{war.income(side)}")),
            aria_label=spoken,
            aria_current=lambda: side == war.turn and not war.over,
            data_defeated=lambda: side not in war.sides,
        )

    def turn() -> str:
        return f"Turn {min(war.round, war.terms.rounds)} of {war.terms.rounds}"

    def free() -> str:
        return counted(list(war.flags.values()).count(None), "free flag")

    heading = el("h2", "", el("b", "", turn), el("small", "", free))
    rows = el("ul", "", [row(side) for side in range(len(war.terms.seats))])
    return el("section", "panel standings", heading, rows, aria_label="Standings")


def pace_buttons(view: "CampaignView", controller: CampaignController) -> Js:
    def in_section() -> bool:
        return controller.screen == "section"

    playing = (
        icon_button(
            "Watch the replay",
            view.replay,
            icon="film",
            disabled=lambda: not controller.war.turns,
            hidden=in_section,
        ),
        icon_button(
            "Fast-forward",
            controller.toggle_pace,
            icon="fast-forward",
            keys="F",
            aria_pressed=lambda: controller.fast,
        ),
    )
    options = icon_button(
        "View and options",
        view.toggle_options,
        icon="sliders-horizontal",
        keys="V",
        aria_expanded=lambda: view.options_open,
        hidden=in_section,
    )
    return el(
        "div",
        "panel pace",
        None if controller.replaying else playing,
        options,
        hidden=lambda: controller.replaying and in_section(),
    )


def crew_switch(view: "CampaignView", label: str) -> Js:
    return switch(label, lambda: view.crew_aims, view.leave_it_to_crews, aria_label="Always let the crew aim")


def orders_dock(orders: BoardInput) -> Js:
    controller, war = orders.controller, orders.controller.war

    def recruit(key: int, kind: UnitType) -> Js:
        face = (
            art.portrait(kind.name, war.turn),
            el("span", "", el("small", "", kind.label), " ", el("b", "", _coin(), str(kind.price))),
        )
        return el(
            "button",
            "recruit",
            face,
            type="button",
            on_click=lambda _: orders.buy(kind),
            aria_label=f"Buy {kind.label} {kind.price} coins",
            aria_description=kind.help,
            aria_pressed=lambda: orders.mode == kind.name,
            aria_disabled=lambda: bool(war.why_not_buy(kind)),
            data_tip=f"{kind.help} (key {key})",
        )

    def unused() -> str:
        return f"{counted(len(controller.waiting), 'piece')} can still act" if controller.waiting else ""

    shop = rebuilt(
        el("div", "recruits", role="group", aria_label="Buy"),
        lambda: war.turn,
        lambda: [recruit(*each) for each in enumerate(KINDS.values(), 1)],
    )
    ending = (
        icon_button(
            "Take back",
            controller.undo,
            icon="undo-2",
            keys="Backspace",
            disabled=lambda: not controller.can_undo,
            data_repeats=True,
        ),
        icon_button("Next piece", orders.next_piece, icon="locate-fixed", keys="N", data_repeats=True),
        described_button(
            "End turn",
            unused,
            orders.end_turn,
            classes="primary end",
            data_early=lambda: bool(controller.waiting),
        ),
    )
    card = rebuilt(
        el("div", "card"), lambda: (orders.chosen, war.turn, controller.hand), partial(_card, orders)
    )
    return el(
        "div",
        "panel dock orders",
        card,
        el(
            "fieldset",
            "",
            shop,
            el("div", "ending", ending),
            disabled=lambda: not controller.persons_turn,
            hidden=lambda: controller.hand != "person",
        ),
        button(
            "Hurry up",
            controller.toggle_pace,
            "soft",
            icon="fast-forward",
            aria_pressed=lambda: controller.fast,
            hidden=lambda: controller.hand == "person",
        ),
        data_chosen=lambda: bool(orders.chosen),
        hidden=lambda: (
            controller.screen != "board" or controller.replaying or controller.hand in ("post", None)
        ),
    )


def _card(orders: BoardInput) -> Child:
    war, piece = orders.controller.war, orders.chosen
    if piece is None:

        def purse() -> str:
            return f"{counted(war.money[war.turn], 'coin')} to spend"

        about = purse if orders.controller.hand == "person" else "Moving…"
        return art.portrait("base", war.turn), el(
            "p", "", el("b", "", f"{owner(war, war.turn)} turn"), el("small", "", about)
        )

    def dig(label: str, mode: str, icon: str) -> Js:
        return button(
            label,
            partial(orders.dig, mode),
            "soft",
            icon,
            aria_pressed=lambda: orders.mode == mode,
            disabled=lambda: not war.can_act(piece),
            data_tip=f"{label} a cell ({label[0]})",
        )

    digs = not piece.kind.weapon and piece.side == war.turn
    title = el("b", "", piece.kind.label if piece.side == war.turn else name_of(war, piece))
    health = el("em", "", icon("heart"), str(piece.health))
    return (
        art.portrait(piece.kind.name, piece.side),
        el("p", "", el("span", "", title, health), el("small", "", abilities(piece.kind).capitalize())),
        digs
        and (dig("Raise", RAISE, icon="arrow-up-from-line"), dig("Lower", LOWER, icon="arrow-down-to-line")),
    )


def gunnery(view: "CampaignView", controller: CampaignController, duel_controller: DuelController) -> Child:
    war, duel = controller.war, duel_controller.duel
    faces = [art.portrait(piece.kind.name, piece.side) for piece in duel.pieces]
    words = " attacks ".join(name_of(war, piece) for piece in duel.pieces)
    answer = "It answers if it survives" if duel.answers else "It cannot answer"
    controls = (
        button(
            "Call off",
            controller.undo,
            "call-off",
            icon="arrow-left",
            aria_label="Call off",
            data_tip="Back to the board (Esc)",
        ),
        dials(duel_controller),
        el(
            "div",
            "crew",
            button("Let the crew aim", controller.let_crew_aim, "soft", data_tip="Let the crew aim (C)"),
            crew_switch(view, "Always"),
        ),
        button("Fire", controller.fire, "primary", data_tip="Fire (Space)"),
    )
    return (
        el("div", "panel bout", faces[0], el("p", "", el("b", "", words), el("small", "", answer)), faces[1]),
        wind_gauge(duel.field.wind, war.terms.wind, lambda: war.at_rest),
        el(
            "div",
            "helm",
            el("div", "panel turn", el("fieldset", "", controls)),
            hidden=lambda: not duel_controller.persons_turn,
        ),
    )


def _coin() -> Js:
    return el("i", "coin")
