"""What happens to a battlefield between turns: the tide, the lightning of sudden death, and the wind."""

from earthworks.views.battle.rules.battlefield import Battlefield, Slices, wait
from earthworks.views.battle.rules.events import Message, Ray
from earthworks.views.battle.rules.fields import HazardField
from earthworks.views.battle.rules.players import Tank


def raise_tide(field: Battlefield, hazard_field: HazardField | None, lap: int) -> Slices:
    """Bring the tide in at the end of a lap, if the field has one that is still rising."""
    tide = hazard_field and hazard_field.tide
    if tide and tide.row(lap + 1) < tide.row(lap):
        field.shooter = None
        field.events.append(Message("The tide rises"))
        field.start(tide.come_in(field.edit, lap + 1))
        yield from field.play_in_slices()


def strike_by_lightning(field: Battlefield, tank: Tank, overtime: int) -> Slices:
    """Hurt the tank that has just fired, the more for each lap of `overtime`.

    Sudden death takes one at a time, so that it seldom makes a draw.
    """
    yield from wait(20)
    field.shooter = None
    field.events.append(Ray((tank.x, -field.height / 2), tank.pivot, 5, lightning=True))
    damage = field.constants["first-lightning"] + field.constants["more-lightning"] * overtime
    field.hurt(tank, damage, piercing=True, cause="lightning")
    yield from field.play_in_slices()


def drift_wind(field: Battlefield, most: int) -> None:
    """Give back any wind that was stilled, and change it by a small random step within `most` either way."""
    field.wind, field.stilled_wind = field.wind + field.stilled_wind, 0
    field.wind = min(max(field.wind + field.rng.integer(-1 - most // 6, 1 + most // 6), -most), most)
