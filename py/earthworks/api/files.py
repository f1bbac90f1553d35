"""The library's functions that load, save and draw a world."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from earthworks.api import disk
from earthworks.api.atomic import write_all
from earthworks.api.flow import tracked
from earthworks.api.overwrites import find_conflicts, find_leftovers
from earthworks.api.puzzles import note_ground, with_true_solution
from earthworks.api.world_types import require
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.params import from_keywords, validate
from earthworks.core.world import World
from earthworks.formats.images import ground_picture, land_picture
from earthworks.formats.source import AmbiguousFileError
from earthworks.ground.model import Ground
from earthworks.land.model import Land
from earthworks.land.render2d import Picture as LandPicture
from earthworks.land.render2d.cell_size import cell_size
from earthworks.views.puzzles.rules.puzzle import Puzzle


class FileWarning(UserWarning):
    """A note about a file that was opened or saved, such as that its voids were filled."""


def load(path: str | PathLike[str], format: str | None = None, **settings: object) -> World:
    """Open a file. `format` and `settings` are needed only where the file does not settle its meaning."""
    given = from_keywords(settings)
    try:
        world, source = disk.read_file(Path(path), format, given)
    except AmbiguousFileError as error:
        error.args = (error.worded(_as_keywords),)
        raise
    validate(source.params, given)
    for note in source.notes:
        warnings.warn(note.text, FileWarning, stacklevel=2)
    if isinstance(world, Puzzle):
        note_ground(world)
    return tracked(world)


def _as_keywords(format: str, settings: Mapping[str, object]) -> str:
    named = {"format": format, **settings} if format else settings
    return ", ".join(f"{name.replace('-', '_')}={value!r}" for name, value in named.items())


def save(
    world: World,
    path: str | PathLike[str],
    format: str | None = None,
    *,
    force: bool = False,
    **settings: object,
) -> list[Path]:
    """Write a world in the format that is named, or else that of the extension, and return the paths."""
    path = Path(path)
    world = disk.part_to_write(world, path, format)
    writer = disk.output_format(path, format, world.kind)
    if isinstance(world, Puzzle) and world.solution and not (world := with_true_solution(world)).solution:
        text = f"{world.name} is saved unsolved, because its solution does not win on the edited Ground."
        warnings.warn(text, FileWarning, stacklevel=2)
    files = disk.export_files(world, path, writer, from_keywords(settings))
    # Programs write one map as .tmx and .tmj, which share their sheets.
    if not force and (conflict := next(find_conflicts(files, writer, shared=True), None)):
        raise UserError(f"{conflict}. Pass force=True to replace it.")
    write_all(files, find_leftovers(files, writer))
    return list(files)


def draw(world: Ground | Land, **settings: object) -> NDArray[np.uint8]:
    """Draw a world as rows by columns by RGBA. It takes the settings of the world's PNG picture."""
    require(world, "be drawn", Ground, Land)
    if isinstance(world, Land):
        tile = land_picture.FORMAT.settings(world, settings)["tile"]
        return channels(
            LandPicture(world).paint(land_picture.bounds_at(world, tile), cell_size(world.content, tile))
        )
    options = ground_picture.FORMAT.settings(world, settings)
    ground_picture.size_at(world, options["scale"])
    return channels(ground_picture.picture_of(world, options).paint(world.bounds, options["scale"]))
