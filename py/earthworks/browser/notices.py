"""The page's notifications: errors, reports, a hint, and the progress of long work."""

from collections.abc import Sequence

from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import Child, el, fill, icon, rebuilt
from earthworks.browser.touch import for_this_device
from earthworks.editor.jobs import Jobs


class Notices:
    """The strip over the stage that holds an alert, a progress bar, a report, a hint and a toast."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self.hint = ""
        self._alert_text = self._report_title = ""
        self._report_is_sticky = False
        self.alerts = el("div", "alerts", role="alert")
        self._news, self._report = el("div", role="status"), el("div", role="status")
        self._spoken = el("div", "visually-hidden", aria_live="polite")
        hint = rebuilt(el("div", "", role="status"), lambda: self.hint, self._hint)
        progress = rebuilt(el("div"), lambda: jobs.noticeable and jobs.noticeable.title, self._progress)
        self.element = el(
            "div", "notices", self.alerts, progress, self._report, hint, self._news, self._spoken
        )

    def alert(self, message: str, action: Child = None) -> None:
        """Show an error until it is dismissed or the user goes on."""
        self._alert_text = message
        dismiss = icon_button("Dismiss", self.dismiss, icon="x")
        fill(
            self.alerts,
            el("div", "panel alert", icon("triangle-alert"), el("p", "", message), action, dismiss),
        )

    def tell(self, news: str, mark: Child = None) -> None:
        """Show a short message that fades by itself, after a tick or another icon."""
        fill(self._news, el("div", "panel hint news", mark or icon("check"), news))

    def announce(self, words: str) -> None:
        """Say something to screen readers alone."""
        fill(self._spoken, el("p", "", words))

    def report(self, title: str, lines: Sequence[str], actions: Child, *, sticky: bool = False) -> None:
        """Show a note until the user goes on. A `sticky` one stays through changes of the controls."""
        self._report_title, self._report_is_sticky = title, sticky
        words = el("div", "", el("b", "", title), [el("p", "note", line) for line in lines])
        close = icon_button("Dismiss", self.drop_report, icon="x")
        fill(self._report, el("div", "panel report", words, el("div", "pair", actions), close))

    def drop_report(self) -> None:
        fill(self._report)

    def clear_alert(self) -> None:
        fill(self.alerts)

    def withdraw(self, text: str) -> None:
        """Remove the alert with this text, or the report with this title, if it is showing."""
        if text == self._alert_text:
            self.clear_alert()
        if text == self._report_title:
            self.drop_report()

    def view_changed(self) -> None:
        """Remove the alert and any sticky report, which belong to the view that was left."""
        self.clear_alert()
        if self._report_is_sticky:
            self.drop_report()

    def dismiss_transient(self) -> None:
        """Remove the alert, and the report unless it is sticky."""
        self.clear_alert()
        if not self._report_is_sticky:
            self.drop_report()

    def dismiss(self) -> None:
        self.clear_alert()
        self.drop_report()

    def _hint(self) -> object:
        return self.hint and el("div", "panel hint", icon("mouse-pointer-click"), for_this_device(self.hint))

    def _progress(self) -> object:
        jobs = self._jobs
        if jobs.noticeable is None:
            return None
        title = jobs.noticeable.title
        bar = el("progress", aria_label=title, value=lambda: f"{jobs.progress:.2f}")
        waiting = el("small", "", lambda: f"{jobs.waiting} more to follow", hidden=lambda: not jobs.waiting)
        return el(
            "div", "panel progress", el("b", "", title), bar, waiting, button("Cancel", jobs.cancel, "soft")
        )
