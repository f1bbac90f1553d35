"""The keyboard in place of a mouse. The pointer stays in the middle, and the world moves under it."""

from functools import partial

from earthworks.browser.keys import ARROWS, Shortcut
from earthworks.editor.gestures import LEFT, Gestures, Pointer

_STEPS, _ZOOM = {"": 40, "shift+": 5}, 1.25
_ID = -1
MOVES = (("Move over the world", "Arrow keys, finer with Shift"),)


def pointer_shortcuts(gestures: Gestures) -> list[Shortcut]:
    """Return the shortcuts that pan with the arrows, use the tool with Enter, and zoom."""

    def middle(buttons: int = 0) -> Pointer:
        return Pointer(gestures.camera.width / 2, gestures.camera.height / 2, buttons, _ID)

    def move(right: float, down: float) -> None:
        if not gestures.pressed:
            gestures.move(middle())
        gestures.pan(-right, -down)

    def zoom(factor: float) -> None:
        gestures.zoom(*middle()[:2], factor)

    return [
        *(
            Shortcut((shift + key,), "", partial(move, right * step, down * step), repeats=True)
            for key, (right, down) in ARROWS.items()
            for shift, step in _STEPS.items()
        ),
        Shortcut(
            ("enter",),
            "Use the tool in the middle. Hold to drag",
            lambda: gestures.down(middle(LEFT)),
            release=lambda: gestures.up(middle()),
        ),
        Shortcut(("+", "="), "Zoom in", partial(zoom, _ZOOM), repeats=True),
        Shortcut(("-",), "Zoom out", partial(zoom, 1 / _ZOOM), repeats=True),
    ]
