"""Fetches code and data when they are first needed. site_builder/archives.py decides what is in which zip."""

import asyncio
import importlib
import io
import json
import sys
import zipfile
from pathlib import Path

import js
from pyodide.ffi import JsException

from earthworks.core.errors import UserError

_FAILED = "Part of Earthworks did not load. Check the connection, or reload the page."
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
        _lazy_modules.update(json.loads((await _fetch_zip("imports")).read("imports.json")))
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


async def _fetch_zip(name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(await fetch(name)))
    except zipfile.BadZipFile as error:
        raise UserError(_FAILED) from error


async def _unpack(name: str) -> None:
    archive = await _fetch_zip(name)
    if name not in _unpacked:  # another task may have been quicker
        archive.extractall(Path(__file__).parents[2])
        importlib.invalidate_caches()
        _unpacked.add(name)
