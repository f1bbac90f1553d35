"""Removes the parts of the standard library, numpy and tifffile that the page does without.

A trimmed library fails late, so `make test-pyodide` runs against it.
"""

from earthworks.core.errors import UserError
from earthworks.site_builder.files import Files, matches

# Pyodide itself needs tarfile, importlib.metadata and the bare `email` package to install numpy.
UNUSED_STANDARD_LIBRARY = """
    __hello__ __phello__ _markupbase _pydatetime _pyio _pyrepl antigravity argparse asyncio/__main__
    asyncio/base_events asyncio/base_subprocess asyncio/graph asyncio/proactor_events asyncio/protocols
    asyncio/selector_events asyncio/sslproto asyncio/staggered asyncio/streams asyncio/subprocess
    asyncio/threads asyncio/tools asyncio/transports asyncio/trsock asyncio/unix_events asyncio/windows_*
    bdb cmd compileall concurrent/futures/process
    configparser cProfile ctypes doctest email/[!_]* email/_[!_]* encodings/cp0* encodings/cp1[01]*
    encodings/cp424 encodings/cp[25-9]* encodings/iso2022* encodings/koi8* encodings/mac_* filecmp fileinput
    ftplib getopt getpass gettext html/parser http imaplib importlib/resources ipaddress logging/config
    logging/handlers mailbox mimetypes modulefinder multiprocessing netrc nturl2path optparse pdb
    pickletools plistlib poplib profile pstats pty pyclbr pydoc pyodide/console rlcompleter sched shelve
    smtplib socketserver sqlite3 ssl symtable sysconfig/__main__ tabnanny this timeit tomllib trace tty
    unittest urllib/request urllib/robotparser wave wsgiref xml/dom xml/sax xmlrpc zipapp zoneinfo
""".split()

# The interpreter has these built in.
FROZEN_MODULES = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib/_bootstrap* importlib/machinery
    importlib/util io ntpath os posixpath runpy site stat zipimport
""".split()

# numpy.ma stays, because np.unique and np.median import it. Ruff bans the public names that go.
UNUSED_NUMPY = """
    */tests *.a *.c *.h *.ini *.pc *.pxd *.pyi *.rst *.typed *_tests.*.so
    *.dist-info/licenses *.dist-info/RECORD
    numpy/_configtool numpy/_core/_add_newdocs* numpy/_core/_simd.*.so numpy/_core/include numpy/_core/lib
    numpy/_pyinstaller numpy/conftest numpy/core numpy/ctypeslib numpy/doc numpy/f2py numpy/fft
    numpy/lib/recfunctions numpy/linalg numpy/ma/mrecords numpy/ma/testutils numpy/matlib
    numpy/polynomial numpy/random numpy/testing
""".split()

# Only a TIFF's tags are read with it.
UNUSED_TIFFFILE = """
    tifffile/__main__ tifffile/geodb tifffile/lsm2bin tifffile/numcodecs tifffile/tiff2fsspec
    tifffile/tiffcomment tifffile/zarr
""".split()

NEEDLESS_IMPORTS = {
    # These only attach docstrings to numpy's C functions, and are the slowest of numpy's Python.
    "numpy/_core/__init__.py": b"    _add_newdocs,\n    _add_newdocs_scalars,",
    "numpy/lib/_polynomial_impl.py": b"from numpy.linalg import eigvals, inv, lstsq",
    "numpy/matrixlib/defmatrix.py": b"from numpy.linalg import matrix_power",
}
# Each of these makes a start wait for something that it does not use.
_LIBRARY_EDITS = [
    # A dataclass without a docstring writes itself one. In the page, none has a docstring.
    ("dataclasses.py", b"if not getattr(cls, '__doc__'):", b"if False:"),
    ("traceback.py", b"import _colorize", b"_colorize = __import__('sitecustomize').LazyModule('_colorize')"),
    # These give only the defaults of methods that Pyodide's event loop does not have.
    ("asyncio/events.py", b"import socket", b"class socket: AF_UNSPEC, AI_PASSIVE = 0, 1"),
    ("asyncio/events.py", b"import subprocess", b"class subprocess: PIPE = -1"),
]
# Pyodide has its own event loop, and a page has no sockets or processes.
_ASYNCIO = b"""
from .coroutines import *
from .events import *
from .events import _BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy
from .exceptions import *
from .futures import *
from .locks import *
from .queues import *
from .runners import *
from .tasks import *
from .timeouts import *
"""


def trim_standard_library(library: Files) -> Files:
    unwanted = UNUSED_STANDARD_LIBRARY + FROZEN_MODULES
    kept = {name: data for name, data in library.items() if not matches(name, unwanted)}
    kept["asyncio/__init__.py"] = _ASYNCIO
    for edit in _LIBRARY_EDITS:
        _replace_once(kept, *edit)
    return kept


def trim_library(library: Files) -> Files:
    return {name: data for name, data in library.items() if not matches(name, UNUSED_TIFFFILE)}


def trim_numpy(numpy: Files) -> Files:
    """Drop numpy's unused files, and blank the imports of them in the files that stay."""
    kept = {name: data for name, data in numpy.items() if not matches(name, UNUSED_NUMPY)}
    for name, lines in NEEDLESS_IMPORTS.items():
        _replace_once(kept, name, lines, b"\n" * lines.count(b"\n"))  # tracebacks keep their lines
    return kept


def _replace_once(files: Files, name: str, old: bytes, new: bytes) -> None:
    if files.get(name, b"").count(old) != 1:
        raise UserError(f"{name} should hold {old.decode()!r} once. Update {__name__}.")
    files[name] = files[name].replace(old, new)
