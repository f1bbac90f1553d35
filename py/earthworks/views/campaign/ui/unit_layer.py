"""The figures on the board, as SVG over the land's picture."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el, fill
from earthworks.land.edit.painting.patches import cell_at
from earthworks.views.campaign.animation import FloatingText, UnitSprite
from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.camera import COLUMNS, BoardCamera
from earthworks.views.campaign.ui import art
from earthworks.views.games.ui.elements import LastShown, append_capped

_HOP, _LOWEST_RIDGE = 5, 7  # in the art's units
_MOST_FLOATING_TEXTS = 8
_FRONT = 100_000
"""No flag or base hides a unit."""


class UnitElement:
    """The elements of one unit, flag or base. Where a ridge hides its figure, a silhouette shows instead."""

    def __init__(self, sprite: UnitSprite) -> None:
        self.side, kind = sprite.side, sprite.kind
        self._figure = _layer("body", el("g", "solid-art", art.figure(kind, sprite.side)), art.sticks(kind))
        self._ghost = _layer("ghost", el("g", "solid-art", art.figure(kind, sprite.side)), art.sticks(kind))
        self._upright, self._bar = el("div", "upright", self._figure), el("path", "health")
        shape = el("path", d=art.FREE if sprite.side is None else art.EMBLEMS[sprite.side])
        plate = sprite.unit and el("g", "health-bar", el("path", "health-track", d="M-9 7h28"), self._bar)
        self.element = el(
            "div",
            "",
            _layer("shadow", el("path", d=art.SHADOW)),
            self._ghost,
            self._upright,
            _layer(
                "signs",
                plate,
                el("g", "player-dot", shape),
                el("path", "ready-marker", d="M-9-72h18l-9 12z"),
                el("path", "reticle", d=art.RETICLE),
            ),
            style=art.paint(sprite.side),
            data_kind=kind,
            data_side=sprite.side,
        )
        self._shown = LastShown()

    def pose(self, place: str, order: int, transform: str, clip: str) -> None:
        """Set the element's place and z-index, the figure's own transform, and the clip path of a ridge."""
        if self._shown.changed("place", (place, order)):
            self.element.style.transform, self.element.style.zIndex = place, order
        if self._shown.changed("transform", transform):
            self._figure.style.transform = self._ghost.style.transform = transform
        if self._shown.changed("clip", clip):
            self._upright.style.clipPath, self._ghost.style.display = clip, "" if clip else "none"

    def mark(self, classes: str, health: float) -> None:
        if self._shown.changed("classes", classes):
            self.element.className = classes
        if self._shown.changed("health", health):
            self._bar.setAttribute("d", f"M-9 7h{28 * health:.1f}")


class UnitLayer:
    """Keeps an element in place for each sprite on the board. Only what has changed touches the page."""

    def __init__(self, camera: BoardCamera) -> None:
        self._camera, self._elements = camera, dict[UnitSprite, UnitElement]()
        self._container, self._floating_texts = el("div", "units"), el("div")
        self.element = el("div", "", self._container, self._floating_texts, aria_hidden=True)

    def clear(self) -> None:
        self._elements.clear()
        fill(self._container)
        fill(self._floating_texts)

    def place(self, sprites: list[UnitSprite]) -> None:
        """Add, remove and position the elements, so that they match the sprites and the camera."""
        camera, elements = self._camera, self._elements
        for sprite in list(elements):
            if sprite not in sprites or sprite.side != elements[sprite].side:
                elements.pop(sprite).element.remove()
        self._container.dataset.look = (
            "dots" if camera.zoomed_out else "sticks" if camera.settings.style == "wireframe" else "figures"
        )
        places = [sprite.place for sprite in sprites]
        scale, projection, ridges = camera.figure_scale, camera.model.projection, camera.ridges(places)
        for sprite, (x, y), ridge in zip(sprites, camera.to_window(places), ridges.tolist(), strict=True):
            if sprite not in elements:
                elements[sprite] = UnitElement(sprite)
                self._container.append(elements[sprite].element)
            nearness = sprite.place[0] * projection.nearer[0] + sprite.place[1] * projection.nearer[1]
            rightwards = sprite.heading[0] * projection.across[0] + sprite.heading[1] * projection.across[1]
            facing = -1 if sprite.unit and rightwards < 0 else 1
            elements[sprite].pose(
                f"translate({x:.1f}px, {y:.1f}px) scale({scale:.3f}, {scale * camera.upright:.3f})",
                round(nearness * 20) + _FRONT * bool(sprite.unit),
                f"translateY({-sprite.hop * _HOP:.1f}px) scaleX({facing})",
                _above(ridge) if max(ridge) > _LOWEST_RIDGE else "",
            )

    def mark(self, board_input: BoardInput) -> None:
        controller, campaign = board_input.controller, board_input.controller.campaign
        waiting = controller.waiting if controller.persons_turn else []
        occupied = {cell_at(sprite.place) for sprite in self._elements if sprite.unit}
        besieged = {unit.cell for unit in campaign.besiegers()}
        aimed_at = controller.duel_controller and controller.duel_controller.duel.defender
        for sprite, unit_element in self._elements.items():
            unit, cell = sprite.unit, cell_at(sprite.place)
            plan = board_input.plans.get(cell) if unit else None
            states = {
                "unit": unit,
                "selected": unit and unit is board_input.selected,
                "waiting": unit in waiting and not (board_input.selected or board_input.mode),
                "spent": unit and unit.side == campaign.turn and controller.persons_turn and unit.acted,
                "target": (plan and plan.target) or (unit and unit is aimed_at),
                "distant": plan and plan.route,
                "besieged": not unit and cell in besieged,
                "occupied": not unit and cell in occupied,
                "faded": _hides_marks(sprite, board_input),
            }
            classes = " ".join(["unit-sprite", *(name for name, holds in states.items() if holds)])
            unit_element.mark(classes, sprite.health / unit.kind.health if unit else 0)

    def show_floating_text(self, floating_text: FloatingText) -> None:
        x, y = self._camera.to_window([floating_text.place])[0]
        place = {"left": f"{x:.0f}px", "top": f"{y - 60 * self._camera.figure_scale:.0f}px"}
        element = el("div", f"number {floating_text.tone}", floating_text.text, style=place)
        append_capped(self._floating_texts, element, _MOST_FLOATING_TEXTS)


def _hides_marks(sprite: UnitSprite, board_input: BoardInput) -> bool:
    """Return whether a figure stands among the cells to buy or dig on, and is not the one that digs."""
    campaign = board_input.controller.campaign
    idle = bool(board_input.mode) and not (sprite.unit and sprite.unit is board_input.selected)
    return idle and any(near in board_input.plans for near in campaign.board.around(cell_at(sprite.place)))


def _layer(classes: str, *children: object) -> Js:
    return el("svg", classes, children)


def _above(ridge: list[float]) -> str:
    """Return a CSS clip path that keeps the part of a figure above a ridge."""
    line = "".join(
        f", {x:.0f}px {-max(up, -12):.0f}px" for x, up in zip(COLUMNS.tolist(), ridge, strict=True)
    )
    return f"polygon(60px -140px, -60px -140px{line})"
