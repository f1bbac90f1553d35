"""Takes over the loading screen's poster of the first world, and the strokes that were drawn on it."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

from earthworks.browser.bridge import Js
from earthworks.core.document import Document
from earthworks.editor.gestures import LEFT, Gestures, Pointer
from earthworks.ground.model import Ground
from earthworks.views.shared.ui.ground_scene import GroundScene


def offered_poster() -> Js | None:
    """Return the poster's element, if the loading screen is up and lets the user draw on it."""
    return js.document.querySelector("[data-poster] #boot #poster") or None


class Poster:
    """Stands in for the first world's picture, until the scene has painted that or the world changes."""

    def __init__(
        self, element: Js, document: Document[Ground], scene: GroundScene, gestures: Gestures
    ) -> None:
        self.showing = True
        self._element, self._scene, self._gestures = element, scene, gestures
        self._played = self._outdated = False
        scene.cover(element)
        document.watchers.append(lambda *_: setattr(self, "_outdated", True))

    def frame(self, *, painting: bool) -> bool:
        """Play the strokes or leave, when it is time, and return whether another frame is wanted."""
        if not self._played:
            self._played = True
            self._play(js.posterDrawing)
            return True
        if self.showing and self._scene.drawn and (self._outdated or not painting):
            self.showing = False
            self._element.remove()
        return False

    def _play(self, drawing: Js) -> None:
        """Dig along each stroke. The last goes on under a pointer that is still down."""
        gestures, strokes = self._gestures, drawing.strokes.to_py()
        held = isinstance(drawing.pointer, int)
        for stroke in strokes:
            pointers = [
                Pointer(*gestures.camera.to_screen(*point), LEFT, drawing.pointer if held else 0)
                for point in stroke
            ]
            gestures.down(pointers[0])
            for pointer in pointers[1:]:
                gestures.move(pointer)
            if held and stroke is strokes[-1]:
                with suppress(JsException):  # it has come up since
                    self._scene.element.parentElement.setPointerCapture(drawing.pointer)
                    return
            gestures.up(pointers[-1])
            gestures.leave()
