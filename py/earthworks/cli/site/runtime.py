"""PyScript, Pyodide and numpy, trimmed and compiled for a fast start."""

import hashlib
import json
from pathlib import Path

from earthworks.cli.site.bytecode import compiled
from earthworks.cli.site.cache import cached_folder
from earthworks.cli.site.fetch import package_folder
from earthworks.cli.site.files import Files, digest, matches, read_folder, unzipped, zipped
from earthworks.cli.site.pins import NUMPY, PYODIDE, PYSCRIPT, PYTHON_VERSION, WHEEL_PLATFORM
from earthworks.cli.site.trimming import UNUSED_NUMPY, UNUSED_STANDARD_LIBRARY

PYODIDE_ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
# PyScript loads its error plugin even to turn it off.
PYSCRIPT_MODULES = ["core.js", "core-*.js", "error-*.js", "toml-*.js"]
_PYTHON_TAG = f"cp{PYTHON_VERSION.replace('.', '')}"
NUMPY_WHEEL = f"numpy-{NUMPY.version}-{_PYTHON_TAG}-{_PYTHON_TAG}-{WHEEL_PLATFORM}.whl"


def runtime_folder() -> Path:
    """The finished runtime in the cache. A change to the build's own code makes a new one."""
    pyodide, pyscript, numpy = map(package_folder, (PYODIDE, PYSCRIPT, NUMPY))
    recipe = digest(read_folder(Path(__file__).parent, "*.*"))
    return cached_folder(
        f"runtime-{recipe}",
        "Compiling the Python runtime",
        lambda: _pyscript_files(pyscript) | _pyodide_files(pyodide, numpy),
    )


def _pyscript_files(pyscript: Path) -> Files:
    modules = read_folder(pyscript / "dist", "*.js")
    return {
        # The source maps are left out, so a browser's developer tools must not be sent to look for them.
        f"pyscript/{name}": code.partition(b"//# sourceMappingURL=")[0]
        for name, code in modules.items()
        if matches(name, PYSCRIPT_MODULES)
    }


def _pyodide_files(pyodide: Path, numpy: Path) -> Files:
    library = unzipped((pyodide / "python_stdlib.zip").read_bytes())
    wheel = _packed(read_folder(numpy), UNUSED_NUMPY, pyodide)
    files = {name: (pyodide / name).read_bytes() for name in PYODIDE_ENGINE} | {
        "python_stdlib.zip": _packed(library, UNUSED_STANDARD_LIBRARY, pyodide),
        "pyodide-lock.json": numpy_only_lock(pyodide, wheel),
        NUMPY_WHEEL: wheel,
    }
    return {f"pyodide/{name}": content for name, content in files.items()}


def numpy_only_lock(pyodide: Path, wheel: bytes) -> bytes:
    """Pyodide's list of packages, cut down to this numpy wheel."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    ours = {"file_name": NUMPY_WHEEL, "version": NUMPY.version, "sha256": hashlib.sha256(wheel).hexdigest()}
    lock["packages"] = {"numpy": lock["packages"]["numpy"] | ours}
    return json.dumps(lock).encode()


def _packed(library: Files, unused: list[str], pyodide: Path) -> bytes:
    kept = {name: content for name, content in library.items() if not matches(name, unused)}
    return zipped(compiled(kept, pyodide, docstrings=False))
