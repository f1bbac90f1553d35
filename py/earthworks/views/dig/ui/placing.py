"""The Place tool's palette, and the preview of its choice under the pointer."""

from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Child, Watch, canvas, el, fill, icon, rebuilt
from earthworks.core.colour import css
from earthworks.core.raster import placed, sprite
from earthworks.editor.gestures import Gestures
from earthworks.ground.materials import band_colours
from earthworks.ground.themes import THEMES
from earthworks.views.dig.editor import DigEditor
from earthworks.views.dig.placing import PLACE, Item, PlantItem, items, thumbnail
from earthworks.views.dig.ui.palette import palette, palette_button

_THUMBNAIL = 96
_PREVIEW_SCALE = 2


def placing_palette(editor: DigEditor) -> Js:
    """Build the palette of things to place, which is there only while Place is the tool."""
    placing = editor.placing

    def choice(chosen: int | None, label: str, picture: Js, tip: str) -> Js:
        choose = partial(setattr, placing, "chosen", chosen)
        return palette_button(label, picture, tip, choose, lambda: placing.chosen == chosen)

    def picture(item: Item) -> Js:
        """Show an item against what it will be seen against, since some would be lost on the panel."""
        ground = editor.ground
        sky, earth = THEMES[ground.style.theme].sky[1], band_colours(ground.style, 5, 10)[0]
        behind = css(sky if isinstance(item, PlantItem) else earth)
        return canvas(thumbnail(item.drawing(ground, 0), _THUMBNAIL), style={"background": behind})

    def build() -> Child:
        if editor.tool is not PLACE:
            return None
        things = [
            choice(place, item.label, picture(item), item.help)
            for place, item in enumerate(items(editor.ground))
        ]
        remove = choice(None, "Remove", icon("eraser"), "Removes a plant, a stone, a fossil or a gem.")
        return palette("Things to place", [*things, remove])

    return rebuilt(el("div", "placing"), lambda: editor.tool is PLACE and editor.ground.style, build)


class PlacingPreview:
    """Shows what a click would place, faintly and where it would go."""

    def __init__(self, editor: DigEditor, gestures: Gestures, scene: Js) -> None:
        self._editor, self._gestures = editor, gestures
        self._element = el("div", "placing-preview", aria_hidden=True)
        self._watches = Watch(self._look, self._draw), Watch(self._transform, self._move)
        scene.append(self._element)

    def update(self) -> None:
        for watch in self._watches:
            watch.update()

    @property
    def _item(self) -> Item | None:
        editor = self._editor
        return editor.placing.item(editor.ground) if editor.tool is PLACE and not editor.stroking else None

    def _look(self) -> object:
        return (item := self._item) and (item, self._editor.placing.turn, self._editor.ground.style)

    def _draw(self, _look: object) -> None:
        if item := self._item:
            drawing = item.drawing(self._editor.ground, self._editor.placing.turn)
            pixels, rect = sprite(placed(drawing, scale=_PREVIEW_SCALE))
            fill(self._element, canvas(pixels, style={"translate": f"{rect.left}px {rect.top}px"}))

    def _transform(self) -> str:
        """Return the transform that takes the drawing to its place, or nothing if it has none."""
        item, hover, camera = self._item, self._gestures.hover, self._gestures.camera
        ground, turn = self._editor.ground, self._editor.placing.turn
        origin = item.origin(ground, camera.to_world(hover.x, hover.y), turn) if item and hover else None
        if not origin:
            return ""
        x, y = camera.to_screen(*origin)
        return f"translate({x}px, {y}px) scale({camera.zoom / _PREVIEW_SCALE})"

    def _move(self, transform: str) -> None:
        self._element.hidden, self._element.style.transform = not transform, transform
