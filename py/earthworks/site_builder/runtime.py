"""Prepares PyScript, Pyodide and numpy, trimmed and compiled for a fast start."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

from earthworks.site_builder.bundles import bundled
from earthworks.site_builder.bytecode import compile_bytecode
from earthworks.site_builder.cache import cached_folder
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import Files, digest, matches, read_folder, unzipped, zipped
from earthworks.site_builder.pins import NUMPY, PYODIDE, PYSCRIPT, PYTHON_VERSION, WHEEL_PLATFORM
from earthworks.site_builder.trimming import trim_numpy, trim_standard_library

PYODIDE_ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
# PyScript loads its error plugin even to turn it off.
PYSCRIPT_MODULES = ["core.js", "core-*.js", "error-*.js", "toml-*.js"]
_PYTHON_TAG = f"cp{PYTHON_VERSION.replace('.', '')}"
NUMPY_WHEEL = f"numpy-{NUMPY.version}-{_PYTHON_TAG}-{_PYTHON_TAG}-{WHEEL_PLATFORM}.whl"
_BEFORE_BUNDLES = [
    "encodings/__init__.pyc",
    "encodings/aliases.pyc",
    "encodings/utf_8.pyc",
    "importlib/__init__.pyc",
    "sitecustomize.pyc",
    "types.pyc",
]
"""What Python imports before it can read a bundle."""

# The cached runtime is named after the code that makes it, as that code was when it was imported.
RECIPE_FILES = [
    "bundles.py",
    "bytecode.py",
    "compile.mjs",
    "files.py",
    "pins.py",
    "runtime.py",
    "sitecustomize.py",
    "trimming.py",
]
RECIPE = digest({name: (Path(__file__).parent / name).read_bytes() for name in RECIPE_FILES})


def runtime_folder() -> Path:
    """Return the cache's folder of the finished runtime, building it on first use."""
    pyodide, pyscript, numpy = map(package_folder, (PYODIDE, PYSCRIPT, NUMPY))
    return cached_folder(
        f"runtime-{RECIPE}",
        "Compiling the Python runtime",
        lambda: _pyscript_files(pyscript) | _pyodide_files(pyodide, numpy),
    )


def _pyscript_files(pyscript: Path) -> Files:
    modules = read_folder(pyscript / "dist", "*.js")
    return {f"pyscript/{name}": code for name, code in modules.items() if matches(name, PYSCRIPT_MODULES)}


def _pyodide_files(pyodide: Path, numpy: Path) -> Files:
    library = trim_standard_library(unzipped((pyodide / "python_stdlib.zip").read_bytes()))
    library |= read_folder(Path(__file__).parent, "sitecustomize.py")
    library = compile_bytecode(library, pyodide)
    package = compile_bytecode(trim_numpy(read_folder(numpy)), pyodide)
    wheel = _zip_with_bundle(package, "numpy")
    files = {name: (pyodide / name).read_bytes() for name in PYODIDE_ENGINE} | {
        "python_stdlib.zip": _zip_with_bundle(library, "library", except_for=_BEFORE_BUNDLES),
        "pyodide-lock.json": numpy_only_lock(pyodide, wheel),
        NUMPY_WHEEL: wheel,
    }
    return {f"pyodide/{name}": content for name, content in files.items()}


def _zip_with_bundle(files: Files, name: str, except_for: Collection[str] = ()) -> bytes:
    """Zip some files, with their bytecode in one bundle."""
    apart = {path: data for path, data in files.items() if path in except_for or not path.endswith(".pyc")}
    bundle = bundled({path: content for path, content in files.items() if path not in apart})
    return zipped(apart | {f"{name}.bundle": bundle})


def numpy_only_lock(pyodide: Path, wheel: bytes) -> bytes:
    """Return Pyodide's lock file, with this numpy wheel as its only package."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    ours = {"file_name": NUMPY_WHEEL, "version": NUMPY.version, "sha256": hashlib.sha256(wheel).hexdigest()}
    lock["packages"] = {"numpy": lock["packages"]["numpy"] | ours}
    return json.dumps(lock).encode()
