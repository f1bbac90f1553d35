"""Debian's packages, for a CI machine where the tests run as root."""

import os
import shutil
import subprocess


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def can_install():
    return is_root() and bool(shutil.which("apt-get"))


def install(*packages):
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    command = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
    subprocess.run(command, check=True, env=unattended, stdout=subprocess.DEVNULL)
