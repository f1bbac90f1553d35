"""The help of those weapons and items that work otherwise under some rulesets than in today's tables."""

from collections.abc import Iterable, Iterator

from earthworks.views.battle.rules.behaviours.blasts import Quake
from earthworks.views.battle.rules.behaviours.flying import Lob, Tracer
from earthworks.views.battle.rules.behaviours.liquids import Napalm
from earthworks.views.battle.rules.items import Item, Plate, RaiseShield
from earthworks.views.battle.rules.weapons import Weapon


def corrected_help(weapons: Iterable[Weapon], items: Iterable[Item]) -> Iterator[tuple[str, str]]:
    """Yield the id and the true help of each of a ruleset's weapons and items that the tables misdescribe."""
    quakes_pierce = tracers_count = False
    for weapon in weapons:
        match weapon.behaviour:
            case Lob(Quake(plating_counts=False)):
                quakes_pierce = True
            case Tracer(spares_deflectors=False):
                tracers_count = True
            case Lob(Napalm()) if weapon.name == "inferno":
                yield weapon.name, "A lake of hotter fire."
    for item in items:
        match item.action:
            case Plate() if quakes_pierce:
                yield item.name, "A third less damage from blasts, beams and fire for the round."
            case RaiseShield(kind, strength, keeps_stronger):
                help = item.help
                if kind == "deflector" and tracers_count:
                    help = f"Bounces two shells or Tracers away, or takes {strength} damage."
                yield item.name, help + " It replaces any shield." * (not keeps_stronger)
