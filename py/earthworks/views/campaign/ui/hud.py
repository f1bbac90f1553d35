"""The panels over the board and over a duel."""

from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, described_button, icon_button
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.views.battle.ui.aim_controls import aim_sliders, wind_gauge
from earthworks.views.campaign.board_input import LOWER, RAISE, BoardInput
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.duel_controller import DuelController
from earthworks.views.campaign.rules.units import UnitType
from earthworks.views.campaign.text import abilities, describe_duel, name_of, plural
from earthworks.views.campaign.ui import art
from earthworks.views.campaign.ui.options import Options
from earthworks.views.games.ui.panels import fast_forward_button, replay_button
from earthworks.views.games.ui.view import GameView


def game_panels(view: GameView[Any, Any], board_input: BoardInput, options: Options) -> Child:
    """Build all the panels of a game, each of which shows on the board or in the cross-section."""
    controller = board_input.controller

    def shown_duel() -> DuelController | None:
        return controller.duel_controller if controller.screen == "section" else None

    def duel() -> Child:
        return (shown := shown_duel()) and duel_panels(controller, shown, options)

    return (
        el("div", "", standings(controller), hidden=lambda: controller.screen == "section"),
        turn_dock(board_input),
        rebuilt(el("div"), shown_duel, duel),
        speed_buttons(view, controller, options),
        el("p", "visually-hidden", lambda: board_input.spoken, role="status"),
    )


def standings(controller: CampaignController) -> Js:
    """Build the panel of each side's flags and coins."""
    campaign = controller.campaign

    def row(side: int) -> Js:
        name, mine = campaign.settings.seats[side].name, controller.own_sides == [side]

        def spoken() -> str:
            flags, coins = plural(campaign.flags_of(side), "flag"), plural(campaign.money[side], "coin")
            return f"{name}{' (you)' * mine}: {flags} of {len(campaign.flags)}, {coins}"

        income = el("small", "", lambda: f"+{campaign.income(side)}")
        return el(
            "li",
            "",
            art.emblem(side),
            el("span", "who", el("b", "", name), mine and el("i", "you", "You")),
            el("span", "", icon("flag"), lambda: campaign.flags_of(side)),
            el("span", "", _coin(), lambda: campaign.money[side], income),
            aria_label=spoken,
            aria_current=lambda: side == campaign.turn and not campaign.over,
            data_defeated=lambda: side not in campaign.sides,
        )

    def turn() -> str:
        return f"Turn {min(campaign.round, campaign.settings.rounds)} of {campaign.settings.rounds}"

    def free() -> str:
        return plural(list(campaign.flags.values()).count(None), "free flag")

    heading = el("h2", "", el("b", "", turn), el("small", "", free))
    rows = el("ul", "", [row(side) for side in range(len(campaign.settings.seats))])
    return el("section", "panel standings", heading, rows, aria_label="Standings")


def speed_buttons(view: GameView[Any, Any], controller: CampaignController, options: Options) -> Js:
    def in_section() -> bool:
        return controller.screen == "section"

    playing = not controller.replaying and (
        replay_button(view, controller, hidden=in_section),
        fast_forward_button(controller),
    )
    opener = icon_button(
        "View and options",
        options.toggle,
        icon="sliders-horizontal",
        keys="V",
        aria_expanded=lambda: options.open,
        hidden=in_section,
    )
    return el(
        "div",
        "panel speed-controls",
        playing,
        opener,
        hidden=lambda: controller.replaying and in_section(),
    )


