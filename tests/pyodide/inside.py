"""The part of the test run that is inside Pyodide."""

import builtins
import gc
import os
import re
import sys
from importlib.util import spec_from_file_location
from pathlib import Path

LENT = Path("/scratch/lent")
_PINNED = re.compile("for_ever|every_machine|keeps_its_results")


def module_name(path):
    return path.relative_to(LENT).as_posix().partition(".")[0].removesuffix("/__init__").replace("/", ".")


def asked_for_by_the_game(frame):
    """Whether the game made this call, itself or through the shipped libraries.

    Only shipped code has relative file names, because the build compiled it so.
    """
    while frame and not frame.f_code.co_filename.startswith(("/", "earthworks/")):
        frame = frame.f_back
    return frame is not None and frame.f_code.co_filename.startswith("earthworks/")


def lend_trimmed_modules():
    """Let the test tools import what the site leaves out, while the game still cannot."""
    lent = {module_name(path): path for path in LENT.rglob("*") if path.suffix in (".py", ".so")}

    class LentFinder:
        @staticmethod
        def find_spec(name, path=None, target=None):
            return spec_from_file_location(name, lent[name]) if name in lent else None

    # It goes first, because Pyodide's own finder raises for a standard module that is missing.
    sys.meta_path.insert(0, LentFinder)
    plain_import = builtins.__import__

    def guarded_import(name, globals=None, locals=None, fromlist=(), level=0):
        if level == 0 and name in lent and asked_for_by_the_game(sys._getframe(1)):
            raise ModuleNotFoundError(
                f"The site has no module {name!r}: see site_builder/trimming.py", name=name
            )
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = guarded_import


class Sample:
    """A pytest plugin that runs two cases of each quick test, which is enough to meet what the runtime lacks.

    Results that must be the same on every machine keep all of theirs.
    """

    def pytest_collection_modifyitems(self, items):
        cases = {}
        for item in items:
            if _PINNED.search(item.originalname) or not item.get_closest_marker("slow"):
                cases.setdefault((item.path, item.originalname), []).append(item)
        items[:] = [
            item
            for (_, name), each in cases.items()
            for item in (each if _PINNED.search(name) else each[:: max(len(each) - 1, 1)])
        ]

    def pytest_sessionstart(self):
        from hypothesis import settings

        settings.register_profile("sample", settings.get_profile("ci"), max_examples=15)
        settings.load_profile("sample")


def run_tests(*arguments):
    from sitecustomize import importer

    gc.enable()  # as main.py does
    for bundle in Path("/scratch/bundles").iterdir():
        importer.add(bundle.read_bytes(), "/home/pyodide")
    sys.path.append("/scratch/tools")
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = "/tmp/hypothesis"
    lend_trimmed_modules()
    import pytest

    # Emscripten cannot duplicate the standard streams, which the usual capture and the fault handler do.
    options = ["--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"]
    plugins = [] if "--whole" in arguments else [Sample()]
    return int(pytest.main([*options, *(each for each in arguments if each != "--whole")], plugins))
