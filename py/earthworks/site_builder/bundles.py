"""Packs files into the bundles that sitecustomize.py imports from."""

import marshal
import sys

from earthworks.site_builder.files import Files

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_MARSHAL_VERSION = 2  # it has no references, so equal files give equal bytes
_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 19,
    zstd.CompressionParameter.checksum_flag: 1,
}


def bundled(files: Files) -> bytes:
    return zstd.compress(marshal.dumps(dict(sorted(files.items())), _MARSHAL_VERSION), options=_OPTIONS)


def unbundled(bundle: bytes) -> Files:
    files: Files = marshal.loads(zstd.decompress(bundle))
    return files
