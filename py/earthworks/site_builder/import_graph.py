"""Finds what each of the page's modules imports, by reading its source."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from earthworks.site_builder.files import Files

Graph = dict[str, set[str]]
"""For each module, the modules that must be there when it runs."""

_LAZY = b"# lazy"


def module_name(path: str) -> str:
    return ".".join(PurePosixPath(path).with_suffix("").parts).removesuffix(".__init__")


def import_graph(sources: Files) -> Graph:
    """Map each module to those that it imports, among these sources. A library counts as importing nothing.

    Imports for types are left out, and so are those marked `# lazy`, which the page loads by itself first.
    A module that uses `pkgutil` is taken to import every module of the packages that it imports.
    """
    graph: Graph = {module_name(path): set() for path in sources}
    for path, source in sources.items():
        if path.startswith("earthworks/"):
            module, names = module_name(path), set(_imported_names(ast.parse(source), source.splitlines()))
            found = {name if name in graph else _parent(name) for name in names}
            if "pkgutil" in names:
                found |= {other for other in graph if _parent(other) in found}
            graph[module] = (found | {_parent(module)}) & graph.keys()
    return graph


def reachable(graph: Graph, roots: Iterable[str]) -> set[str]:
    """Return these modules and all that they import, directly or not."""
    found, waiting = set(), list(roots)
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += graph[module]
    return found


def _imported_names(node: ast.AST, lines: list[bytes]) -> Iterator[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        if _LAZY not in lines[node.lineno - 1]:
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)
    elif not isinstance(node, ast.expr):
        for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        for child in node.orelse if isinstance(node, ast.If) and for_types else ast.iter_child_nodes(node):
            yield from _imported_names(child, lines)


def _parent(module: str) -> str:
    return module.rpartition(".")[0]
