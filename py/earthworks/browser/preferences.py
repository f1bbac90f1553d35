"""Small things that the browser remembers. Where it will not, the page does without."""

import json
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

_PREFIX = "earthworks:"


def recall(name: str, *, this_tab: bool = False) -> Any:
    """Read a preference, or None if there is none. Unless it is for `this_tab`, all tabs share it."""
    with suppress(JsException, ValueError):
        return json.loads(_storage(this_tab).getItem(_PREFIX + name) or "null")
    return None


def remember(name: str, value: object, *, this_tab: bool = False) -> None:
    """Store a preference as JSON, if the browser allows it."""
    with suppress(JsException):
        _storage(this_tab).setItem(_PREFIX + name, json.dumps(value))


def _storage(this_tab: bool) -> Any:
    return js.sessionStorage if this_tab else js.localStorage
