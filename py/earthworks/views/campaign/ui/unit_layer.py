"""The figures on the board, over the land's picture. Only what has changed touches the page."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el, fill
from earthworks.land.edit.painting.patches import cell_at
from earthworks.views.campaign.animation import FloatingText, UnitSprite
from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.camera import COLUMNS, BoardCamera
from earthworks.views.campaign.ui import art

_HOP, _UNSEEN = 5, 7  # in the art's units
_MOST_FLOATERS = 8
_FRONT = 100_000
"""No flag or base hides a piece."""


class UnitElement:
    """Where a ridge hides its figure, the silhouette beneath shows."""

    def __init__(self, token: UnitSprite) -> None:
        self.side, kind = token.side, token.kind
        self._figure = _layer("body", el("g", "coat", art.figure(kind, token.side)), art.sticks(kind))
        self._ghost = _layer("ghost", el("g", "coat", art.figure(kind, token.side)), art.sticks(kind))
        self._sight, self._bar = el("div", "sight", self._figure), el("path", "health")
        shape = el("path", d=art.FREE if token.side is None else art.EMBLEMS[token.side])
        plate = token.piece and el("g", "plate", el("path", "trough", d="M-9 9h28"), self._bar)
        self.element = el(
            "div",
            "",
            _layer("footing", el("path", d=art.FOOTING)),
            self._ghost,
            self._sight,
            _layer(
                "signs",
                plate,
                el("g", "seal", shape),
                el("path", "beckon", d="M-8-76h16l-8 10z"),
                el("path", "reticle", d=art.RETICLE),
            ),
            style=art.paint(token.side),
            data_kind=kind,
            data_side=token.side,
        )
        self._shown: dict[str, object] = {}

    def pose(self, place: str, order: int, stance: str, clip: str) -> None:
        if self._changed("place", (place, order)):
            self.element.style.transform, self.element.style.zIndex = place, order
        if self._changed("stance", stance):
            self._figure.style.transform = self._ghost.style.transform = stance
        if self._changed("clip", clip):
            self._sight.style.clipPath, self._ghost.style.display = clip, "" if clip else "none"

    def mark(self, classes: str, health: float) -> None:
        if self._changed("classes", classes):
            self.element.className = classes
        if self._changed("health", health):
            self._bar.setAttribute("d", f"M-9 9h{28 * health:.1f}")

    def _changed(self, name: str, value: object) -> bool:
        before, self._shown[name] = self._shown.get(name), value
        return before != value


class UnitLayer:
    def __init__(self, camera: BoardCamera) -> None:
        self._camera, self._actors = camera, dict[UnitSprite, UnitElement]()
        self._stand, self._floaters = el("div", "troupe"), el("div")
        self.element = el("div", "", self._stand, self._floaters, aria_hidden=True)

    def clear(self) -> None:
        self._actors.clear()
        fill(self._stand)
        fill(self._floaters)

    def place(self, tokens: list[UnitSprite]) -> None:
        camera, actors = self._camera, self._actors
        for token in [
            token for token, actor in actors.items() if token not in tokens or token.side != actor.side
        ]:
            actors.pop(token).element.remove()
        self._stand.dataset.look = (
            "dots" if camera.afar else "sticks" if camera.stance.style == "wireframe" else "figures"
        )
        places, scale, projection = (
            [token.place for token in tokens],
            camera.figure_scale,
            camera.model.projection,
        )
        for token, (x, y), ridge in zip(
            tokens, camera.pins(places), camera.ridges(places).tolist(), strict=True
        ):
            if token not in actors:
                actors[token] = UnitElement(token)
                self._stand.append(actors[token].element)
            nearness = token.place[0] * projection.nearer[0] + token.place[1] * projection.nearer[1]
            rightwards = token.heading[0] * projection.across[0] + token.heading[1] * projection.across[1]
            facing = -1 if token.piece and rightwards < 0 else 1
            actors[token].pose(
                f"translate({x:.1f}px, {y:.1f}px) scale({scale:.3f}, {scale * camera.upright:.3f})",
                round(nearness * 20) + _FRONT * bool(token.piece),
                f"translateY({-token.hop * _HOP:.1f}px) scaleX({facing})",
                _above(ridge) if max(ridge) > _UNSEEN else "",
            )

    def mark(self, orders: BoardInput) -> None:
        controller, war = orders.controller, orders.controller.war
        waiting = controller.waiting if controller.persons_turn else []
        besieged, aimed_at = (
            {piece.cell for piece in war.besiegers()},
            controller.duel_controller and controller.duel_controller.duel.defender,
        )
        for token, actor in self._actors.items():
            piece, cell = token.piece, cell_at(token.place)
            plan = orders.plans.get(cell) if piece else None
            states = {
                "piece": piece,
                "chosen-one": piece and piece is orders.chosen,
                "waiting": piece in waiting and not (orders.chosen or orders.mode),
                "spent": piece and piece.side == war.turn and controller.persons_turn and piece.acted,
                "target": (plan and plan.target) or (piece and piece is aimed_at),
                "distant": plan and plan.route,
                "besieged": not piece and cell in besieged,
                "aside": _hides_marks(token, orders),
            }
            classes = " ".join(["actor", *(name for name, holds in states.items() if holds)])
            actor.mark(classes, token.health / piece.kind.health if piece else 0)

    def float_up(self, floater: FloatingText) -> None:
        x, y = self._camera.pins([floater.place])[0]
        place = {"left": f"{x:.0f}px", "top": f"{y - 60 * self._camera.figure_scale:.0f}px"}
        if self._floaters.childElementCount >= _MOST_FLOATERS:
            self._floaters.firstElementChild.remove()
        self._floaters.append(el("div", f"number {floater.tone}", floater.text, style=place))


def _hides_marks(token: UnitSprite, orders: BoardInput) -> bool:
    """Whether it stands among marked cells, and is not what the next click is for."""
    war = orders.controller.war
    if orders.mode:
        idle = not (token.piece and token.piece is orders.chosen)
    else:
        idle = token.kind == "base" and token.side == war.turn
    return idle and any(near in orders.plans for near in war.board.around(cell_at(token.place)))


def _layer(classes: str, *children: object) -> Js:
    return el("svg", classes, children)


def _above(ridge: list[float]) -> str:
    line = "".join(
        f", {x:.0f}px {-max(up, -12):.0f}px" for x, up in zip(COLUMNS.tolist(), ridge, strict=True)
    )
    return f"polygon(60px -140px, -60px -140px{line})"
