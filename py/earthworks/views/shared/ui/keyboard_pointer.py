"""The keyboard in place of a mouse."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.keys import ARROWS, Shortcut
from earthworks.core.rect import Rect
from earthworks.editor.gestures import LEFT, Gestures, Pointer

_STEPS, _ZOOM = {"": 40, "shift+": 5}, 1.25
_POINTER_STEP = 0.4
"""The world's pixels that the pointer moves for each pixel of a step."""
_ID = -1
MOVES = (("Move over the world", "Arrow keys, finer with Shift"),)


def pointer_shortcuts(gestures: Gestures, within: Callable[[], Rect] | None = None) -> list[Shortcut]:
    """Return the shortcuts that move with the arrows, use the tool with Enter, and zoom.

    The pointer stays in the middle, and the world moves under it. Given a part of the world to stay `within`,
    the pointer moves instead.
    """
    camera = gestures.camera

    def pointer(buttons: int = 0) -> Pointer:
        x, y = gestures.hover[:2] if within and gestures.hover else (camera.width / 2, camera.height / 2)
        return Pointer(x, y, buttons, _ID)

    def move(right: float, down: float) -> None:
        if within:
            area, (x, y) = within(), camera.to_world(*pointer()[:2])
            x = min(max(x + right * _POINTER_STEP, area.left + 1), area.right - 1)
            y = min(max(y + down * _POINTER_STEP, area.top + 1), area.bottom - 1)
            camera.reveal(x, y)
            gestures.move(Pointer(*camera.to_screen(x, y), LEFT * gestures.pressed, _ID))
            return
        if not gestures.pressed:
            gestures.move(pointer())
        gestures.pan(-right, -down)

    def zoom(factor: float) -> None:
        gestures.zoom(*pointer()[:2], factor)

    return [
        *(
            Shortcut((shift + key,), "", partial(move, right * step, down * step), repeats=True)
            for key, (right, down) in ARROWS.items()
            for shift, step in _STEPS.items()
        ),
        Shortcut(
            ("enter",),
            f"Use the tool{'' if within else ' in the middle'}. Hold to drag",
            lambda: gestures.down(pointer(LEFT)),
            release=lambda: gestures.up(pointer()),
        ),
        Shortcut(("+", "="), "Zoom in", partial(zoom, _ZOOM), repeats=True),
        Shortcut(("-",), "Zoom out", partial(zoom, 1 / _ZOOM), repeats=True),
    ]
