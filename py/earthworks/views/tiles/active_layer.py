"""Which layer the tools work on: the ground's kinds, a tile layer or an object layer."""

from typing import Literal

from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.land.content import Content
from earthworks.land.edit.content import set_content
from earthworks.land.edit.layer_order import with_new_layer
from earthworks.land.model import Land
from earthworks.land.stack.layers import Layer, ObjectLayer, TileLayer, flattened

Mode = Literal["ground", "tiles", "objects"]
LAYER_OF: dict[Mode, type[Layer]] = {"tiles": TileLayer, "objects": ObjectLayer}


class LayerRefusal(UserError):
    """Says why the active layer takes no stroke."""


class ActiveLayer:
    """The mode of the editor, and the layer that was last chosen in each mode.

    It holds only ids, so it stays right when Undo takes a layer away and Redo brings it back.
    """

    def __init__(self) -> None:
        self.mode: Mode = "ground"
        self._ids: dict[Mode, int] = {}
        self._unpaintable = 0
        """The id of a group or an image layer, while one is chosen in the list."""

    def choose_mode(self, mode: Mode) -> None:
        self.mode, self._unpaintable = mode, 0

    def choose(self, layer: Layer) -> None:
        self._unpaintable = layer.id
        for mode, wanted in LAYER_OF.items():
            if isinstance(layer, wanted):
                self.choose_mode(mode)
                self._ids[mode] = layer.id

    def find(self, content: Content) -> Layer | None:
        """Return the chosen layer, or else the top one of the mode. None is the ground, or no layer yet."""
        if unpaintable := content.layer(self._unpaintable):
            return unpaintable
        layers = content.layers_of(LAYER_OF[self.mode]) if self.mode in LAYER_OF else []
        chosen = (layer for layer in layers if layer.id == self._ids.get(self.mode))
        return next(chosen, layers[-1] if layers else None)

    def refusal(self, content: Content) -> str:
        """Say why the layer cannot be changed, if it cannot."""
        if not (own := self.find(content)):
            follows = any(layer.follows_kinds for layer in content.layers_of(TileLayer))
            hidden = self.mode == "ground" and not (content.shows_kinds or follows)
            return "The ground is hidden. Show it under Layers to paint it" if hidden else ""
        if not isinstance(own, TileLayer | ObjectLayer):
            what = "a group" if type(own) is Layer else "a picture"
            return f"“{own.name}” is {what}. Choose another layer to edit"
        layer = next(each for each in flattened(content.stack) if each.id == own.id)
        if layer.locked:
            return (
                f"“{own.name}” is {'' if own.locked else 'in a group that is '}locked. Unlock it under Layers"
            )
        if not layer.visible:
            return f"“{own.name}” is {'in a group that is ' * own.visible}hidden. Show it under Layers"
        return ""

    def check(self, content: Content) -> None:
        """Raise `LayerRefusal` if the layer cannot be changed."""
        if refusal := self.refusal(content):
            raise LayerRefusal(refusal)

    def prepare(self, edit: Edit[Land]) -> int:
        """Return the id of the layer that an edit is about to change, or 0 for the ground.

        It makes the layer if the mode has none yet, and raises `LayerRefusal` if it is hidden or locked.
        """
        content = edit.world.content
        self.check(content)
        if self.mode == "ground":
            return 0
        if not (layer := self.find(content)):
            content, layer = with_new_layer(content, LAYER_OF[self.mode])
            set_content(edit, content, Rect(0, 0, 1, 1))
        return layer.id
