"""Maps that never change, for tests that count on what lies at a certain cell."""

from earthworks.migrations.generators.land import LAND_VERSIONS

FIRST_ISLAND = LAND_VERSIONS.find("island", 1)
