"""Compiles Python to bytecode at build time, which saves the browser most of its start-up."""

import subprocess
import tempfile
from pathlib import Path

from earthworks.core.errors import UserError
from earthworks.site_builder.files import Files, read_folder, write_folder
from earthworks.site_builder.node import find_node

SCRIPT = Path(__file__).with_name("compile.mjs")


def compile_bytecode(files: Files, pyodide: Path) -> Files:
    """Return these files with each .py replaced by its .pyc, which keeps its file name and line numbers.

    Docstrings and asserts are left out, as by `python -OO`, so that they cost the user no download.
    """
    with tempfile.TemporaryDirectory() as folder:
        write_folder(files, Path(folder))
        command = [find_node(), str(SCRIPT), str(pyodide), folder]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if result.returncode:
            reason = result.stdout.strip() or f"Pyodide in {pyodide} failed: {result.stderr[-300:].strip()}"
            raise UserError(f"Cannot compile: {reason}")
        return {name: data for name, data in read_folder(Path(folder)).items() if not name.endswith(".py")}
