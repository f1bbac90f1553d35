"""A world as what its generator makes, and how it differs from that."""

import io
import math
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks import migrations
from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.serialization import int_in, origin_in
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE, World, arrays, header
from earthworks.formats.links import array_diff, pixel_diff, recipes, shades
from earthworks.formats.links.codec import TooLongError
from earthworks.formats.links.range_coder import Decoder, Encoder
from earthworks.formats.world.kinds import stored_form
from earthworks.ground.model import Ground
from earthworks.ground.sea import with_sea
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.model import Land
from earthworks.migrations.worlds import as_generated_in, upgrade_arrays

_IMPLIED_FORMAT = 1
"""The format of the header in a link that names none."""
_CHECKED_LAYERS = {
    "ground": {"cells": 1, "wall": 1, "scorch": 1, "flow": 2},
    "land": {"height": 1, "moisture": 1, "water": 1, "paint": 1},
}
"""What a link's checksum covers, in order, each from the format that added it."""


def encode(world: World, coder: Encoder | None = None) -> Work[tuple[list[Any], bytes]]:
    """Describe a world for a link, as JSON and the diffs of its arrays.

    Given a `coder`, a Ground's layers go into that instead, which is shorter and slower.
    """
    if origin := origin_in(header(world)):
        try:
            recipe = recipes.encode(world.kind, origin, (world.bounds.width, world.bounds.height))
            base = _at_water_level((yield from recipes.generate(world.kind, recipe)), world.metadata)
            return (yield from _encode_against(world, recipe, base, coder))
        except UserError as error:
            # A file may name an origin that made something else, or that cannot be made at all.
            if coder and isinstance(error, TooLongError):  # a full coder cannot start again
                raise
    return (yield from _encode_against(world, None, None, coder))


def decode(description: list[Any], data: io.BytesIO, coder: Decoder | None = None) -> Work[World]:
    """Make a linked world again: generate it, apply the differences, and verify its checksum."""
    kind, recipe, checksum, metadata, shapes = description
    form = stored_form(kind)
    for name, shape in shapes.items():
        if shape and not all(
            0 < side <= most for side, most in zip(shape, form.ARRAYS[name][1], strict=True)
        ):
            raise UserError(f"it asks for too much work: its {name} array is {shape[1]}x{shape[0]}.")
    sizes = (
        math.prod(shape) * np.dtype(form.ARRAYS[name][0]).itemsize for name, shape in shapes.items() if shape
    )
    if sum(sizes) > LARGEST_FILE:
        raise UserError(f"it asks for too much work: its arrays take more than {LARGEST_FILE >> 20} MB.")
    base = (yield from recipes.generate(kind, recipe)) if recipe else None
    difference = {"format": _IMPLIED_FORMAT, "kind": kind, **metadata}
    version, difference = migrations.WORLD_FORMAT.version_of(difference), migrations.upgrade(difference)
    base = base and _at_water_level(base, difference)
    found = as_generated_in(version, kind, arrays(base)) if base else {}
    metadata = _patched(header(base) if base else {}, difference)
    for name, shape in shapes.items():
        start = found.pop(name, None)
        if shape:
            array = _starting_array(start, tuple(shape), form.ARRAYS[name][0])
            array = yield from _toggle_patterns(array.copy(), name, version)
            if coder and name in _CHECKED_LAYERS[kind]:
                yield from pixel_diff.code(coder, array, found.get("cells", array))
            else:
                yield from array_diff.apply(array, data)
            found[name] = yield from _toggle_patterns(array, name, version)
    world: World = form.restore(metadata, (yield from upgrade_arrays(version, metadata, found)))
    if isinstance(world, Land) and shapes.get("water", ()) is None:
        world = yield from with_live_water(world)
    if _checksum(world, version) != checksum:
        raise UserError("the world that it gives here is not the one that was sent. Ask for the file.")
    return world


