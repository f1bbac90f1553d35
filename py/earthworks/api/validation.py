"""Checks a world that a program may have changed, by the rules that apply when one is opened."""

import json

import numpy as np

from earthworks import migrations
from earthworks.core.errors import UserError
from earthworks.core.serialization import damage_explained
from earthworks.core.world import LONGEST_NAME, World, arrays, header
from earthworks.formats.world import world_file
from earthworks.formats.world.kinds import stored_form


def check_world(world: World) -> None:
    """Refuse a world that could not be opened again. The errors go on from "Cannot write …: "."""
    if not isinstance(world.name, str) or len(world.name) > LONGEST_NAME:
        raise UserError(f"its name must be a text of up to {LONGEST_NAME} characters.")
    form, found = stored_form(world.kind), arrays(world)
    for name, array in found.items():
        if not isinstance(array, np.ndarray):
            raise UserError(f"its {name} must be a numpy array, not a {type(array).__name__}.")
        world_file.check_array(name, array.shape, array.dtype, *form.ARRAYS[name])
    with damage_explained("header"):
        text = json.dumps(header(world), indent=1).encode()
    form.restore(migrations.upgrade(world_file.parse_header(text)), found)
