"""Bundles: single files that hold the bytecode of many modules.

The page takes longer to unpack, find and open a module's own file than to run it. A bundle also compresses
better than its modules do one by one.
"""

import marshal
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

FILE_NAME = "modules.bundle"
_PYC_HEADER = 16
_MARSHAL_VERSION = 2  # it has no references, so equal modules give equal bytes


def bundle(modules: Mapping[str, bytes]) -> bytes:
    """Pack .pyc files, by their paths from the folder that is to hold the bundle."""
    return marshal.dumps(dict(sorted(modules.items())), _MARSHAL_VERSION)


def use_bundles() -> None:
    """Make the modules importable from each bundle that lies in a folder of `sys.path`."""
    files = (Path(folder, FILE_NAME).absolute() for folder in sys.path)
    sys.meta_path[:0] = [BundleImporter(file) for file in files if file.is_file()]


class BundleImporter:
    """Imports a bundle's modules as if they were files in its folder. A package may also have real files."""

    def __init__(self, file: Path) -> None:
        self._folder = str(file.parent)
        self._modules: dict[str, bytes] = marshal.loads(file.read_bytes())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = f"{stem}/__init__.pyc" in self._modules
        file = f"{stem}/__init__.pyc" if is_package else f"{stem}.pyc"
        if file not in self._modules:
            return None
        spec = ModuleSpec(name, self, origin=f"{self._folder}/{file}", loader_state=file)  # type: ignore[arg-type]
        spec.has_location = True
        spec.submodule_search_locations = [f"{self._folder}/{stem}"] if is_package else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to the import system."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        exec(marshal.loads(self._modules[module.__spec__.loader_state][_PYC_HEADER:]), vars(module))
