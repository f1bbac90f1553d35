"""Grounds as the release with format 1 made and stored them."""

from earthworks.core.work import finish
from earthworks.core.world import arrays, header
from earthworks.migrations.generators.ground import GROUND_VERSIONS
from earthworks.migrations.worlds import as_generated_in


def first_version(generator, seed, size):
    return finish(GROUND_VERSIONS.find(generator, 1).make(seed, size=size))


def in_format_1(ground):
    """Return the header and the arrays that format 1 had for a Ground."""
    return header(ground) | {"format": 1}, as_generated_in(1, ground.kind, arrays(ground))
