"""Fetches code and data when they are first needed. site_builder/archives.py decides what goes where."""

import asyncio
import json
import sys
from pathlib import Path

import js
from _zstd import ZstdError
from pyodide.ffi import JsException
from sitecustomize import importer

from earthworks.core.errors import UserError

_FAILED = "Part of Earthworks did not load. Check the connection, or reload the page."
_ROOT = Path(__file__).parents[2]
_URLS: dict[str, str] = json.loads(js.document.getElementById("archives").textContent)
_lazy_modules: dict[str, tuple[str, list[str]]] = {}
"""For each module that the page starts without, its archive and the other such modules that it imports."""
_unpacked: set[str] = set()


async def fetch(name: str) -> bytes:
    """Download one of the files that index.html lists under `archives`."""
    try:
        response = await js.fetch(_URLS[name])
        data: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException as error:
        raise UserError(_FAILED) from error
    return data


async def load(*modules: str) -> None:
    """Make these modules importable, by unpacking their archives and those of all that they import."""
    needed = await missing_modules(*modules)
    await asyncio.gather(*map(_unpack, {_lazy_modules[module][0] for module in needed} - _unpacked))


async def missing_modules(*modules: str) -> list[str]:
    """List the lazy modules that importing these would import, each after those that it imports."""
    if not _lazy_modules:
        await _unpack("imports")
        _lazy_modules.update(json.loads((_ROOT / "imports.json").read_bytes()))
    seen, order = set(sys.modules), []

    def visit(module: str) -> None:
        if module not in seen and module in _lazy_modules:
            seen.add(module)
            for imported in _lazy_modules[module][1]:
                visit(imported)
            order.append(module)

    for module in modules:
        visit(module)
    return order


async def _unpack(name: str) -> None:
    bundle = await fetch(name)
    if name not in _unpacked:  # another task may have been quicker
        try:
            importer.add(bundle, str(_ROOT))
        except (ZstdError, EOFError) as error:
            raise UserError(_FAILED) from error
        _unpacked.add(name)
