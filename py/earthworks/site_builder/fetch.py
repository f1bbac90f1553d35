"""Downloads pinned packages with npm and pip, which follow the user's own registry and proxy settings."""

import hashlib
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from earthworks.core.errors import UserError
from earthworks.site_builder.cache import cached_folder
from earthworks.site_builder.files import Files, unzipped
from earthworks.site_builder.node import find_node, find_program
from earthworks.site_builder.pins import Pin


def package_folder(pin: Pin) -> Path:
    """Return the cache's folder of a package's unpacked files, downloading it on first use."""
    name = f"{pin.name.removeprefix('@').replace('/', '-')}-{pin.version}-{pin.sha256[:10]}"
    return cached_folder(name, f"Fetching {pin}", lambda: _download(pin))


def _download(pin: Pin) -> Files:
    """Download a package, check it against its pinned hash, and return its files."""
    with tempfile.TemporaryDirectory() as folder:
        command = _npm_pack(pin, folder) if pin.registry == "npm" else _pip_download(pin, folder)
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if result.returncode:
            raise UserError(
                f"Cannot download {pin}. The first build needs the network: check your connection "
                f"and {pin.registry}'s settings. ({_error_line(result.stderr)})"
            )
        [download] = Path(folder).iterdir()
        if hashlib.sha256(download.read_bytes()).hexdigest() != pin.sha256:
            raise UserError(
                f"The download of {pin} does not match its pinned hash, so it was thrown away. "
                f"Check which registry {pin.registry} uses, and try again."
            )
        return _untar(download) if pin.registry == "npm" else unzipped(download.read_bytes())


def _npm_pack(pin: Pin, folder: str) -> list[str]:
    find_node()
    # With its usual retries, npm takes over a minute to admit that there is no network.
    retries = ["--fetch-retries=2", "--fetch-retry-mintimeout=500", "--fetch-retry-maxtimeout=2000"]
    package = f"{pin.name}@{pin.version}"
    return [find_program("npm"), "pack", package, "--pack-destination", folder, "--loglevel=error", *retries]


def _pip_download(pin: Pin, folder: str) -> list[str]:
    wheel_only = ["--no-deps", "--only-binary=:all:"]
    target = ["--python-version", pin.python, "--platform", pin.platform]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    return [*download, *wheel_only, *target, "--dest", folder, f"{pin.name}=={pin.version}"]


def _error_line(output: str) -> str:
    """Pick the line of npm's or pip's output that best says why it failed."""
    lines = output.strip().splitlines() or ["no reason given"]
    return next((line for line in lines if "error" in line.lower()), lines[-1])[:200]


def _untar(path: Path) -> Files:
    with tarfile.open(path) as archive:
        contents = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): content.read() for name, content in contents if content}
