"""The commands that make, convert and describe worlds."""

import json
from collections.abc import Mapping
from pathlib import Path

import click

from earthworks.api import disk
from earthworks.api.atomic import write_all
from earthworks.api.create import generated
from earthworks.api.overwrites import conflicts, same_file
from earthworks.api.world_types import KINDS, MAKERS, kind_of
from earthworks.cli.options import (
    FILE,
    force_option,
    from_option,
    json_option,
    set_option,
    size_option,
    to_option,
)
from earthworks.core.errors import UserError
from earthworks.core.generator import SEED
from earthworks.core.params import checked, chosen, settings_for, validate
from earthworks.core.rect import Size
from earthworks.core.world import World, arrays, header
from earthworks.formats import Format, Source
from earthworks.formats.source import as_options


@click.command()
@click.argument("generator")
@click.argument("out", type=FILE)
@click.option("--seed", metavar="N", default=str(SEED.default), show_default=True)
@size_option
@set_option
@to_option
@force_option
def new(
    generator: str,
    out: Path,
    seed: str,
    size: Size | None,
    given: dict[str, str],
    target_format: str | None,
    force: bool,
) -> None:
    """Generate a world, and write it to OUT."""
    kind, maker = chosen("generator", generator, MAKERS)
    format, own = disk.target(out, target_format, kind), [*maker.params, *KINDS[kind].style]
    validate([*own, *format.params], given)
    world = generated(kind, maker.name, checked(SEED, seed), size, settings_for(own, given))
    _save(world, out, format, given, force=force)


@click.command()
@click.argument("file", metavar="IN", type=FILE)
@click.argument("out", type=FILE)
@from_option
@to_option
@size_option
@set_option
@force_option
def convert(
    file: Path,
    out: Path,
    source_format: str | None,
    target_format: str | None,
    size: Size | None,
    given: dict[str, str],
    force: bool,
) -> None:
    """Write the world in IN to OUT, in another format, size or style."""
    disk.target(out, target_format)  # so that a mistake in OUT shows before a long read
    world, source = disk.read_file(file, source_format, given, size)
    format = disk.target(out, target_format, world.kind)
    original = world
    if world.kind in KINDS or size or given != settings_for(format.params, given):
        kind = kind_of(world)
        validate([*source.params, *kind.style, *format.params], given)
        world = kind.styled(kind.resized(world, size) if size else world, given)
    replaceable = force or (same_file(file, out) and _loses_nothing(original, world, out, format, given))
    _save(world, out, format, given, force=force, source=None if replaceable else file)
    if source.view == "relief" and not target_format and format.name in ("tile-png", "csv", "json", "code"):
        source.note(
            f"{out.name} holds its tiles, and not its heights. For those, add --to png16 or --to asc."
        )
    _pass_on_notes(source)


@click.command()
@click.argument("file", type=FILE)
@from_option
@size_option
@set_option
@json_option
def info(
    file: Path, source_format: str | None, size: Size | None, given: dict[str, str], as_json: bool
) -> None:
    """Describe the world in FILE. Only a file with no header needs --size."""
    world, source = disk.read_file(file, source_format, given, size)
    validate(source.params, given)
    _pass_on_notes(source)
    metadata = {**header(world), "width": world.bounds.width, "height": world.bounds.height}
    metadata["arrays"] = {name: f"{array.dtype} {array.shape}" for name, array in arrays(world).items()}
    if as_json:
        click.echo(json.dumps(metadata, indent=2))
        return
    for name, value in metadata.items():
        click.echo(f"{name}: {value if isinstance(value, str) else json.dumps(value)}")


def _pass_on_notes(source: Source) -> None:
    for text, retry in source.notes:
        advice = (
            f" {retry.label}: add{', for example,' * retry.is_example} {as_options(retry.settings)}."
            if retry
            else ""
        )
        click.echo(f"earthworks: {source.file}: {text}{advice}", err=True)


def _loses_nothing(
    original: World, result: World, out: Path, format: Format, given: Mapping[str, str]
) -> bool:
    """Whether converting a file in place keeps all that it holds, apart from the style that was set."""
    if result.bounds.width < original.bounds.width or result.bounds.height < original.bounds.height:
        return False
    rewritten = disk.files_for(original, out, format, settings_for(format.params, given))[out]
    return rewritten == (data := out.read_bytes()) or format.preserves(data, rewritten)


def _save(
    world: World,
    out: Path,
    format: Format,
    given: Mapping[str, str],
    *,
    force: bool,
    source: Path | None = None,
) -> None:
    own = settings_for(format.params, given)
    files = disk.files_for(world, out, format, own)
    summary = format.summary(world, format.settings(world, own))  # it may raise, so it comes before writing
    if not force and (conflict := next(conflicts(files, format, source), None)):
        raise UserError(f"{conflict}. Choose another name, or add --force to replace it.")
    write_all(files)
    for path in files:
        click.echo(f"Wrote {path}")
    # One line only describes the file. More are warnings, or numbers to type into an engine.
    if "\n" in summary:
        click.echo(summary.replace("\t", ": "))
