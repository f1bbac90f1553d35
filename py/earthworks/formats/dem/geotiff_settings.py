"""The settings that only a GeoTIFF has."""

from earthworks.core.params import BoolParam

DEPTHS_AS_HEIGHTS = BoolParam("depths-as-heights", "Read depths as heights", False)
FORCE_Z_SCALE = BoolParam("force-z-scale", "Always apply the Z scale", False)
