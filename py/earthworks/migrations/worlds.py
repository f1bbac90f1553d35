"""The versions of the header that every kind of world has, and of the arrays that go with it.

To change them, give the kind the next format in `core.world`, add the migration here, and add samples. A
migration must do without any key but `format` and `kind`: a file may leave the others out, and a link holds
only those that differ from what its generator makes.
"""

from collections.abc import Mapping
from typing import Any

from earthworks.core.arrays import Array
from earthworks.core.work import Work
from earthworks.core.world import FORMAT
from earthworks.migrations.versioning import Header, Versioning

WORLD_FORMAT = Versioning("format", FORMAT, migrations={1: dict, 2: dict})


def upgrade_arrays(version: int, header: Header, arrays: Mapping[str, Array]) -> Work[dict[str, Array]]:
    """Return the arrays of a Ground or a Land in today's form, given its header in that form."""
    if version == 1 and kind_of(header) == "ground":
        from earthworks.migrations import grounds  # a start that opens no old world does without it

        return (yield from grounds.upgrade(header, arrays))
    return dict(arrays)


def as_generated_in(version: int, kind: str, generated: Mapping[str, Array]) -> dict[str, Array]:
    """Return a generator's arrays as they were in some format. A link of that format holds their changes."""
    if version == 1 and kind == "ground":
        from earthworks.migrations import grounds

        return grounds.downgrade(generated)
    return dict(generated)


def kind_of(header: Mapping[str, Any]) -> str:
    return str(header.get("kind")).strip().lower()
