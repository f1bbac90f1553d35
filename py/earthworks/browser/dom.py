"""Building the page from Python.

Text always goes in as text, never as markup. An attribute or a child that is a function is live: `refresh`
calls it again, and touches the page only if the answer changed. Handlers are found by delegation, so elements
can come and go without proxies.

Handlers and watches last until `fill` removes their element, and keep all that they refer to alive. So build
an element that has any only if it goes on the page, and remove it with `fill`.
"""

import itertools
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from js import Element, document

from earthworks.browser.bridge import Js, methods, put_pixels
from earthworks.core.arrays import Pixels

EVENTS = ("click", "input", "change", "keydown", "pointerdown", "pointercancel", "submit")
_SVG = "http://www.w3.org/2000/svg"
_SVG_TAGS = {"svg", "use", "path", "rect", "circle", "g"}
_UNSET = object()

# These are looked up once, for the reason that `methods` gives.
_create, _create_in, _create_text = document.createElement, document.createElementNS, document.createTextNode
_append_to, _get_attribute, _remove_attribute, _set_attribute = methods(
    Element, "append", "getAttribute", "removeAttribute", "setAttribute"
)

Child = Any
"""An element, a string, a function that gives a string, several of these, or None for nothing."""


@dataclass
class Watch:
    """Calls `show` with what `read` gives, whenever that has changed since the last update."""

    read: Callable[[], Any]
    show: Callable[[Any], object]
    last: Any = _UNSET

    def update(self) -> None:
        if (value := self.read()) != self.last:
            self.last = value
            self.show(value)


@dataclass
class Bindings:
    """The event handlers and watches of one element."""

    handlers: dict[str, Callable[[Js], object]] = field(default_factory=dict)
    watches: list[Watch] = field(default_factory=list)


_bindings: dict[str, Bindings] = {}
_waiting: dict[str, tuple[Js, Callable[[], Child]]] = {}
_numbers = itertools.count()


def el(tag: str, classes: str = "", *children: Child, **attributes: Any) -> Js:
    """Build an element with its classes, children and attributes.

    `on_click` names a handler, `aria_label` stands for `aria-label`, and `style` is a dict.
    """
    element = _create_in(_SVG, tag) if tag in _SVG_TAGS else _create(tag)
    if classes:
        _set_attribute(element, "class", classes)
    _append(element, children)
    for name, value in attributes.items():
        if name.startswith("on_"):
            _bindings_of(element).handlers[name[3:]] = value
        elif callable(value):
            watch(element, value, _setter(element, name))
        else:
            _setter(element, name)(value)
    return element


def icon(name: str) -> Js:
    return el("svg", "icon", el("use", href=f"#icon-{name}"), aria_hidden=True)


def canvas(pixels: Pixels, **attributes: Any) -> Js:
    """Build a canvas that shows these pixels, and shows them again if the browser drops its contents."""

    def paint(_event: Js = None) -> None:
        put_pixels(element.getContext("2d"), pixels)

    height, width = pixels.shape[:2]
    element = el("canvas", width=width, height=height, on_contextrestored=paint, **attributes)
    paint()
    return element


def watch(element: Js, read: Callable[[], Any], show: Callable[[Any], object]) -> None:
    """Call `show` now, and whenever `read` gives something new, for as long as the element lasts."""
    new = Watch(read, show)
    _bindings_of(element).watches.append(new)
    new.update()


def rebuilt(container: Js, key: Callable[[], Any], build: Callable[[], Child]) -> Js:
    """Fill a container afresh whenever `key` gives something new."""
    watch(container, key, lambda _: fill(container, build()))
    return container


def fill(container: Js, *children: Child) -> None:
    """Replace a container's children, and forget the old ones' handlers and watches."""
    before = [_get_attribute(element, "data-wired") for element in container.querySelectorAll("[data-wired]")]
    container.replaceChildren()
    _append(container, children)
    for number in before:
        _bindings.pop(number, None)


def fill_later(container: Js, build: Callable[[], Child]) -> Js:
    """Fill a container in a coming frame, with something that is slow to build, such as a drawn picture."""
    _bindings_of(container)
    _waiting[_get_attribute(container, "data-wired")] = container, build
    return container


def has_waiting() -> bool:
    """Return whether `fill_later` has left any work."""
    return bool(_waiting)


def fill_waiting(seconds: float) -> None:
    """Do the work that `fill_later` has left, for about so many seconds."""
    deadline = time.perf_counter() + seconds
    while _waiting and time.perf_counter() < deadline:
        container, build = _waiting.pop(number := next(iter(_waiting)))
        if number in _bindings:
            fill(container, build())


def refresh() -> None:
    """Update every live attribute, text and container on the page."""
    for number, bindings in list(_bindings.items()):
        for each in bindings.watches:
            if number in _bindings:
                each.update()


def dispatch(event: Js) -> None:
    """Pass an event to the nearest element, from its target upwards, that has a handler for it."""
    element = event.target.closest("[data-wired]")
    while element:
        bindings = _bindings.get(_get_attribute(element, "data-wired"))
        if bindings and event.type in bindings.handlers:
            bindings.handlers[event.type](event)
            return
        element = element.parentElement and element.parentElement.closest("[data-wired]")


def _bindings_of(element: Js) -> Bindings:
    number = _get_attribute(element, "data-wired")
    if not number:
        number = str(next(_numbers))
        _set_attribute(element, "data-wired", number)
    return _bindings.setdefault(number, Bindings())


def _append(element: Js, children: Iterable[Child]) -> None:
    for child in children:
        if isinstance(child, list | tuple):
            _append(element, child)
        elif callable(child):
            text = _create_text("")
            watch(element, child, _setter(text, "nodeValue"))
            _append_to(element, text)
        elif child:
            _append_to(element, child)


def _setter(element: Js, name: str) -> Callable[[Any], None]:
    """Return a function that writes one attribute or property of an element."""
    attribute = name.strip("_").replace("_", "-")

    def write(value: Any) -> None:
        if name in ("value", "nodeValue"):
            setattr(element, name, str(value))
        elif name == "style":  # the page's policy forbids the attribute
            for feature, setting in value.items():
                element.style.setProperty(feature, str(setting))
        elif name.startswith("aria_") and isinstance(value, bool):
            _set_attribute(element, attribute, str(value).lower())
        elif value is None or value is False:
            _remove_attribute(element, attribute)
        else:
            _set_attribute(element, attribute, "" if value is True else str(value))

    return write
