"""Helpers for updating a game's elements cheaply."""

from earthworks.browser.bridge import Js


class LastShown(dict[str, object]):
    """Remembers the values that were last written to the page, so that equal ones can be skipped."""

    def changed(self, name: str, value: object) -> bool:
        """Store a value, and return whether it is the first under this name or differs from the last."""
        before, self[name] = self.get(name, self), value
        return before != value


def append_capped(container: Js, element: Js, most: int) -> None:
    """Append an element, and drop the oldest if the container would hold more than `most`."""
    if container.childElementCount >= most:
        container.firstElementChild.remove()
    container.append(element)
