"""The command works away from the checkout, however it was installed."""

import shutil
import subprocess
import sys
import venv

import pytest

from earthworks.site_builder.assemble import assemble_site
from earthworks.site_builder.files import read_folder
from tests.helpers.browser import chromium
from tests.helpers.pages import Watch, wait_until_ready
from tests.install.command import run, serving


def install(requirement, folder):
    """Install into a new environment that has no pip of its own, as pipx and uv do."""
    venv.create(folder)
    pip = [sys.executable, "-m", "pip", "--python", folder]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], check=True)
    return [folder / "bin/earthworks"]


def test_from_a_wheel_and_an_empty_cache_it_builds_the_same_site_as_the_checkout(checkout, tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--no-deps", checkout], cwd=tmp_path, check=True)
    shutil.rmtree(checkout)
    command = install(next(tmp_path.glob("*.whl")), tmp_path / "env")

    result = run("build", "site", command=command, cwd=tmp_path, EARTHWORKS_CACHE=str(tmp_path / "cache"))

    assert result.returncode == 0, result.stderr
    assert "Fetching pyodide" in result.stdout
    built, expected = read_folder(tmp_path / "site"), assemble_site()
    assert [name for name in expected if built.get(name) != expected[name]] == []


@pytest.mark.slow
def test_from_a_git_url_it_serves_a_game_that_starts(checkout, tmp_path):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=Copy"]):
        subprocess.run([*git, *step], cwd=checkout, check=True)
    command = install(f"git+{checkout.as_uri()}", tmp_path / "env")
    shutil.rmtree(checkout)

    with serving(command, cwd=tmp_path) as url, chromium() as browser:
        page, watch = browser.new_page(), Watch()
        watch.follow(page.context, url)
        page.goto(url)
        wait_until_ready(page)
        watch.check()
