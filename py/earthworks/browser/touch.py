"""Rewords hints and help for devices with no mouse or keys."""

import re

import js

_NEEDS_MORE_THAN_FINGERS = re.compile(r"\s*(Shift|The right button|A right click|No button|Or drop)[^.]*\.")


def is_touch_device() -> bool:
    return bool(js.matchMedia("(hover: none)").matches)


def for_this_device(text: str) -> str:
    """On a touch screen, say "Tap" for "Click", and drop sentences about keys or the right button."""
    if not is_touch_device():
        return text
    return (
        _NEEDS_MORE_THAN_FINGERS.sub("", text)
        .replace("Click", "Tap")
        .replace("Point at", "Touch")
        .replace("Right-drag or twist", "Twist two fingers")
    )