def _at_water_level(generated: World, metadata: Mapping[str, Any]) -> World:
    """Give a generated Ground the sea that a header asks for, so that a link need not hold its outline.

    It keeps the generator's `water_level`, from which the link's header then differs.
    """
    if not isinstance(generated, Ground):
        return generated
    level = int_in(metadata, "water_level", generated.water_level, generated.bounds.height)
    return replace(with_sea(generated, level), water_level=generated.water_level)


def _encode_against(
    world: World, recipe: list[Any] | None, base: World | None, coder: Encoder | None
) -> Work[tuple[list[Any], bytes]]:
    """Describe a world by how it differs from `base`, which `recipe` makes."""
    metadata, old, data = header(world), arrays(base) if base else {}, b""
    generated = header(base) | {"format": _IMPLIED_FORMAT} if base else {}
    shapes: dict[str, Any] = {}
    for name, array in arrays(world).items():
        if name in old and np.array_equal(old[name], array):
            continue
        shapes[name] = None if (yield from _is_implied(world, name)) else array.shape
        if shapes[name]:
            start = _starting_array(old.get(name), array.shape, array.dtype)
            start = yield from _toggle_patterns(start, name, metadata["format"])
            end = yield from _toggle_patterns(array, name, metadata["format"])
            if coder and name in world.layers:
                cells = start if name == "cells" else world.layers["cells"]
                yield from pixel_diff.code(coder, start.copy(), cells, end)
            else:
                data += yield from array_diff.diff(start, end)
    return [
        world.kind,
        recipe,
        _checksum(world, metadata["format"]),
        _difference(generated, metadata),
        shapes,
    ], data


def _toggle_patterns(array: Array, name: str, version: int) -> Work[Array]:
    """Turn an array into what its diff is of, or back. From format 2, cells are without their patterns."""
    return (yield from shades.toggle_patterns(array)) if name == "cells" and version > 1 else array


def _is_implied(world: World, name: str) -> Work[bool]:
    """Return whether an array follows from the rest of the world, so that a link can leave it out."""
    if isinstance(world, Land) and name == "water" and world.live_rivers is not None:
        return np.array_equal((yield from with_live_water(world)).water, world.water)
    return name in world.tables and _is_default(world, name)


def _is_default(world: World, table: str) -> bool:
    """Return whether a table is what a file without it would get."""
    if not isinstance(world, Ground):
        return False
    rest = {name: array for name, array in arrays(world).items() if name != table}
    return np.array_equal(
        stored_form(world.kind).restore(header(world), rest).tables[table], world.tables[table]
    )


def _starting_array(old: Array | None, shape: tuple[int, ...], dtype: Any) -> Array:
    """Return the array that a diff starts from: the generated one if its shape fits, or else zeros."""
    return old if old is not None and old.shape == shape else np.zeros(shape, dtype)


def _difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keys of a header that are new or changed, at any depth, and None for those that are gone."""
    return {
        name: _difference(old[name], value) if _both_objects(old.get(name), value) else value
        for name, value in new.items()
        if name not in old or old[name] != value
    } | dict.fromkeys(sorted(old.keys() - new.keys()))


def _patched(old: Mapping[str, Any], difference: Mapping[str, Any]) -> dict[str, Any]:
    """Apply what `_difference` returned to a header."""
    patched = {**old} | {
        name: _patched(old[name], value) if _both_objects(old.get(name), value) else value
        for name, value in difference.items()
    }
    return {name: value for name, value in patched.items() if value is not None or old.get(name) is None}


def _both_objects(one: object, other: object) -> bool:
    return isinstance(one, dict) and isinstance(other, dict)


def _checksum(world: World, version: int) -> int:
    total = 0
    for name, since in _CHECKED_LAYERS[world.kind].items():
        if since <= version:
            total = zlib.crc32(np.ascontiguousarray(world.layers[name]).data, total)
    return total & 0xFFFF
