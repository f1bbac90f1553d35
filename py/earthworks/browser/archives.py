"""Code and data that load when they are first needed."""

import importlib
import io
import json
import zipfile
from pathlib import Path

import js
from pyodide.ffi import JsException

from earthworks.core.errors import UserError

_NEEDS = {
    "games": ["turns"],
    "battle": ["games"],
    "formats": ["land", "turns"],
    "tiles": ["land"],
    "relief": ["land"],
    "campaign": ["battle", "relief"],
}
_UNLOADED = "Part of Earthworks did not load. Check the connection, or reload the page."
modules: dict[str, list[str]] = {}
"""Those of each archive that has been loaded."""
_URLS: dict[str, str] = json.loads(js.document.getElementById("archives").textContent)


async def fetch(name: str) -> bytes:
    try:
        response = await js.fetch(_URLS[name])
        data: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException as error:
        raise UserError(_UNLOADED) from error
    return data


def needed_for(*names: str) -> list[str]:
    """The lazy archives, each after those that it needs."""
    order = (each for name in names if name in _URLS for each in (*needed_for(*_NEEDS.get(name, ())), name))
    return list(dict.fromkeys(order))


async def load(name: str) -> None:
    for needed in needed_for(name):
        if needed not in modules:
            await _unpack(needed)


async def load_games() -> None:
    """Load the games, without which a stored match cannot be opened."""
    await load("campaign")


async def _unpack(name: str) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(await fetch(name)))
    except zipfile.BadZipFile as error:
        raise UserError(_UNLOADED) from error
    if name not in modules:
        paths = (path.removesuffix(".pyc") for path in archive.namelist() if path.endswith(".pyc"))
        modules[name] = [path.removesuffix("/__init__").replace("/", ".") for path in paths]
        archive.extractall(Path(__file__).parents[2])
        importlib.invalidate_caches()
