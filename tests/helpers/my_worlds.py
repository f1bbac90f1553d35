"""What a user does with My worlds, and with a second tab."""

import io
import zipfile

import numpy as np

from tests.helpers.pages import wait_until_ready
from tests.helpers.player import click, download


def name_of(page):
    return page.get_by_role("textbox", name="World's name")


def card(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def press(page, name, button):
    card(page, name).get_by_role("button", name=button).click()


def second_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    wait_until_ready(tab)
    return tab


def reload(page):
    page.reload()
    wait_until_ready(page)


def backed_up(page):
    """Back up all, and give the worlds in the file as numpy reads them, by name."""
    click(page, "My worlds")
    archive = zipfile.ZipFile(io.BytesIO(download(page, lambda: click(page, "Back up all"))[1]))
    click(page, "Close")
    return {
        member.partition(" ")[2].removesuffix(".earthworks"): np.load(io.BytesIO(archive.read(member)))
        for member in archive.namelist()
        if member.endswith(".earthworks")
    }
