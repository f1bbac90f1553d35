"""Weapons' behaviours and items' actions as JSON, and back.

Each is a list of its id and its fields in their declared order, such as `["quake", 200, 26]`. A new field
goes last, with a default that acts as before.
"""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from earthworks.core.params import BoolParam, FloatParam, IntParam, Param, checked
from earthworks.ground.catalogue import MATERIALS
from earthworks.turns.ruleset import look_up
from earthworks.views.battle.rules import items
from earthworks.views.battle.rules.battlefield import ShellSprite
from earthworks.views.battle.rules.behaviours import (
    blasts,
    crawling,
    earthmoving,
    flying,
    liquids,
    pouring,
    scattering,
    swimming,
    transforming,
)
from earthworks.views.battle.rules.players import SHIELDS

_FOLLOWERS: dict[str, Any] = {
    "blast": blasts.Blast,
    "shove": blasts.Shove,
    "quake": blasts.Quake,
    "roll": crawling.Roll,
    "burrow": crawling.Burrow,
    "heap": earthmoving.Heap,
    "clear": earthmoving.Clear,
    "lob": flying.Lob,
    "airburst": flying.Airburst,
    "homing": flying.Homing,
    "bounce": flying.Bounce,
    "leapfrog": flying.Leapfrog,
    "napalm": liquids.Napalm,
    "mud": liquids.Mud,
    "volley": scattering.Volley,
    "split": scattering.Split,
    "cluster": scattering.Cluster,
    "burrowing-cluster": scattering.BurrowingCluster,
    "air-strike": scattering.AirStrike,
    "pour": pouring.Pour,
    "linger": pouring.Linger,
    "rain": pouring.Rain,
    "jet": pouring.Jet,
    "splashdown": swimming.Splashdown,
    "swim": swimming.Swim,
    "transform": transforming.Transform,
    "lay": transforming.Lay,
    "cut": transforming.Cut,
}
"""The behaviours that another may hand a shell on to. The rest work only from the barrel."""
BEHAVIOURS = _FOLLOWERS | {"beam": blasts.Beam, "spade": earthmoving.Spade, "tracer": flying.Tracer}
ACTIONS: dict[str, Any] = {
    "shield": items.RaiseShield,
    "repair": items.Repair,
    "refuel": items.Refuel,
    "plate": items.Plate,
    "parachute": items.Parachute,
    "teleport": items.Teleport,
    "stop-wind": items.StopWind,
    "fit": items.Fit,
    "pump": items.Pump,
    "dyke": items.Dyke,
}
_MAY_END = (blasts.Blast, crawling.Burrow, pouring.Pour, transforming.Transform)
"""The behaviours that need no `then`."""
_IDS = {cls: id for id, cls in (BEHAVIOURS | ACTIONS).items()}

_SOLIDS = [name for name, material in MATERIALS.items() if material.state == "solid" and name != "rock"]
_POURED = [name for name, material in MATERIALS.items() if material.state != "solid"]
_NAMES: dict[str, Sequence[str]] = {
    "sprite": get_args(ShellSprite),
    "kind": SHIELDS,
    "fitting": items.FITTINGS,
    "material": _POURED,
    "source": _POURED + _SOLIDS,
    "product": _POURED + _SOLIDS,
    "solid": _SOLIDS,
}
_SWITCHES = ("plating_counts", "spares_deflectors", "spares_caves", "keeps_stronger", "returns", "lit")
_MOST_POURED = 20_000
"""The squares that one shot may fill, counting every shell."""
_RANGES: dict[str, Param] = {
    param.name: param
    for param in (
        IntParam("height", "", 0, 0, 1000),
        FloatParam("spread", "", 0, 0, 200),
        FloatParam("spring", "", 0, 0, 1),
        FloatParam("wander", "", 0, 0, 1),
        IntParam("amount", "", 1, 1, _MOST_POURED),
        IntParam("ticks", "", 1, 1, 300),
        IntParam("lift", "", 0, 0, 500),
        IntParam("harm", "", 0, 0, 1000),
    )
} | {name: BoolParam(name, "", False) for name in _SWITCHES}
"""Any other number is a whole one from 1 to 1000."""
_MOST_STEPS = 200
"""The behaviours that one shot may run, counting every shell, so that no file can make a shot endless."""


def encode(value: Any) -> Any:
    """Return a behaviour, an action or one of their fields as JSON."""
    if type(value) not in _IDS:
        return value
    return [_IDS[type(value)], *(encode(getattr(value, field)) for field in _fields(type(value)))]


def decode(stored: Any, known: Mapping[str, Any], steps: int = _MOST_STEPS) -> Any:
    """Build one of the `known` behaviours or actions from JSON, and check every field of it."""
    if steps < 1:
        raise ValueError("a weapon does too much")
    cls, values = look_up(stored[0], known), list[object]()
    for field, value in zip(_fields(cls)[: len(stored) - 1], stored[1:], strict=True):
        if field in ("then", "each", "dry"):
            optional = value is None and cls in _MAY_END
            values.append(None if optional else decode(value, _FOLLOWERS, steps - 1))
        elif field in _NAMES:
            values.append(look_up(value, {name: name for name in _NAMES[field]}))
        else:
            values.append(number := checked(_RANGES.get(field) or IntParam(field, "", 1, 1, 1000), value))
            if field in ("count", "times"):
                steps //= number
            elif field == "amount" or (cls, field) == (transforming.Transform, "radius"):
                squares = number if field == "amount" else number * number // 10
                steps -= squares * _MOST_STEPS // _MOST_POURED
                if steps < 1:
                    raise ValueError("a weapon pours too much")
    return cls(*values)


def _fields(cls: type) -> tuple[str, ...]:
    return getattr(cls, "__match_args__", ())
