"""The steps that `new` and `convert` can take on a world before they write it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

import click

from earthworks.api.create import action_named, resized, with_live_rivers
from earthworks.api.world_types import WORLD_TYPES
from earthworks.cli.options import parse_size
from earthworks.core.errors import UserError
from earthworks.core.params import Param, settings_for, validate
from earthworks.core.rect import Size
from earthworks.core.work import finish
from earthworks.core.world import World
from earthworks.land.edit.reshaping import ACTIONS, DETAIL, Action
from earthworks.land.hydrology.surface_water import AMOUNT
from earthworks.land.model import Land, check_size

F = TypeVar("F", bound=Callable[..., object])
_NOT_LIVE = "off"


def step_options(command: F) -> F:
    """Give a command the options that `Steps` holds."""
    names = ", ".join("|".join(action.names) for action in ACTIONS)
    options = (
        click.option("--resample", metavar="WxH", callback=parse_size, help="Give it more or fewer cells."),
        click.option(
            "--reshape", "actions", metavar="ACTION", multiple=True, help=f"Run {names}, in the order given."
        ),
        click.option("--live-rivers", metavar="AMOUNT|off", help="Let the water follow the heights."),
    )
    for option in reversed(options):
        command = option(command)
    return command


class Steps(NamedTuple):
    """What the options ask for. Resampling comes first, then the actions, and then live rivers."""

    resample: Size | None
    actions: tuple[str, ...]
    live_rivers: str | None

    def check(self, kind: str, given: Mapping[str, str], others: list[Param], resizes: bool = False) -> None:
        """Check the steps, and all the settings, before any long work. `others` are those of no step."""
        known = [*others, *(WORLD_TYPES[kind].resize_params if self.resample or resizes else ())]
        for action in map(action_named, self.actions):
            known += [*action.params, *_prefixed(action)]
        if kind == Land.kind:
            if self.resample:
                check_size(self.resample)
            self._amount()
            for name in sorted(given.keys() - {param.name for param in known}):
                _refuse_without_its_step(name, known)
        elif self.actions or self.live_rivers is not None:
            what = "be reshaped" if self.actions else "have live rivers"
            raise UserError(f"Only a Land can {what}, not this {kind.title()}.")
        validate(known, given)

    def take(self, world: World, given: Mapping[str, str]) -> World:
        """Return the world after every step."""
        if self.resample:
            world = resized(world, self.resample, given)
        if not isinstance(world, Land):
            return world
        land = world
        for action in map(action_named, self.actions):
            own = {
                name.partition(".")[2]: value
                for name, value in settings_for(_prefixed(action), given).items()
            }
            land = finish(action.apply(land, settings_for(action.params, given) | own))
        return land if self.live_rivers is None else with_live_rivers(land, self._amount())

    def _amount(self) -> int | None:
        if self.live_rivers is None or self.live_rivers.lower() == _NOT_LIVE:
            return None
        if (amount := AMOUNT.read(self.live_rivers)) is None:
            raise UserError(f"--live-rivers must be {AMOUNT.allowed}, or off, not {self.live_rivers[:40]!r}.")
        return amount


def _refuse_without_its_step(name: str, known: list[Param]) -> None:
    """Say which option is missing, if a setting belongs to a step."""
    if name == DETAIL.name:
        raise UserError(f"{name} is a setting of resampling. Add --resample WxH.")
    takers = [each.name for each in ACTIONS if settings_for([*each.params, *_prefixed(each)], {name: ""})]
    if takers:
        # A Ground's picture has a `scale` too, so the user may have meant no action at all.
        others = ", ".join(param.name for param in known)
        raise UserError(
            f"{name} is a setting of an action. Add --reshape {' or '.join(takers)}, or use one of: {others}."
        )


def _prefixed(action: Action) -> list[Param]:
    """Name each setting for this action alone, such as `thermal.strength` and `crumble.strength`."""
    return [replace(param, name=f"{name}.{param.name}") for name in action.names for param in action.params]
