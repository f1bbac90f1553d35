"""The settings that only a GeoTIFF has."""

from earthworks.core.params import Switch

DEPTHS_AS_HEIGHTS = Switch("depths-as-heights", "Read depths as heights", False)
FORCE_Z_SCALE = Switch("force-z-scale", "Always apply the Z scale", False)
