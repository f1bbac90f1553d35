import importlib
import marshal
import sys
from pathlib import Path

import pytest

from earthworks import bundles


def pyc(source):
    return bytes(16) + marshal.dumps(compile(source, "bundled.py", "exec"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    modules = {"packed/__init__.pyc": pyc(""), "packed/inside.pyc": pyc("NAME = __name__")}
    (tmp_path / bundles.FILE_NAME).write_bytes(bundles.bundle(modules))
    monkeypatch.setattr(sys, "meta_path", sys.meta_path.copy())
    monkeypatch.syspath_prepend(tmp_path)
    bundles.use_bundles()
    yield tmp_path
    for name in [name for name in sys.modules if name.partition(".")[0] == "packed"]:
        del sys.modules[name]


def test_a_bundled_module_imports_as_if_it_were_a_file(folder):
    module = importlib.import_module("packed.inside")
    assert module.NAME == "packed.inside"
    assert Path(module.__file__) == folder / "packed/inside.pyc"


def test_a_bundled_package_gains_the_modules_that_are_unpacked_later(folder):
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("packed.later")
    (folder / "packed").mkdir()
    (folder / "packed/later.py").write_text("VALUE = 7")
    importlib.invalidate_caches()
    assert importlib.import_module("packed.later").VALUE == 7
