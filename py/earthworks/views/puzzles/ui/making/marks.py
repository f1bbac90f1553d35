"""What the editor draws over a puzzle: its frame, its sprites, and what the pointer is about to do."""

from dataclasses import replace

from earthworks.browser.dom import Watch, el
from earthworks.core.camera import Camera
from earthworks.core.rect import Rect
from earthworks.views.puzzles.making.editor import PuzzleEditor
from earthworks.views.puzzles.making.placement import Item, middle_of
from earthworks.views.puzzles.making.tools import LIMITS, grip, with_item
from earthworks.views.puzzles.rules.puzzle import Seedling
from earthworks.views.puzzles.ui.sprites import Sprites
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.svg_paths import NamedPaths, box_path

_HANDLE = 7
_CURSORS = {
    (0, 0): "move",
    (1, 0): "ew-resize",
    (0, 1): "ns-resize",
    (1, 1): "nwse-resize",
    (1, -1): "nesw-resize",
}


class Marks:
    """Keeps the frame, the seedlings, the gems and the preview in step with an editor and a camera."""

    def __init__(self, editor: PuzzleEditor, scene: GroundScene) -> None:
        self._editor, self._camera, self._scene = editor, scene.camera, scene.element
        self._sprites, self._preview = Sprites(scene.camera), Sprites(scene.camera)
        self._preview.element.classList.add("tentative")
        self._paths = NamedPaths(("outside", "halo", "border", "handles", "hollow", "chosen", "faulty"))
        self._tag = el("div", "fault-tag", aria_hidden=True)
        scene.mount(el("svg", "marks frame-marks", self._paths.elements, aria_hidden=True))
        for element in (self._sprites.element, self._preview.element, self._tag):
            scene.mount(element)
        self._watches = (
            Watch(self._places, lambda _: self._sprites.show(editor.shown)),
            Watch(self._cursor, lambda cursor: setattr(self._scene.style, "cursor", cursor)),
        )
        self._previewed: type | None = None

    def update(self) -> None:
        editor, camera, preview = self._editor, self._camera, self._editor.preview
        for watch in self._watches:
            watch.update()
        self._sprites.place()
        frame = Rect.covering(
            *camera.to_screen(*editor.shown.area[:2]), *camera.to_screen(*editor.shown.area[2:])
        )
        hollow = preview and not preview.fault and preview.hollow
        idle = not editor.stroking
        outlines = {
            "outside": box_path(*Rect.covering(0, 0, camera.width, camera.height)) + box_path(*frame),
            "halo": box_path(*frame),
            "border": box_path(*frame),
            "handles": _handles(frame) if editor.tool is LIMITS else "",
            "hollow": _oval(camera, *hollow[:4]) if hollow else "",
            "chosen": _ring(camera, editor.hovered or editor.selected) if idle or not preview else "",
            "faulty": "".join(_ring(camera, item) for item in editor.advice.faulty) if idle else "",
        }
        self._paths.draw(outlines)
        self._preview.element.hidden, self._tag.hidden = not preview, not (preview and preview.fault)
        if preview:
            self._show_preview(preview.item, preview.fault)

    def _show_preview(self, item: Item, fault: str) -> None:
        camera = self._camera
        if type(item) is not self._previewed:
            self._previewed, bare = type(item), replace(self._editor.puzzle, seedlings=(), gems=())
            self._preview.show(with_item(bare, item._replace(x=0, y=0)))
        self._preview.place((item.x * camera.zoom, item.y * camera.zoom))
        self._preview.element.toggleAttribute("data-faulty", bool(fault))
        if fault:
            x, y = camera.to_screen(item.x, item.y + 20)
            self._tag.textContent = fault.removeprefix("is ").removeprefix("has ").capitalize()
            self._tag.style.transform = f"translate({x:.0f}px, {y:.0f}px)"

    def _places(self) -> object:
        puzzle = self._editor.shown
        return [each[:2] for each in puzzle.seedlings], puzzle.gems, puzzle.ground.style.theme

    def _cursor(self) -> str:
        editor = self._editor
        if (
            editor.tool is LIMITS
            and editor.hover
            and (sides := grip(editor.shown.area, editor.hover, editor.reach))
        ):
            return _CURSORS.get(sides) or _CURSORS[-sides[0], -sides[1]]
        return "move" if editor.hovered else ""


def _handles(frame: Rect) -> str:
    columns, rows = ((low, (low + high) / 2, high) for low, high in (frame[::2], frame[1::2]))
    points = [(x, y) for x in columns for y in rows if (x, y) != (columns[1], rows[1])]
    return "".join(box_path(*Rect.around(x, y, _HANDLE)) for x, y in points)


def _oval(camera: Camera, x: float, y: float, across: float, down: float) -> str:
    (x, y), across, down = camera.to_screen(x - across, y), across * camera.zoom, down * camera.zoom
    return f"M{x:.1f} {y:.1f}a{across:.1f} {down:.1f} 0 1 1 0 .1z"


def _ring(camera: Camera, item: Item | None) -> str:
    if not item:
        return ""
    (x, y), tall = middle_of(item), isinstance(item, Seedling)
    return _oval(camera, x, y - 10, 42, 42) if tall else _oval(camera, x, y, 28, 28)
