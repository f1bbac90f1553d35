"""Finds, installs and starts Chromium."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

# Playwright already turns off background networking, component updates and sync.
FLAGS = ["--disable-quic", "--disable-gpu"]


def find_chromium(playwright):
    return shutil.which("chromium") or playwright.chromium.executable_path


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def install_chromium():
    with sync_playwright() as playwright:
        if Path(find_chromium(playwright)).exists():
            return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    playwrights_own = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if subprocess.run(playwrights_own).returncode == 0:
        if is_root:
            subprocess.run([sys.executable, "-m", "playwright", "install-deps", "chromium"])
        return
    if not (is_root and shutil.which("apt-get")):
        sys.exit(
            "Playwright could not download its browser. Install Chromium, so that `chromium` is on PATH."
        )
    print("Playwright could not download its browser, so Debian's is being installed.")
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    install = ["apt-get", "install", "-qq", "--no-install-recommends", "chromium"]
    subprocess.run(install, check=True, env=unattended)