def turn_dock(board_input: BoardInput) -> Js:
    """Build the panel along the bottom that shows the selection, buys units and ends the turn."""
    controller, campaign = board_input.controller, board_input.controller.campaign

    def buy_button(key: int, kind: UnitType) -> Js:
        face = (
            art.portrait(kind.name, campaign.turn),
            el("span", "", el("small", "", kind.label), " ", el("b", "", _coin(), str(kind.price))),
        )
        return el(
            "button",
            "recruit",
            face,
            type="button",
            on_click=lambda _: board_input.buy(kind),
            aria_label=f"Buy {kind.label} {kind.price} coins",
            aria_description=kind.help,
            aria_pressed=lambda: board_input.mode == kind.name,
            aria_disabled=lambda: bool(campaign.why_not_buy(kind)),
            data_tip=f"{kind.help} (key {key})",
        )

    def unused() -> str:
        return f"{plural(len(controller.waiting), 'piece')} can still act" if controller.waiting else ""

    shop = rebuilt(
        el("div", "recruits", role="group", aria_label="Buy"),
        lambda: campaign.turn,
        lambda: [buy_button(*each) for each in enumerate(campaign.rules.unit_types.values(), 1)],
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
        icon_button("Next piece", board_input.next_unit, icon="locate-fixed", keys="N", data_repeats=True),
        described_button(
            "End turn",
            unused,
            board_input.end_turn,
            classes="primary end",
            data_early=lambda: bool(controller.waiting),
        ),
    )
    card = rebuilt(
        el("div", "card"),
        lambda: (board_input.selected, board_input.can_breach, campaign.turn, controller.command_source),
        partial(_card, board_input),
    )
    return el(
        "div",
        "panel dock orders",
        card,
        el(
            "fieldset",
            "",
            shop,
            el("div", "turn-buttons", ending),
            disabled=lambda: not controller.persons_turn,
            hidden=lambda: controller.command_source != "person",
        ),
        button(
            "Hurry up",
            controller.toggle_fast_forward,
            "soft",
            icon="fast-forward",
            aria_pressed=lambda: controller.fast,
            hidden=lambda: controller.command_source == "person",
        ),
        data_chosen=lambda: bool(board_input.selected),
        hidden=lambda: (
            controller.screen != "board"
            or controller.replaying
            or controller.command_source in ("link", None)
        ),
    )


def _card(board_input: BoardInput) -> Child:
    """Build the dock's description of the selected unit, or else of whose turn it is."""
    campaign, unit = board_input.controller.campaign, board_input.selected
    if unit is None:

        def balance() -> str:
            coins = plural(campaign.money[campaign.turn], "coin")
            return f"{coins}: buy a piece" if campaign.affordable() else coins

        about = balance if board_input.controller.command_source == "person" else "Moving…"
        return art.portrait("base", campaign.turn), el(
            "p", "", el("b", "", board_input.controller.turn_title), el("small", "", about)
        )

    def dig(label: str, mode: str, icon: str, tip: str = "") -> Js:
        return button(
            label,
            partial(board_input.dig, mode),
            "soft",
            icon,
            aria_pressed=lambda: board_input.mode == mode,
            disabled=lambda: not campaign.can_act(unit),
            data_tip=tip or f"{label} a cell ({label[0]})",
        )

    digs = not unit.kind.weapon and unit.side == campaign.turn
    title = el("b", "", unit.kind.label if unit.side == campaign.turn else name_of(campaign, unit))
    health = el("em", "", icon("heart"), str(unit.health))
    return (
        art.portrait(unit.kind.name, unit.side),
        el("p", "", el("span", "", title, health), el("small", "", abilities(unit.kind).capitalize())),
        digs
        and (dig("Raise", RAISE, icon="arrow-up-from-line"), dig("Lower", LOWER, icon="arrow-down-to-line")),
        board_input.can_breach
        and dig("Breach", LOWER, icon="waves-horizontal", tip="Shell a lake’s bank (L)"),
    )


def duel_panels(controller: CampaignController, duel_controller: DuelController, options: Options) -> Child:
    """Build the panels over the cross-section: who fights, the wind, and the controls that aim and fire."""
    campaign, duel = controller.campaign, duel_controller.duel
    faces = [art.portrait(unit.kind.name, unit.side) for unit in duel.units]
    words = describe_duel(campaign, duel)
    answer = "It answers if it survives" if duel.answers else "It cannot answer"
    controls = (
        button(
            "Call off",
            controller.undo,
            "cancel-shot",
            icon="arrow-left",
            aria_label="Call off",
            data_tip="Back to the board (Esc)",
        ),
        aim_sliders(duel_controller),
        el(
            "div",
            "duel-options",
            button("Let the crew aim", controller.let_crew_aim, "soft", data_tip="Let the crew aim (C)"),
            options.crew_switch("Always"),
        ),
        button("Fire", controller.fire, "primary", data_tip="Fire (Space)"),
    )
    return (
        el("div", "panel duel", faces[0], el("p", "", el("b", "", words), el("small", "", answer)), faces[1]),
        wind_gauge(duel.field.wind, campaign.settings.wind, lambda: campaign.at_rest),
        el(
            "div",
            "aim-controls",
            el("div", "panel turn", el("fieldset", "", controls)),
            hidden=lambda: not duel_controller.persons_turn,
        ),
    )


def _coin() -> Js:
    return el("i", "coin")
