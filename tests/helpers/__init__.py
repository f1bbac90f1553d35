"""What the browser tests, the benches and the screenshot script share."""

from tests.helpers.browser import chromium
from tests.helpers.hosting import hosted, served_site
from tests.helpers.pages import VIEWPORT, Watch, wait_for_start, wait_until_ready

__all__ = ["VIEWPORT", "Watch", "chromium", "hosted", "served_site", "wait_for_start", "wait_until_ready"]
