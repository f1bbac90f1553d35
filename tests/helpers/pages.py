"""Waits for a page to start, and watches it for what must never happen."""

import re

VIEWPORT = {"width": 1280, "height": 720}
START_TIMEOUT_MS = 120_000


def wait_for_start(page):
    """Wait until the page is no longer loading, and give its state."""
    started = page.locator("html:not([data-state=loading])")
    return started.get_attribute("data-state", timeout=START_TIMEOUT_MS)


def wait_until_ready(page):
    state = wait_for_start(page)
    assert state == "ready", page.locator("body").inner_text()


class Watch:
    """Collects the console errors, uncaught errors and outside requests of the contexts that it follows."""

    def __init__(self):
        self.problems = []
        self._expected = []

    def follow(self, context, *site_urls):
        def on_console(message):
            if message.type == "error":
                self.problems.append(f"console error: {message.text}")

        def on_request(request):
            if not request.url.startswith((*site_urls, "blob:", "data:")):
                self.problems.append(f"outside request: {request.url}")

        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda event: self.problems.append(f"page error: {event.error}"))

    def expect(self, pattern):
        """Excuse the problems that match this regular expression, and require at least one."""
        self._expected.append(re.compile(pattern))

    def check(self):
        surprises = [text for text in self.problems if not any(p.search(text) for p in self._expected)]
        assert not surprises, "\n".join(surprises)
        absent = [p.pattern for p in self._expected if not any(map(p.search, self.problems))]
        assert not absent, f"Expected, but never seen: {absent}"
