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


def run_python(page, code):
    """Run code in the page, and return what it assigns to `result`. The running game is `app`."""
    answer = json.loads(page.evaluate(_RUN, _WRAPPER.format(code=dedent(code))))
    assert "error" not in answer, answer["error"]
    return answer["result"]
