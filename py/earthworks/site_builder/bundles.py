"""Compresses with Zstandard: the bundles that sitecustomize.py imports from, and zips for the page."""

import io
import marshal
import sys

from earthworks.site_builder.files import Files, unzipped

if sys.version_info >= (3, 14):
    import zipfile

    from compression import zstd
else:
    from backports import zstd
    from backports.zstd import zipfile

_MARSHAL_VERSION = 2  # it has no references, so equal files give equal bytes
_LEVEL, _ZIP_LEVEL = 19, 15
_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.compression_level: _LEVEL,
    zstd.CompressionParameter.checksum_flag: 1,
}


def bundled(files: Files) -> bytes:
    return zstd.compress(marshal.dumps(dict(sorted(files.items())), _MARSHAL_VERSION), options=_OPTIONS)


def unbundled(bundle: bytes) -> Files:
    files: Files = marshal.loads(zstd.decompress(bundle))
    return files


def recompressed(archive: bytes) -> bytes:
    """Return a zip with its files compressed by Zstandard, which is smaller and quicker to read."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as target:
        for name, content in unzipped(archive).items():
            target.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_ZSTANDARD, _ZIP_LEVEL)
    return output.getvalue()
