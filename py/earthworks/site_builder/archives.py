"""Splits the page's code into bundles of bytecode, by folder and by what imports what.

`app` has exactly the modules that a start imports, and `common` has the rest of their packages. Every other
package, view folder and library is an archive of its own. `imports` holds the graph from which
browser/archives.py works out which of them a module needs.
"""

import json
from collections import defaultdict
from functools import partial
from pathlib import Path

from earthworks.site_builder.bundles import bundled
from earthworks.site_builder.bytecode import compile_bytecode
from earthworks.site_builder.cache import cached_bytes
from earthworks.site_builder.default_worlds import default_worlds
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import Files, digest, read_folder, unzipped, zipped
from earthworks.site_builder.import_graph import import_graph, module_name, reachable
from earthworks.site_builder.pins import PYPNG, TIFFFILE
from earthworks.site_builder.sources import build_digest, shader_sources
from earthworks.site_builder.trimming import trim_library

START_ARCHIVE = "app"
"""The one that is fetched before main.py runs. The page fetches the others when it needs them."""
_FIRST_VIEW = "dig"
_START_MODULES = "earthworks.app.start", f"earthworks.views.{_FIRST_VIEW}.ui.view"
_LIBRARIES = PYPNG, TIFFFILE
_GRAPH = "imports.json"


def pack_archives(game: Files, pyodide: Path) -> dict[str, bytes]:
    """Compile the game and its libraries, and return each archive's bundle by the archive's name."""
    sources = dict(game)
    for library in _LIBRARIES:
        sources |= trim_library(read_folder(package_folder(library), "**/*.py"))

    def build() -> bytes:
        code = compile_bytecode(sources, pyodide)
        return zipped(code | default_worlds() | {_GRAPH: json.dumps(lazy_modules(sources)).encode()})

    files = unzipped(cached_bytes("game", f"{pyodide.parent.name}-{digest(sources)}-{build_digest()}", build))
    files |= shader_sources()
    lazy = json.loads(files[_GRAPH])
    archives: dict[str, Files] = defaultdict(dict, imports={_GRAPH: files.pop(_GRAPH)})
    for path, content in files.items():
        if path.endswith(".pyc"):
            archive, _ = lazy.get(module_name(path), (START_ARCHIVE, []))
        else:
            archive = _folder(path)
        archives[START_ARCHIVE if archive == _FIRST_VIEW else archive][path] = content
    return {
        name: cached_bytes(f"bundles/{name}", digest(contents), partial(bundled, contents))
        for name, contents in archives.items()
    }


def lazy_modules(sources: Files) -> dict[str, tuple[str, list[str]]]:
    """Map each module that a start does without to its archive, and to the other such modules it imports."""
    graph = import_graph(sources)
    start = reachable(graph, _START_MODULES)
    folders = {module_name(path): _folder(path) for path in sources}
    split = {folders[module] for module in start}
    return {
        module: ("common" if folder in split else folder, sorted(graph[module] - start))
        for module, folder in folders.items()
        if module not in start
    }


def _folder(path: str) -> str:
    """Name the view, package or library that a file belongs to."""
    match path.removesuffix(".py").split("/"):
        # The 3D code is kept apart from the rest of `land`, so that Tiles does without it.
        case ["earthworks", "views", name, *_] | ["earthworks", "land", "render3d" as name, *_]:
            return name
        case ["earthworks", name, *_]:
            return name
        case parts:
            return parts[0]
