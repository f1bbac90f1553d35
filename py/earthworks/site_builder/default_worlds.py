"""The world that each view opens with on a first visit. A cold page would take half a second to make one."""

from earthworks.core.work import Work, finish
from earthworks.core.world import World
from earthworks.formats.world import world_file
from earthworks.ground import generators as grounds
from earthworks.ground.model import Ground
from earthworks.land import generators as lands
from earthworks.site_builder.bundles import recompressed
from earthworks.site_builder.files import Files
from earthworks.views.battle.rules.fields import FIELDS


def first_ground() -> Work[Ground]:
    return grounds.DEFAULT.make(1)


def default_worlds() -> Files:
    """Generate each view's first world, as a file in the view's folder, where the page looks for it."""
    worlds: dict[str, Work[World]] = {
        "dig": first_ground(),
        "battle": _battle_picture(),
        "tiles": lands.DEFAULT.make(1),
        "relief": lands.DEFAULT.make(1),
        "campaign": lands.GENERATORS["island"].make(1, None, (48, 48)),
    }
    return {
        f"earthworks/views/{view}/default.earthworks": recompressed(
            finish(world_file.write(finish(work), {}))
        )
        for view, work in worlds.items()
    }


def _battle_picture() -> Work[World]:
    ground, _ = yield from FIELDS["dam"].make(3, 2)
    return ground
