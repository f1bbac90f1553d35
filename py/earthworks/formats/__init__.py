"""Reads and writes worlds as files, for the page, the command and the library alike."""

from earthworks.formats.format import Format
from earthworks.formats.reading import (
    check_length,
    identify,
    read,
    read_as,
    read_source,
    side_files_in,
    unwrap,
)
from earthworks.formats.registry import FORMATS, format_for, named
from earthworks.formats.source import Source
from earthworks.formats.writing import file_name, write, write_files, write_one, writer

__all__ = [
    "FORMATS",
    "Format",
    "Source",
    "check_length",
    "file_name",
    "format_for",
    "identify",
    "named",
    "read",
    "read_as",
    "read_source",
    "side_files_in",
    "unwrap",
    "write",
    "write_files",
    "write_one",
    "writer",
]
