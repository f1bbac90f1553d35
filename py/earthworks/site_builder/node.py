"""Finds Node, which fetches the runtime and runs Pyodide at build time."""

import shutil
import subprocess
from functools import cache

from earthworks.core.errors import UserError

OLDEST_NODE = 20
ADVICE = f"Building the game needs Node.js {OLDEST_NODE} or newer, with npm: https://nodejs.org"


def find_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise UserError(f"Cannot find {name}. {ADVICE}")
    return path


@cache
def find_node() -> str:
    """Return the path of Node, or raise `UserError` if it is missing or too old."""
    path = find_program("node")
    version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdigit() or int(major) < OLDEST_NODE:
        raise UserError(f"{path} is {version or 'broken'}. {ADVICE}")
    return path
