"""Everything that stands or flies on a battlefield, as SVG over the ground."""

import math
from collections.abc import Callable, Iterator

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el, fill
from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.views.battle.aim_input import FULL_POWER, NO_POWER, guide_points, handle_distance
from earthworks.views.battle.aim_state import AimState
from earthworks.views.battle.conditions import condition_of
from earthworks.views.battle.rules.battlefield import Battlefield, Pool, Shell
from earthworks.views.battle.rules.events import Damaged, Message, Ray
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.tank_sprite import TankSkin, TankSprite, default_skin, place_tags
from earthworks.views.battle.ui.trace_sprite import TraceSprite, dots
from earthworks.views.games.ui.elements import LastShown

_MARKER_INSET = 22


def _drops(pool: Pool, field: Battlefield) -> Iterator[Point]:
    """Yield where to draw a pool's drops, each a little off its square to hide the grid."""
    for index, (x, y, _, _) in enumerate(pool.drops):
        if pool.sprite != "fire" or y * pool.side < field.ground.water_line:
            yield (x + 0.1 + index % 5 * 0.2) * pool.side, (y + 0.5 + index % 3 * 0.2) * pool.side


class SpriteLayer:
    """Draws the tanks, shells, pools, shot traces and aiming arrow.

    Only what has changed touches the page. During a shot it adds and removes as few elements as it can,
    because each time the `:has` rules make the browser restyle the whole page.
    """

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._traces, self._tanks, self._flying, self._guide = el("g"), el("g"), el("g"), el("path", "guide")
        self._walls, self._ray = el("path"), el("g")
        self._tide, self._tide_tag = el("path", "tide-line"), el("div", "tide-tag", "Next tide", hidden=True)
        parts = self._walls, self._tide, self._traces, self._guide, self._tanks, self._flying, self._ray
        self._world = el("g", "", parts)
        self._ring, self._arrow, self._handle = el("path", "ring"), el("path", "arrow"), el("path", "handle")
        self._aim = el("g", "aim", self._ring, self._arrow, self._handle)
        self._tags, self._marker = el("div"), el("div", "marker", hidden=True)
        self._camera_layer = el(
            "div", "camera-layer", el("svg", "", self._world), el("svg", "", self._aim), self._tags
        )
        self.element = el("div", "sprites", self._camera_layer, self._marker, aria_hidden=True)
        self.field: Battlefield | None = None
        self._frames = 0
        self._shown = LastShown()
        self._tank_sprites: list[TankSprite] = []
        self._sprites: dict[Shell | Pool, Js] = {}
        self._trace_sprites: dict[int, TraceSprite] = {}

    def show(self, field: Battlefield | None, skin: Callable[[Tank], TankSkin] = default_skin) -> None:
        """Start again on another battlefield, or hide the layer for None."""
        self.field = field
        self._tank_sprites = [TankSprite(tank, skin(tank)) for tank in field.tanks] if field else []
        self._sprites, self._trace_sprites, self._shown = {}, {}, LastShown()
        fill(self._tanks, [tank_sprite.element for tank_sprite in self._tank_sprites])
        fill(
            self._tags,
            self._tide_tag,
            [each.stem for each in self._tank_sprites],
            [(each.tag, each.numbers.element) for each in self._tank_sprites],
        )
        fill(self._traces)
        fill(self._flying)
        fill(self._ray)
        self.mark_tide(None)
        if field:
            self._walls.setAttribute("class", f"walls {field.settings.walls}")
            self._walls.setAttribute(
                "d", "".join(f"M{x} {field.height}V{-field.height}" for x in (0, field.width))
            )
        self.element.hidden = field is None

    def update(self, aim_state: AimState, shake: Point, *, held: bool, guided: bool) -> None:
        """Draw one frame. `held` says that a drag is aiming, and `guided` that the aiming guide is on."""
        camera, field = self._camera, aim_state.field
        if self._shown.changed("place", (camera.x, camera.y, shake)):
            self._camera_layer.style.transform = (
                f"translate({camera.x + shake[0]:.0f}px, {camera.y + shake[1]:.0f}px)"
            )
        if self._shown.changed("zoom", camera.zoom):
            self._world.setAttribute("transform", f"scale({camera.zoom})")
            self._world.style.setProperty("--size", field.size)
        self._frames += 1
        state_changed = changed = self._shown.changed("state", aim_state.state_key)
        current, aimed = aim_state.fighting and aim_state.tank, aim_state.aim.angle
        for index, tank_sprite in enumerate(self._tank_sprites):
            # Reading the flow around a tank is slow, so while things move the tanks take turns.
            if state_changed or index == self._frames % len(self._tank_sprites):
                tank_sprite.condition = condition_of(field, tank_sprite.tank)
            active = tank_sprite.tank is current
            angle = aimed if active else tank_sprite.tank.angle
            changed |= tank_sprite.update(angle, field.wind, camera, active=active)
        aims_up = aim_state.persons_turn and 0 <= aimed <= 180
        if self._shown.changed("tags", (camera.x, camera.width, aims_up)) or changed:
            place_tags(self._tank_sprites, camera, aim_state.tank if aims_up else None)
        self._draw_aim(aim_state, held=held, guided=guided)
        self._draw_traces(aim_state.battle_effects.traces, aim_state.tank.player.index)
        self._draw_sprites(field)
        if state_changed and not self._sprites:
            fill(self._flying)
        self._mark_offscreen_shell(field)

    def mark_tide(self, row: int | None) -> None:
        """Draw a line across the field at the row which the tide will reach, or none."""
        camera = self._camera
        left = max(-camera.x, 0) if row else 0
        if self._shown.changed("tide", row and (row, camera.zoom, left)):
            self._tide.setAttribute("d", f"M0 {row}H{camera.world.width}" if row else "")
            self._tide_tag.style.translate = f"{left:.0f}px {(row or 0) * camera.zoom:.0f}px"
        if self._shown.changed("tidal", row is None):
            self._tide_tag.hidden = row is None

    def show_notes(self, aim_state: AimState) -> list[str]:
        """Show the waiting damage numbers and rays, and return the messages for the caller to show."""
        notes, aim_state.battle_effects.notes = aim_state.battle_effects.notes, []
        for note in notes:
            if isinstance(note, Damaged):
                sprite = self._tank_sprite(note.seat)
                sprite.numbers.show(note, sprite.tank, self._camera.zoom)
            elif isinstance(note, Ray):
                self._show_ray(note)
        return [note.text for note in notes if isinstance(note, Message)]

    def _show_ray(self, ray: Ray) -> None:
        (x0, y0), (x1, y1), bends = ray.start, ray.end, 16 if ray.lightning else 1
        jags = [(i / bends, math.sin(i * i) * 30 * (i < bends)) for i in range(bends + 1)]
        corners = [f"{x0 + (x1 - x0) * share + jag:.0f} {y0 + (y1 - y0) * share:.0f}" for share, jag in jags]
        strokes = [
            el("path", d="M" + "L".join(corners), stroke_width=ray.radius * wide) for wide in (3.4, 1.3)
        ]
        fill(self._ray, el("g", "ray" + " lightning" * ray.lightning, strokes))

    def _tank_sprite(self, seat: int) -> TankSprite:
        return next(
            tank_sprite for tank_sprite in self._tank_sprites if tank_sprite.tank.player.index == seat
        )

    def _draw_aim(self, aim_state: AimState, *, held: bool, guided: bool) -> None:
        tank, aim, zoom = aim_state.tank, aim_state.aim, self._camera.zoom
        aiming = aim_state.persons_turn and (tank.pivot, aim, aim_state.field.wind, zoom, held, guided)
        if not self._shown.changed("aim", aiming):
            return
        self._guide.setAttribute("d", dots(guide_points(aim_state)) if aiming and guided else "")
        self._aim.style.display = "" if aiming else "none"
        (x, y), tip = tank.pivot, handle_distance(aim.power)
        self._aim.setAttribute("transform", f"translate({x * zoom} {y * zoom}) rotate({-aim.angle})")
        self._aim.style.setProperty("--paint", self._tank_sprite(tank.player.index).paint)
        self._ring.setAttribute("d", art.disc(0, 0, FULL_POWER) * held)
        self._arrow.setAttribute("d", f"M{NO_POWER} 0L{tip} {-2 - aim.power / 22}v{4 + aim.power / 11}z")
        self._handle.setAttribute("d", art.disc(tip, 0, 10))

    def _draw_traces(self, traces: dict[int, list[Point]], turn: int) -> None:
        """Extend the dotted path of each seat's last shot."""
        for seat, points in traces.items():
            if seat not in self._trace_sprites:
                self._trace_sprites[seat] = TraceSprite()
                self._traces.append(self._trace_sprites[seat].element)
            self._trace_sprites[seat].update(points)
        if self._shown.changed("tracing", (turn, *traces)):
            for seat, sprite in self._trace_sprites.items():
                latest = seat == list(traces)[-1]
                sprite.element.dataset.age = "mine" if seat == turn else "last" if latest else "old"

    def _draw_sprites(self, field: Battlefield) -> None:
        """Add, move and hide the elements of the shells and pools."""
        things: list[Shell | Pool] = [*field.pools, *field.shells]
        for gone in self._sprites.keys() - set(things):
            self._sprites.pop(gone).style.display = "none"
        for thing in things:
            if thing not in self._sprites:
                parts = art.shell(thing) if isinstance(thing, Shell) else (el("path"), el("path"))
                self._sprites[thing] = el("g", thing.sprite, parts)
                self._flying.append(self._sprites[thing])
            sprite = self._sprites[thing]
            if isinstance(thing, Shell):
                turn, size = math.degrees(math.atan2(thing.fall, thing.run)), field.size
                pose = f"rotate({turn:.0f}) scale({size} {math.copysign(size, thing.run)})"
                sprite.setAttribute("transform", f"translate({thing.x:.1f} {thing.y:.1f}) {pose}")
            else:
                drops = dots(_drops(thing, field))
                for path in sprite.children:
                    path.setAttribute("d", drops)

    def _mark_offscreen_shell(self, field: Battlefield) -> None:
        """Point from the window's edge to a shell that has left the window."""
        camera, place = self._camera, None
        if field.shells:
            x, y = camera.to_screen(*field.shells[0].at)
            if not (0 <= x <= camera.width and 0 <= y <= camera.height):
                near_x = min(max(x, _MARKER_INSET), camera.width - _MARKER_INSET)
                near_y = min(max(y, _MARKER_INSET), camera.height - _MARKER_INSET)
                turn = math.atan2(y - near_y, x - near_x) + math.pi / 4  # its point is a corner
                place = f"translate({near_x:.0f}px, {near_y:.0f}px) rotate({turn:.2f}rad)"
        if self._shown.changed("marker", place):
            self._marker.hidden, self._marker.style.transform = place is None, place or ""
