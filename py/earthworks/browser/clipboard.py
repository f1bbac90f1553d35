"""The system's clipboard."""

import js
from pyodide.ffi import JsException


async def copy_text(text: str) -> bool:
    """Put text on the clipboard, and return whether the browser allowed it."""
    try:
        await js.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):  # a page that is not secure has no clipboard
        return False
    return True
