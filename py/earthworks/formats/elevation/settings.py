"""The settings of every reader of heights."""

from earthworks.core.params import BoolParam, ChoiceParam, FloatParam, Param
from earthworks.formats.elevation.grid import DEGREES, FOOT, SURVEY_FOOT
from earthworks.formats.source import RetryOption

AUTO, NONE = "auto", "none"
METRES_IN = {
    "metres": 1,
    "feet": FOOT,
    "us-feet": SURVEY_FOOT,
    "decimetres": 0.1,
    "centimetres": 0.01,
    "millimetres": 0.001,
}
_LENGTHS = {AUTO: "Automatic", **{name: name.title() for name in METRES_IN}, "us-feet": "US survey feet"}
_FARTHEST, _LARGEST_FLOAT = 1_000_000, 3.5e38

HEIGHT_UNIT = ChoiceParam("height-unit", "Unit of heights", AUTO, _LENGTHS)
LOWEST = FloatParam("lowest", "Lowest point", AUTO, -_FARTHEST, _FARTHEST, " m", words=(AUTO,))
HIGHEST = FloatParam("highest", "Highest point", AUTO, -_FARTHEST, _FARTHEST, " m", words=(AUTO,))
WHOLE_RANGE = BoolParam("whole-range", "Black is lowest, and white highest", False)
SEA_LEVEL = FloatParam("sea-level", "Sea level", AUTO, -_FARTHEST, _FARTHEST, " m", words=(AUTO,))
CELL_UNIT = ChoiceParam("cell-unit", "Unit of cells", AUTO, {**_LENGTHS, DEGREES: "Degrees"})
CELL_SIZE = FloatParam("cell-size", "Cell size", AUTO, 0, _FARTHEST, " m", words=(AUTO,))
NO_DATA = FloatParam("no-data", "No-data value", AUTO, -_LARGEST_FLOAT, _LARGEST_FLOAT, words=(AUTO, NONE))
SIGN = ChoiceParam(
    "sign", "16-bit samples", AUTO, {AUTO: "Automatic", "signed": "Signed", "unsigned": "Unsigned"}
)
REMOVE_SPIKES = BoolParam("remove-spikes", "Remove spikes", False)

HEIGHT_PARAMS: tuple[Param, ...] = (
    *(LOWEST, HIGHEST, HEIGHT_UNIT, SEA_LEVEL, CELL_SIZE, CELL_UNIT, NO_DATA, SIGN),
    *(WHOLE_RANGE, REMOVE_SPIKES),
)

# Only a GeoTIFF has these two.
DEPTHS_AS_HEIGHTS = BoolParam("depths-as-heights", "Read depths as heights", False)
FORCE_Z_SCALE = ChoiceParam(
    "force-z-scale", "Apply the Z scale", AUTO, {AUTO: "Automatic", "yes": "Yes", "no": "No"}
)

SET_THE_UNIT = RetryOption("Set the unit", {HEIGHT_UNIT.name: "metres"}, is_example=True)
SET_THE_RANGE = RetryOption("Set the real heights", {LOWEST.name: 0, HIGHEST.name: 1000}, is_example=True)
