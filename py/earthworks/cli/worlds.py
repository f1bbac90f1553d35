"""The commands that make, convert and describe worlds."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from earthworks.api import disk
from earthworks.api.atomic import write_all
from earthworks.api.create import generate, resized
from earthworks.api.overwrites import find_conflicts, find_leftovers, same_file
from earthworks.api.world_types import ALL_GENERATORS, WORLD_TYPES, type_of
from earthworks.cli.options import (
    FILE,
    force_option,
    from_option,
    json_option,
    set_option,
    size_option,
    to_option,
)
from earthworks.cli.reshaping import Steps, step_options
from earthworks.core.errors import UserError
from earthworks.core.generator import SEED
from earthworks.core.params import checked, chosen, settings_for, validate
from earthworks.core.rect import Size
from earthworks.core.world import World, arrays, header
from earthworks.formats import Format, Source
from earthworks.formats.source import as_options
from earthworks.formats.tables.kind_names import legend_of
from earthworks.land.content import Content
from earthworks.land.edit.reshaping import DETAIL
from earthworks.land.model import Land
from earthworks.land.stack.layers import ObjectLayer


@click.command()
@click.argument("name", metavar="GENERATOR")
@click.argument("out", type=FILE)
@click.option("--seed", metavar="N", default=str(SEED.default), show_default=True)
@size_option
@step_options
@set_option
@to_option
@force_option
def new(
    name: str,
    out: Path,
    seed: str,
    size: Size | None,
    given: dict[str, str],
    target_format: str | None,
    force: bool,
    **asked: Any,
) -> None:
    """Generate a world, and write it to OUT."""
    kind, generator = chosen("generator", name, ALL_GENERATORS)
    format, own = disk.output_format(out, target_format, kind), [*generator.params, *WORLD_TYPES[kind].style]
    steps = Steps(**asked)
    steps.check(kind, given, [*own, *format.params])
    world = generate(kind, generator.name, checked(SEED, seed), size, settings_for(own, given))
    _save(steps.take(world, given), out, format, given, force=force)


@click.command()
@click.argument("file", metavar="IN", type=FILE)
@click.argument("out", type=FILE)
@from_option
@to_option
@size_option
@step_options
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
    **asked: Any,
) -> None:
    """Write the world in IN to OUT, in another format, size, style or shape."""
    disk.output_format(out, target_format)  # so that a mistake in OUT shows before a long read
    steps = Steps(**asked)
    world, source = disk.read_file(file, source_format, given, size)
    original, world = world, disk.part_to_write(world, out, target_format)
    format = disk.output_format(out, target_format, world.kind)
    if world.kind in WORLD_TYPES or size or any(steps) or given != settings_for(format.params, given):
        world_type = type_of(world)
        steps.check(
            world.kind, given, [*source.params, *world_type.style, *format.params], resizes=bool(size)
        )
        world = steps.take(world_type.restyle(resized(world, size, given) if size else world, given), given)
    # A step cannot be undone, so its result is not the same world in another form.
    in_place = same_file(file, out) and not any(steps) and DETAIL.name not in given
    replaceable = force or (in_place and _loses_nothing(original, world, out, format, given))
    _save(world, out, format, given, force=force, source=None if replaceable else file)
    if source.view == "relief" and not target_format and format.name in ("tile-png", "csv", "json", "code"):
        source.note(
            f"{out.name} holds its tiles, and not its heights. For those, add --to png16 or --to asc."
        )
    _print_notes(source)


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
    _print_notes(source)
    metadata = {**header(world), "width": world.bounds.width, "height": world.bounds.height}
    metadata["arrays"] = {name: f"{array.dtype} {array.shape}" for name, array in arrays(world).items()}
    if as_json:
        click.echo(json.dumps(metadata, indent=2))
        return
    if isinstance(world, Land) and world.content:
        metadata = {name: value for name, value in metadata.items() if name != "content"}
        metadata |= _content_lines(world.content)
        metadata["arrays"] = {name: metadata["arrays"][name] for name in world.layers}
    for name, value in metadata.items():
        click.echo(f"{name}: {value if isinstance(value, str) else json.dumps(_counted(value))}")


def _content_lines(content: Content) -> dict[str, str]:
    """Name a Land's kinds, tilesets and layers, whose stored form would fill the screen."""
    layers = (
        f"{layer.name} ({f'objects: {len(layer.objects)}' if isinstance(layer, ObjectLayer) else layer.type})"
        for layer in content.stack
    )
    lines = {
        "kinds": legend_of(content.kinds.names),
        "tilesets": ", ".join(each.name for each in content.tilesets if not each.derived),
        "layers": ", ".join(layers),
    }
    return {name: line if line.isprintable() else repr(line) for name, line in lines.items() if line}


def _counted(value: object) -> object:
    """Replace each stroke's samples by their number, because they would fill the screen."""
    if isinstance(value, dict):
        return {key: len(each) if key == "samples" else _counted(each) for key, each in value.items()}
    return [_counted(each) for each in value] if isinstance(value, list) else value


def _print_notes(source: Source) -> None:
    """Print the reader's notes on standard error, each with any options that would read it differently."""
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
    if result.kind != original.kind:
        return False
    if result.bounds.width < original.bounds.width or result.bounds.height < original.bounds.height:
        return False
    rewritten = disk.export_files(original, out, format, settings_for(format.params, given))[out]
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
    """Export and write a world, and say what was written. Only `force` replaces `source` or others' files."""
    own = settings_for(format.params, given)
    files = disk.export_files(world, out, format, own)
    summary = format.summary(world, format.settings(world, own))  # it may raise, so it comes before writing
    if not force and (conflict := next(find_conflicts(files, format, source), None)):
        raise UserError(f"{conflict}. Choose another name, or add --force to replace it.")
    leftovers = find_leftovers(files, format, source)
    write_all(files, leftovers)
    for path in leftovers:
        click.echo(f"Removed {path}")
    for path in files:
        click.echo(f"Wrote {path}")
    # One line only describes the file. More are warnings, or numbers to type into an engine.
    if "\n" in summary:
        click.echo(summary.replace("\t", ": "))
