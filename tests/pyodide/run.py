"""Runs tests/unit inside Pyodide under Node, on the very runtime and archives that the site ships.

Arguments go to pytest. Without --whole, it runs a sample of each test's cases.
"""

import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from earthworks.site_builder.archives import pack_archives
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import matches, read_folder, unzipped, write_folder
from earthworks.site_builder.node import find_node
from earthworks.site_builder.pins import NUMPY, PYODIDE, Pin
from earthworks.site_builder.runtime import runtime_folder
from earthworks.site_builder.sources import game_sources
from earthworks.site_builder.trimming import UNUSED_STANDARD_LIBRARY

HERE = Path(__file__).parent
# Hypothesis has a compiled part, so it needs its WebAssembly wheel. The rest is borrowed from .venv.
HYPOTHESIS = Pin(
    "pip", "hypothesis", "6.177.3", "be5175826f8251ce0e3313245df72b1f0f3a81142c9cfc40b0eb58c8398a2bbe"
)
TEST_TOOLS = ["iniconfig", "packaging", "pluggy", "pygments", "pytest", "sortedcontainers"]


def tool_modules():
    files = (path for name in TEST_TOOLS for path in distribution(name).files)
    paths = (path for path in files if path.suffix == ".py" or path.name == "METADATA")
    return {path.as_posix(): path.read_binary() for path in paths} | read_folder(package_folder(HYPOTHESIS))


def lent_modules():
    """Return the modules that the site leaves out but the test tools need."""
    library = unzipped((package_folder(PYODIDE) / "python_stdlib.zip").read_bytes())
    lent = {name: source for name, source in library.items() if matches(name, UNUSED_STANDARD_LIBRARY)}
    for package in ("linalg", "random", "testing"):
        lent |= read_folder(package_folder(NUMPY), f"numpy/{package}/**/*")
    return lent


def main(arguments):
    pyodide = runtime_folder() / "pyodide"
    with tempfile.TemporaryDirectory() as scratch:
        write_folder(pack_archives(game_sources(), pyodide), Path(scratch, "bundles"))
        write_folder(tool_modules(), Path(scratch, "tools"))
        write_folder(lent_modules(), Path(scratch, "lent"))
        command = [find_node(), HERE / "start.mjs", pyodide, HERE.parents[1], scratch, *arguments]
        sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
