"""Runs Python inside a page, beside the game. For measuring and for causing faults, never for input."""

import json
from textwrap import dedent

_RUN = """(code) => new Promise((resolve) => {
    window.probeDone = resolve;
    const script = Object.assign(document.createElement("script"), { type: "py", textContent: code });
    document.body.append(script);
})"""
_WRAPPER = """
import json as _json, js as _js, traceback as _traceback
try:
    result = None
    exec({code!r}, globals())
    _js.probeDone(_json.dumps({{"result": result}}))
except Exception:
    _js.probeDone(_json.dumps({{"error": _traceback.format_exc()}}))
"""
_LEAKED = """
import js
from earthworks.browser.dom import _bindings
on_page = {each.dataset.wired for each in js.document.querySelectorAll("[data-wired]")}
result = sorted({
    getattr(function, "__qualname__", repr(function))
    for number, each in _bindings.items() if number not in on_page
    for function in (*each.handlers.values(), *(watch.read for watch in each.watches))
})
"""


def run_python(page, code):
    """Run code in the page, and return what it assigns to `result`. The running game is `app`."""
    answer = json.loads(page.evaluate(_RUN, _WRAPPER.format(code=dedent(code))))
    assert "error" not in answer, answer["error"]
    return answer["result"]


def leaked_bindings(page):
    """Name the handlers and watches of elements that are not on the page. They keep worlds alive."""
    return run_python(page, _LEAKED)
