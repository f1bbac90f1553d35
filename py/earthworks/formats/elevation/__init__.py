"""The one step from what a file of heights holds to a Land. Every reader of heights ends with it."""

from earthworks.formats.elevation.grid import DEGREES, FOOT, SURVEY_FOOT, HeightGrid
from earthworks.formats.elevation.land import land_of
from earthworks.formats.elevation.settings import HEIGHT_PARAMS

__all__ = ["DEGREES", "FOOT", "HEIGHT_PARAMS", "SURVEY_FOOT", "HeightGrid", "land_of"]
