"""Writes zips, and checks those from outside before they are unpacked."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE

SIGNATURE = b"PK\x03\x04"
SLICE = 1 << 20
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    OverflowError,
    ValueError,
)

Members = dict[str, zipfile.ZipInfo]


@contextmanager
def open_checked(data: bytes) -> Iterator[tuple[zipfile.ZipFile, Members]]:
    """Open a zip, and refuse one that is damaged, encrypted or too large when unpacked.

    Its members come with it, by their names in lower case, whichever folder they lie in.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise UserError(f"it would unpack to more than the limit of {LARGEST_FILE >> 20} MB.")
            members = {PurePosixPath(member.filename).name.lower(): member for member in archive.infolist()}
            for member in archive.infolist():
                if member.flag_bits & 1 or member.compress_type not in (
                    zipfile.ZIP_STORED,
                    zipfile.ZIP_DEFLATED,
                ):
                    raise UserError("it is zipped with a password, or by a method other than Deflate.")
            yield archive, members
    except _DAMAGE as error:
        raise UserError("it is damaged or cut short.") from error


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Work[bytes]:
    data = io.BytesIO()
    with archive.open(member) as stream:
        while data.write(stream.read(SLICE)):
            yield data.tell() / member.file_size
    return data.getvalue()


def pack(files: Mapping[str, bytes]) -> Work[bytes]:
    return pack_pieces({name: [data] for name, data in files.items()})


def pack_pieces(files: Mapping[str, Sequence[bytes | memoryview]]) -> Work[bytes]:
    """Make a zip of files that come in pieces, so that an array need not be copied to follow its header."""
    file, done = io.BytesIO(), 0
    total = sum(len(piece) for pieces in files.values() for piece in pieces)
    # Members opened by name all carry one date, so equal worlds give equal files.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w") as member:
                for piece in pieces:
                    for start in range(0, len(piece), SLICE):
                        done += member.write(piece[start : start + SLICE])
                        yield done / total
    return file.getvalue()
