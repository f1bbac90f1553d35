"""Installs Debian's packages, on a CI machine where the tests run as root."""

import os
import shutil
import subprocess


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def can_install():
    return is_root() and bool(shutil.which("apt-get"))


def install(*packages):
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # Both halves of `make test` install packages, and apt fails rather than wait for the other.
    apt = ["flock", __file__, "apt-get"]
    subprocess.run([*apt, "update", "-qq"], check=True)
    command = [*apt, "install", "-qq", "--no-install-recommends", *packages]
    subprocess.run(command, check=True, env=unattended, stdout=subprocess.DEVNULL)
