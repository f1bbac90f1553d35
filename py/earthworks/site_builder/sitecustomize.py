"""Imports modules from bundles. It goes into the page's standard library, where Python runs it as it starts.

A bundle is a marshalled dict of files by path, compressed as a whole with Zstandard. The page would take longer
to unpack, find and open a module's own file than to run it. Only built-in and frozen modules can be imported
here, because the rest of the standard library is in a bundle too.
"""

import marshal
import os
import sys
from _collections_abc import Iterable
from importlib import machinery

from _zstd import ZstdDecompressor

ModuleType = type(sys)
_PYC_HEADER = 16
_DEFERRED = frozenset(
    "bz2 concurrent.futures importlib.metadata logging lzma pickle platform random signal socket subprocess "
    "tarfile".split()
)
"""Modules that Pyodide or numpy import for functions that a start never calls. They run at their first use."""


class BundleImporter:
    """Imports the modules of the bundles that were added, and of `NAME.bundle` in a folder of `sys.path`."""

    def __init__(self) -> None:
        self._modules: dict[str, tuple[str, bytes]] = {}

    def add(self, bundle: bytes, folder: str) -> None:
        """Make a bundle's modules importable as if they were files in a folder, and write its other files there."""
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
        def run_then_get(attribute: str) -> object:
            if attribute == "__path__":  # the import system asks every module for it
                raise AttributeError(attribute)
            del vars(module)["__getattr__"]
            self._run(module)
            return getattr(module, attribute)

        if module.__name__ in _DEFERRED:
            vars(module)["__getattr__"] = run_then_get
        else:
            self._run(module)

    def list_folder(self, folder: str) -> "BundledFolder":
        """Act as the last path hook, which gets the folders that do not exist."""
        return BundledFolder(folder, self._modules.values())

    def _run(self, module: ModuleType) -> None:
        _, pyc = self._modules[module.__name__]
        exec(marshal.loads(pyc[_PYC_HEADER:]), vars(module))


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


importer = BundleImporter()
importer.add(__loader__.get_data("library.bundle"), os.path.dirname(__file__))  # type: ignore[name-defined]
sys.meta_path.insert(sys.meta_path.index(machinery.PathFinder), importer)
sys.path_hooks.append(importer.list_folder)
