"""The versions of the header that every kind of world has.

To change it, raise `core.world.FORMAT`, add the migration from the last version here, and add samples. A
migration must do without any key but `format` and `kind`: a file may leave the others out, and a link holds
only those that differ from what its generator makes.
"""

from earthworks.core.world import FORMAT
from earthworks.migrations.versioning import Versioning

WORLD_FORMAT = Versioning("format", FORMAT, migrations={})
