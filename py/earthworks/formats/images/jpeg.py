"""The pictures that only the host can decode. They are a format apart from `png`, because none is written."""

from earthworks.formats.format import Format
from earthworks.formats.images import as_ground
from earthworks.formats.images.decoding import PICTURE_EXTENSIONS
from earthworks.formats.images.detect import guesser

_EXTENSIONS = [each for each in PICTURE_EXTENSIONS if each != ".png"]

FORMAT = Format(
    "jpeg",
    "JPEG, GIF, WebP or BMP picture",
    "It opens as a PNG with the same pixels would.",
    _EXTENSIONS[0],
    "image/jpeg",
    read=as_ground.read,
    read_params=as_ground.READ_PARAMS,
    other_extensions=tuple(_EXTENSIONS[1:]),
    guess=guesser("jpeg", "", *_EXTENSIONS),
)
