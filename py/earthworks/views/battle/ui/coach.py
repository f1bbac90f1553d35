"""The panel that leads the player through a ladder battle's trick, and the ring that shows where to aim."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.views.battle.conditions import condition_of
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.ladder.checks import last_shot
from earthworks.views.battle.ladder.rung import RANGE_FINDER, Rung, Step
from earthworks.views.battle.rules.commands import Use
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.ui.ladder import faces
from earthworks.views.battle.ui.shop import item_icon
from earthworks.views.games.ui.elements import LastShown

_VERDICTS = {
    "short": "Your last shot fell short of the ring. Add power.",
    "near": "Your last shot was on target.",
    "long": "Your last shot went past the ring. Take some power off.",
}
_RANGE_FIRST = "Try your aim with a Tracer first."


class Coach:
    """Shows the next step on the player's turn, and the foes' outcry once the trick has worked."""

    def __init__(self, camera: Camera, current_rung: Callable[[], Rung | None]) -> None:
        """`current_rung` gives the rung that the open match is an attempt at."""
        self._camera, self._current_rung, self._shown = camera, current_rung, LastShown()
        self._controller: BattleController | None = None
        self._rung: Rung | None = None
        self._step: Step | None = None
        self._target: Point | None = None
        self._warning = self._verdict = ""
        self._worked_at: int | None = None
        """How many turns had ended when the trick first worked."""
        self._shows_outcry = False
        self._picked: set[tuple[Step, str]] = set()
        self.ring = el("div", "target-ring", hidden=True)
        self.panel = rebuilt(
            el("div", "panel coach", role="status", hidden=lambda: not any(self._contents_key)),
            lambda: (self._controller, self._contents_key),
            self._contents,
        )

    @property
    def active(self) -> bool:
        """Whether a battle of the ladder is being played, so that the usual hints must give way."""
        return self._rung is not None

    @property
    def _contents_key(self) -> tuple[object, ...]:
        return self._step, self._warning, self._verdict, self._shows_outcry

    def update(self, controller: BattleController | None) -> bool:
        """Keep up with the battle and the camera, and return whether the panel has changed."""
        camera, before = self._camera, self._contents_key
        if controller is not self._controller:
            self._start(controller)
        if (
            controller
            and self._rung
            and self._shown.changed("state", (controller.state_key, controller.persons_turn))
        ):
            self._read(controller, self._rung)
        place = self._target and "{:.0f}px {:.0f}px".format(*camera.to_screen(*self._target))
        if self._shown.changed("ring", place):
            self.ring.hidden, self.ring.style.translate = place is None, place or ""
        return before != self._contents_key

    def _start(self, controller: BattleController | None) -> None:
        rung = self._current_rung()
        coached = controller and rung and not controller.replaying and rung.is_field_of(controller.match)
        self._controller, self._rung = controller, rung if coached else None
        self._step = self._target = self._worked_at = None
        self._warning, self._verdict, self._shows_outcry = "", "", False
        self._shown.clear()
        self._picked.clear()

    def _read(self, controller: BattleController, rung: Rung) -> None:
        match, aiming = controller.match, controller.persons_turn
        foes_turn = match.phase == "fighting" and match.turn != 0
        if foes_turn and self._worked_at is None and rung.has_worked(match):
            self._worked_at = match.turns
        self._shows_outcry = foes_turn and self._worked_at == match.turns
        self._warning = condition_of(match.field, match.tank).advice if aiming else ""
        self._step = rung.advice(match) if aiming and not self._warning else None
        # The ring stays while the shell flies, to show how far off it falls.
        if not (match.turn == 0 and match.firing):
            self._target = self._step.target(match) if self._step else None
        lobbed = self._step and _is_lobbed(match, self._step)
        fell = last_shot(match, self._target) if lobbed and self._target else None
        self._verdict = _VERDICTS[fell] if fell else ""
        if (step := self._step) and step.ware in match.rules.weapons:
            # Some weapons, such as the Torpedo, leave no point of impact even when they hit.
            unsure = fell != "near" if fell else not match.lap or match.tank.weapon == RANGE_FINDER
            ranging = lobbed and unsure and RANGE_FINDER in match.player.stock
            if ranging and not fell and step.ware != RANGE_FINDER:
                self._verdict = _RANGE_FIRST
            self._pick(controller, step, RANGE_FINDER if ranging else step.ware)

    def _pick(self, controller: BattleController, step: Step, weapon: str) -> None:
        """Pick a weapon for the player, but only once while a step lasts, so that their own choice stands."""
        if (step, weapon) not in self._picked:
            self._picked = {pick for pick in self._picked if pick[0] == step} | {(step, weapon)}
            controller.adjust(weapon)

    def _contents(self) -> Child:
        controller, rung, step = self._controller, self._rung, self._step
        if rung and self._shows_outcry:
            return faces(rung), el("p", "outcry", f"“{rung.outcry}”")
        if not (controller and step):
            return icon("triangle-alert"), el("p", "", self._warning)
        wares = dict.fromkeys([RANGE_FINDER] * _is_lobbed(controller.match, step) + [step.ware])
        usable = {*controller.match.player.stock, *(weapon.name for weapon in controller.match.arsenal)}
        buttons = [_ware_button(controller, name) for name in wares if name in usable]
        return (
            icon("lightbulb"),
            el("p", "", step.words, el("small", "", self._verdict)),
            el("div", "wares", buttons),
        )


def _is_lobbed(match: Match, step: Step) -> bool:
    return step.ware in match.rules.weapons and not match.rules.weapons[step.ware].direct


def _ware_button(controller: BattleController, name: str) -> Js:
    """Build a button that picks a weapon, or uses an item."""
    match = controller.match
    ware = match.rules.shop_items[name]
    if name in match.rules.items:
        return button((item_icon(ware), f"Use {ware.label}"), partial(controller.submit, Use(name)), "soft")
    count = bool(ware.price) and el("small", "", lambda: f"×{match.players[0].stock.get(name, 0)}")
    return button(
        (item_icon(ware), f"{ware.label} ", count),
        partial(controller.adjust, name),
        "soft",
        aria_pressed=lambda: controller.aim.weapon == name,
    )
