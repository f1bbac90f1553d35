"""The command that lists what there is to choose from."""

import json
from collections.abc import Sequence
from typing import Any

import click

from earthworks.api.world_types import ALL_GENERATORS, WORLD_TYPES
from earthworks.cli.options import json_option
from earthworks.core.params import Param, describe
from earthworks.formats import FORMATS
from earthworks.ground.catalogue import MATERIALS
from earthworks.land.edit.reshaping import ACTIONS
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import MOST_KINDS, Kind
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules import settings
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.weapons import WEAPONS
from earthworks.views.campaign import bots as campaign_bots
from earthworks.views.campaign.rules import settings as campaign_settings
from earthworks.views.campaign.rules.units import UNIT_TYPES
from earthworks.views.puzzles.levels import CHAPTER_OF, LEVELS


def _entry(name: str, help: str, params: Sequence[Param] = (), **more: object) -> dict[str, Any]:
    return {"name": name, "help": help, **more, "params": [describe(param) for param in params]}


def _about_kind(kind: Kind) -> str:
    crossing = "It is solid." if kind.solid else f"It costs {kind.cost:g} to cross."
    return f"{'Follows from the land' if kind.number else 'Can be painted'}. {crossing}"


@click.command("list")
@json_option
def list_all(as_json: bool) -> None:
    """List the generators, actions, materials, kinds, formats, weapons, bots and puzzles, with settings."""
    sections = {
        "generators": [
            _entry(each.name, each.help, each.params, kind=kind, size=each.size)
            for kind, each in ALL_GENERATORS.values()
        ],
        "styles": [_entry(name, kind.style_help, kind.style) for name, kind in WORLD_TYPES.items()],
        "actions": [_entry(each.name, each.help, each.params, label=each.label) for each in ACTIONS],
        "resampling": [
            _entry(name, "For --resample, and for --size on convert.", kind.resize_params)
            for name, kind in WORLD_TYPES.items()
            if kind.resize_params
        ],
        "materials": [
            _entry(
                each.name, each.help or "The world makes it by itself.", state=each.state, number=each.number
            )
            for each in MATERIALS.values()
        ],
        "kinds": [
            _entry(name, _about_kind(each), solid=each.solid, cost=each.cost, number=each.number or None)
            for name, each in sorted(BUILT_IN.items(), key=lambda item: item[1].number or MOST_KINDS)
        ],
        "formats": [
            _entry(
                each.name,
                each.help,
                each.params,
                extension=each.extension,
                kinds=each.kinds,
                reads=bool(each.read),
                read_params=[describe(param) for param in each.read_params],
            )
            for each in FORMATS.values()
        ],
        "weapons": [_entry(each.name, each.help, price=each.price) for each in WEAPONS.values()],
        "items": [_entry(each.name, each.help, price=each.price) for each in current_rules().items.values()],
        "bots": [_entry(each.name, each.help) for each in BOTS.values()],
        "pieces": [_entry(each.name, each.help, price=each.price) for each in UNIT_TYPES.values()],
        "commanders": [_entry(each.name, each.help) for each in campaign_bots.BOTS.values()],
        "puzzles": [
            _entry(name, each.idea, title=each.title, chapter=CHAPTER_OF[name].name, par=each.par)
            for name, each in LEVELS.items()
        ],
        "games": [
            _entry("battle", "The settings of a match, for `simulate`.", settings.PARAMS),
            _entry(
                "campaign",
                "The settings of a campaign, whose bots are the commanders.",
                campaign_settings.PARAMS,
            ),
        ],
    }
    if as_json:
        click.echo(json.dumps(sections, indent=2))
        return
    for section, entries in sections.items():
        click.secho(section.title(), bold=True)
        for entry in entries:
            about = "".join(
                f" ({entry[key]})"
                for key in ("kind", "extension", "state", "chapter", "label")
                if key in entry
            )
            click.echo(f"  {entry['name']:<22}{entry['help']}{about}")
            for param in *entry["params"], *entry.get("read_params", ()):
                default = {True: "yes", False: "no"}[v] if isinstance(v := param["default"], bool) else v
                setting = param["name"] if section == "styles" else f"{param['name']}={default}"
                when = "" if param in entry["params"] else " (when reading)"
                click.echo(f"      {setting:<17} {param['label']}: {param['allowed']}{when}")
