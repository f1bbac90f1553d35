"""Finds, installs and starts Chromium."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.helpers.debian import can_install, install, is_root

# Playwright already turns off background networking, component updates and sync.
FLAGS = ["--disable-quic", "--disable-gpu"]
_LAZY_COMPILER = ["--js-flags=--wasm-tiering-budget=300000000"]


def find_chromium(browser_type):
    return shutil.which("chromium") or browser_type.executable_path


@contextmanager
def chromium(*, light=False):
    """Start Chromium.

    A `light` one starts a page for a third less work, but is not what users have, so is never timed.
    """
    with sync_playwright() as playwright:
        path = (light and shutil.which("chromium-headless-shell")) or find_chromium(playwright.chromium)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS + _LAZY_COMPILER * light)
        try:
            yield browser
        finally:
            browser.close()


def install_chromium():
    """Install Playwright's Chromium if there is none, or else Debian's."""
    with sync_playwright() as playwright:
        if Path(find_chromium(playwright.chromium)).exists():
            return
    playwrights_own = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if subprocess.run(playwrights_own).returncode == 0:
        if is_root():
            subprocess.run([sys.executable, "-m", "playwright", "install-deps", "chromium"])
        return
    if not can_install():
        sys.exit(
            "Playwright could not download its browser. Install Chromium, so that `chromium` is on PATH."
        )
    print("Playwright could not download its browser, so Debian's is being installed.")
    install("chromium", "chromium-headless-shell")
