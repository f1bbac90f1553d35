"""Imports modules from bundles. It is in the page's standard library, where Python runs it as it starts.

A bundle is a marshalled dict of files by path, compressed as a whole with Zstandard. The page would take
longer to unpack, find and open a module's own file than to run it. Most of the standard library is in a
bundle too: runtime.py lists what can be imported here, besides the built-in and frozen modules.
"""

import gc
import marshal
import os
import sys
from _collections_abc import Iterable
from importlib import import_module, machinery
from types import ModuleType

from _zstd import ZstdDecompressor

_PYC_HEADER = 16


class BundleImporter:
    """Imports the modules of the bundles that were added, and of `NAME.bundle` in a folder of `sys.path`."""

    def __init__(self) -> None:
        self._modules: dict[str, tuple[str, bytes]] = {}

    def add(self, bundle: bytes, folder: str) -> None:
        """Make a bundle's modules importable as if from a folder, and write its other files there."""
        for name, content in marshal.loads(ZstdDecompressor().decompress(bundle)).items():
            path = f"{folder}/{name}"
            if name.endswith(".pyc"):
                module = name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
                self._modules[module] = path, content
            else:
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(content)

    def find_spec(self, name: str, path: object = None, target: object = None) -> machinery.ModuleSpec | None:
        if path is None and name not in self._modules:
            for folder in sys.path:
                if os.path.isfile(bundle := os.path.join(folder, f"{name}.bundle")):
                    with open(bundle, "rb") as file:
                        self.add(file.read(), os.path.abspath(folder))
        if name not in self._modules:
            return None
        origin, _ = self._modules[name]
        spec = machinery.ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        if origin.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [os.path.dirname(origin)]
        return spec

    def create_module(self, spec: machinery.ModuleSpec) -> None:
        """Leave it to the import system."""

    def exec_module(self, module: ModuleType) -> None:
        _, pyc = self._modules[module.__name__]
        exec(marshal.loads(pyc[_PYC_HEADER:]), vars(module))

    def list_folder(self, folder: str) -> "BundledFolder":
        """Act as the last path hook, which gets the folders that do not exist."""
        return BundledFolder(folder, self._modules.values())


class BundledFolder:
    """Tells `pkgutil` which modules the bundles have in a folder."""

    def __init__(self, folder: str, modules: Iterable[tuple[str, bytes]]) -> None:
        self._folder, self._modules = f"{folder}/", modules

    def iter_modules(self, prefix: str) -> list[tuple[str, bool]]:
        paths = (
            path.removeprefix(self._folder) for path, _ in self._modules if path.startswith(self._folder)
        )
        names = {path.partition("/")[0] for path in paths} - {"__init__.pyc"}
        return [(prefix + name.removesuffix(".pyc"), not name.endswith(".pyc")) for name in sorted(names)]

    def find_spec(self, name: str, target: object = None) -> None:
        """Find nothing, because the importer has been asked already."""


class LazyModule:
    """Stands for a module, and imports it when one of its names is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        return getattr(import_module(self._name), name)


gc.disable()  # a start makes little garbage, and looking for it is slow. main.py turns this back on
importer = BundleImporter()
importer.add(__loader__.get_data("library.bundle"), os.path.dirname(__file__))  # type: ignore[name-defined]
sys.meta_path.insert(sys.meta_path.index(machinery.PathFinder), importer)
sys.path_hooks.append(importer.list_folder)
