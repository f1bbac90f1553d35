"""What the browser tests, the benches and the screenshot script share."""

from tests.harness.browser import chromium
from tests.harness.hosting import hosted, served_site
from tests.harness.pages import VIEWPORT, Watch, wait_for_start, wait_until_ready

__all__ = ["VIEWPORT", "Watch", "chromium", "hosted", "served_site", "wait_for_start", "wait_until_ready"]
