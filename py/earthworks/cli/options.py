"""The options that several commands take."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from earthworks.core.errors import UserError
from earthworks.core.rect import Size


def parse_size(_context: click.Context, option: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    if sides := re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", text):
        return int(sides[1]), int(sides[2])
    raise UserError(f"{option.opts[0]} must be a width and a height, such as 1920x1080, not {text!r}.")


def _parse_assignments(
    _context: click.Context, _option: click.Parameter, texts: Sequence[str]
) -> dict[str, str]:
    pairs = [text.partition("=") for text in texts]
    for name, equals, _ in pairs:
        if not equals:
            raise UserError(f"--set needs NAME=VALUE, not {name!r}.")
    return {name.strip().lower(): value for name, _, value in pairs}


FILE = click.Path(dir_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option(
    "--force", is_flag=True, help="Replace the input, or a side file that is not this export's own."
)
from_option = click.option("--from", "source_format", metavar="FORMAT", help="The format to read.")
to_option = click.option("--to", "target_format", metavar="FORMAT", help="The format to write.")
size_option = click.option("--size", metavar="WxH", callback=parse_size, help="The world's size.")
set_option = click.option(
    "--set",
    "given",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse_assignments,
    help="See `earthworks list`.",
)
