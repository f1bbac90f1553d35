"""Lets the command print anything in any encoding, such as the code page of a file on Windows."""

import codecs
import io
import sys

_LOOKALIKES = str.maketrans({"×": "x", "−": "-", "…": "...", "±": "+/-", "²": "^2", "°": " deg"})
_HANDLER = "earthworks-ascii"


def replace_unencodable_output() -> None:
    """Print a character that the encoding lacks as its likeness in ASCII, or else as an escape."""
    codecs.register_error(_HANDLER, _in_ascii)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_LOOKALIKES)
    return text.encode("ascii", "backslashreplace").decode(), error.end
