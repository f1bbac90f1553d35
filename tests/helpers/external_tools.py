"""Finds and installs other people's programs. A check is skipped without its program, except in CI."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers.debian import can_install, install

PACKAGES = {
    "tmxrasterizer": ["tiled"],
    "gdal_translate": ["gdal-bin"],
    "godot3-server": ["godot3-server"],
    "firefox-esr": ["firefox-esr", "libegl1", "libgl1-mesa-dri", "libpci3"],
    "WebKitWebDriver": ["webkit2gtk-driver", "libgles2"],
    "Xvfb": ["xvfb", "xauth"],
}
"""Debian's packages for each program."""
_CONDA = Path(sys.prefix, "conda")


def found(name):
    return shutil.which(name) or shutil.which(name, path=_CONDA / "bin")


def program(name):
    if (path := found(name)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH.")
    return path


def install_programs(*names):
    missing = [package for name in names if not found(name) for package in PACKAGES.get(name, ())]
    if missing and can_install():
        install(*missing)
    if "geckodriver" in names and not found("geckodriver") and found("micromamba"):  # Debian has none
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", _CONDA, "-c", "conda-forge", "geckodriver"], check=True
        )


if __name__ == "__main__":
    install_programs(*sys.argv[1:])
