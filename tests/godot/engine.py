"""Finds Godot 4, or unpacks Debian's into a private folder, and runs it with a time limit."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "earthworks" / "godot"
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_SECONDS = 240
"""Godot never exits after an error in a script."""


def _mirror():
    """Return the address of the Debian mirror that this machine uses."""
    targets = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    addresses = subprocess.run(targets, check=True, capture_output=True, text=True).stdout.split()
    return next(address for address in addresses if address.rstrip("/").endswith("/debian"))


def _unpack(root):
    """Download Godot and all that it needs from Debian's unstable suite. Nothing is installed."""
    apt = FOLDER / "apt"
    for folder in "lists/partial", "archives/partial", "empty":
        (apt / folder).mkdir(parents=True, exist_ok=True)
    (apt / "status").touch()
    (apt / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {_mirror()} unstable main\n")
    places = {
        "Dir::State": apt,
        "Dir::State::status": apt / "status",
        "Dir::Cache": apt,
        "Dir::Etc::sourcelist": apt / "sources.list",
        "Dir::Etc::sourceparts": apt / "empty",
    }
    command = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in places.items())]
    subprocess.run([*command, "update"], check=True)
    subprocess.run([*command, "install", "--download-only", "--no-install-recommends", "godot"], check=True)
    for package in sorted((apt / "archives").glob("*.deb")):
        subprocess.run(["dpkg-deb", "-x", package, FOLDER / "unpacking"], check=True)
    (FOLDER / "unpacking").rename(root)
    shutil.rmtree(apt)


@cache
def command():
    """Return what starts Godot: `$GODOT`, the one on `PATH`, or else Debian's with its own loader."""
    if found := os.environ.get("GODOT") or shutil.which("godot"):
        return [found]
    if not (root := FOLDER / "root").exists():
        _unpack(root)
    loader = next(root.glob("usr/lib/*/ld-linux*"))
    libraries = f"{loader.parent}:{loader.parent / 'pulseaudio'}"
    return [loader, "--library-path", libraries, next(root.glob("usr/*/godot"))]


def run(project, *arguments):
    """Run Godot on a project with no window, and return what it printed."""
    line = [*command(), "--headless", "--path", project, *arguments]
    done = subprocess.run(line, check=False, capture_output=True, text=True, timeout=_SECONDS)
    return done.stdout + done.stderr
