"""Cut: the cross-section along a line over a Land, as a profile or as a Ground."""

from earthworks.land.cut.earth import ground_of
from earthworks.land.cut.line import Profile, profile
from earthworks.land.cut.scale import Scale, scale_of

__all__ = ["Profile", "Scale", "ground_of", "profile", "scale_of"]
