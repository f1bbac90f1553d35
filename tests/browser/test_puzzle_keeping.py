"""Puzzles and progress in the browser's own storage, in My worlds and in a backup."""

import io
import json
import zipfile

from playwright.sync_api import expect

from tests.helpers.my_worlds import card, reload
from tests.helpers.paths import SAMPLES
from tests.helpers.player import click, download, open_file


def test_a_linked_puzzle_and_restored_progress_outlive_a_reload_and_are_backed_up(open_page):
    page = open_page((SAMPLES / "link-2-puzzle.txt").read_text().strip())
    assert page.url.endswith("#puzzles")
    open_file(page, "backup.zip", (SAMPLES / "backup-1-progress.zip").read_bytes())
    expect(page.get_by_role("dialog")).to_contain_text("Your progress is restored.")
    expect(card(page, "Well").locator("canvas")).to_be_visible()
    reload(page)
    click(page, "My worlds")
    archive = zipfile.ZipFile(io.BytesIO(download(page, lambda: click(page, "Back up all"))[1]))
    manifest = json.loads(archive.read("backup.json"))
    assert manifest["scores"]["puzzles/first-drop/least-dug"] == 107
    assert [(world["kind"], world["name"]) for world in manifest["worlds"]] == [("puzzle", "Well")]
    with zipfile.ZipFile(archive.open(manifest["worlds"][0]["content"])) as world:
        assert json.loads(world.read("world.json"))["received"]
