from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from earthworks.site_builder.assemble import assemble_site
from tests.helpers.browser import chromium
from tests.helpers.hosting import hosted
from tests.helpers.pages import VIEWPORT, Watch, wait_until_ready
from tests.helpers.player import OPEN_PANELS, WATCH_FRAMES

# Other tests share the machine, and only a failure waits this long.
expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def site():
    """The built site's files, by relative path."""
    return assemble_site()


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with chromium(light=True) as browser:
        yield browser


@pytest.fixture
def watch():
    """Fails the test on a console error, page error or outside request. `watch.expect(regex)` excuses one."""
    watch = Watch()
    yield watch
    watch.check()


@pytest.fixture
def open_page(browser, site_url, watch):
    """Opens a ready page in a fresh context. `init_script` runs before the page's own scripts."""
    with ExitStack() as contexts:

        def open_page(hash="", init_script="", *, open_panels=True, **context_options):
            defaults = {"viewport": VIEWPORT, "service_workers": "block"}
            context = contexts.enter_context(browser.new_context(**defaults | context_options))
            watch.follow(context, site_url)
            context.add_init_script(WATCH_FRAMES + OPEN_PANELS * open_panels + init_script)
            page = context.new_page()
            page.goto(f"{site_url}#{hash.removeprefix('#')}" if hash else site_url)
            wait_until_ready(page)
            return page

        yield open_page


@pytest.fixture
def page(open_page):
    return open_page()
